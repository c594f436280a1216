-- +goose Up
-- The index of the journal. Number 0 stands for a match's finalize.ok, so that it expires like a hand.
CREATE TABLE hands (
    room_id      TEXT {{.ByteOrder}} NOT NULL,
    number       BIGINT NOT NULL,
    ended_at     BIGINT NOT NULL,
    content_hash TEXT NOT NULL,
    players      TEXT NOT NULL, -- a JSON list of user ids: who may read the hand
    void         BOOLEAN NOT NULL,
    cold         BOOLEAN NOT NULL, -- compressed
    PRIMARY KEY (room_id, number)
) {{.Clustered}};

CREATE INDEX hands_by_age ON hands (cold, ended_at);
