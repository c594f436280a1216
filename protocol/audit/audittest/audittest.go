// Package audittest plays matches for the tests of the packages that store or serve hands.
package audittest

import (
	"fmt"
	"math/rand/v2"

	"felt/protocol/holdem"
	"felt/protocol/ids"
	"felt/protocol/table"
)

// RoomCode is the code of every test room.
const RoomCode = "AB3K9M"

var names = [holdem.MaxSeats]string{"Ann", "李雷", `<b>"Bo" & \co`, "Дима", "E\u2028ve", "Fay 🂡", "Gus", "Hal", "Ida"}

var defaultRules = table.Rules{StartStack: 500, SmallBlind: 5, BigBlind: 10, ActionTimeoutMs: 30_000, Rebuys: true}

// FormatUserID returns the id of the user in seat.
func FormatUserID(seat int) string { return fmt.Sprintf("u_%016d", seat) }

// Match plays the same hands every time for the same seed.
type Match struct {
	// IsPassive players call most of the time and never go all-in, for hands of the
	// usual length. Otherwise there are side pots, timeouts, pauses, rejected actions and departures too.
	IsPassive bool
	// Now is the time of the latest input, in Unix milliseconds.
	Now int64

	match     *table.Match
	log       table.Log
	occupants []table.Occupant
	random    *rand.Rand
	secrets   [holdem.MaxSeats]string // of the latest verifiable deal
}

// NewMatch seats playerCount players in the lowest seats.
func NewMatch(roomID string, playerCount int, seed uint64) *Match {
	return newMatchWithRules(roomID, playerCount, seed, defaultRules)
}

func newMatchWithRules(roomID string, playerCount int, seed uint64, rules table.Rules) *Match {
	m := &Match{Now: 1_800_000_000_000, match: table.New(table.NewCheckpoint(roomID, rules)), random: rand.New(rand.NewPCG(seed, 0))}
	for seat := range playerCount {
		m.occupants = append(m.occupants, table.Occupant{Seat: seat, UserID: FormatUserID(seat), Name: names[seat]})
	}
	return m
}

func (m *Match) applyInput(in table.Input) {
	m.Now++
	in.At = m.Now
	m.log, _ = m.match.Record(m.log, &in, table.NopObserver{})
}

// PlayHand plays the next hand with everyone dealt in, except the seats in sittingOut.
func (m *Match) PlayHand(sittingOut ...int) table.Log {
	occupants := append([]table.Occupant{}, m.occupants...)
	for _, seat := range sittingOut {
		occupants[seat].SitOutRequested = true
	}
	m.applyInput(table.Input{Kind: table.Seating, Occupants: occupants})
	for _, occupant := range occupants {
		m.applyInput(table.Input{Kind: table.Rebuy, UserID: occupant.UserID, Amount: m.chooseBuyIn()})
	}
	var seed holdem.Seed
	for i := range seed {
		seed[i] = byte(m.random.Uint32())
	}
	if m.match.Rules.VerifiableDeal {
		m.prepareDeal(&seed)
	}
	m.applyInput(table.Input{Kind: table.Deal, Seed: &seed})
	for m.match.Hand.Open {
		if m.IsPassive || m.random.IntN(8) > 0 {
			m.applyAction(m.match.GetActor(), m.chooseAction())
		} else {
			m.applyInterruption(occupants)
		}
	}
	return m.log.GetFinishedHand()
}

func (m *Match) chooseAction() holdem.Action {
	legal := m.match.Hand.Game.GetLegal()
	switch roll := m.random.IntN(100); {
	case legal.Call > 0 && (roll < 15 || m.IsPassive && roll < 30):
		return holdem.Action{Kind: holdem.Fold}
	case roll > 90 && legal.CanRaise:
		return holdem.Action{Kind: holdem.Raise, To: legal.MinTo}
	case roll > 82 && legal.CanAllIn && !m.IsPassive:
		return holdem.Action{Kind: holdem.AllIn}
	default:
		return holdem.Action{Kind: holdem.Call}
	}
}

func (m *Match) applyAction(seat int, action holdem.Action) {
	m.applyInput(table.Input{
		Kind: table.Act, UserID: FormatUserID(seat), HandID: m.match.Hand.ID, TurnID: m.match.TurnID,
		ClientActionID: fmt.Sprintf("ca_%d", m.Now), Action: action.Kind, Amount: action.To,
	})
}

func (m *Match) applyInterruption(occupants []table.Occupant) {
	switch last := len(occupants) - 1; m.random.IntN(4) {
	case 0:
		if m.match.Rules.TimeBankMs > 0 {
			m.applyInput(table.Input{Kind: table.UseTimeBank})
		}
		m.applyInput(table.Input{Kind: table.Timeout})
	case 1:
		m.applyAction(m.random.IntN(len(occupants)), holdem.Action{Kind: holdem.Raise, To: 1})
	case 2:
		m.applyInput(table.Input{Kind: table.Pause})
		m.applyAction(m.match.GetActor(), holdem.Action{Kind: holdem.Call})
		m.applyInput(table.Input{Kind: table.Resume})
	default:
		if last > 1 {
			m.applyInput(table.Input{Kind: table.Seating, Occupants: occupants[:last]})
		}
	}
}

// GetHandID returns the id of a finished hand.
func GetHandID(hand table.Log) string {
	return ids.FormatHandID(hand[0].Checkpoint.RoomID, hand.GetHandNumber())
}
