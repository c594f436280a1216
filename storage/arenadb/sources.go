package arenadb

import (
	"context"
	"database/sql"
	"errors"

	"github.com/klauspost/compress/zstd"
	"github.com/segmentio/encoding/json"

	"felt/storage/sqldb"
	"felt/storage/tokens"
)

const (
	// VersionQuotaBytes bounds an account's versions. It counts each distinct source once, compressed,
	// plus each version's notes and VersionOverheadBytes.
	VersionQuotaBytes = 64 << 20
	// VersionOverheadBytes is the quota charge for a version's row.
	VersionOverheadBytes = 256
)

// compressedSource is a row of arena_source_texts.
type compressedSource struct {
	hash      string
	jsonBytes int
	body      []byte
}

func compressSource(code string) compressedSource {
	return compressedSource{tokens.Hash(code), len(json.Escape(code)), zstd.EncodeTo(nil, []byte(code))}
}

func decompressSource(body []byte) (string, error) {
	code, err := zstd.DecodeTo(nil, body)
	return string(code), err
}

// addReference stores c for a version of accountID, unless that account already has it.
// It charges the version to the account's quota, and returns the new usage.
func (c compressedSource) addReference(ctx context.Context, tx *sql.Tx, accountID, notes string) (usedBytes int64, err error) {
	if usedBytes, err = addUsage(ctx, tx, accountID, VersionOverheadBytes+len(notes)); err != nil {
		return 0, err
	}
	var referenceCount int
	err = tx.QueryRowContext(ctx, `
		INSERT INTO arena_source_texts (account_id, hash, reference_count, json_bytes, body) VALUES ($1, $2, 1, $3, $4)
		ON CONFLICT (account_id, hash) DO UPDATE SET reference_count = arena_source_texts.reference_count + 1 RETURNING reference_count`,
		accountID, c.hash, c.jsonBytes, c.body).Scan(&referenceCount)
	if err != nil || referenceCount > 1 {
		return usedBytes, err
	}
	return addUsage(ctx, tx, accountID, len(c.body))
}

// removeReference reverts addReference, and deletes the source if no other version uses it.
func removeReference(ctx context.Context, tx *sql.Tx, accountID, hash, notes string) error {
	if _, err := addUsage(ctx, tx, accountID, -VersionOverheadBytes-len(notes)); err != nil {
		return err
	}
	var referenceCount, bodyBytes int
	err := tx.QueryRowContext(ctx, `UPDATE arena_source_texts SET reference_count = reference_count - 1 WHERE account_id = $1 AND hash = $2
		RETURNING reference_count, length(body)`, accountID, hash).Scan(&referenceCount, &bodyBytes)
	if err != nil || referenceCount > 0 {
		return err
	}
	if _, err := tx.ExecContext(ctx, `DELETE FROM arena_source_texts WHERE account_id = $1 AND hash = $2`, accountID, hash); err != nil {
		return err
	}
	_, err = addUsage(ctx, tx, accountID, -bodyBytes)
	return err
}

// addUsage returns the account's new usage. Its row lock serializes all changes to the account's sources.
func addUsage(ctx context.Context, tx *sql.Tx, accountID string, deltaBytes int) (usedBytes int64, err error) {
	err = tx.QueryRowContext(ctx, `INSERT INTO arena_version_usage (account_id, used_bytes) VALUES ($1, $2)
		ON CONFLICT (account_id) DO UPDATE SET used_bytes = arena_version_usage.used_bytes + excluded.used_bytes RETURNING used_bytes`,
		accountID, deltaBytes).Scan(&usedBytes)
	return usedBytes, err
}

// GetSource returns the code of one version. Only the sandbox and the player's owner may receive it.
func (s *Store) GetSource(ctx context.Context, playerID int64, version int) (string, error) {
	return readSource(ctx, s.db.Reader, playerID, version)
}

// fromVersionSources selects the versions of player $1 with their sources.
const fromVersionSources = ` FROM arena_players p CROSS JOIN arena_versions v CROSS JOIN arena_source_texts t
	LEFT JOIN arena_benchmarks b ON b.source_hash = v.source_hash
	WHERE p.id = $1 AND v.player_id = p.id AND t.account_id = p.account_id AND t.hash = v.source_hash `

func readSource(ctx context.Context, q sqldb.Querier, playerID int64, version int) (string, error) {
	var body []byte
	if err := q.QueryRowContext(ctx, `SELECT t.body`+fromVersionSources+`AND v.version = $2`, playerID, version).Scan(&body); err != nil {
		return "", mapNoRows(err)
	}
	return decompressSource(body)
}

// migrateSources moves the uncompressed rows of arena_sources to arena_source_texts, ignoring the quota.
// Each batch is one transaction, so an interrupted migration resumes at the next start.
func (s *Store) migrateSources(ctx context.Context) error {
	const batchSize = 64
	var hasRows bool
	for {
		if err := s.db.Reader.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM arena_sources)`).Scan(&hasRows); err != nil || !hasRows {
			return err
		}
		err := s.db.Write(ctx, func(tx *sql.Tx) error {
			err := s.db.LockKey(ctx, tx, "arena source migration")
			for i := 0; i < batchSize && err == nil; i++ {
				var isDone bool
				if isDone, err = migrateNextSource(ctx, tx); isDone {
					break
				}
			}
			return err
		})
		if err != nil {
			return err
		}
	}
}

func migrateNextSource(ctx context.Context, tx *sql.Tx) (isDone bool, err error) {
	var playerID, version int64
	var code, accountID, notes string
	err = tx.QueryRowContext(ctx, `DELETE FROM arena_sources WHERE (player_id, version) = (SELECT player_id, version FROM arena_sources ORDER BY 1, 2 LIMIT 1)
		RETURNING player_id, version, code`).Scan(&playerID, &version, &code)
	if errors.Is(err, sql.ErrNoRows) {
		return true, nil
	} else if err != nil {
		return false, err
	}
	source := compressSource(code)
	err = tx.QueryRowContext(ctx, `UPDATE arena_versions SET source_hash = $3 WHERE player_id = $1 AND version = $2
		RETURNING notes, (SELECT account_id FROM arena_players WHERE id = $1)`, playerID, version, source.hash).Scan(&notes, &accountID)
	if err == nil {
		_, err = source.addReference(ctx, tx, accountID, notes)
	}
	return false, err
}
