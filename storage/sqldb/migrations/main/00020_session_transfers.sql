-- +goose Up
-- A session has at most one transfer token, which is deleted with it.
ALTER TABLE sessions ADD COLUMN transfer_hash TEXT;
ALTER TABLE sessions ADD COLUMN transfer_expires_at BIGINT;
CREATE UNIQUE INDEX sessions_by_transfer ON sessions (transfer_hash) WHERE transfer_hash IS NOT NULL;
