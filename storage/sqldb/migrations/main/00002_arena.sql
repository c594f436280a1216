-- +goose Up
CREATE TABLE arena_players (
    id            {{.SerialKey}},
    url_id        TEXT NOT NULL UNIQUE,
    account_id    TEXT NOT NULL,
    slot          INTEGER NOT NULL, -- 0 for an account's first player; unique, so that a race cannot pass the limit
    owner_name    TEXT NOT NULL,
    name          TEXT NOT NULL,
    signature     TEXT NOT NULL DEFAULT '',
    style_seed    BIGINT NOT NULL,
    key_hash      TEXT UNIQUE, -- null for a training bot
    bot_id        TEXT UNIQUE, -- null for anyone else
    is_public     BOOLEAN NOT NULL,
    is_active     BOOLEAN NOT NULL DEFAULT TRUE,
    suspended     BOOLEAN NOT NULL DEFAULT FALSE, -- its account is disabled
    code_version  INTEGER NOT NULL DEFAULT 0,
    submitted_by  TEXT NOT NULL DEFAULT '',
    indexed_name  TEXT NOT NULL DEFAULT '', -- the two texts whose suffixes are in arena_search
    indexed_owner TEXT NOT NULL DEFAULT '',
    created_at    BIGINT NOT NULL,
    UNIQUE (account_id, slot)
);

-- Three rows a player: today, week and all. A row whose period has passed starts again at its next match.
CREATE TABLE arena_standings (
    player_id      BIGINT NOT NULL REFERENCES arena_players (id),
    period         TEXT NOT NULL,
    starts_at      BIGINT NOT NULL DEFAULT 0,
    listed         BOOLEAN NOT NULL DEFAULT FALSE, -- the player can be challenged
    elo            INTEGER NOT NULL,
    rank_score     INTEGER NOT NULL DEFAULT 0,
    placement_left INTEGER NOT NULL,
    wins           INTEGER NOT NULL DEFAULT 0,
    losses         INTEGER NOT NULL DEFAULT 0,
    draws          INTEGER NOT NULL DEFAULT 0,
    win_rate       DOUBLE PRECISION NOT NULL DEFAULT 0,
    excitement_sum BIGINT NOT NULL DEFAULT 0,
    excitement     INTEGER NOT NULL DEFAULT 0, -- the mean
    PRIMARY KEY (player_id, period)
) {{.Clustered}};
CREATE INDEX arena_by_score ON arena_standings (listed, period, starts_at, rank_score, elo, player_id);
CREATE INDEX arena_by_wins ON arena_standings (listed, period, starts_at, wins, win_rate, player_id);
CREATE INDEX arena_by_win_rate ON arena_standings (listed, period, starts_at, win_rate, wins, player_id);
CREATE INDEX arena_by_excitement ON arena_standings (listed, period, starts_at, excitement, wins, player_id);

-- Every suffix of each listed player's folded name and owner's name: a substring search is one range of keys.
CREATE TABLE arena_search (
    suffix    TEXT {{.ByteOrder}} NOT NULL,
    skipped   INTEGER NOT NULL, -- bytes before the suffix, so that whole names sort first
    player_id BIGINT NOT NULL,
    PRIMARY KEY (suffix, skipped, player_id)
) {{.Clustered}};

CREATE TABLE arena_versions (
    player_id    BIGINT NOT NULL REFERENCES arena_players (id),
    version      INTEGER NOT NULL,
    submitted_by TEXT NOT NULL,
    notes        TEXT NOT NULL,
    created_at   BIGINT NOT NULL,
    wins         INTEGER NOT NULL DEFAULT 0,
    losses       INTEGER NOT NULL DEFAULT 0,
    draws        INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (player_id, version)
);

-- Apart from arena_versions, so that counting a win does not rewrite the source.
CREATE TABLE arena_sources (
    player_id BIGINT NOT NULL REFERENCES arena_players (id),
    version   INTEGER NOT NULL,
    code      {{.Blob}} NOT NULL,
    PRIMARY KEY (player_id, version)
);

-- Seat 0 is the challenger, and seat 1 the defender.
CREATE TABLE arena_matches (
    id            {{.SerialKey}},
    url_id        TEXT NOT NULL UNIQUE,
    structure_id  TEXT NOT NULL,
    winner_seat   INTEGER,
    result_reason TEXT NOT NULL,
    hands_played  INTEGER NOT NULL,
    rated         BOOLEAN NOT NULL,
    repeats       INTEGER NOT NULL,
    excitement    INTEGER NOT NULL,
    created_at    BIGINT NOT NULL,
{{- range 2}}
    player_id{{.}}    BIGINT NOT NULL REFERENCES arena_players (id),
    version{{.}}      INTEGER NOT NULL,
    elo_before{{.}}   INTEGER NOT NULL,
    elo_after{{.}}    INTEGER NOT NULL,
    score_before{{.}} INTEGER NOT NULL,
    score_after{{.}}  INTEGER NOT NULL,
{{- end}}
    CHECK (player_id0 <> player_id1)
);
CREATE INDEX arena_matches_by_challenger ON arena_matches (player_id0, id);
CREATE INDEX arena_matches_by_defender ON arena_matches (player_id1, id);

CREATE TABLE arena_replays (
    match_id BIGINT PRIMARY KEY REFERENCES arena_matches (id),
    body     {{.Blob}} NOT NULL -- {result, replay} as JSON, in zstd; the replay carries its format version
);

-- How often two accounts have met on the last day that they did. The ids are in byte order.
CREATE TABLE arena_meetings (
    first_account  TEXT NOT NULL,
    second_account TEXT NOT NULL,
    day            BIGINT NOT NULL,
    matches        INTEGER NOT NULL,
    PRIMARY KEY (first_account, second_account)
) {{.Clustered}};
