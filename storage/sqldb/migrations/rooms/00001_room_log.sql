-- +goose Up
CREATE TABLE rooms (
    id        TEXT PRIMARY KEY,
    code      TEXT NOT NULL UNIQUE,
    state     {{.Blob}} NOT NULL,
    -- A JSON object: for each user who holds a seat, when it last came to it.
    members   TEXT NOT NULL,
    -- Every hand up to this number is safely in the journal.
    journaled BIGINT NOT NULL DEFAULT 0,
    -- In a cluster, the node that runs the room, or '' for none. Each takeover raises the epoch.
    owner     TEXT NOT NULL,
    epoch     BIGINT NOT NULL DEFAULT 0
);

-- One node appends in key order and reads it whole at start-up, where a second index would cost more than the row.
CREATE TABLE room_log (
    -- Only the order of living rows matters, so SQLite need not write a counter with every commit.
    id      {{if .Postgres}}{{.SerialKey}}{{else}}INTEGER PRIMARY KEY{{end}},
    room_id TEXT NOT NULL,
    hand    BIGINT NOT NULL,
    step    BIGINT NOT NULL,
    entry   {{.Blob}} NOT NULL
);

{{if .Postgres}}
CREATE INDEX rooms_by_owner ON rooms (owner);
CREATE INDEX rooms_by_member ON rooms USING gin ((members::jsonb));
CREATE INDEX room_log_by_room ON room_log (room_id);
{{end}}
