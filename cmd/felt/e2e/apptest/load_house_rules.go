package apptest

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"

	"github.com/stretchr/testify/require"

	"felt/protocol/fairdeal"
)

// This file has what a LoadGenerator does only at its tables with house rules and commitments.

// optionalRequestPrefix starts the requestId of a request that may arrive too late.
const optionalRequestPrefix = "optional-"

// maxRevealDelay lengthens the interval between deal.prepared and the deal, so that faults often occur in it.
const maxRevealDelay = 30 * time.Millisecond

// BuildHouseSettings returns room settings with every house rule.
func BuildHouseSettings(bigBlindAnte bool) Message {
	return Message{
		"ante": 2, "bigBlindAnte": bigBlindAnte, "straddle": true, "runItTwice": true, "bombPotEvery": 4,
		"timeBankMs": 20_000, "rabbitHunt": true, "rebuys": true, "showdownMs": 0,
	}
}

// OptIntoHouseRules makes every player straddle and run it twice.
func (t Table) OptIntoHouseRules() Table {
	for _, p := range t {
		p.RequireAck("game.straddle", Message{"enabled": true})
		p.RequireAck("game.runItTwice", Message{"enabled": true})
	}
	return t
}

// SecretStore holds a client's secrets by commitment.
type SecretStore map[string]string

// CreateCommitment stores a new secret and returns its commitment.
func (s SecretStore) CreateCommitment() string {
	secret := fmt.Sprintf("%032x%032x", rand.Uint64(), rand.Uint64())
	commitment := fairdeal.HashSecret(secret)
	s[commitment] = secret
	return commitment
}

// BuildReveal returns the fields of the deal.reveal with which seat responds to prepared.
func (s SecretStore) BuildReveal(prepared Message, seat int) Message {
	secret := s[prepared.Find("commitments", "seatId", seat).GetString("commitment")]
	return Message{"handNumber": prepared["handNumber"], "secret": secret, "nextCommitment": s.CreateCommitment()}
}

// FetchProof returns the user's proof of a hand.
func (u *User) FetchProof(handID string) (proof fairdeal.Proof) {
	u.Server.T.Helper()
	response := u.Call("GET", "/api/poker/hand/"+handID+"/proof", nil)
	require.Equal(u.Server.T, http.StatusOK, response.Status, response.Text)
	require.NoError(u.Server.T, json.Unmarshal([]byte(response.Text), &proof))
	return proof
}

func (p *loadPlayer) postOptionalRequest(client *Client, requestType string, fields Message) {
	fields["roomId"], fields["requestId"] = p.RoomID, fmt.Sprint(optionalRequestPrefix, requestCounter.Add(1))
	client.PostRequest(requestType, fields)
}

// isLateRequestError reports whether message rejects an optional request because the match has moved on.
func isLateRequestError(message Message) bool {
	return strings.HasPrefix(message.GetString("requestId"), optionalRequestPrefix) &&
		(message["code"] == "INVALID_ACTION" || strings.HasPrefix(message.GetString("message"), "handNumber is not a prepared hand"))
}

func (p *loadPlayer) handleHouseMessage(client *Client, message Message) {
	switch handID := message.GetString("handId"); message.GetKind() {
	case "deal.prepared":
		p.recordDeckCommitment(message.GetInt("handNumber"), message.GetString("deckCommitment"))
		time.Sleep(rand.N(maxRevealDelay))
		p.postOptionalRequest(client, "deal.reveal", p.secrets.BuildReveal(message, p.Seat))
	case "handStarted":
		p.recordDeckCommitment(message.GetInt("payload.handNumber"), message.GetString("payload.deckCommitment"))
	case "handEnded":
		if holeCards := p.turn.GetStrings("holeCards"); p.turn["handId"] == handID && len(holeCards) > 0 {
			p.postOptionalRequest(client, "game.showCards", Message{"handId": handID, "cards": holeCards[:1]})
			p.postOptionalRequest(client, "game.rabbitHunt", Message{"handId": handID})
		}
	case "cardsShown":
		p.disclosedCards[handID] = append(p.disclosedCards[handID], message.GetStrings("payload.cards")...)
	case "ack":
		if message["request"] == "game.rabbitHunt" {
			p.disclosedCards[handID] = append(p.disclosedCards[handID], message.GetStrings("cards")...)
		}
	case "game.status":
		if message.Find("ledger", "userId", p.ID).GetInt("stack") == 0 {
			p.postOptionalRequest(client, "game.rebuy", Message{"rebuy": true})
		}
	}
}

// recordDeckCommitment fails the test if handNumber has had another deckCommitment.
func (p *loadPlayer) recordDeckCommitment(handNumber int64, deckCommitment string) {
	p.table.mu.Lock()
	defer p.table.mu.Unlock()
	if first, isKnown := p.table.deckCommitments[handNumber]; deckCommitment == "" || isKnown && first != deckCommitment {
		p.generator.t.Errorf("hand %d of room %s has the deckCommitment %q after %q", handNumber, p.RoomID, deckCommitment, first)
	}
	p.table.deckCommitments[handNumber] = deckCommitment
}

// auditProofs requires that each player's proof is of the deck that was announced, and opens every card disclosed to that player.
func (t *loadTable) auditProofs(server *Server, handID string, handNumber int64) {
	for _, p := range t.loadPlayers {
		user := *p.User
		user.Server = server
		proof := user.FetchProof(handID)
		opened, mismatch := proof.Verify(nil)
		require.Nil(server.T, mismatch, handID)
		require.Subset(server.T, opened[:], p.disclosedCards[handID], handID)
		if deckCommitment, isKnown := t.deckCommitments[handNumber]; isKnown {
			require.Equal(server.T, deckCommitment, proof.DeckCommitment, handID)
		}
	}
}
