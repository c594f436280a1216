package audit

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"
	"strings"

	"github.com/segmentio/encoding/json"

	"felt/protocol/holdem"
)

// ErrDamaged means that a hand's record or files cannot be decoded, or do not match its content hash.
var ErrDamaged = errors.New("the stored hand is damaged")

// Reader is the user who requests a hand.
type Reader struct {
	UserID string
	Admin  bool
}

// HandReport is a hand, filtered for one reader.
type HandReport struct {
	Header
	// DeckSeed is for admins only.
	DeckSeed string `json:"deckSeed,omitempty"`
	// Settlement is absent from a hand that is void or damaged.
	Settlement *HandSettlement `json:"settlement,omitempty"`
}

// BuildReport reads a hand's manifest and settlement.
func (r Reader) BuildReport(files Files) (report HandReport, err error) {
	var m struct {
		Header
		Inputs [1]struct { // the deal
			Seed *holdem.Seed `json:"seed"`
		} `json:"inputs"`
	}
	var settlement HandSettlement
	if decodeJSON(files[ManifestFile], &m) != nil || decodeJSON(files[SettlementFile], &settlement) != nil || m.Inputs[0].Seed == nil {
		return HandReport{}, ErrDamaged
	}
	seed := m.Inputs[0].Seed[:]
	report = HandReport{Header: m.Header, Settlement: &settlement}
	if r.Admin {
		report.DeckSeed = hex.EncodeToString(seed)
	}
	for i := range report.Participants {
		p := &report.Participants[i]
		p.HoleCardsHash = hashCards(seed, p.HoleCards)
		isShown := slices.ContainsFunc(settlement.Reveals, func(hand ShownHand) bool { return hand.SeatID == p.SeatID })
		if !r.Admin && !isShown && p.UserID != r.UserID {
			p.HoleCards = nil
		}
	}
	for i := range settlement.Reveals {
		shown := &settlement.Reveals[i]
		shown.HandName, shown.BestFive, err = describeHand(shown.Cards, settlement.Community)
		if err == nil && len(settlement.Boards) > 1 {
			shown.SecondHandName, shown.SecondBestFive, err = describeHand(shown.Cards, settlement.Boards[1])
		}
		if err != nil {
			return HandReport{}, err
		}
	}
	return report, nil
}

// ReadEvents decodes up to limit events, starting at index offset, and
// reports whether more follow. Their cards are filtered like the report's.
func (report *HandReport) ReadEvents(files Files, offset, limit int) (events []HandEvent, hasMore bool, err error) {
	lines := splitLines(trimBOM(files[EventsFile]))
	if len(lines) == 0 {
		return nil, false, ErrDamaged
	}
	remaining := lines[min(offset, len(lines)):]
	events = make([]HandEvent, min(limit, len(remaining)))
	for i := range events {
		event := &events[i]
		if decodeJSON(remaining[i], event) != nil {
			return nil, false, ErrDamaged
		}
		if event.DeckSeed != "" || event.Participants != nil {
			event.DeckSeed, event.Participants = report.DeckSeed, report.Participants
		}
		if event.Reveals != nil {
			event.Reveals = report.Settlement.Reveals
		}
	}
	return events, len(events) < len(remaining), nil
}

// decodeJSON discards the decoder's error, which quotes the file.
func decodeJSON(text []byte, target any) error {
	if json.Unmarshal(trimBOM(text), target) != nil {
		return ErrDamaged
	}
	return nil
}

// hashCards is keyed with the deck seed, since a plain hash of two cards can be reversed in 1,326 guesses.
func hashCards(seed []byte, cards []string) string {
	mac := hmac.New(sha256.New, seed)
	mac.Write([]byte(strings.Join(slices.Sorted(slices.Values(cards)), "")))
	return "hmac-sha256:" + hex.EncodeToString(mac.Sum(nil))
}

// describeHand returns ErrDamaged unless holeCards and community are seven distinct cards.
func describeHand(holeCards, community []string) (handName string, bestFive []string, err error) {
	var cards []holdem.Card
	for _, name := range slices.Concat(holeCards, community) {
		card, err := holdem.ParseCard(name)
		if err != nil || card == holdem.UnknownCard || slices.Contains(cards, card) {
			return "", nil, ErrDamaged
		}
		cards = append(cards, card)
	}
	if len(cards) != 7 {
		return "", nil, ErrDamaged
	}
	hole, board := [2]holdem.Card(cards), cards[2:]
	return holdem.DescribeHolding(hole, board), holdem.AppendBestFive(nil, hole, board), nil
}
