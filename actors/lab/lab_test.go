package lab

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/actors/connection"
	"felt/actors/messages"
	"felt/protocol/lab"
	"felt/storage/labdb"
)

func TestResponsesKeepTheirOrderAndOnlyTheAckIsDeferred(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		ann, bob, request := f.startMatch(2)
		ann.submitAction(request, lab.StepCheck)
		ann.listener.OnMessage([]byte("not JSON"))
		ann.submitAction(request, lab.StepCall)
		assert.True(f.t, ann.requireMessages(lab.TypeRejected, lab.TypeError, lab.TypeReceived).isDeferred)
		assert.False(f.t, bob.requireMessages(lab.TypeRequest).isDeferred)
		ann.submitAction(request, lab.StepCall)
		assert.EqualValues(f.t, lab.RequestClosed, ann.requireMessages(lab.TypeRejected).Reason)
	})
}

func TestATimeoutEndsTheHandAndExpiresTheRequest(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		ann, bob, request := f.startMatch(1)
		time.Sleep(f.DecisionTimeout - time.Millisecond)
		ann.requireMessages()
		time.Sleep(time.Millisecond)
		assert.EqualValues(f.t, lab.EndedComplete, bob.requireMessages(lab.TypeHandResult, lab.TypeMatchFinished).Ending)
		ann.submitAction(request, lab.StepCall)
		assert.EqualValues(f.t, lab.DeadlineExceeded, ann.requireMessages(lab.TypeHandResult, lab.TypeMatchFinished, lab.TypeRejected).Reason)
	})
}

func TestAResultAndAnEndingWaitUntilTheHandIsWritten(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		ann, bob, request := f.startMatch(10)
		status, err := f.FindTable("03")
		require.NoError(f.t, err)
		// A callback that blocks stalls the recorder's write stage.
		unblock := make(chan struct{})
		f.recorder.Add(&labdb.Match{}, &lab.Record{}, func() { <-unblock })
		synctest.Wait()

		ann.submitAction(request, lab.StepFold)
		go func() { assert.NoError(f.t, f.StopMatch("03", status.Match.ID)) }()
		time.Sleep(time.Second)
		ann.requireMessages()
		bob.requireMessages()
		close(unblock)
		ann.requireMessages(lab.TypeReceived, lab.TypeHandResult, lab.TypeMatchFinished)
		assert.EqualValues(f.t, lab.EndedByOwner, bob.requireMessages(lab.TypeHandResult, lab.TypeMatchFinished).Ending)
		hands, err := f.Store.ListHands(f.t.Context(), &status.Match, 0, 10)
		require.NoError(f.t, err)
		assert.Len(f.t, hands, 1)
	})
}

func TestDisconnectTimeoutAppliesToTheSumOfDisconnections(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		ann, bob, request := f.startMatch(10)
		ann.listener.OnClose()
		time.Sleep(DisconnectTimeout - time.Minute)
		ann = f.connectBot(ann.botID, ann.tokenHash)
		assert.Equal(f.t, request, ann.requireMessages(lab.TypeAccepted, lab.TypeRequest))
		ann.listener.OnClose()
		time.Sleep(time.Minute - time.Millisecond)
		bob.requireMessages()
		time.Sleep(time.Millisecond)
		assert.EqualValues(f.t, lab.EndedAway, bob.requireMessages(lab.TypeMatchFinished).Ending)
	})
}

func TestStaleChangesNeitherRevertNorRecreateATable(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		ctx, bot := f.t.Context(), f.connectNewBot("ann")
		opened := f.requireTable(f.Store.OpenTable(ctx, "ann", lab.Open))
		seated := f.requireTable(f.Store.TakeSeat(ctx, "ann", bot.botID, opened.ID, 0))
		f.NotifyTablesChanged(seated, opened)
		bot.requireMessages(lab.TypeSeatAssigned)
		f.NotifyTablesChanged(f.requireTable(f.Store.CloseTable(ctx, "ann", opened.ID)), seated)
		bot.requireMessages(lab.TypeSeatReleased)
		_, err := f.FindTable(opened.ID)
		assert.ErrorIs(f.t, err, labdb.ErrNoTable)
	})
}

func TestLostTableChangesAreReadFromTheDatabase(t *testing.T) {
	for _, event := range []any{&messages.LinkRestored{Address: "other"}, &messages.NodeLeft{Address: "other"}} {
		runWithFixture(t, func(f *fixture) {
			ctx, bot := f.t.Context(), f.connectNewBot("ann")
			opened := f.requireTable(f.Store.OpenTable(ctx, "ann", lab.Open))
			f.NotifyTablesChanged(opened)
			spectator := f.connectSpectator(opened.ID)
			f.requireTable(f.Store.CloseTable(ctx, "ann", opened.ID))
			f.requireTable(f.Store.TakeSeat(ctx, "ann", bot.botID, "01", 1))
			bot.requireMessages()

			f.System.EventStream.Publish(event)
			bot.requireMessages(lab.TypeSeatAssigned)
			assert.Equal(f.t, lab.CloseTableClosed, spectator.getCloseCode())
		})
	}
}

func TestARestoredLinkToTheSupervisorClosesBotsAndRefreshesSpectators(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		bot, spectator := f.connectNewBot("ann"), f.connectSpectator("01")
		spectator.requireMessages(lab.TypeSnapshot)
		f.System.EventStream.Publish(&messages.LinkRestored{Address: f.getSupervisor().GetAddress()})
		assert.Equal(f.t, connection.CloseRestart, bot.getCloseCode())
		spectator.requireMessages(lab.TypeSnapshot)
	})
}

func TestARestoredLinkToAnotherNodeClosesOnlyBotsWithRevokedTokens(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		valid, revoked := f.connectNewBot("ann"), f.connectNewBot("bob")
		_, err := f.Store.RotateToken(f.t.Context(), "bob", revoked.botID)
		require.NoError(f.t, err)
		f.System.EventStream.Publish(&messages.LinkRestored{Address: "other"})
		assert.Equal(f.t, []int{0, lab.CloseRevoked}, []int{valid.getCloseCode(), revoked.getCloseCode()})
	})
}

func TestATableAcceptsAtMostMaxSpectators(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		first := f.connectSpectator("01")
		for range lab.MaxSpectators - 1 {
			f.connectSpectator("01").requireMessages(lab.TypeSnapshot)
		}
		assert.Equal(f.t, closeTryAgainLater, f.connectSpectator("01").getCloseCode())
		first.listener.OnClose()
		synctest.Wait()
		assert.Equal(f.t, "01", f.connectSpectator("01").requireMessages(lab.TypeSnapshot).Table.ID)
	})
}
