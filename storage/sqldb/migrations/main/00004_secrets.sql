-- +goose Up
-- Values that the first cluster node generates and all nodes share.
CREATE TABLE secrets (
    name  TEXT PRIMARY KEY,
    value {{.Blob}} NOT NULL
);
