package arenadb

import (
	"context"
	"database/sql"

	"felt/protocol/arena"
	"felt/protocol/ladder"
	"felt/storage/sqldb"
	"felt/storage/tokens"
)

// RecentWindow is how many of the latest matches ListRecentMatches chooses from.
const RecentWindow = 1000

// Match is a settled challenge. Seat 0 is the challenger.
type Match struct {
	ID           int64
	URLID        string
	StructureID  string
	WinnerSeat   *int
	ResultReason arena.ResultReason
	HandsPlayed  int
	Rated        bool
	Repeats      int // the day's earlier rated matches between the two accounts
	Excitement   int
	CreatedAt    int64
	Seats        [2]Seat
}

// Seat is one side of a match. Name is the player's current name.
type Seat struct {
	PlayerID                int64
	URLID, Name             string
	StyleSeed               int64
	CodeVersion             int
	EloBefore, EloAfter     int
	ScoreBefore, ScoreAfter int
}

const selectMatches = `
	SELECT m.id, m.url_id, m.structure_id, m.winner_seat, m.result_reason, m.hands_played, m.rated, m.repeats, m.excitement, m.created_at,
		p0.id, p0.url_id, p0.name, p0.style_seed, m.version0, m.elo_before0, m.elo_after0, m.score_before0, m.score_after0,
		p1.id, p1.url_id, p1.name, p1.style_seed, m.version1, m.elo_before1, m.elo_after1, m.score_before1, m.score_after1
	FROM arena_matches m CROSS JOIN arena_players p0 CROSS JOIN arena_players p1 WHERE p0.id = m.player_id0 AND p1.id = m.player_id1 AND `

func (m *Match) listScanTargets() []any {
	columns := []any{&m.ID, &m.URLID, &m.StructureID, &m.WinnerSeat, &m.ResultReason, &m.HandsPlayed, &m.Rated, &m.Repeats, &m.Excitement, &m.CreatedAt}
	for i := range m.Seats {
		s := &m.Seats[i]
		columns = append(columns, &s.PlayerID, &s.URLID, &s.Name, &s.StyleSeed, &s.CodeVersion, &s.EloBefore, &s.EloAfter, &s.ScoreBefore, &s.ScoreAfter)
	}
	return columns
}

// PlayedMatch is a finished challenge. Only ID and CodeVersion are read from its players: their ratings may have changed meanwhile.
type PlayedMatch struct {
	Players   [2]Player
	Structure arena.Structure
	Transcript
}

// RecordMatch stores a match, its replay and both rating changes in one
// transaction. It returns the match and the updated challenger.
func (s *Store) RecordMatch(ctx context.Context, played PlayedMatch) (match Match, challenger Player, err error) {
	replay, err := encodeReplay(played)
	if err != nil {
		return Match{}, Player{}, err
	}
	match = Match{
		URLID: tokens.NewID("mat_"), StructureID: played.Structure.ID, WinnerSeat: played.Result.WinnerSeat,
		ResultReason: played.Result.ResultReason, HandsPlayed: played.Result.HandsPlayed, Excitement: played.Replay.ComputeExcitement(),
	}
	err = s.db.Write(ctx, func(tx *sql.Tx) error {
		if err := s.updateRatings(ctx, tx, &match, played.Players); err != nil {
			return err
		}
		if err := insertMatch(ctx, tx, &match); err != nil {
			return err
		}
		if err := replay.insertRows(ctx, tx, match); err != nil {
			return err
		}
		challenger, err = queryPlayer(ctx, tx, `p.id = $1`, played.Players[0].ID)
		return err
	})
	return match, challenger, err
}

// updateRatings sets m.Seats and, if the match is rated, updates both players' standings.
func (s *Store) updateRatings(ctx context.Context, tx *sql.Tx, m *Match, played [2]Player) error {
	current, err := lockPlayers(ctx, tx, played[0].ID, played[1].ID)
	if err != nil {
		return err
	}
	now := s.clock.Now()
	m.CreatedAt, m.Rated = now.UnixMilli(), current[0].AccountID != current[1].AccountID
	if m.Rated {
		if m.Repeats, err = incrementPairCount(ctx, tx, current[0], current[1], now); err != nil {
			return err
		}
		if err := s.lockRankIndex(ctx, tx); err != nil {
			return err
		}
	}
	for seat, p := range current {
		after := p.Rating
		if m.Rated {
			outcome := ladder.GetOutcome(seat, m.WinnerSeat)
			after = p.Rating.ApplyOutcome(outcome, current[1-seat].Rating, m.Repeats)
			if err := (ratingUpdate{p, played[seat].CodeVersion, after, outcome, m.Excitement}).applyResult(ctx, tx, now); err != nil {
				return err
			}
		}
		m.Seats[seat] = Seat{
			PlayerID: p.ID, URLID: p.URLID, Name: p.Name, StyleSeed: p.StyleSeed, CodeVersion: played[seat].CodeVersion,
			EloBefore: p.Rating.Elo, EloAfter: after.Elo, ScoreBefore: p.Rating.Score, ScoreAfter: after.Score,
		}
	}
	return nil
}

// lockPlayers locks and reads players a and b. It locks in ascending id order to avoid deadlocks on PostgreSQL.
func lockPlayers(ctx context.Context, tx *sql.Tx, a, b int64) (players [2]Player, err error) {
	for _, id := range []int64{min(a, b), max(a, b)} {
		if _, err := tx.ExecContext(ctx, `UPDATE arena_players SET code_version = code_version WHERE id = $1`, id); err != nil {
			return players, err
		}
	}
	for i, id := range []int64{a, b} {
		if players[i], err = queryPlayer(ctx, tx, `p.id = $1`, id); err != nil {
			break
		}
	}
	return players, err
}

func insertMatch(ctx context.Context, tx *sql.Tx, m *Match) error {
	values := []any{m.URLID, m.StructureID, m.WinnerSeat, m.ResultReason, m.HandsPlayed, m.Rated, m.Repeats, m.Excitement, m.CreatedAt}
	for _, s := range m.Seats {
		values = append(values, s.PlayerID, s.CodeVersion, s.EloBefore, s.EloAfter, s.ScoreBefore, s.ScoreAfter)
	}
	return tx.QueryRowContext(ctx, `
		INSERT INTO arena_matches (url_id, structure_id, winner_seat, result_reason, hands_played, rated, repeats, excitement, created_at,
			player_id0, version0, elo_before0, elo_after0, score_before0, score_after0,
			player_id1, version1, elo_before1, elo_after1, score_before1, score_after1)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21) RETURNING id`, values...).Scan(&m.ID)
}

// FindMatch returns the match with urlID.
func (s *Store) FindMatch(ctx context.Context, urlID string) (match Match, err error) {
	err = s.db.Reader.QueryRowContext(ctx, selectMatches+`m.url_id = $1`, urlID).Scan(match.listScanTargets()...)
	return match, mapNoRows(err)
}

// ListPlayerMatches lists the matches that a player challenged or defended, newest first.
func (s *Store) ListPlayerMatches(ctx context.Context, playerID int64, page Page) (matches []Match, hasMore bool, err error) {
	matches, err = sqldb.QueryAll(ctx, s.db.Reader, (*Match).listScanTargets, selectMatches+`m.id IN (
			SELECT id FROM arena_matches WHERE player_id0 = $1 UNION ALL SELECT id FROM arena_matches WHERE player_id1 = $1
			ORDER BY id DESC LIMIT $2 OFFSET $3
		) ORDER BY m.id DESC`, playerID, page.Limit+1, page.Offset)
	matches, hasMore = trimPage(matches, page)
	return matches, hasMore, err
}

// ListRecentMatches lists recent rated matches between visible players: the newest first, or else the most exciting.
func (s *Store) ListRecentMatches(ctx context.Context, byExcitement bool, page Page) (matches []Match, hasMore bool, err error) {
	order := `m.id DESC`
	if byExcitement {
		order = `m.excitement DESC, m.id DESC`
	}
	matches, err = sqldb.QueryAll(ctx, s.db.Reader, (*Match).listScanTargets, selectMatches+`m.id > (SELECT max(id) FROM arena_matches) - $1
		AND m.rated AND p0.is_public AND p1.is_public AND NOT p0.suspended AND NOT p1.suspended
		ORDER BY `+order+` LIMIT $2 OFFSET $3`, RecentWindow, page.Limit+1, page.Offset)
	matches, hasMore = trimPage(matches, page)
	return matches, hasMore, err
}
