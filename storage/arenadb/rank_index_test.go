package arenadb

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/ladder"
)

func TestRanksMatchTheLeaderboardAfterRandomUpdates(t *testing.T) {
	f, ctx, random := newFixture(t), t.Context(), rand.New(rand.NewPCG(3, 4))
	players := []Player{f.ensureBot("source")}
	for i := range 7 {
		if i == 3 && f.db.ForUpdate == "" { // on SQLite, the rest get ids in another block
			_, err := f.db.Writer.ExecContext(ctx, `UPDATE sqlite_sequence SET seq = $1 WHERE name = 'arena_players'`, idBlockSize)
			require.NoError(t, err)
		}
		players = append(players, f.createListedPlayer(fmt.Sprint("owner", i), fmt.Sprint("player", i)))
	}
	for range 40 {
		board, err := f.ListLeaderboard(ctx, ladder.AllTime, ladder.ByScore, 100)
		require.NoError(t, err)
		for i, p := range board {
			rank, total, err := f.ComputeRank(ctx, p)
			require.NoError(t, err)
			require.Equal(t, [2]int{i + 1, len(board)}, [2]int{rank, total})
		}
		order := random.Perm(len(players))
		a, b := players[order[0]], players[order[1]]
		switch random.IntN(5) {
		case 0:
			_, err = f.UpdatePlayer(ctx, a.ID, PlayerChanges{IsPublic: new(random.IntN(2) == 0)})
		case 1:
			err = f.SuspendAccount(ctx, a.AccountID, random.IntN(3) == 0)
		default:
			f.recordWin(a, b, 0)
		}
		require.NoError(t, err)
	}
	var empty int
	require.NoError(t, f.db.Reader.QueryRowContext(ctx, `SELECT count(*) FROM arena_census WHERE players < 1`).Scan(&empty))
	assert.Zero(t, empty)
}

func TestLaggingClockDoesNotMoveAPeriodBackward(t *testing.T) {
	f := newFixture(t)
	a, b := f.createListedPlayer("a", "A"), f.createListedPlayer("b", "B")
	lagging := newFixture(t)
	lagging.db = f.db
	f.fakeClock.Advance(12 * time.Hour)
	for repeats, node := range []fixture{f, lagging, f} {
		assert.Equal(t, repeats, node.recordWin(a, b, 0).Repeats)
	}
	board, err := f.ListLeaderboard(t.Context(), ladder.Today, ladder.ByWins, 1)
	require.NoError(t, err)
	assert.Equal(t, 3, board[0].Record.Wins)
}
