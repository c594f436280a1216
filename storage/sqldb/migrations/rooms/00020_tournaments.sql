-- +goose Up
-- Tournaments share a database with their tables, so that a backup has both at one instant.
CREATE TABLE tournaments (
    code        TEXT PRIMARY KEY,
    director_id TEXT NOT NULL,
    -- False once the tournament is over and its tables have closed.
    active      BOOLEAN NOT NULL,
    updated_at  BIGINT NOT NULL,
    -- Each load raises the epoch, and only the latest load may write.
    epoch       BIGINT NOT NULL DEFAULT 0,
    record      {{.Blob}} NOT NULL
);
CREATE INDEX tournaments_by_activity ON tournaments (active, updated_at);
