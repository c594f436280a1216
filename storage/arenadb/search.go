package arenadb

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"unicode"

	"felt/protocol/arena"
	"felt/protocol/ladder"
	"felt/protocol/names"
	"felt/storage/sqldb"
)

const (
	// MaxSearchHits bounds the cost of a search. If more suffixes match, only this many are ranked, exact matches first.
	MaxSearchHits = 300
	// maxIndexedChars only affects names with characters whose case folding expands them.
	maxIndexedChars = 80
)

func buildSearchKey(text string) string {
	return arena.Truncate(names.BuildSearchKey(text), maxIndexedChars)
}

// Search finds listed players by a part of their name or their owner's, or by their exact urlId or bot id.
// Exact matches come first, and then the higher ranked. An empty query lists the top of the ladder.
func (s *Store) Search(ctx context.Context, query string, exceptID int64, limit int) ([]Player, error) {
	found, err := s.searchPlayers(ctx, query, limit+1)
	found = slices.DeleteFunc(found, func(p Player) bool { return p.ID == exceptID || !p.IsListed() })
	return found[:min(len(found), limit)], err
}

func (s *Store) searchPlayers(ctx context.Context, query string, limit int) ([]Player, error) {
	key := buildSearchKey(query)
	if key == "" {
		return s.ListLeaderboard(ctx, ladder.AllTime, ladder.ByScore, limit)
	}
	found, err := sqldb.QueryAll(ctx, s.db.Reader, (*Player).listScanTargets, selectPlayers+`p.id IN (
			SELECT player_id FROM arena_search WHERE suffix >= $1 AND suffix < $2 ORDER BY suffix, skipped LIMIT $3
		) ORDER BY p.indexed_name = $1 DESC, s.rank_score DESC, s.elo DESC, p.id DESC LIMIT $4`,
		key, key+string(unicode.MaxRune), MaxSearchHits, limit)
	if err != nil {
		return nil, err
	}
	exact, err := s.FindPlayer(ctx, key)
	if errors.Is(err, ErrNotFound) {
		return found, nil
	}
	return slices.Insert(slices.DeleteFunc(found, func(p Player) bool { return p.ID == exact.ID }), 0, exact), err
}

// updateSearchIndex makes arena_search hold the suffixes of p's name and owner name if p is listed, and none otherwise.
func updateSearchIndex(ctx context.Context, tx *sql.Tx, p Player) error {
	var indexed, expected [2]string
	if p.IsListed() {
		expected = [2]string{buildSearchKey(p.Name), buildSearchKey(p.OwnerName)}
	}
	err := tx.QueryRowContext(ctx, `SELECT indexed_name, indexed_owner FROM arena_players WHERE id = $1`, p.ID).Scan(&indexed[0], &indexed[1])
	if err != nil || indexed == expected {
		return err
	}
	if err := forEachSuffix(ctx, tx, p.ID, indexed, `DELETE FROM arena_search WHERE suffix = $1 AND skipped = $2 AND player_id = $3`); err != nil {
		return err
	}
	if err := forEachSuffix(ctx, tx, p.ID, expected, `INSERT INTO arena_search (suffix, skipped, player_id) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`); err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `UPDATE arena_players SET indexed_name = $2, indexed_owner = $3 WHERE id = $1`, p.ID, expected[0], expected[1])
	return err
}

func forEachSuffix(ctx context.Context, tx *sql.Tx, playerID int64, texts [2]string, statement string) error {
	prepared, err := tx.PrepareContext(ctx, statement)
	if err != nil {
		return err
	}
	defer func() { _ = prepared.Close() }()
	for _, text := range texts {
		for offset := range text {
			if _, err := prepared.ExecContext(ctx, text[offset:], offset, playerID); err != nil {
				return err
			}
		}
	}
	return nil
}
