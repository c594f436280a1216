package lab

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/segmentio/encoding/json"

	"felt/protocol/holdem"
)

const maxRequestIDLength = 128

// Submission is a bot's action for a request.
type Submission struct {
	RequestID string   `json:"requestId"`
	Kind      StepKind `json:"kind"`
	Amount    int64    `json:"amount"`
	// InvalidReason is set if the action is illegal in every game state.
	InvalidReason string `json:"invalidReason"`
}

// Parse parses a bot's message. Exactly one of its results is nonzero.
func Parse(text []byte) (isHello bool, submission Submission, parseError *ErrorMessage) {
	var message struct {
		Type      MessageType `json:"type"`
		Protocol  any         `json:"protocol"`
		RequestID string      `json:"requestId"`
		Action    *struct {
			Kind   StepKind        `json:"kind"`
			Amount json.RawMessage `json:"amount"`
		} `json:"action"`
	}
	switch err := json.Unmarshal(bytes.TrimPrefix(text, []byte("\uFEFF")), &message); {
	case err != nil || message.Type == "":
		parseError = NewErrorMessage(MalformedMessage, `A message is one JSON object, such as {"type":"action.submit","requestId":"…","action":{"kind":"call"}}.`)
	case message.Type == TypeHello && message.Protocol == Protocol:
		isHello = true
	case message.Type == TypeHello:
		parseError = NewErrorMessage(UnsupportedProtocol, `This server speaks "protocol":"`+Protocol+`".`)
	case message.Type != TypeSubmit:
		parseError = NewErrorMessage(UnknownType, "A bot sends only hello and action.submit.")
	case message.RequestID == "" || len(message.RequestID) > maxRequestIDLength:
		parseError = NewErrorMessage(MalformedMessage, "action.submit needs the requestId of the action.request that it answers.")
	case message.Action == nil:
		parseError = NewErrorMessage(MalformedMessage, `action.submit needs an action, such as {"kind":"call"}.`)
	default:
		submission = Submission{RequestID: message.RequestID, Kind: message.Action.Kind}
		submission.Amount, submission.InvalidReason = parseAmount(submission.Kind, string(message.Action.Amount))
	}
	return isHello, submission, parseError
}

func parseAmount(kind StepKind, text string) (amount int64, invalidReason string) {
	switch kind {
	case StepRaiseTo:
		// Many languages encode a computed integer as 300.0.
		total, err := strconv.ParseFloat(text, 64)
		if err != nil || total != math.Trunc(total) {
			return 0, "raise_to needs an amount that is a whole number."
		}
		return int64(max(0, min(total, holdem.MaxChips))), ""
	case StepFold, StepCheck, StepCall:
		if text != "" && text != "null" {
			return 0, "Only raise_to takes an amount."
		}
		return 0, ""
	default:
		return 0, "The kind must be fold, check, call or raise_to."
	}
}

// GetAction converts a submission without an InvalidReason to the engine's type.
func (s *Submission) GetAction() holdem.Action {
	return holdem.Action{Kind: holdem.Kind(slices.Index(stepKinds[:], s.Kind)), To: s.Amount}
}

// ValidateAction returns the reason why the submission is illegal, or "" if it is legal.
// It is stricter than the engine, which treats a call of 0 chips as a check.
func (s *Submission) ValidateAction(legal holdem.Legal) string {
	switch {
	case s.InvalidReason != "":
		return s.InvalidReason
	case s.Kind == StepCheck && legal.Call > 0:
		return fmt.Sprintf("There is no check with %d to call.", legal.Call)
	case s.Kind == StepCall && legal.Call == 0:
		return "There is nothing to call. Check instead."
	case s.Kind == StepRaiseTo && !legal.CanRaise:
		return "No raise is possible now."
	case s.Kind == StepRaiseTo && (s.Amount < legal.MinTo || s.Amount > legal.MaxTo):
		return fmt.Sprintf("The amount must be from %d to %d.", legal.MinTo, legal.MaxTo)
	default:
		return ""
	}
}
