-- +goose Up
-- Each distinct source of an account, once. arenadb.Open moves the rows of arena_sources here.
CREATE TABLE arena_source_texts (
    account_id      TEXT NOT NULL,
    hash            TEXT NOT NULL, -- SHA-256 of the source
    reference_count INTEGER NOT NULL,
    json_bytes      INTEGER NOT NULL, -- the size of the source as a JSON string
    body            {{.Blob}} NOT NULL, -- zstd
    PRIMARY KEY (account_id, hash)
);
ALTER TABLE arena_versions ADD COLUMN source_hash TEXT NOT NULL DEFAULT '';

-- The bytes of each account's versions that count toward its quota.
CREATE TABLE arena_version_usage (
    account_id TEXT PRIMARY KEY,
    used_bytes BIGINT NOT NULL
) {{.Clustered}};

-- An estimate of the replay's size as JSON. It is 0 in older rows, whose body is that JSON.
ALTER TABLE arena_replays ADD COLUMN json_bytes INTEGER NOT NULL DEFAULT 0;

-- Print output and speech that is too large for arena_replays. A player's oldest rows are evicted at its quota.
CREATE TABLE arena_outputs (
    player_id BIGINT NOT NULL REFERENCES arena_players (id),
    match_id  BIGINT NOT NULL REFERENCES arena_matches (id),
    kind      TEXT NOT NULL, -- 'logs' or 'speech'
    body      {{.Blob}} NOT NULL, -- a JSON array of strings, in zstd
    PRIMARY KEY (player_id, match_id, kind)
);
ALTER TABLE arena_players ADD COLUMN output_bytes BIGINT NOT NULL DEFAULT 0; -- the total size of its rows in arena_outputs
