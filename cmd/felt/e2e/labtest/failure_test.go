package labtest

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	tables "felt/actors/lab"
	"felt/actors/system"
	"felt/protocol/table"
	"felt/storage/labdb"
)

// injectPanic sends nilMessage to the actor of kind at table 03, which dereferences it and panics.
func (f headsUpFixture) injectPanic(kind string, nilMessage any) {
	var visitNodes func(nodes []*system.ActorNode, isParentInTable bool)
	visitNodes = func(nodes []*system.ActorNode, isParentInTable bool) {
		for _, node := range nodes {
			isInTable := isParentInTable || node.Label == "03"
			if isInTable && node.Kind == kind {
				f.App.System.Root.Send(f.App.System.NewLocalPID(node.ID), nilMessage)
			}
			visitNodes(node.Children, isInTable)
		}
	}
	visitNodes(f.App.System.BuildTree(), false)
}

func TestAMatchResumesTheSameHandAfterAPanic(t *testing.T) {
	f := newHeadsUpFixture(t)
	f.ann.owner.startMatch("03", nil)
	f.ann.playTurn(fold)
	f.bob.playTurn(call)
	request := f.ann.Await("action.request")
	f.injectPanic("match", (*table.Input)(nil))
	assert.Equal(t, request, f.ann.playTurn(fold))
	assert.Len(t, f.ann.Await("hand.result").GetObjects("history"), 4)

	for range 2 {
		f.ann.Await("action.request")
		f.injectPanic("match", (*table.Input)(nil))
	}
	finished := f.bob.Await("match.finished")
	assert.JSONEq(t, `["server_error",2,[-150,150]]`, encodeJSON(t, []any{finished["ending"], finished["handsPlayed"], finished["net"]}))
}

func TestATableThatPanicsStopsItsMatchAndServesTheNext(t *testing.T) {
	f := newHeadsUpFixture(t)
	f.ann.owner.startMatch("03", nil)
	f.ann.playTurn(fold)
	f.injectPanic("lab_table", (*tables.Status)(nil))
	finished := f.ann.Await("match.finished")
	assert.JSONEq(t, `["server_error",1]`, encodeJSON(t, []any{finished["ending"], finished["handsPlayed"]}))
	f.ann.owner.startMatch("03", nil)
	f.ann.playTurn(call)
	f.AwaitMetric("felt_lab_matches", 1)
}

// The fake clock never ends the recorder's cooldown, so only a full backlog triggers a commit.
func TestDealingResumesAfterAFullBacklog(t *testing.T) {
	const hands = labdb.MaxBacklog + 100
	f := newHeadsUpFixture(t)
	matchID := f.ann.owner.startMatch("03", message{"hands": hands})
	var players sync.WaitGroup
	for _, b := range []*bot{f.ann, f.bob} {
		players.Go(func() { b.playUntilFinished(func(message) message { return fold }) })
	}
	players.Wait()
	last := f.ann.owner.getJSON("/matches/" + matchID + "/hands?cursor=" + encodeJSON(t, hands-1)).GetObjects("hands")
	require.Len(t, last, 1)
	assert.EqualValues(t, hands, last[0].GetInt("hand"))
}
