package arenadb

import (
	"context"
	"database/sql"

	"felt/protocol/arena"
	"felt/storage/sqldb"
	"felt/storage/tokens"
)

const (
	// benchmarkColumns reads the optional row b of arena_benchmarks. Without a row, hands is 0.
	benchmarkColumns = `COALESCE(b.bb_per_100, 0), COALESCE(b.ci_low, 0), COALESCE(b.ci_high, 0), COALESCE(b.hands, 0)`
	// joinPlayerBenchmark follows the tables of a query that reads playerColumns.
	joinPlayerBenchmark = ` LEFT JOIN arena_benchmarks b ON b.source_hash = p.benchmark_hash `
	// noBenchmarkLow is the default of arena_standings.benchmark_low.
	noBenchmarkLow = `-1e9`
)

func listBenchmarkScanTargets(b *arena.Benchmark) []any {
	return []any{&b.BBPer100, &b.CI95[0], &b.CI95[1], &b.Hands}
}

// writeBenchmarks runs change in a transaction that is serialized with every other change to scores and benchmark jobs.
func (s *Store) writeBenchmarks(ctx context.Context, change func(*sql.Tx) error) error {
	return s.db.Write(ctx, func(tx *sql.Tx) error {
		if err := s.db.LockKey(ctx, tx, "arena benchmarks"); err != nil {
			return err
		}
		return change(tx)
	})
}

// LoadBenchmarkSecret returns the secret from which all nodes derive the deals of benchmarks.
func (s *Store) LoadBenchmarkSecret(ctx context.Context) ([]byte, error) {
	return s.db.LoadOrStoreSecret(ctx, "arena benchmark", []byte(tokens.NewOfSize("", 32)))
}

// SetBenchmarkRevision makes revision the only one whose jobs can be claimed. If the stored revision differs, it deletes
// every score and job, and queues the live version of each player.
func (s *Store) SetBenchmarkRevision(ctx context.Context, revision string) error {
	return s.writeBenchmarks(ctx, func(tx *sql.Tx) error {
		var isCurrent bool
		err := tx.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM arena_benchmark_revision WHERE revision = $1)`, revision).Scan(&isCurrent)
		if err != nil || isCurrent {
			return err
		}
		for _, statement := range []string{
			`DELETE FROM arena_benchmark_revision`, `DELETE FROM arena_benchmarks`, `DELETE FROM arena_benchmark_jobs`,
			`UPDATE arena_players SET benchmark_version = 0, benchmark_hash = '' WHERE benchmark_version > 0`,
			`UPDATE arena_standings SET benchmark_low = ` + noBenchmarkLow + ` WHERE benchmark_low > ` + noBenchmarkLow,
			`INSERT INTO arena_benchmark_jobs (player_id, version, source_hash, kind, queued_at)
				SELECT p.id, v.version, v.source_hash, '` + string(backfillJob) + `', v.created_at FROM arena_players p CROSS JOIN arena_versions v
				WHERE v.player_id = p.id AND v.version = p.code_version`,
		} {
			if _, err := tx.ExecContext(ctx, statement); err != nil {
				return err
			}
		}
		_, err = tx.ExecContext(ctx, `INSERT INTO arena_benchmark_revision (revision) VALUES ($1)`, revision)
		return err
	})
}

// CompleteBenchmarkJob stores score for job's source, in every version that has it. It returns ErrNotFound if job's lease is lost.
func (s *Store) CompleteBenchmarkJob(ctx context.Context, job BenchmarkJob, score arena.Benchmark) error {
	return s.writeBenchmarks(ctx, func(tx *sql.Tx) error {
		if err := s.updateLease(ctx, tx, job, job.leaseHolder, 0); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `
			INSERT INTO arena_benchmarks (source_hash, week, bb_per_100, ci_low, ci_high, hands) VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT (source_hash) DO UPDATE SET week = $2, bb_per_100 = $3, ci_low = $4, ci_high = $5, hands = $6`,
			job.sourceHash, job.Week, score.BBPer100, score.CI95[0], score.CI95[1], score.Hands)
		if err != nil {
			return err
		}
		versions, err := sqldb.QueryAll(ctx, tx, func(v *versionKey) []any { return []any{&v.playerID, &v.version} }, `
			SELECT player_id, version FROM arena_benchmark_jobs WHERE source_hash = $1
			UNION SELECT id, benchmark_version FROM arena_players WHERE benchmark_hash = $1 ORDER BY 1, 2`, job.sourceHash)
		for i := 0; err == nil && i < len(versions); i++ {
			err = setPlayerBenchmark(ctx, tx, versions[i], job.sourceHash)
		}
		if err == nil {
			_, err = tx.ExecContext(ctx, `DELETE FROM arena_benchmark_jobs WHERE source_hash = $1`, job.sourceHash)
		}
		return err
	})
}

// versionKey is the primary key of a version.
type versionKey struct {
	playerID int64
	version  int
}

// setPlayerBenchmark makes the score of sourceHash the player's, unless a newer version has a score.
func setPlayerBenchmark(ctx context.Context, tx *sql.Tx, key versionKey, sourceHash string) error {
	_, err := tx.ExecContext(ctx, `UPDATE arena_players SET benchmark_version = $2, benchmark_hash = $3 WHERE id = $1 AND benchmark_version <= $2`,
		key.playerID, key.version, sourceHash)
	if err != nil {
		return err
	}
	return updateBenchmarkIndex(ctx, tx, key.playerID)
}

// removeBenchmark deletes a deleted version's job, and removes its score from its player. The score stays stored,
// so publishing the same source again restores it.
func removeBenchmark(ctx context.Context, tx *sql.Tx, key versionKey) error {
	for _, statement := range []string{
		`DELETE FROM arena_benchmark_jobs WHERE player_id = $1 AND version = $2`,
		`UPDATE arena_players SET benchmark_version = 0, benchmark_hash = '' WHERE id = $1 AND benchmark_version = $2`,
	} {
		if _, err := tx.ExecContext(ctx, statement, key.playerID, key.version); err != nil {
			return err
		}
	}
	return updateBenchmarkIndex(ctx, tx, key.playerID)
}

func updateBenchmarkIndex(ctx context.Context, tx *sql.Tx, playerID int64) error {
	_, err := tx.ExecContext(ctx, `UPDATE arena_standings SET benchmark_low =
		(SELECT COALESCE(b.ci_low, `+noBenchmarkLow+`) FROM arena_players p`+joinPlayerBenchmark+`WHERE p.id = $1) WHERE player_id = $1`, playerID)
	return err
}
