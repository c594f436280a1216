package roomstest

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"felt/actors/seat"
	"felt/cmd/felt/e2e/apptest"
	"felt/protocol/holdem"
)

// cardPattern matches cards in each notation: "Ah", [Ah Kd], or AhKd as in PHH.
var cardPattern = regexp.MustCompile(`(?:^|[^\w])((?:[2-9TJQKA][cdhs])+)(?:[^\w]|$)`)

func findCards(text string) (cards []string) {
	for remainder := text; ; {
		match := cardPattern.FindStringSubmatchIndex(remainder)
		if match == nil {
			return cards
		}
		for card := range slices.Chunk([]byte(remainder[match[2]:match[3]]), 2) {
			cards = append(cards, string(card))
		}
		remainder = remainder[match[3]:]
	}
}

func TestFindCards(t *testing.T) {
	require.Equal(t, []string{"Ah", "Kd", "2c", "3c", "Ts", "9h"}, findCards(`["Ah","Kd"] [2c 3c] 'd dh p1 Ts9h' Ask r_2c4d ab2c`))
}

// randomTable plays with every kind of action, legal or not, and with timeouts, reconnections and panics.
type randomTable struct {
	server  *apptest.Server
	players apptest.Table
	random  *rand.Rand
	// secrets is nil at a table without house rules. Otherwise all players but the last commit to each deal.
	secrets apptest.SecretStore
}

func (r *randomTable) playHand(handIndex int) {
	s, players, random := r.server, r.players, r.random
	for step := 0; ; step++ {
		p, turn := players.FindPlayerOnTurn()
		if p == nil {
			return
		}
		switch roll := random.IntN(40); {
		case handIndex%5 == 0 && step == handIndex%3: // a fixed schedule, because a match actor is stopped after more than 10 panics
			crashMatch(s, p.RoomID)
		case roll == 0:
			// This ends the turn or starts its time bank. Any time past the deadline could deal an extra hand.
			s.AdvanceClock(time.Duration(turn.GetInt("deadline")-s.GetUnixMilli()) * time.Millisecond)
			players[0].Sync()
		case roll == 1:
			replaced := p.Client
			p.Reconnect()
			replaced.AwaitClose()
			p.PrependMessages(replaced.GetMessages())
		case roll < 6:
			players[random.IntN(len(players))].TryRequest("game.action", apptest.BuildAction(turn, "raise", random.Int64N(1000)))
		case roll < 8 && r.secrets != nil: // both are rejected during a hand
			p.TryRequest("game.rabbitHunt", nil)
			p.TryRequest("game.showCards", M{"cards": p.Sync()["holeCards"]})
		default:
			p.TryRequest("game.action", apptest.BuildAction(turn, []string{"fold", "fold", "call", "call", "call", "check", "allin"}[random.IntN(7)], 0))
		}
	}
}

func (r *randomTable) discloseCards() {
	for _, p := range r.players {
		switch holeCards := p.Sync().GetStrings("holeCards"); r.random.IntN(5) {
		case 0:
			p.TryRequest("game.showCards", M{"cards": holeCards[r.random.IntN(max(1, len(holeCards))):]})
		case 1:
			p.RequireAck("game.rabbitHunt", nil)
		case 2:
			p.RequireAck("chat.send", M{"text": "nice hand"})
		}
	}
}

func (r *randomTable) startHand(handNumber int64) {
	for _, p := range r.players {
		p.TryRequest("game.rebuy", M{"rebuy": true})
	}
	if r.secrets == nil {
		r.players.StartNextHand()
		return
	}
	r.server.AdvanceClock(r.server.Config.NextHandDelay)
	r.players[0].Sync()
	for _, p := range r.players {
		if p.Sync(); p.FindLatest("deal.prepared").GetInt("handNumber") == handNumber {
			p.RequireAck("deal.reveal", r.secrets.BuildReveal(p.FindLatest("deal.prepared"), p.Seat))
		}
	}
	r.server.WaitUntil("the deal", func() bool { return r.players[0].FindLatest("handStarted").GetInt("payload.handNumber") == handNumber })
}

func TestNoOutputContainsAHiddenCardOrASeed(t *testing.T) {
	t.Run("default rules", func(t *testing.T) {
		s := startServer(t, "LOG_LEVEL=debug")
		scanRandomHands(t, &randomTable{server: s, players: s.StartMatch(4, M{"rebuys": true}), random: rand.New(rand.NewPCG(1, 2))})
	})
	t.Run("every house rule", func(t *testing.T) {
		s := startServer(t, "LOG_LEVEL=debug")
		players, secrets := s.CreateLobby(4, apptest.BuildHouseSettings(false)).OptIntoHouseRules().Start(), apptest.SecretStore{}
		for _, p := range players[:3] {
			p.RequireAck("deal.commit", M{"commitment": secrets.CreateCommitment()})
		}
		output := scanRandomHands(t, &randomTable{server: s, players: players, random: rand.New(rand.NewPCG(1, 2)), secrets: secrets})
		for _, feature := range []string{`"cardsShown"`, `"boards"`, `"bombPot":true`, `"straddle":{`, `"antes"`, `"secret"`, `"chat.message"`} {
			require.True(t, strings.Contains(output, feature), "the spectator never received %s", feature)
		}
	})
}

// scanRandomHands returns everything that a spectator received.
func scanRandomHands(t *testing.T, table *randomTable) (spectatorOutput string) {
	const handCount = 40
	s, players := table.server, table.players
	spectator := s.CreateGuest("Spectator").Connect()
	spectator.RequireAck("room.watch", M{"roomCode": players[0].RoomCode, "history": true})
	for handIndex := range handCount {
		if handIndex > 0 {
			table.startHand(int64(handIndex + 1))
		}
		if table.playHand(handIndex); table.secrets != nil {
			table.discloseCards()
		}
	}
	players[0].RequireAck("chat.send", M{"text": "good night"})
	for _, p := range append(slices.Clone(players), spectator) {
		s.WaitUntil("the last message", func() bool { return p.FindLatest("chat.message")["text"] == "good night" })
	}
	spectator.RequireAck("room.watch", M{"roomCode": players[0].RoomCode, "history": true})
	spectator.Await("game.history")

	// A dead letter that holds cards, as when a bot's seat is emptied on its turn.
	view := holdem.View{Hole: [2]holdem.Card{50, 51}}
	require.Len(t, findCards(fmt.Sprint(view.Hole)), 2)
	s.App.System.Root.Send(s.App.System.NewLocalPID("lobby/room$x/seat$x"), &seat.Turn{View: view})
	s.WaitUntil("the dead letter", func() bool { return s.GetMetric(`felt_actor_dead_letters_total{kind="seat"}`) == 1 })

	operatorOutput := s.Logs.String() + s.CallAsAdmin("GET", "/internal/actors", nil).Text + s.CallAsAdmin("GET", "/metrics", nil).Text
	require.Contains(t, operatorOutput, "DeadLetter")
	require.Contains(t, operatorOutput, "actor_panic")
	require.Empty(t, findCards(regexp.MustCompile(`\$[\w~+]+|# HELP.*`).ReplaceAllString(operatorOutput, "")), "logs, metrics and the actor tree hold no card at all")

	hands := s.CallAsAdmin("GET", "/api/poker/room/"+players[0].RoomID+"/hands?limit=100", nil).Body.GetObjects("hands")
	require.Len(t, hands, handCount)
	for _, hand := range hands {
		hand["openings"] = s.CallAsAdmin("GET", "/api/poker/hand/"+hand.GetString("handId")+"/proof", nil).Body["openings"]
		require.Len(t, hand["openings"], 52)
	}
	for _, p := range players {
		requireNoLeakToUser(t, p, hands, operatorOutput)
	}
	return requireNoLeakToUser(t, spectator, hands, operatorOutput)
}

// listDisclosedCards returns the cards that the rules disclose to the recipient of message. secondBoard is that of its hand.
func listDisclosedCards(message M, secondBoard []string) (cards []string) {
	switch message.GetKind() {
	case "streetAdvanced":
		return message.GetStrings("payload.community")
	case "showdown":
		for _, reveal := range message.GetObjects("payload.reveals") {
			cards = append(cards, reveal.GetStrings("cards")...)
		}
		return append(cards, secondBoard...)
	case "cardsShown":
		return message.GetStrings("payload.cards")
	case "ack":
		if message["request"] == "game.rabbitHunt" {
			return message.GetStrings("cards")
		}
	}
	return nil
}

var hexPattern = regexp.MustCompile(`[0-9a-f]{32,}`)

// requireNoLeakInMessages checks p's messages in order, so a card counts as a leak even if it is shown later.
func requireNoLeakInMessages(t *testing.T, p *apptest.Player, hands []M) (messageText string, visibleByHand map[any][]string) {
	visibleByHand = map[any][]string{}
	boards, seenHandIDs := map[any][]string{}, map[any]bool{}
	for _, hand := range hands {
		boards[hand["handId"]] = hand.GetStrings("settlement.community")
		visibleByHand[hand["handId"]] = hand.Find("participants", "userId", p.ID).GetStrings("holeCards")
	}
	secondBoards := map[any][]string{}
	for _, message := range p.GetMessages() {
		if message.GetKind() == "settlement" {
			secondBoards[message["handId"]] = message.GetStrings("payload.boards.1")
		}
	}
	var output strings.Builder
	for _, message := range p.GetMessages() {
		text, err := json.Marshal(message)
		require.NoError(t, err)
		output.Write(text)
		if handID := message["handId"]; message.GetKind() == "game.snapshot.public" && !seenHandIDs[handID] {
			// A player who is moved to a table during a hand gets its board from a snapshot.
			board, cardCounts := boards[handID], map[any]int{"preflop": 0, "flop": 3, "turn": 4}
			if cardCount, isBeforeRiver := cardCounts[message["street"]]; isBeforeRiver {
				board = board[:cardCount]
			}
			visibleByHand[handID], seenHandIDs[handID] = append(visibleByHand[handID], board...), true
		}
		visibleByHand[message["handId"]] = append(visibleByHand[message["handId"]], listDisclosedCards(message, secondBoards[message["handId"]])...)
		require.Subset(t, visibleByHand[message["handId"]], findCards(string(text)), "%s", text)
	}
	require.Empty(t, visibleByHand[nil])
	return output.String(), visibleByHand
}

// requireNoLeakToUser checks p's messages and queries, and returns all output to p.
func requireNoLeakToUser(t *testing.T, p *apptest.Player, hands []M, operatorOutput string) string {
	messageText, visibleByHand := requireNoLeakInMessages(t, p, hands)
	var output strings.Builder
	output.WriteString(messageText)
	for _, hand := range hands {
		visible := visibleByHand[hand["handId"]]
		for _, suffix := range []string{"", "/events", "/replay", "/phh", "/proof"} {
			response := p.Call("GET", "/api/poker/hand/"+hand.GetString("handId")+suffix, nil)
			output.WriteString(response.Text)
			require.Subset(t, visible, findCards(response.Text), response.Text)
			if p.Token == "" {
				require.Equal(t, http.StatusForbidden, response.Status, "a spectator's request")
			} else if suffix == "/proof" {
				require.Subset(t, findCards(response.Text), visible, "the proof must open every card that was disclosed")
			}
		}
	}
	output.WriteString(p.Call("GET", "/api/poker/room/"+p.RoomID+"/hands?limit=100", nil).Text)
	hexValues := map[string]bool{}
	for _, value := range hexPattern.FindAllString(output.String()+operatorOutput, -1) {
		hexValues[value] = true
	}
	hexText := strings.Join(slices.Collect(maps.Keys(hexValues)), " ")
	for _, hand := range hands {
		require.Len(t, hand.GetString("deckSeed"), 64)
		require.False(t, strings.Contains(hexText, hand.GetString("deckSeed")), "the seed of %s", hand["handId"])
		for _, opening := range hand.GetObjects("openings") {
			isOpened := p.Token != "" && slices.Contains(visibleByHand[hand["handId"]], opening.GetString("card"))
			require.Equal(t, isOpened, strings.Contains(hexText, opening.GetString("salt")), "the salt of %v in %s", opening, hand["handId"])
		}
	}
	return output.String()
}
