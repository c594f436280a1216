-- +goose Up
-- At most one row: the state of retention.Clock, which documents the columns.
CREATE TABLE retention_clock (
    id                   INTEGER PRIMARY KEY CHECK (id = 1),
    running_ms           BIGINT NOT NULL,
    confirmed_offset_ms  BIGINT NOT NULL,
    candidate_offset_ms  BIGINT NOT NULL,
    candidate_since_ms   BIGINT NOT NULL,
    regression_offset_ms BIGINT NOT NULL,
    regression_seen_ms   BIGINT NOT NULL
);
