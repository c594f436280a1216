package roomstest

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
)

// playTournamentStep has p follow its latest tournament.seated, and act if it is on turn. A move may make either request fail.
func playTournamentStep(p *apptest.Player, random *rand.Rand) {
	if seated := p.FindLatest("tournament.seated"); seated != nil && seated["reconnectToken"] != p.Token {
		p.TryRequest("session.reconnect", M{"roomId": seated["roomId"], "seatId": seated["seatId"], "reconnectToken": seated["reconnectToken"]})
	}
	turn, public := p.FindLatest("game.snapshot.private"), p.FindLatest("game.snapshot.public")
	if len(turn.GetStrings("legalActions")) > 0 && turn["handId"] == public["handId"] && turn["matchVersion"] == public["matchVersion"] {
		p.TryRequest("game.action", apptest.BuildAction(turn, []string{"fold", "call", "call", "call", "allin"}[random.IntN(5)], 0))
	}
}

func TestNoOutputOfATournamentContainsAHiddenCardOrAnotherPlayersToken(t *testing.T) {
	s, random := startServer(t, "LOG_LEVEL=debug", "NEXT_HAND_DELAY_MS=0"), rand.New(rand.NewPCG(1, 2))
	tournament := s.CreateTournament(M{"startStack": 200, "seatsPerTable": 3, "actionTimeoutMs": 3_600_000})
	var players []*apptest.Player
	for index := range 10 {
		players = append(players, s.CreateGuest(fmt.Sprint("Player ", index)).Connect())
		tournament.SendCommandAs(players[index].User, "register", nil)
	}
	roomCode := tournament.SendCommand("start", nil).GetString("tables.0.roomCode")
	spectator := tournament.Director.Connect()
	spectator.RequireAck("room.watch", M{"roomCode": roomCode})
	var publicOutput strings.Builder
	tournament.WaitForView("the end", func(view M) bool {
		publicOutput.WriteString(players[random.IntN(len(players))].Call("GET", tournament.Path, nil).Text)
		for _, p := range players {
			playTournamentStep(p, random)
		}
		s.Clock.Advance(100 * time.Millisecond)
		return apptest.IsFinished(view)
	})
	publicOutput.WriteString(s.Logs.String() + s.CallAsAdmin("GET", "/internal/actors", nil).Text + s.CallAsAdmin("GET", "/metrics", nil).Text)
	require.Empty(t, findCards(regexp.MustCompile(`\$[\w~+]+|# HELP.*`).ReplaceAllString(publicOutput.String(), "")))
	var record []byte
	require.NoError(t, s.App.RoomsDB.Reader.QueryRowContext(t.Context(), `SELECT record FROM tournaments`).Scan(&record))
	var stored M
	require.NoError(t, json.Unmarshal(record, &stored))
	require.NotEmpty(t, stored.GetString("tokenSecret"))

	hands, outputs := tournament.ListHands(), map[*apptest.Player]string{}
	for _, p := range append(slices.Clone(players), spectator) {
		p.RequireAck("game.ping", nil)
		output, _ := requireNoLeakInMessages(t, p, hands)
		outputs[p] = output + publicOutput.String()
		require.False(t, strings.Contains(outputs[p], stored.GetString("tokenSecret")))
		for _, hand := range hands {
			require.False(t, strings.Contains(outputs[p], hand.GetString("deckSeed")), "the seed of %s", hand["handId"])
		}
	}
	seatingCount := 0
	for _, owner := range players {
		for _, seated := range filterByType(owner.GetMessages(), "tournament.seated") {
			seatingCount++
			for p, output := range outputs {
				require.Equal(t, p == owner, strings.Contains(output, seated.GetString("reconnectToken")))
			}
		}
	}
	require.Greater(t, seatingCount, len(players), "nobody was moved")
}
