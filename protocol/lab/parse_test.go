package lab_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"felt/protocol/holdem"
	"felt/protocol/lab"
)

// Any input is a hello, a parse error, an action that ValidateAction rejects, or an action that the engine applies unchanged.
func FuzzParse(f *testing.F) {
	f.Add(`{"type":"hello","protocol":"lab-v1"}`)
	f.Add(`{"type":"hello","protocol":{"a":[1]}}`)
	for _, action := range []string{`{"kind":"call"}`, `{"kind":"fold","amount":null}`, `{"kind":"raise_to","amount":3e2}`, `{"kind":"raise_to","amount":1e999}`} {
		f.Add(`{"type":"action.submit","requestId":"1","action":` + action + `}`)
	}
	f.Fuzz(func(t *testing.T, message string) {
		isHello, submission, parseError := lab.Parse([]byte(message))
		if isHello || parseError != nil {
			require.NotEqual(t, isHello, parseError != nil)
			require.Zero(t, submission)
			return
		}
		require.NotEmpty(t, submission.RequestID)
		var game holdem.Game
		require.NoError(t, game.Start(holdem.Setup{
			Stacks: [holdem.MaxPlayers]int64{lab.StartStack, lab.StartStack}, SmallBlind: lab.SmallBlind, BigBlind: lab.BigBlind,
		}, holdem.Shuffle(holdem.Seed{})))
		require.Equal(t, holdem.Waiting, game.Advance())
		if submission.ValidateAction(game.GetLegal()) == "" {
			move, err := game.Act(game.GetActor(), submission.GetAction())
			require.NoError(t, err)
			require.Equal(t, submission.GetAction().Kind, move.Kind)
		}
	})
}
