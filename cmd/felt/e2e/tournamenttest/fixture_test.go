package tournamenttest

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
)

type M = apptest.Message

// fixture is a running tournament on a fake clock, whose players act only when a test says so.
type fixture struct {
	*apptest.Server
	*apptest.Tournament
	players []*apptest.Player
}

// startFixture seats playerCount players with 1,000 chips each. No hand has been dealt yet.
func startFixture(t *testing.T, playerCount int, settings M, serverSettings ...string) *fixture {
	t.Parallel()
	s, allSettings := apptest.Start(t, serverSettings...), M{"startStack": 1000, "actionTimeoutMs": 3_600_000, "blindLevelMs": 3_600_000}
	maps.Copy(allSettings, settings)
	f := &fixture{Server: s, Tournament: s.CreateTournament(allSettings)}
	for range playerCount {
		f.registerPlayer()
	}
	f.SendCommand("start", M{})
	for _, p := range f.players {
		p.FollowMove()
	}
	return f
}

func (f *fixture) registerPlayer() *apptest.Player {
	p := f.CreateGuest(fmt.Sprint("Player", len(f.players))).Connect()
	f.SendCommandAs(p.User, "register", M{})
	f.players = append(f.players, p)
	return p
}

// getTable returns the players who are attached to the room of p.
func (f *fixture) getTable(p *apptest.Player) apptest.Table {
	view := f.GetView()
	return slices.DeleteFunc(slices.Clone(f.players), func(other *apptest.Player) bool {
		return other.RoomID != p.RoomID || view.Find("entrants", "userId", other.ID)["roomCode"] != p.RoomCode
	})
}

// advanceUntil advances the clock in steps until condition holds.
func (f *fixture) advanceUntil(description string, condition func() bool) {
	f.T.Helper()
	f.WaitUntil(description, func() bool {
		isSatisfied := condition()
		if !isSatisfied {
			f.AdvanceClock(250 * time.Millisecond)
		}
		return isSatisfied
	})
}

// awaitHand returns the private snapshot of table[0] in a hand that is in play.
func (f *fixture) awaitHand(table apptest.Table) M {
	f.T.Helper()
	f.advanceUntil("a hand", func() bool {
		public := table[0].FindLatest("game.snapshot.public")
		return public["roomId"] == table[0].RoomID && public["actorSeatId"] != nil && table[0].Sync()["actorSeatId"] != nil
	})
	return table[0].Sync()
}

// eliminatePlayer has two players of table go all-in, and the others fold, until one of the two has no chips.
func (f *fixture) eliminatePlayer(table apptest.Table) *apptest.Player {
	f.T.Helper()
	for {
		f.awaitHand(table)
		p, turn := table.FindPlayerOnTurn()
		for p != nil {
			action := "fold"
			if slices.Contains(table[:2], p) {
				if action = "call"; slices.Contains(p.Sync().GetStrings("legalActions"), "allin") {
					action = "allin"
				}
			}
			version := p.RequireAck("game.action", apptest.BuildAction(turn, action, 0)).GetInt("matchVersion")
			f.WaitUntil("the snapshot", func() bool {
				turn = p.FindLatest("game.snapshot.public")
				return turn.GetInt("matchVersion") >= version
			})
			if p = nil; turn["actorSeatId"] != nil {
				p = table[slices.IndexFunc(table, func(p *apptest.Player) bool { return int64(p.Seat) == turn.GetInt("actorSeatId") })]
			}
		}
		for _, p := range table[:2] {
			if turn.Find("seatsPublic", "seatId", p.Seat).GetInt("stack") == 0 {
				f.WaitForView("the elimination", func(view M) bool { return !view.Find("entrants", "userId", p.ID).GetBool("playing") })
				return p
			}
		}
	}
}

func (f *fixture) requireRejection(user *apptest.User, command string, body any, expectedCode string) {
	f.T.Helper()
	response := user.Call("POST", f.Path+"/"+command, body)
	require.GreaterOrEqual(f.T, response.Status, 400, response.Text)
	require.Contains(f.T, response.Text, `"`+expectedCode+`"`)
}
