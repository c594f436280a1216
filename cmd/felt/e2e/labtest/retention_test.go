package labtest

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"felt/cmd/felt/e2e/apptest"
)

func TestAWrongClockDeletesNothingAndDeletionsAreLogged(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, "JOURNAL_HOT_MS=1000", "JOURNAL_KEEP_MS=172800000", "LOG_LEVEL=info")
	b := newOwner(s, "ann").createBot("Ann's").takeSeat("01", 1)
	b.connectAndSendHello()
	handsPath := "/matches/" + b.owner.startMatch("01", message{"hands": 3}) + "/hands"
	b.playUntilFinished(func(message) message { return fold })
	s.Stop()
	s.Clock.Advance(200 * 24 * time.Hour)
	s.Resume()

	anonymous := newAnonymousCaller(s)
	for range 10 {
		s.AdvanceClock(10 * time.Minute)
		assert.Len(t, anonymous.getJSON(handsPath).GetObjects("hands"), 3)
	}
	assert.Equal(t, b.id, anonymous.getJSON("/tables/01").GetString("table.seats.1.botId"))

	s.WaitUntil("the deletion is logged", func() bool {
		s.AdvanceClock(6 * time.Hour)
		return strings.Contains(s.Logs.String(), `"kind":"lab_hands","count":3`)
	})
	anonymous.requireStatus(http.StatusGone, "GET", handsPath, nil)
}
