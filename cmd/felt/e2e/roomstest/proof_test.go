package roomstest

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
)

func TestAProofOpensTheCardsDisclosedAfterTheHandEvenAfterARestart(t *testing.T) {
	s := startServer(t)
	table := s.StartMatch(2, M{"rabbitHunt": true})
	snapshot := table[0].Sync()
	handID, holeCards := snapshot.GetString("handId"), snapshot.GetStrings("holeCards")
	path := "/api/poker/hand/" + handID + "/proof"
	require.Equal(t, http.StatusNotFound, table[0].Call("GET", path, nil).Status)
	lateJoiner := table.Join("Late")
	table.Act("fold", 0)
	require.Len(t, table[1].FetchProof(handID).Openings, 2)
	require.Equal(t, http.StatusForbidden, lateJoiner.Call("GET", path, nil).Status)

	table[0].RequireAck("game.showCards", M{"cards": holeCards[1:]})
	board := lateJoiner.RequireAck("game.rabbitHunt", nil).GetStrings("cards")
	table.StartNextHand()
	s.Restart()
	for p, expected := range map[*apptest.Player][][]string{
		table[0]:   {holeCards, make([]string, 5)},
		table[1]:   {{"", holeCards[1]}, make([]string, 5)},
		lateJoiner: {{"", holeCards[1]}, board},
	} {
		proof := p.FetchProof(handID)
		opened, mismatch := proof.Verify(nil)
		require.Nil(t, mismatch)
		require.Equal(t, expected, [][]string{opened.GetHoleCards(0), opened.GetBoard()})
	}
}
