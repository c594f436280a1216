//go:build linux

package main

import (
	"fmt"
	"strings"

	"github.com/segmentio/encoding/json"
)

const (
	gameIDs      = "roomId matchId handId stateVersion matchVersion "
	publicFields = gameIDs + "street pot currentBet community buttonSeatId turnId actorSeatId deadline " +
		"sidePots.amount sidePots.eligibleSeatIds seatsPublic.seatId seatsPublic.stack seatsPublic.committed seatsPublic.status "
	seatedFields = "roomId roomCode seatId reconnectToken"
)

// requiredFields lists the fields that the protocol requires, by type, by "ack REQUEST" and by
// "game.event EVENTTYPE". A dot selects a field of an object, or of each element of an array.
var requiredFields = map[string]string{
	"session.ready":   "userId displayName",
	"ack":             "requestId request ok",
	"ack room.create": seatedFields,
	"ack room.join":   seatedFields,
	"ack game.ready":  "ready",
	"ack game.start":  "matchId",
	"ack game.action": "seq matchVersion",
	"room.snapshot": "roomId roomCode stateVersion roomState ownerId actingOwnerId settings " +
		"seats.seatId seats.status seats.userId seats.displayName seats.isBot seats.ready",
	"game.snapshot.public":      publicFields,
	"game.snapshot.private":     publicFields + "holeCards legalActions callAmount raiseBounds",
	"game.event":                gameIDs + "eventType payload",
	"game.event handStarted":    "payload.handNumber payload.buttonSeatId payload.smallBlind payload.bigBlind payload.deckSeedHash",
	"game.event actionApplied":  "payload.seatId payload.action payload.amount",
	"game.event streetAdvanced": "payload.street payload.community",
	"game.event showdown":       "payload.reveals.seatId payload.reveals.cards payload.reveals.handName",
	"game.event settlement": "payload.potsDistributed.amount payload.potsDistributed.winners.seatId " +
		"payload.potsDistributed.winners.amount payload.finalStacks.seatId payload.finalStacks.stack",
}

// validateIfSampled fails the run if p's table is sampled and message is invalid.
func (p *player) validateIfSampled(message []byte) {
	if !p.table.isSampled {
		return
	}
	if err := validateMessage(message, len(p.table.players)*startStack); err != nil {
		p.failRun(err.Error(), message)
	}
}

func validateMessage(text []byte, expectedChips int) error {
	var message map[string]any
	if err := json.Unmarshal(text, &message); err != nil {
		return err
	}
	messageType, _ := message["type"].(string)
	requestType, _ := message["request"].(string)
	eventType, _ := message["eventType"].(string)
	for _, paths := range []string{"type protocolVersion serverTime", requiredFields[messageType], requiredFields[messageType+" "+requestType+eventType]} {
		for path := range strings.FieldsSeq(paths) {
			if !hasField(message, path) {
				return fmt.Errorf("%s is missing", path)
			}
		}
	}
	actualChips := float64(expectedChips)
	switch {
	case messageType == "game.snapshot.public" || messageType == "game.snapshot.private":
		pot, _ := message["pot"].(float64)
		actualChips = pot + sumStacks(message["seatsPublic"])
		if cards, _ := message["holeCards"].([]any); (len(cards) == 2) != (messageType == "game.snapshot.private") {
			return fmt.Errorf("%s has %d hole cards", messageType, len(cards))
		}
	case eventType == "settlement":
		payload, _ := message["payload"].(map[string]any)
		actualChips = sumStacks(payload["finalStacks"])
	}
	if actualChips != float64(expectedChips) {
		return fmt.Errorf("the chip total is %.0f, expected %d", actualChips, expectedChips)
	}
	return nil
}

func hasField(value any, path string) bool {
	switch value := value.(type) {
	case map[string]any:
		key, childPath, isNested := strings.Cut(path, ".")
		child, exists := value[key]
		return exists && (!isNested || hasField(child, childPath))
	case []any:
		for _, element := range value {
			if !hasField(element, path) {
				return false
			}
		}
		return true
	}
	return false
}

func sumStacks(seats any) (total float64) {
	elements, _ := seats.([]any)
	for _, element := range elements {
		seat, _ := element.(map[string]any)
		stack, _ := seat["stack"].(float64)
		total += stack
	}
	return total
}
