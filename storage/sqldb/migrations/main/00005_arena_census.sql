-- +goose Up
-- How many listed players have a rank_score (depth 0), that and an elo (1), and those and a block of ids (2).
CREATE TABLE arena_census (
    depth      INTEGER NOT NULL,
    rank_score INTEGER NOT NULL,
    elo        INTEGER NOT NULL, -- 0 at depth 0
    id_block   BIGINT NOT NULL,  -- 0 at depths 0 and 1
    players    INTEGER NOT NULL,
    PRIMARY KEY (depth, rank_score, elo, id_block)
) {{.Clustered}};

INSERT INTO arena_census (depth, rank_score, elo, id_block, players)
SELECT 2, rank_score, elo, player_id / 1024, count(*) FROM arena_standings WHERE listed AND period = 'all' GROUP BY rank_score, elo, player_id / 1024;
INSERT INTO arena_census (depth, rank_score, elo, id_block, players)
SELECT 1, rank_score, elo, 0, sum(players) FROM arena_census WHERE depth = 2 GROUP BY rank_score, elo;
INSERT INTO arena_census (depth, rank_score, elo, id_block, players)
SELECT 0, rank_score, 0, 0, sum(players) FROM arena_census WHERE depth = 1 GROUP BY rank_score;
