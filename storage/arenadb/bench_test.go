package arenadb

import (
	"database/sql"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/protocol/ladder"
)

const (
	benchPlayers = 100_000
	benchMatches = 1_000_000
)

// populateArena generates players, standings and matches in bulk. Every player has
// played today, and the first defended a tenth of all matches.
func populateArena(b *testing.B) fixture {
	b.Helper()
	f, ctx, random := newFixture(b), b.Context(), rand.New(rand.NewPCG(1, 2))
	words := []string{"river", "shark", "claude", "nit", "bluff", "ace", "иван", "德州", "solver", "donk", "tilt", "omega", "fish"}
	word := func() string { return words[random.IntN(len(words))] }
	require.NoError(b, f.db.Write(ctx, func(tx *sql.Tx) error {
		exec := func(statement string, args ...any) {
			_, err := tx.ExecContext(ctx, statement, args...)
			require.NoError(b, err)
		}
		exec(`PRAGMA cache_size = -500000`)
		insert, err := tx.PrepareContext(ctx, `
			INSERT INTO arena_players (url_id, account_id, slot, owner_name, indexed_owner, name, indexed_name, style_seed, is_public, code_version, created_at)
			VALUES ($1, $2, $3, $4, $4, $5, $5, 0, TRUE, 1, 0)`)
		require.NoError(b, err)
		defer func() { _ = insert.Close() }()
		for i := range benchPlayers {
			_, err := insert.ExecContext(ctx, fmt.Sprint("plr_", i), fmt.Sprint(i/2), i%2, fmt.Sprint(word(), i/2), fmt.Sprint(word(), " ", word(), random.IntN(1000)))
			require.NoError(b, err)
		}
		exec(`WITH RECURSIVE suffixes (suffix, skipped, id) AS (
				SELECT name, 0, id FROM arena_players UNION ALL SELECT owner_name, 0, id FROM arena_players
				UNION ALL SELECT substr(suffix, 2), skipped + 1, id FROM suffixes WHERE length(suffix) > 1
			) INSERT OR IGNORE INTO arena_search SELECT * FROM suffixes ORDER BY 1, 2, 3`)
		for _, period := range []ladder.Period{ladder.AllTime, ladder.Week, ladder.Today} {
			exec(`INSERT INTO arena_standings (player_id, period, starts_at, listed, elo, rank_score, placement_left, wins, losses, win_rate, excitement)
				SELECT id, $1, $2, TRUE, 900 + id * 7919 % 601, id * 104729 % 2003, 0, id % 21, 20 - id % 21, id % 21 / 20.0, id % 101 FROM arena_players`,
				period, period.GetStart(f.clock.Now()).UnixMilli())
		}
		for depth, columns := range []string{"0, 0", "elo, 0", fmt.Sprint("elo, player_id / ", idBlockSize)} {
			exec(`INSERT INTO arena_census SELECT $1, rank_score, `+columns+`, count(*) FROM arena_standings WHERE period = 'all' GROUP BY 2, 3, 4`, depth)
		}
		exec(`WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < $1)
			INSERT INTO arena_matches SELECT i, 'mat_' || i, 'classic', i % 2, 'bust', 100, TRUE, 0, i % 101, i,
				2 + i * 7919 % ($2 - 2), 1, 1200, 1210, 0, 30, CASE WHEN i % 10 = 0 THEN 1 ELSE 3 + i * 7919 % ($2 - 2) END, 1, 1200, 1190, 30, 10 FROM n`,
			benchMatches, benchPlayers)
		exec(`PRAGMA cache_size = -2000`)
		return nil
	}))
	return f
}

// BenchmarkCrowdedArena spends most of its time filling its database.
func BenchmarkCrowdedArena(b *testing.B) {
	f, ctx := populateArena(b), b.Context()
	run := func(name string, atLeast int, query func() (int, error)) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				found, err := query()
				require.NoError(b, err)
				require.GreaterOrEqual(b, found, atLeast)
			}
		})
	}
	for _, period := range []ladder.Period{ladder.AllTime, ladder.Week, ladder.Today} {
		for sort := range leaderboardOrders {
			run(fmt.Sprint("leaderboard/", period, "/", sort), 100, func() (int, error) {
				players, err := f.ListLeaderboard(ctx, period, sort, 100)
				return len(players), err
			})
		}
	}
	for query, atLeast := range map[string]int{"": 50, "e": 50, "shark": 50, "德": 50, "er omega77": 1, "49999": 2, "nobody": 0} {
		run("search/"+query, atLeast, func() (int, error) {
			players, err := f.Search(ctx, query, 0, 50)
			return len(players), err
		})
	}
	busiest, err := queryPlayer(ctx, f.db.Reader, `p.id = $1`, 1)
	require.NoError(b, err)
	run("rank", benchPlayers, func() (int, error) {
		_, total, err := f.ComputeRank(ctx, busiest)
		return total, err
	})
	run("matches", 50, func() (int, error) {
		matches, _, err := f.ListPlayerMatches(ctx, busiest.ID, Page{Limit: 50})
		return len(matches), err
	})
	run("most exciting matches", 50, func() (int, error) {
		matches, _, err := f.ListRecentMatches(ctx, true, Page{Limit: 50})
		return len(matches), err
	})
	var other Player
	run("draw an opponent", 1, func() (int, error) {
		other, err = f.PickRandomOpponent(ctx, busiest)
		return int(other.ID), err
	})
	run("settle", 1, func() (int, error) {
		return int(f.recordWin(busiest, other, 0).ID), nil
	})
}
