package roomstest

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestSolverPlaysHeadsUpAndMultiway(t *testing.T) {
	for _, solverCount := range []int{1, 4} {
		t.Run(fmt.Sprint(solverCount, " solvers"), func(t *testing.T) {
			s := startServer(t, "BOT_DELAY_MS=0", "NEXT_HAND_DELAY_MS=0")
			p := s.CreateLobby(1, M{"startStack": 100_000})[0]
			for range solverCount {
				p.RequireAck("room.addBot", M{"bot": "solver"})
			}
			p.RequireAck("game.ready", M{"ready": true})
			p.RequireAck("game.start", nil)
			// The clock is stopped, so each further turn shows that the solvers have acted.
			for range 12 {
				turn := p.AwaitMatching("a turn", func(m M) bool { return len(m.GetStrings("legalActions")) > 0 })
				action := "fold"
				if slices.Contains(turn.GetStrings("legalActions"), "check") {
					action = "check"
				}
				p.PostRequest("game.action", M{"roomId": p.RoomID, "matchId": turn["matchId"], "handId": turn["handId"], "turnId": turn["turnId"], "clientActionId": "a", "action": action})
			}
			require.Nil(t, p.FindLatest("autoAction"))
			require.NotContains(t, s.Logs.String(), "panicked")
		})
	}
}
