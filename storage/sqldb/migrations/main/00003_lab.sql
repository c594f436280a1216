-- +goose Up
CREATE TABLE lab_bots (
    id         TEXT PRIMARY KEY,
    account_id TEXT NOT NULL,
    slot       INTEGER NOT NULL, -- unique in its account, so that a race cannot pass the limit
    name       TEXT NOT NULL,
    strategy   TEXT NOT NULL,
    token_hash TEXT NOT NULL UNIQUE,
    suspended  BOOLEAN NOT NULL DEFAULT FALSE, -- its account is disabled
    created_at BIGINT NOT NULL,
    seen_at    BIGINT NOT NULL, -- when it last was connected, or took a seat
    UNIQUE (account_id, slot),
    UNIQUE (id, account_id)
);

CREATE TABLE lab_tables (
    id         TEXT PRIMARY KEY,
    opponent   TEXT NOT NULL,
    account_id TEXT, -- who opened it; null for a fixed table, like slot
    slot       INTEGER,
    version    BIGINT NOT NULL DEFAULT 1, -- raised by every change to its seats or its match
    created_at BIGINT NOT NULL,
    UNIQUE (account_id, slot)
);

CREATE TABLE lab_seats (
    table_id   TEXT NOT NULL REFERENCES lab_tables (id) ON DELETE CASCADE,
    seat       INTEGER NOT NULL CHECK (seat IN (0, 1)),
    bot_id     TEXT, -- null for a house bot, like account_id
    account_id TEXT,
    PRIMARY KEY (table_id, seat),
    UNIQUE (bot_id),
    UNIQUE (table_id, account_id),
    CHECK ((bot_id IS NULL) = (account_id IS NULL)),
    FOREIGN KEY (bot_id, account_id) REFERENCES lab_bots (id, account_id)
);

INSERT INTO lab_tables (id, opponent, created_at) VALUES ('01', 'baseline', 0), ('02', 'montecarlo', 0), ('03', 'open', 0);
INSERT INTO lab_seats (table_id, seat) VALUES ('01', 0), ('02', 0);

-- A match outlives its table and its bots.
CREATE TABLE lab_matches (
    serial       {{.SerialKey}},
    id           TEXT NOT NULL UNIQUE,
    table_id     TEXT NOT NULL,
    started_by   TEXT NOT NULL,
    bot_0        TEXT NOT NULL,
    bot_1        TEXT NOT NULL,
    account_0    TEXT NOT NULL, -- empty for a house bot
    account_1    TEXT NOT NULL,
    bots         TEXT NOT NULL, -- JSON: their names and strategies at the time
    hands        INTEGER NOT NULL,
    pace_ms      BIGINT NOT NULL,
    started_at   BIGINT NOT NULL,
    ended_at     BIGINT NOT NULL DEFAULT 0,
    ending       TEXT NOT NULL DEFAULT '', -- empty while it is in play
    hands_played INTEGER NOT NULL DEFAULT 0,
    net          BIGINT NOT NULL DEFAULT 0, -- seat 0's
    timeouts_0   INTEGER NOT NULL DEFAULT 0,
    timeouts_1   INTEGER NOT NULL DEFAULT 0,
    win_rate     TEXT NOT NULL DEFAULT '{}', -- JSON: the sums that the interval comes from
    hands_kept   BOOLEAN NOT NULL DEFAULT TRUE
);
CREATE UNIQUE INDEX lab_one_match_at_a_table ON lab_matches (table_id) WHERE ending = '';
CREATE INDEX lab_matches_by_table ON lab_matches (table_id, serial);
CREATE INDEX lab_matches_by_bot_0 ON lab_matches (bot_0, serial);
CREATE INDEX lab_matches_by_bot_1 ON lab_matches (bot_1, serial);

CREATE TABLE lab_hands (
    match_serial BIGINT NOT NULL,
    number       INTEGER NOT NULL,
    record       {{.Blob}} NOT NULL, -- protocol/lab's encoding, which begins with its version
    PRIMARY KEY (match_serial, number)
) {{.Clustered}};
