package arenadb

import (
	"context"
	"database/sql"
	"errors"

	"felt/protocol/arena"
	"felt/protocol/ladder"
	"felt/storage/sqldb"
)

// Submission is a strategy to publish.
type Submission struct {
	Code, SubmittedBy, Notes string
}

// Version is a published strategy. Versions count from 1.
type Version struct {
	Number      int
	SubmittedBy string
	Notes       string
	Code        string
	CreatedAt   int64
	Record      ladder.Record
	// Benchmark is zero if the version has no score.
	Benchmark arena.Benchmark
}

// Page is a range of a list.
type Page struct{ Limit, Offset int }

// trimPage truncates rows, which were read with page.Limit + 1, and reports whether the extra row existed.
func trimPage[T any](rows []T, page Page) (trimmed []T, hasMore bool) {
	return rows[:min(len(rows), page.Limit)], len(rows) > page.Limit
}

// Publish stores submission as the player's live version, queues its benchmark, and returns the updated player.
// It returns ErrQuotaExceeded if the account would exceed VersionQuotaBytes.
func (s *Store) Publish(ctx context.Context, playerID int64, submission Submission) (player Player, err error) {
	source := compressSource(submission.Code)
	err = s.writeBenchmarks(ctx, func(tx *sql.Tx) error {
		player, err = s.insertVersion(ctx, tx, playerID, submission, source, publishedJob)
		return err
	})
	select {
	case s.published <- struct{}{}:
	default:
	}
	return player, err
}

func (s *Store) insertVersion(ctx context.Context, tx *sql.Tx, playerID int64, submission Submission, source compressedSource, kind jobKind) (Player, error) {
	var version int
	var accountID string
	err := tx.QueryRowContext(ctx, `UPDATE arena_players SET code_version = code_version + 1, submitted_by = $2 WHERE id = $1 RETURNING code_version, account_id`,
		playerID, submission.SubmittedBy).Scan(&version, &accountID)
	if err != nil {
		return Player{}, mapNoRows(err)
	}
	if usedBytes, err := source.addReference(ctx, tx, accountID, submission.Notes); err != nil {
		return Player{}, err
	} else if usedBytes > VersionQuotaBytes {
		return Player{}, ErrQuotaExceeded
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO arena_versions (player_id, version, submitted_by, notes, created_at, source_hash) VALUES ($1, $2, $3, $4, $5, $6)`,
		playerID, version, submission.SubmittedBy, submission.Notes, s.clock.Now().UnixMilli(), source.hash)
	if err == nil {
		err = s.queueBenchmark(ctx, tx, versionKey{playerID, version}, source.hash, kind)
	}
	if err != nil {
		return Player{}, err
	}
	return s.updateListing(ctx, tx, playerID)
}

// DeleteVersion deletes a version that is older than player.CodeVersion, and frees its quota.
// It returns ErrNotFound if there is no such version. The version's matches are kept.
func (s *Store) DeleteVersion(ctx context.Context, player Player, version int) error {
	return s.writeBenchmarks(ctx, func(tx *sql.Tx) error {
		var hash, notes string
		err := tx.QueryRowContext(ctx, `DELETE FROM arena_versions WHERE player_id = $1 AND version = $2 AND version < $3 RETURNING source_hash, notes`,
			player.ID, version, player.CodeVersion).Scan(&hash, &notes)
		if err != nil {
			return mapNoRows(err)
		}
		if err := removeBenchmark(ctx, tx, versionKey{player.ID, version}); err != nil {
			return err
		}
		return removeReference(ctx, tx, player.AccountID, hash, notes)
	})
}

const (
	versionColumns = `v.version, v.submitted_by, v.created_at, v.wins, v.losses, v.draws, CASE WHEN b.hands > 0 THEN v.version ELSE 0 END, ` + benchmarkColumns
	// fromVersionPage selects $3 versions of player $1 at offset $4, newest first from version $2.
	fromVersionPage = fromVersionSources + `AND v.version <= $2 ORDER BY v.version DESC LIMIT $3 OFFSET $4`
)

func (v *Version) listScanTargets() []any {
	return append([]any{&v.Number, &v.SubmittedBy, &v.CreatedAt, &v.Record.Wins, &v.Record.Losses, &v.Record.Draws, &v.Benchmark.Version},
		listBenchmarkScanTargets(&v.Benchmark)...)
}

// ListPublicVersions lists player's latest versions, newest first, without Notes and Code.
func (s *Store) ListPublicVersions(ctx context.Context, player Player, limit int) ([]Version, error) {
	return sqldb.QueryAll(ctx, s.db.Reader, (*Version).listScanTargets, `SELECT `+versionColumns+fromVersionPage, player.ID, player.CodeVersion, limit, 0)
}

// EstimateVersionBytes returns an upper bound on the size, as JSON, of the code and notes that ListVersions returns for page.
func (s *Store) EstimateVersionBytes(ctx context.Context, player Player, page Page) (jsonBytes int64, err error) {
	err = s.db.Reader.QueryRowContext(ctx, `SELECT COALESCE(sum(size), 0) FROM (SELECT t.json_bytes + 6 * length(v.notes) AS size`+fromVersionPage+`) AS sizes`,
		player.ID, player.CodeVersion, page.Limit, page.Offset).Scan(&jsonBytes)
	return jsonBytes, err
}

// ListVersions lists player's versions up to player.CodeVersion, newest first.
func (s *Store) ListVersions(ctx context.Context, player Player, page Page) (versions []Version, hasMore bool, err error) {
	versions, err = sqldb.QueryAll(ctx, s.db.Reader, func(v *Version) []any { return append(v.listScanTargets(), &v.Notes, &v.Code) },
		`SELECT `+versionColumns+`, v.notes, t.body`+fromVersionPage, player.ID, player.CodeVersion, page.Limit+1, page.Offset)
	versions, hasMore = trimPage(versions, page)
	for i := 0; i < len(versions) && err == nil; i++ {
		versions[i].Code, err = decompressSource([]byte(versions[i].Code))
	}
	return versions, hasMore, err
}

// Bot is a training bot that is embedded in the binary.
type Bot struct {
	ID, Name, Description, Source string
}

const (
	botOwner         = "Felt"
	botAccountPrefix = "training-bot:"
)

// EnsureBot stores a training bot as a public player, and publishes a new version if its source has
// changed. Each bot has its own account, so matches against different bots are not repeats.
func (s *Store) EnsureBot(ctx context.Context, bot Bot) (player Player, err error) {
	err = s.writeBenchmarks(ctx, func(tx *sql.Tx) error {
		player, err = queryPlayer(ctx, tx, `p.bot_id = $1`, bot.ID)
		if errors.Is(err, ErrNotFound) {
			newPlayer := NewPlayer{AccountID: botAccountPrefix + bot.ID, OwnerName: botOwner, Name: bot.Name, IsPublic: true}
			player.ID, err = insertPlayer(ctx, tx, newPlayer, credentials{botID: &bot.ID}, s.clock.Now())
		}
		if err != nil {
			return err
		}
		live, err := readSource(ctx, tx, player.ID, player.CodeVersion)
		if live == bot.Source || (err != nil && !errors.Is(err, ErrNotFound)) {
			return err
		}
		if _, err := tx.ExecContext(ctx, `UPDATE arena_players SET name = $2, signature = $3 WHERE id = $1`, player.ID, bot.Name, bot.Description); err != nil {
			return err
		}
		player, err = s.insertVersion(ctx, tx, player.ID, Submission{SubmittedBy: botOwner}, compressSource(bot.Source), backfillJob)
		return err
	})
	return player, err
}
