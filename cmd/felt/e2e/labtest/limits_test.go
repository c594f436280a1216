package labtest

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"felt/cmd/felt/e2e/apptest"
)

func TestHandsExpireUnlessNoAgeIsSet(t *testing.T) {
	for retentionMs, status := range map[string]int{"0": http.StatusOK, "1000": http.StatusGone} {
		t.Run(retentionMs, func(t *testing.T) {
			t.Parallel()
			s := apptest.Start(t, "JOURNAL_HOT_MS=1000", "JOURNAL_KEEP_MS="+retentionMs)
			ann := newOwner(s, "ann")
			b := ann.createBot("Ann's").takeSeat("01", 1)
			b.connectAndSendHello()
			matchID := ann.startMatch("01", message{"hands": 1})
			b.playUntilFinished(func(message) message { return fold })
			b.Disconnect()
			s.AwaitMetric(`felt_actors{kind="lab_bot"}`, 0)

			// The first released seat shows that a sweep has started, and the second that it has finished.
			for range 2 {
				s.AdvanceClock(7 * 24 * time.Hour)
				s.WaitUntil("the seat is freed", func() bool {
					s.AdvanceClock(10 * time.Minute)
					return ann.getJSON("/tables/01").Get("table.seats.1.botId") == nil
				})
				ann.createBot("Next").takeSeat("01", 1)
			}
			ann.requireStatus(status, "GET", "/matches/"+matchID+"/hands", nil)
		})
	}
}

func TestExcessNonActionMessagesCloseTheSocketUnlessLimitsAreOff(t *testing.T) {
	const burst = 2000
	for _, limits := range []string{"on", "off"} {
		t.Run(limits, func(t *testing.T) {
			t.Parallel()
			b := newOwner(apptest.Start(t, "RATE_LIMITS="+limits), "ann").createBot("Chatty")
			b.connectAndSendHello()
			sendHello := func() {
				b.Send(helloMessage)
				b.Await("session.accepted")
			}
			for range burst - 1 {
				sendHello()
			}
			if limits == "on" {
				b.Send(helloMessage)
				assert.Equal(t, 1008, b.AwaitClose())
			} else {
				sendHello()
				sendHello()
			}
		})
	}
}
