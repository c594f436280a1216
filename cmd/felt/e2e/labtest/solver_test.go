package labtest

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"felt/cmd/felt/e2e/apptest"
)

func TestSolverPlaysAtAnOpenedTable(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	ann := newOwner(s, "ann")
	tableID := ann.requireStatus(http.StatusCreated, "POST", "/tables", message{"opponent": "solver"}).GetString("table.id")
	b := ann.createBot("Bot").takeSeat(tableID, 1)
	b.connectAndSendHello()
	matchID := ann.startMatch(tableID, message{"hands": 30})
	b.playUntilFinished(newRandomStrategy(3))
	finished := ann.getJSON("/matches/" + matchID)
	assert.JSONEq(t, `["Solver",30,[0,0]]`, encodeJSON(t, []any{finished.Get("bots.0.name"), finished["handsPlayed"], finished["timeouts"]}))
	assert.NotContains(t, s.Logs.String(), "panicked")
}
