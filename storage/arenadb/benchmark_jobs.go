package arenadb

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/segmentio/encoding/json"

	"felt/protocol/arena"
	"felt/protocol/ladder"
	"felt/storage/sqldb"
)

const (
	// An account can start BenchmarkBurst benchmarks at once, and one more every BenchmarkRefillInterval.
	BenchmarkBurst          = 24
	BenchmarkRefillInterval = time.Hour
	// MaxQueuedVersions is how many of a player's newest versions can wait for a benchmark.
	MaxQueuedVersions = 10
	// RefreshedRanks is how many of the best scores are measured again on each week's deals.
	RefreshedRanks = 100
	// BenchmarkLeaseTTL is how long a job stays with a node that has stopped saving its progress.
	BenchmarkLeaseTTL = 5 * time.Minute
)

// jobKind is why a version is queued. Only a publishedJob consumes its account's quota.
type jobKind string

const (
	publishedJob jobKind = "published"
	// refreshJob replaces a score from an earlier week.
	refreshJob jobKind = "refresh"
	// backfillJob measures a training bot, or a version that was live when the revision changed.
	backfillJob jobKind = "backfill"
)

// BenchmarkJob is a leased benchmark.
type BenchmarkJob struct {
	PlayerID int64
	Version  int
	// AccountID and BotID are those of the player.
	AccountID, BotID string
	// Week is the start, in Unix milliseconds, of the week in which the job started.
	Week     int64
	Progress arena.BenchmarkProgress

	kind                    jobKind
	sourceHash, leaseHolder string
}

// GetPublishSignal returns a channel that receives after this Store has published a version.
func (s *Store) GetPublishSignal() <-chan struct{} { return s.published }

// queueBenchmark gives a new version its source's score from the current week, or queues it if there is none.
func (s *Store) queueBenchmark(ctx context.Context, tx *sql.Tx, key versionKey, sourceHash string, kind jobKind) error {
	_, err := tx.ExecContext(ctx, `DELETE FROM arena_benchmark_jobs WHERE player_id = $1 AND version <= $2 AND week = 0 AND kind <> $3`,
		key.playerID, key.version-MaxQueuedVersions, refreshJob)
	if err != nil {
		return err
	}
	var hasScore bool
	err = tx.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM arena_benchmarks WHERE source_hash = $1 AND week >= $2)`,
		sourceHash, ladder.Week.GetStart(s.clock.Now()).UnixMilli()).Scan(&hasScore)
	if err != nil {
		return err
	}
	if hasScore {
		return setPlayerBenchmark(ctx, tx, key, sourceHash)
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO arena_benchmark_jobs (player_id, version, source_hash, kind, queued_at) VALUES ($1, $2, $3, $4, $5)`,
		key.playerID, key.version, sourceHash, kind, s.clock.Now().UnixMilli())
	return err
}

// queueRefresh queues the best of the top RefreshedRanks scores that predate week. Refresh jobs wait one at a time, so they
// alternate with new versions.
func (s *Store) queueRefresh(ctx context.Context, tx *sql.Tx, week int64) error {
	_, err := tx.ExecContext(ctx, `
		INSERT INTO arena_benchmark_jobs (player_id, version, source_hash, kind, queued_at)
		SELECT p.id, p.benchmark_version, p.benchmark_hash, 'refresh', CAST($1 AS BIGINT)
		FROM (SELECT player_id FROM arena_standings s WHERE listed = TRUE AND period = 'all' AND starts_at = 0 ORDER BY `+benchmarkOrder+` LIMIT $3) AS top
			CROSS JOIN arena_players p CROSS JOIN arena_benchmarks b
		WHERE p.id = top.player_id AND b.source_hash = p.benchmark_hash AND b.week < $2
			AND NOT EXISTS (SELECT 1 FROM arena_benchmark_jobs WHERE source_hash = b.source_hash)
			AND NOT EXISTS (SELECT 1 FROM arena_benchmark_jobs WHERE kind = 'refresh' AND week = 0)
		ORDER BY b.ci_low DESC LIMIT 1`, s.clock.Now().UnixMilli(), week, RefreshedRanks)
	return err
}

// selectClaimableJobs reads the jobs that node $1 can run at time $2, with revision $3. A live version needs its account's
// bucket to be full by $4, and a superseded version by $5. The training bots wait until an account has published, so that
// an unused arena uses no CPU.
const selectClaimableJobs = `
	SELECT j.player_id, j.version, p.account_id, COALESCE(p.bot_id, ''), j.week, j.progress, j.kind, j.source_hash
	FROM arena_benchmark_jobs j CROSS JOIN arena_players p LEFT JOIN arena_benchmark_quotas q ON q.account_id = p.account_id
	WHERE p.id = j.player_id AND NOT p.suspended AND (j.lease_holder = $1 OR j.lease_until <= $2)
		AND EXISTS (SELECT 1 FROM arena_benchmark_revision WHERE revision = $3)
		AND EXISTS (SELECT 1 FROM arena_version_usage WHERE account_id NOT LIKE '` + botAccountPrefix + `%')
		AND (j.week > 0 OR NOT EXISTS (SELECT 1 FROM arena_benchmark_jobs WHERE source_hash = j.source_hash AND lease_until > $2))
		AND (j.week > 0 OR j.kind <> 'published' OR COALESCE(q.full_at, 0) <= $5 OR (j.version = p.code_version AND q.full_at <= $4)) `

// jobOrder puts started jobs first, then live versions and refreshes, then backfill, then training bots, then superseded
// versions. Within each class, accounts are served round-robin.
const jobOrder = `
		CASE WHEN j.week > 0 THEN 0 WHEN j.kind = 'refresh' THEN 1 WHEN j.version < p.code_version THEN 4
			WHEN p.bot_id IS NOT NULL THEN 3 WHEN j.kind = 'backfill' THEN 2 ELSE 1 END,
		CASE WHEN q.last_started_at > j.queued_at THEN q.last_started_at ELSE j.queued_at END, j.player_id, j.version DESC`

// ClaimBenchmarkJob leases the next job to node, which may be one that node held before it restarted. It returns
// ErrNotFound if no job can start, or if revision is not the stored one.
func (s *Store) ClaimBenchmarkJob(ctx context.Context, node, revision string) (BenchmarkJob, error) {
	now := s.clock.Now()
	if err := s.writeBenchmarks(ctx, func(tx *sql.Tx) error { return s.queueRefresh(ctx, tx, ladder.Week.GetStart(now).UnixMilli()) }); err != nil {
		return BenchmarkJob{}, err
	}
	// Superseded versions leave half of the bucket to live ones.
	args := []any{node, now.UnixMilli(), revision,
		now.Add((BenchmarkBurst - 1) * BenchmarkRefillInterval).UnixMilli(), now.Add((BenchmarkBurst/2 - 1) * BenchmarkRefillInterval).UnixMilli()}
	for {
		// Sorting a long queue is slow, so it precedes the transaction, which then checks that no other node has claimed the job.
		next, err := queryJob(ctx, s.db.Reader, `ORDER BY `+jobOrder+` LIMIT 1`, args...)
		if err != nil {
			return next, err
		}
		var job BenchmarkJob
		err = s.writeBenchmarks(ctx, func(tx *sql.Tx) (err error) {
			if job, err = queryJob(ctx, tx, `AND j.player_id = $6 AND j.version = $7`, append(args, next.PlayerID, next.Version)...); err != nil {
				return err
			}
			return job.acquireLease(ctx, tx, node, now)
		})
		if !errors.Is(err, ErrNotFound) {
			return job, err
		}
	}
}

func queryJob(ctx context.Context, q sqldb.Querier, clause string, args ...any) (job BenchmarkJob, err error) {
	var progress []byte
	err = q.QueryRowContext(ctx, selectClaimableJobs+clause, args...).
		Scan(&job.PlayerID, &job.Version, &job.AccountID, &job.BotID, &job.Week, &progress, &job.kind, &job.sourceHash)
	if err == nil {
		err = json.Unmarshal(progress, &job.Progress)
	}
	return job, mapNoRows(err)
}

// acquireLease leases j to node. If j has not started, it also sets j.Week and consumes the account's quota.
func (j *BenchmarkJob) acquireLease(ctx context.Context, tx *sql.Tx, node string, now time.Time) error {
	if j.Week == 0 && j.kind == publishedJob {
		if err := consumeBenchmarkQuota(ctx, tx, j.AccountID, now); err != nil {
			return err
		}
	}
	j.Week, j.leaseHolder = cmp.Or(j.Week, ladder.Week.GetStart(now).UnixMilli()), node
	_, err := tx.ExecContext(ctx, `UPDATE arena_benchmark_jobs SET week = $3, lease_holder = $4, lease_until = $5 WHERE player_id = $1 AND version = $2`,
		j.PlayerID, j.Version, j.Week, node, now.Add(BenchmarkLeaseTTL).UnixMilli())
	return err
}

func consumeBenchmarkQuota(ctx context.Context, tx *sql.Tx, accountID string, now time.Time) error {
	_, err := tx.ExecContext(ctx, `
		INSERT INTO arena_benchmark_quotas (account_id, full_at, last_started_at) VALUES ($1, $2, $3)
		ON CONFLICT (account_id) DO UPDATE SET last_started_at = $3,
			full_at = CASE WHEN arena_benchmark_quotas.full_at > $3 THEN arena_benchmark_quotas.full_at + $4 ELSE $2 END`,
		accountID, now.Add(BenchmarkRefillInterval).UnixMilli(), now.UnixMilli(), BenchmarkRefillInterval.Milliseconds())
	return err
}

// SaveBenchmarkProgress stores job.Progress and renews the lease. It returns ErrNotFound if the lease is lost.
func (s *Store) SaveBenchmarkProgress(ctx context.Context, job BenchmarkJob) error {
	return s.updateLease(ctx, s.db.Writer, job, job.leaseHolder, BenchmarkLeaseTTL)
}

// ReleaseBenchmarkJob stores job.Progress, and lets any node claim job after delay. It returns ErrNotFound if the lease is lost.
func (s *Store) ReleaseBenchmarkJob(ctx context.Context, job BenchmarkJob, delay time.Duration) error {
	return s.updateLease(ctx, s.db.Writer, job, "", delay)
}

func (s *Store) updateLease(ctx context.Context, q sqldb.Querier, job BenchmarkJob, newHolder string, ttl time.Duration) error {
	progress, err := json.Marshal(job.Progress)
	if err != nil {
		return err
	}
	return mapNoRows(q.QueryRowContext(ctx, `
		UPDATE arena_benchmark_jobs SET progress = $5, lease_holder = $6, lease_until = $7
		WHERE player_id = $1 AND version = $2 AND lease_holder = $3 AND week = $4 RETURNING version`,
		job.PlayerID, job.Version, job.leaseHolder, job.Week, string(progress), newHolder, s.clock.Now().Add(ttl).UnixMilli()).Scan(new(int)))
}
