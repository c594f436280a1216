package arenadb

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"felt/protocol/ladder"
	"felt/storage/sqldb"
)

const (
	// selectListed reads one of the leaderboard indexes: $1 is the period, and $2 its start.
	selectListed = `SELECT ` + playerColumns + ` FROM arena_standings s CROSS JOIN arena_players p` + joinPlayerBenchmark + `
		WHERE p.id = s.player_id AND s.listed = TRUE AND s.period = $1 AND s.starts_at = $2 `
	descendingRankOrder = `s.rank_score DESC, s.elo DESC, s.player_id DESC`
	// In benchmarkOrder the older player wins a tie, so a copy of a strategy does not outrank the original.
	benchmarkOrder = `s.benchmark_low DESC, s.player_id`

	// Neighbours is how many players on each side of the challenger a random opponent is drawn from.
	Neighbours = 10
)

// Each order is that of an index, so a leaderboard reads only the rows it shows.
var leaderboardOrders = map[ladder.Sort]string{
	ladder.ByScore:      descendingRankOrder,
	ladder.ByBenchmark:  benchmarkOrder,
	ladder.ByWins:       `s.wins DESC, s.win_rate DESC, s.player_id DESC`,
	ladder.ByWinRate:    `s.win_rate DESC, s.wins DESC, s.player_id DESC`,
	ladder.ByExcitement: `s.excitement DESC, s.wins DESC, s.player_id DESC`,
}

// ListLeaderboard lists the best listed players. Today's and the week's hold those who played a rated match in them.
func (s *Store) ListLeaderboard(ctx context.Context, period ladder.Period, sort ladder.Sort, limit int) ([]Player, error) {
	order, ok := leaderboardOrders[sort]
	if !ok {
		return nil, fmt.Errorf("no leaderboard is sorted by %q", sort)
	}
	return sqldb.QueryAll(ctx, s.db.Reader, (*Player).listScanTargets, selectListed+`ORDER BY `+order+` LIMIT $3`,
		period, period.GetStart(s.clock.Now()).UnixMilli(), limit)
}

// neighbour is a player with the number of today's matches between its account and the challenger's.
type neighbour struct {
	Player
	matchCount int
}

// selectNeighbours reads the score index: $1 is the challenger's account, $2 the day, and $3 to $5 its score, Elo and id.
const selectNeighbours = `SELECT ` + playerColumns + `, COALESCE(
		(SELECT matches FROM arena_meetings WHERE first_account = $1 AND second_account = p.account_id AND day >= $2),
		(SELECT matches FROM arena_meetings WHERE first_account = p.account_id AND second_account = $1 AND day >= $2), 0)
	FROM arena_standings s CROSS JOIN arena_players p` + joinPlayerBenchmark + `
	WHERE p.id = s.player_id AND s.listed = TRUE AND s.period = 'all' AND s.starts_at = 0 AND p.account_id <> $1
		AND (s.rank_score, s.elo, s.player_id) `

// PickRandomOpponent returns a random ladder neighbour of p, among the accounts that p's account has played least today.
func (s *Store) PickRandomOpponent(ctx context.Context, p Player) (Player, error) {
	var neighbours []neighbour
	for _, side := range []string{`> ($3, $4, $5) ORDER BY s.rank_score, s.elo, s.player_id`, `< ($3, $4, $5) ORDER BY ` + descendingRankOrder} {
		found, err := sqldb.QueryAll(ctx, s.db.Reader, func(n *neighbour) []any { return append(n.listScanTargets(), &n.matchCount) }, selectNeighbours+side+` LIMIT $6`,
			p.AccountID, ladder.Today.GetStart(s.clock.Now()).UnixMilli(), p.Rating.Score, p.Rating.Elo, p.ID, Neighbours)
		if err != nil {
			return Player{}, err
		}
		neighbours = append(neighbours, found...)
	}
	if len(neighbours) == 0 {
		return Player{}, ErrNotFound
	}
	rand.Shuffle(len(neighbours), func(i, j int) { neighbours[i], neighbours[j] = neighbours[j], neighbours[i] })
	return slices.MinFunc(neighbours, func(a, b neighbour) int { return a.matchCount - b.matchCount }).Player, nil
}

// incrementPairCount counts a match between two accounts, and returns the number of their earlier matches today.
// Like ratingUpdate.apply, it never moves a period backward, even if this node's clock lags.
func incrementPairCount(ctx context.Context, tx *sql.Tx, a, b Player, now time.Time) (repeats int, err error) {
	err = tx.QueryRowContext(ctx, `
		INSERT INTO arena_meetings (first_account, second_account, day, matches) VALUES ($1, $2, $3, 1)
		ON CONFLICT (first_account, second_account) DO UPDATE
		SET matches = CASE WHEN arena_meetings.day < excluded.day THEN 1 ELSE arena_meetings.matches + 1 END,
			day = CASE WHEN arena_meetings.day < excluded.day THEN excluded.day ELSE arena_meetings.day END
		RETURNING matches - 1`, min(a.AccountID, b.AccountID), max(a.AccountID, b.AccountID), ladder.Today.GetStart(now).UnixMilli()).Scan(&repeats)
	return repeats, err
}

// ratingUpdate is the effect of a rated match on one player.
type ratingUpdate struct {
	before     Player
	version    int
	rating     ladder.Rating
	outcome    ladder.Outcome
	excitement int
}

func (c ratingUpdate) applyResult(ctx context.Context, tx *sql.Tx, now time.Time) error {
	for _, period := range []ladder.Period{ladder.AllTime, ladder.Week, ladder.Today} {
		start := period.GetStart(now).UnixMilli()
		var record ladder.Record
		var excitementSum int
		err := tx.QueryRowContext(ctx, `SELECT starts_at, wins, losses, draws, excitement_sum FROM arena_standings WHERE player_id = $1 AND period = $2 AND starts_at >= $3`,
			c.before.ID, period, start).Scan(&start, &record.Wins, &record.Losses, &record.Draws, &excitementSum)
		if err != nil && !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		record, excitementSum = record.AddOutcome(c.outcome), excitementSum+c.excitement
		_, err = tx.ExecContext(ctx, `
			UPDATE arena_standings SET starts_at = $3, elo = $4, rank_score = $5, placement_left = $6,
				wins = $7, losses = $8, draws = $9, win_rate = $10, excitement_sum = $11, excitement = $12
			WHERE player_id = $1 AND period = $2`,
			c.before.ID, period, start, c.rating.Elo, c.rating.Score, c.rating.PlacementLeft,
			record.Wins, record.Losses, record.Draws, record.ComputeWinRate(), excitementSum, (excitementSum+record.CountMatches()/2)/record.CountMatches())
		if err != nil {
			return err
		}
	}
	increment := ladder.Record{}.AddOutcome(c.outcome)
	_, err := tx.ExecContext(ctx, `UPDATE arena_versions SET wins = wins + $3, losses = losses + $4, draws = draws + $5 WHERE player_id = $1 AND version = $2`,
		c.before.ID, c.version, increment.Wins, increment.Losses, increment.Draws)
	if err != nil || !c.before.IsListed() {
		return err
	}
	if err := updateRankIndex(ctx, tx, c.before, -1); err != nil {
		return err
	}
	return updateRankIndex(ctx, tx, Player{ID: c.before.ID, Rating: c.rating}, +1)
}
