-- +goose Up
-- The revision of the solver and the method that every stored score was measured with. It has at most one row.
CREATE TABLE arena_benchmark_revision (
    revision TEXT PRIMARY KEY
);

-- One score for each distinct source, whichever accounts have published it.
CREATE TABLE arena_benchmarks (
    source_hash TEXT PRIMARY KEY,
    week        BIGINT NOT NULL, -- the start of the week whose deals were played
    bb_per_100  DOUBLE PRECISION NOT NULL,
    ci_low      DOUBLE PRECISION NOT NULL,
    ci_high     DOUBLE PRECISION NOT NULL,
    hands       INTEGER NOT NULL
) {{.Clustered}};

CREATE TABLE arena_benchmark_jobs (
    player_id    BIGINT NOT NULL REFERENCES arena_players (id),
    version      INTEGER NOT NULL,
    source_hash  TEXT NOT NULL,
    kind         TEXT NOT NULL, -- 'published', 'refresh' or 'backfill'
    queued_at    BIGINT NOT NULL,
    week         BIGINT NOT NULL DEFAULT 0, -- 0 until the job starts
    progress     TEXT NOT NULL DEFAULT '{}', -- arena.BenchmarkProgress as JSON
    lease_holder TEXT NOT NULL DEFAULT '',
    lease_until  BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (player_id, version)
) {{.Clustered}};
CREATE INDEX arena_benchmark_jobs_by_source ON arena_benchmark_jobs (source_hash);

-- Each account's token bucket of benchmarks.
CREATE TABLE arena_benchmark_quotas (
    account_id      TEXT PRIMARY KEY,
    full_at         BIGINT NOT NULL, -- when the bucket will have refilled
    last_started_at BIGINT NOT NULL
) {{.Clustered}};

-- The player's newest version that has a score, or 0, and its source.
ALTER TABLE arena_players ADD COLUMN benchmark_version INTEGER NOT NULL DEFAULT 0;
ALTER TABLE arena_players ADD COLUMN benchmark_hash TEXT NOT NULL DEFAULT '';
CREATE INDEX arena_players_by_benchmark ON arena_players (benchmark_hash);

-- A copy of that score's ci_low. The default sorts below every score.
ALTER TABLE arena_standings ADD COLUMN benchmark_low DOUBLE PRECISION NOT NULL DEFAULT -1e9;
CREATE INDEX arena_by_benchmark ON arena_standings (listed, period, starts_at, benchmark_low DESC, player_id);
