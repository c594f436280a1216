// Package arenadb stores the arena: players, their code, their matches and
// the leaderboards. Callers must normalize names first.
package arenadb

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"hash/crc32"
	"time"

	"github.com/jonboulle/clockwork"

	"felt/protocol/arena"
	"felt/protocol/ladder"
	"felt/storage/sqldb"
	"felt/storage/tokens"
)

const (
	// MaxPlayersPerAccount is how many players one account may make.
	MaxPlayersPerAccount = 10
	// KeyPrefix begins every player key.
	KeyPrefix = "agtx_"
)

// The errors that a Store returns for a rejected request.
var (
	ErrNotFound       = errors.New("not found")
	ErrTooManyPlayers = errors.New("the account has MaxPlayersPerAccount players")
	ErrQuotaExceeded  = errors.New("the account's versions would exceed VersionQuotaBytes")
)

// Store is safe for concurrent use.
type Store struct {
	db    *sqldb.DB
	clock clockwork.Clock
	// published has a buffer of one signal.
	published chan struct{}
}

// Open returns the store in db, which must have the Main schema, after migrating any uncompressed sources.
func Open(ctx context.Context, db *sqldb.DB, clock clockwork.Clock) (*Store, error) {
	store := &Store{db, clock, make(chan struct{}, 1)}
	if err := store.migrateSources(ctx); err != nil {
		return nil, fmt.Errorf("compress the arena's sources: %w", err)
	}
	return store, nil
}

// Player is one competitor, with its standing over all time or, on a leaderboard, over that board's period.
type Player struct {
	ID          int64
	URLID       string
	AccountID   string
	OwnerName   string
	Name        string
	Signature   string
	StyleSeed   int64
	BotID       string
	IsPublic    bool
	IsActive    bool
	Suspended   bool
	CodeVersion int // 0 before the first
	SubmittedBy string
	CreatedAt   int64

	Rating     ladder.Rating
	Record     ladder.Record
	Excitement int // the mean of its matches
	// Benchmark is that of the newest version that has one. It is zero if there is none.
	Benchmark arena.Benchmark
}

// IsVisible reports whether other accounts may see the player.
func (p Player) IsVisible() bool { return p.IsPublic && !p.Suspended }

// IsListed reports whether any account can challenge the player. Only listed players are ranked.
func (p Player) IsListed() bool { return p.IsVisible() && p.IsActive && p.CodeVersion > 0 }

const (
	playerColumns = `p.id, p.url_id, p.account_id, p.owner_name, p.name, p.signature, p.style_seed, COALESCE(p.bot_id, ''),
		p.is_public, p.is_active, p.suspended, p.code_version, p.submitted_by, p.created_at,
		s.elo, s.rank_score, s.placement_left, s.wins, s.losses, s.draws, s.excitement, p.benchmark_version, ` + benchmarkColumns
	// CROSS JOIN fixes the join order in SQLite, whose planner has no statistics.
	selectPlayers = `SELECT ` + playerColumns + ` FROM arena_players p CROSS JOIN arena_standings s` + joinPlayerBenchmark + `WHERE s.player_id = p.id AND s.period = 'all' AND `
)

func (p *Player) listScanTargets() []any {
	return append([]any{&p.ID, &p.URLID, &p.AccountID, &p.OwnerName, &p.Name, &p.Signature, &p.StyleSeed, &p.BotID,
		&p.IsPublic, &p.IsActive, &p.Suspended, &p.CodeVersion, &p.SubmittedBy, &p.CreatedAt,
		&p.Rating.Elo, &p.Rating.Score, &p.Rating.PlacementLeft, &p.Record.Wins, &p.Record.Losses, &p.Record.Draws, &p.Excitement,
		&p.Benchmark.Version}, listBenchmarkScanTargets(&p.Benchmark)...)
}

func queryPlayer(ctx context.Context, q sqldb.Querier, where string, arg any) (Player, error) {
	var p Player
	err := q.QueryRowContext(ctx, selectPlayers+where, arg).Scan(p.listScanTargets()...)
	return p, mapNoRows(err)
}

func mapNoRows(err error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return ErrNotFound
	}
	return err
}

// FindPlayer returns the player whose urlId or bot id is id, regardless of its visibility.
func (s *Store) FindPlayer(ctx context.Context, id string) (Player, error) {
	return queryPlayer(ctx, s.db.Reader, `(p.url_id = $1 OR p.bot_id = $1)`, id)
}

// FindPlayerByKey finds the player that a live key belongs to.
func (s *Store) FindPlayerByKey(ctx context.Context, key string) (Player, error) {
	return queryPlayer(ctx, s.db.Reader, `p.key_hash = $1 AND NOT p.suspended`, tokens.Hash(key))
}

// ListAccountPlayers lists an account's players, oldest first.
func (s *Store) ListAccountPlayers(ctx context.Context, accountID string) ([]Player, error) {
	return sqldb.QueryAll(ctx, s.db.Reader, (*Player).listScanTargets, selectPlayers+`p.account_id = $1 ORDER BY p.slot`, accountID)
}

// NewPlayer is the input of CreatePlayer.
type NewPlayer struct {
	AccountID, OwnerName, Name string
	IsPublic                   bool
}

// CreatePlayer returns the new player and its key, which cannot be read again.
func (s *Store) CreatePlayer(ctx context.Context, n NewPlayer) (player Player, key string, err error) {
	key = tokens.New(KeyPrefix)
	err = s.db.Write(ctx, func(tx *sql.Tx) error {
		if err := s.db.LockKey(ctx, tx, "arena players of "+n.AccountID); err != nil {
			return err
		}
		id, err := insertPlayer(ctx, tx, n, credentials{keyHash: new(tokens.Hash(key))}, s.clock.Now())
		if err == nil {
			player, err = queryPlayer(ctx, tx, `p.id = $1`, id)
		}
		return err
	})
	return player, key, err
}

// credentials has one of its two fields set.
type credentials struct{ keyHash, botID *string }

func insertPlayer(ctx context.Context, tx *sql.Tx, n NewPlayer, c credentials, now time.Time) (id int64, err error) {
	var slot int
	if err := tx.QueryRowContext(ctx, `SELECT count(*) FROM arena_players WHERE account_id = $1`, n.AccountID).Scan(&slot); err != nil {
		return 0, err
	}
	if slot >= MaxPlayersPerAccount {
		return 0, ErrTooManyPlayers
	}
	urlID, rating := tokens.NewID("plr_"), ladder.NewRating()
	avatarSeed := urlID
	if c.botID != nil {
		// A training bot has the same avatar on every server, and skips placement.
		avatarSeed, rating.PlacementLeft = *c.botID, 0
	}
	err = tx.QueryRowContext(ctx, `
		INSERT INTO arena_players (url_id, account_id, slot, owner_name, name, style_seed, key_hash, bot_id, is_public, created_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) RETURNING id`,
		urlID, n.AccountID, slot, n.OwnerName, n.Name, int64(crc32.ChecksumIEEE([]byte(avatarSeed))), c.keyHash, c.botID, n.IsPublic, now.UnixMilli()).Scan(&id)
	if err != nil {
		return 0, err
	}
	_, err = tx.ExecContext(ctx, `
		INSERT INTO arena_standings (player_id, period, elo, placement_left) VALUES ($1, 'all', $2, $3), ($1, 'week', $2, $3), ($1, 'today', $2, $3)`,
		id, rating.Elo, rating.PlacementLeft)
	return id, err
}

// PlayerChanges sets the fields that are not nil.
type PlayerChanges struct {
	Name, OwnerName, Signature *string
	IsPublic, IsActive         *bool
}

// UpdatePlayer applies the changes, and returns the updated player.
func (s *Store) UpdatePlayer(ctx context.Context, id int64, c PlayerChanges) (player Player, err error) {
	err = s.db.Write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `
			UPDATE arena_players SET name = COALESCE($2, name), owner_name = COALESCE($3, owner_name), signature = COALESCE($4, signature),
				is_public = COALESCE($5, is_public), is_active = COALESCE($6, is_active) WHERE id = $1`,
			id, c.Name, c.OwnerName, c.Signature, c.IsPublic, c.IsActive)
		if err == nil {
			player, err = s.updateListing(ctx, tx, id)
		}
		return err
	})
	return player, err
}

// RotateKey returns a new key, and revokes the old one immediately.
func (s *Store) RotateKey(ctx context.Context, id int64) (string, error) {
	key := tokens.New(KeyPrefix)
	_, err := s.db.Writer.ExecContext(ctx, `UPDATE arena_players SET key_hash = $2 WHERE id = $1`, id, tokens.Hash(key))
	return key, err
}

// SuspendAccount disables the keys of an account's players and hides them, or reverts that if suspended is false.
func (s *Store) SuspendAccount(ctx context.Context, accountID string, suspended bool) error {
	return s.db.Write(ctx, func(tx *sql.Tx) error {
		ids, err := sqldb.QueryAll(ctx, tx, sqldb.ScanColumn[int64], `UPDATE arena_players SET suspended = $2 WHERE account_id = $1 RETURNING id`, accountID, suspended)
		for _, id := range ids {
			if _, err := s.updateListing(ctx, tx, id); err != nil {
				return err
			}
		}
		return err
	})
}

// updateListing updates the leaderboards, the rank index and the search index after a change to a player's row.
func (s *Store) updateListing(ctx context.Context, tx *sql.Tx, id int64) (Player, error) {
	player, err := queryPlayer(ctx, tx, `p.id = $1`, id)
	if err != nil {
		return Player{}, err
	}
	changedPeriods, err := sqldb.QueryAll(ctx, tx, sqldb.ScanColumn[string],
		`UPDATE arena_standings SET listed = $2 WHERE player_id = $1 AND listed <> $2 RETURNING period`, id, player.IsListed())
	if err != nil {
		return Player{}, err
	}
	if len(changedPeriods) > 0 {
		delta := -1
		if player.IsListed() {
			delta = +1
		}
		if err := s.lockRankIndex(ctx, tx); err != nil {
			return Player{}, err
		}
		if err := updateRankIndex(ctx, tx, player, delta); err != nil {
			return Player{}, err
		}
	}
	return player, updateSearchIndex(ctx, tx, player)
}
