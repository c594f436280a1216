package labtest

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
)

func setDisabled(s *apptest.Server, username string, disabled bool) {
	s.T.Helper()
	response := s.CallAsAdmin("POST", "/internal/accounts/disable", message{"user": username, "disabled": disabled})
	require.Equal(s.T, http.StatusOK, response.Status, response.Text)
}

func TestDisablingAnAccountStopsItsMatchAndReleasesItsSeats(t *testing.T) {
	f := newHeadsUpFixture(t)
	ann, bob := f.ann.owner, f.bob.owner
	ann.createBot("Offline").takeSeat("01", 1)
	matchID := ann.startMatch("03", nil)
	f.ann.playTurn(fold)
	f.bob.Await("action.request")

	setDisabled(f.Server, "ann", true)
	assert.Nil(t, bob.getJSON("/tables/01").Get("table.seats.1.botId"))
	table := bob.getJSON("/tables/03")
	assert.Nil(t, table.Get("table.seats.0.botId"))
	assert.Equal(t, []string{"idle", f.bob.id}, []string{table.GetString("table.state"), table.GetString("table.seats.1.botId")})
	assert.Equal(t, "token_revoked", f.ann.Await("error").GetString("reason"))
	assert.Equal(t, 4001, f.ann.AwaitClose())
	assert.Equal(t, http.StatusUnauthorized, f.ann.dialSocket())
	assert.Equal(t, "bot_away", f.bob.Await("match.finished").GetString("ending"))
	assert.Len(t, bob.getJSON("/matches/"+matchID+"/hands").Get("hands"), 1)

	newOwner(f.Server, "eve").createBot("Next").takeSeat("03", 0).connectAndSendHello()
	bob.startMatch("03", nil)

	setDisabled(f.Server, "ann", false)
	assert.Nil(t, f.ann.connectAndSendHello().Get("tableId"))
}
