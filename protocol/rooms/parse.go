package rooms

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/segmentio/encoding/json"

	"felt/protocol/holdem"
)

// maxTextLength bounds every string in a request, in characters, except those that the server or an identity service issues.
const maxTextLength, maxIssuedTextLength = 64, 256

// maxCounter is the largest integer that JavaScript holds exactly.
const maxCounter = 1<<53 - 1

var (
	actionNames = []ActionName{ActionFold, ActionCheck, ActionCall, ActionRaise, ActionAllIn}
	botKinds    = []BotKind{BotBaseline, BotMonteCarlo, BotSolver}
)

// rawRequest leaves each field undecoded, so that the error response for a field of the wrong type can name it and
// still carry the requestId.
type rawRequest struct {
	Type             json.RawMessage `json:"type"`
	RequestID        json.RawMessage `json:"requestId"`
	RoomID           json.RawMessage `json:"roomId"`
	RoomCode         json.RawMessage `json:"roomCode"`
	MatchID          json.RawMessage `json:"matchId"`
	HandID           json.RawMessage `json:"handId"`
	TurnID           json.RawMessage `json:"turnId"`
	ClientActionID   json.RawMessage `json:"clientActionId"`
	Action           json.RawMessage `json:"action"`
	Amount           json.RawMessage `json:"amount"`
	SeatID           json.RawMessage `json:"seatId"`
	SeatIndex        json.RawMessage `json:"seatIndex"`
	UserID           json.RawMessage `json:"userId"`
	WaitForBigBlind  json.RawMessage `json:"waitForBigBlind"`
	ChooseBuyIn      json.RawMessage `json:"chooseBuyIn"`
	Ready            json.RawMessage `json:"ready"`
	Rebuy            json.RawMessage `json:"rebuy"`
	Bot              json.RawMessage `json:"bot"`
	ReconnectToken   json.RawMessage `json:"reconnectToken"`
	LastKnownVersion json.RawMessage `json:"lastKnownVersion"`
	History          json.RawMessage `json:"history"`
	Settings         json.RawMessage `json:"settings"`
	BuyIn            json.RawMessage `json:"buyIn"`
	Enabled          json.RawMessage `json:"enabled"`
	Text             json.RawMessage `json:"text"`
	Cards            json.RawMessage `json:"cards"`
	HandNumber       json.RawMessage `json:"handNumber"`
	Secret           json.RawMessage `json:"secret"`
	Commitment       json.RawMessage `json:"commitment"`
	NextCommitment   json.RawMessage `json:"nextCommitment"`
}

// Parse fills r from message, and keeps no reference to message. findFields returns the fields of a
// request type, or false for an unknown one. The error names the first invalid field; RequestID is set if it is valid.
func (r *Request) Parse(message []byte, findFields func(RequestType) ([]Field, bool)) *RequestError {
	p, _ := parserPool.Get().(*parser)
	defer parserPool.Put(p)
	if *p = (parser{}); !decodeObject(message, &p.raw) {
		return NewRequestError(CodeBadRequest, "A message must be one JSON object.")
	}
	r.RequestID = p.parseText("requestId", p.raw.RequestID)
	r.Type = RequestType(p.parseText("type", p.raw.Type))
	fields, isKnown := findFields(r.Type)
	if !isKnown {
		p.setError("type is not a known request.")
	}
	for _, parseField := range fields {
		parseField(p, r)
	}
	return p.err
}

func decodeObject(text []byte, target any) bool {
	rest, err := json.Parse(text, target, json.DontCopyRawMessage|json.DontMatchCaseInsensitiveStructFields)
	return err == nil && len(rest) == 0 && bytes.HasPrefix(bytes.TrimSpace(text), []byte("{"))
}

func isPresent(raw json.RawMessage) bool { return len(raw) > 0 && string(raw) != "null" }

// parser decodes the fields of raw, and keeps the first error.
type parser struct {
	raw rawRequest
	err *RequestError
}

var parserPool = sync.Pool{New: func() any { return new(parser) }}

func (p *parser) setError(format string, args ...any) {
	if p.err == nil {
		p.err = RequestErrorf(CodeBadRequest, format, args...)
	}
}

func (p *parser) parseText(name string, raw json.RawMessage) string {
	return p.parseLongText(name, raw, maxTextLength)
}

func (p *parser) parseLongText(name string, raw json.RawMessage, maxLength int) string {
	if value := json.RawValue(raw); value.String() {
		text := raw[1 : len(raw)-1]
		if bytes.IndexByte(text, '\\') >= 0 {
			text = value.Unquote()
		}
		if len(text) > 0 && utf8.RuneCount(text) <= maxLength {
			return string(text)
		}
	}
	p.setError("%s must be a string of 1 to %d characters.", name, maxLength)
	return ""
}

// parseInteger parses raw as a float, because JSON encoders may write 20 as 20.0 or 2e1.
func (p *parser) parseInteger(name string, raw json.RawMessage, minValue, maxValue int64) int64 {
	n, err := strconv.ParseFloat(string(raw), 64)
	if err != nil || n != math.Trunc(n) || n < float64(minValue) || n > float64(maxValue) {
		p.setError("%s must be a whole number from %d to %d.", name, minValue, maxValue)
		return 0
	}
	return int64(n)
}

func (p *parser) parseSeat(name string, raw json.RawMessage) int {
	return int(p.parseInteger(name, raw, 0, MaxSeats-1))
}

func (p *parser) parseBoolean(name string, raw json.RawMessage) bool {
	if string(raw) != "true" && string(raw) != "false" {
		p.setError("%s must be true or false.", name)
	}
	return string(raw) == "true"
}

func (p *parser) parseOptionalBoolean(name string, raw json.RawMessage) *bool {
	if !isPresent(raw) {
		return nil
	}
	return new(p.parseBoolean(name, raw))
}

func parseChoice[T ~string](p *parser, name string, raw json.RawMessage, choices []T) T {
	earlierErr := p.err
	choice := T(p.parseText(name, raw))
	if p.err = earlierErr; !slices.Contains(choices, choice) {
		p.setError("%s must be one of %q.", name, choices)
	}
	return choice
}

func (p *parser) parseSettings(object json.RawMessage) SettingsChange {
	var values map[string]json.RawMessage
	if !decodeObject(object, &values) {
		p.setError("settings must be an object.")
		return nil
	}
	change := SettingsChange{}
	for _, setting := range settingTable {
		switch value := values[setting.name]; {
		case !isPresent(value):
		case !setting.isBoolean():
			change[setting.name] = p.parseInteger("settings."+setting.name, value, setting.minValue, setting.maxValue)
		case p.parseBoolean("settings."+setting.name, value):
			change[setting.name] = 1
		default:
			change[setting.name] = 0
		}
	}
	if level := change["blindLevelMs"]; level != 0 && level < MinBlindLevelMs {
		p.setError("settings.blindLevelMs must be 0 or at least %d.", MinBlindLevelMs)
	}
	return change
}

// parseHash accepts 32 bytes in lower-case hexadecimal.
func (p *parser) parseHash(name string, raw json.RawMessage) string {
	var text string
	if json.Unmarshal(raw, &text) != nil || len(text) != 64 || strings.Trim(text, "0123456789abcdef") != "" {
		p.setError("%s must be 64 lower-case hexadecimal digits.", name)
	}
	return text
}

// parseHoleCards returns the cards' canonical names.
func (p *parser) parseHoleCards(raw json.RawMessage) []string {
	var names []string
	isValid := json.Unmarshal(raw, &names) == nil && len(names) >= 1 && len(names) <= 2
	for i, name := range names {
		card, err := holdem.ParseCard(name)
		names[i], isValid = card.String(), isValid && err == nil
	}
	if !isValid {
		p.setError("cards must be an array of one or two card names.")
	}
	return names
}
