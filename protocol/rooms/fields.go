package rooms

import (
	"math"

	"github.com/segmentio/encoding/json"

	"felt/protocol/holdem"
)

// Field parses one field of a message into a Request.
type Field func(*parser, *Request)

// The request fields.
var (
	FieldRoomID         Field = func(p *parser, r *Request) { r.RoomID = p.parseText("roomId", p.raw.RoomID) }
	FieldRoomCode       Field = func(p *parser, r *Request) { r.RoomCode = NormalizeRoomCode(p.parseText("roomCode", p.raw.RoomCode)) }
	FieldMatchID        Field = func(p *parser, r *Request) { r.MatchID = p.parseText("matchId", p.raw.MatchID) }
	FieldHandID         Field = func(p *parser, r *Request) { r.HandID = p.parseText("handId", p.raw.HandID) }
	FieldTurnID         Field = func(p *parser, r *Request) { r.TurnID = p.parseInteger("turnId", p.raw.TurnID, 0, maxCounter) }
	FieldClientActionID Field = func(p *parser, r *Request) { r.ClientActionID = p.parseText("clientActionId", p.raw.ClientActionID) }
	FieldSeatID         Field = func(p *parser, r *Request) { r.SeatID = p.parseSeat("seatId", p.raw.SeatID) }
	FieldSeatIndex      Field = func(p *parser, r *Request) { r.SeatIndex = new(p.parseSeat("seatIndex", p.raw.SeatIndex)) }
	FieldReady          Field = func(p *parser, r *Request) { r.Ready = p.parseBoolean("ready", p.raw.Ready) }
	FieldRebuy          Field = func(p *parser, r *Request) { r.Rebuy = p.parseBoolean("rebuy", p.raw.Rebuy) }
	FieldSettings       Field = func(p *parser, r *Request) { r.Settings = p.parseSettings(p.raw.Settings) }
	FieldUserID         Field = func(p *parser, r *Request) {
		r.TargetUserID = p.parseLongText("userId", p.raw.UserID, maxIssuedTextLength)
	}
	FieldReconnectToken Field = func(p *parser, r *Request) {
		r.ReconnectToken = p.parseLongText("reconnectToken", p.raw.ReconnectToken, maxIssuedTextLength)
	}
	FieldLastKnownVersion Field = func(p *parser, r *Request) {
		r.LastKnownVersion = p.parseInteger("lastKnownVersion", p.raw.LastKnownVersion, 0, maxCounter)
	}
	FieldEnabled      Field = func(p *parser, r *Request) { r.Enabled = p.parseBoolean("enabled", p.raw.Enabled) }
	FieldText         Field = func(p *parser, r *Request) { r.Text = p.parseLongText("text", p.raw.Text, MaxChatLength) }
	FieldCards        Field = func(p *parser, r *Request) { r.Cards = p.parseHoleCards(p.raw.Cards) }
	FieldSecret       Field = func(p *parser, r *Request) { r.Secret = p.parseHash("secret", p.raw.Secret) }
	FieldCommitment   Field = func(p *parser, r *Request) { r.Commitment = p.parseHash("commitment", p.raw.Commitment) }
	FieldAmount       Field = func(p *parser, r *Request) { r.Amount = p.parseInteger("amount", p.raw.Amount, 1, MaxStartStack) }
	FieldSignedAmount Field = func(p *parser, r *Request) {
		r.Amount = p.parseInteger("amount", p.raw.Amount, -holdem.MaxChips, holdem.MaxChips)
	}
	FieldHandNumber Field = func(p *parser, r *Request) {
		r.HandNumber = int(p.parseInteger("handNumber", p.raw.HandNumber, 1, math.MaxInt32))
	}
	// FieldAction also parses the amount of a raise.
	FieldAction Field = func(p *parser, r *Request) {
		if r.Action = parseChoice(p, "action", p.raw.Action, actionNames); r.Action == ActionRaise {
			r.Amount = p.parseInteger("amount", p.raw.Amount, 0, holdem.MaxChips)
		}
	}
)

// The fields that may be absent or null.
var (
	FieldOptionalMatchID   = makeOptional(FieldMatchID, func(raw *rawRequest) json.RawMessage { return raw.MatchID })
	FieldOptionalHandID    = makeOptional(FieldHandID, func(raw *rawRequest) json.RawMessage { return raw.HandID })
	FieldOptionalSeatIndex = makeOptional(FieldSeatIndex, func(raw *rawRequest) json.RawMessage { return raw.SeatIndex })
	FieldOptionalSettings  = makeOptional(FieldSettings, func(raw *rawRequest) json.RawMessage { return raw.Settings })

	FieldHistory Field = func(p *parser, r *Request) {
		r.History = isPresent(p.raw.History) && p.parseBoolean("history", p.raw.History)
	}
	FieldWaitForBigBlind Field = func(p *parser, r *Request) {
		r.WaitForBigBlind = p.parseOptionalBoolean("waitForBigBlind", p.raw.WaitForBigBlind)
	}
	FieldChooseBuyIn Field = func(p *parser, r *Request) {
		r.ChooseBuyIn = isPresent(p.raw.ChooseBuyIn) && p.parseBoolean("chooseBuyIn", p.raw.ChooseBuyIn)
	}
	FieldBuyIn Field = func(p *parser, r *Request) {
		if isPresent(p.raw.BuyIn) {
			r.BuyIn = p.parseInteger("buyIn", p.raw.BuyIn, 1, MaxStartStack)
		}
	}
	FieldNextCommitment Field = func(p *parser, r *Request) {
		if isPresent(p.raw.NextCommitment) {
			r.NextCommitment = p.parseHash("nextCommitment", p.raw.NextCommitment)
		}
	}
	FieldBot Field = func(p *parser, r *Request) {
		if isPresent(p.raw.Bot) {
			r.Bot = parseChoice(p, "bot", p.raw.Bot, botKinds)
		}
	}
)

func makeOptional(field Field, getValue func(*rawRequest) json.RawMessage) Field {
	return func(p *parser, r *Request) {
		if isPresent(getValue(&p.raw)) {
			field(p, r)
		}
	}
}
