package arenadb

import (
	"context"
	"database/sql"
)

// The rank index (table arena_census) counts the listed players at three depths: by rankScore, then by Elo, then by block of
// ids. A rank is therefore a few short sums at any player count. idBlockSize is part of the stored format.
const idBlockSize = 1024

// ComputeRank returns p's 1-based rank, or 0 if p is not listed, and the number of listed players.
func (s *Store) ComputeRank(ctx context.Context, p Player) (rank, total int, err error) {
	const sum = `SELECT COALESCE(sum(players), 0) FROM arena_census WHERE depth = `
	block := p.ID / idBlockSize
	var higherCount int
	err = s.db.Reader.QueryRowContext(ctx, `SELECT (`+sum+`0),
		(`+sum+`0 AND rank_score > $1) + (`+sum+`1 AND rank_score = $1 AND elo > $2) + (`+sum+`2 AND rank_score = $1 AND elo = $2 AND id_block > $3) +
		(SELECT count(*) FROM arena_standings WHERE listed = TRUE AND period = 'all' AND starts_at = 0
			AND rank_score = $1 AND elo = $2 AND player_id > $4 AND player_id < $5)`,
		p.Rating.Score, p.Rating.Elo, block, p.ID, (block+1)*idBlockSize).Scan(&total, &higherCount)
	if p.IsListed() {
		rank = higherCount + 1
	}
	return rank, total, err
}

// lockRankIndex prevents a deadlock between transactions that update the same
// counters for different players. Call it after locking the players.
func (s *Store) lockRankIndex(ctx context.Context, tx *sql.Tx) error {
	return s.db.LockKey(ctx, tx, "arena census")
}

// updateRankIndex adds delta to the counters for p's rating and id block.
func updateRankIndex(ctx context.Context, tx *sql.Tx, p Player, delta int) error {
	score, elo, block := p.Rating.Score, p.Rating.Elo, p.ID/idBlockSize
	_, err := tx.ExecContext(ctx, `
		INSERT INTO arena_census (depth, rank_score, elo, id_block, players) VALUES (0, $1, 0, 0, $4), (1, $1, $2, 0, $4), (2, $1, $2, $3, $4)
		ON CONFLICT (depth, rank_score, elo, id_block) DO UPDATE SET players = arena_census.players + excluded.players`, score, elo, block, delta)
	if err != nil || delta > 0 {
		return err
	}
	_, err = tx.ExecContext(ctx, `DELETE FROM arena_census WHERE depth IN (0, 1, 2) AND rank_score = $1 AND elo IN (0, $2) AND id_block IN (0, $3) AND players = 0`,
		score, elo, block)
	return err
}
