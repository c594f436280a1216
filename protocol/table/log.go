package table

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"

	"felt/protocol/holdem"
	"felt/protocol/ids"
)

// Entry is one logged input, with a digest of its result to detect a replay that diverges, for example in a later
// release. It is a stored format: fields may only be added.
type Entry struct {
	// Checkpoint is the match before the input. A log's first entry has one.
	Checkpoint *Checkpoint `json:"checkpoint,omitempty"`
	Input
	Version int64  `json:"version"`
	Digest  uint32 `json:"digest"`
	// Stacks, in the ledger's order, are set on the entry that ends a hand.
	Stacks []LedgerBalance `json:"stacks,omitempty"`

	cachedDeal *cachedDeal
}

// LedgerBalance is a player's Stack and BoughtIn.
type LedgerBalance [2]int64

// Log is a checkpoint and every input since: at most one hand, and the interval until the next deal.
type Log []*Entry

// GetHandNumber returns the number of the hand dealt by the first entry, or of the previous hand if that entry is
// not a Deal.
func (l Log) GetHandNumber() int {
	if l[0].Kind == Deal {
		return l[0].Checkpoint.HandNumber + 1
	}
	return l[0].Checkpoint.HandNumber
}

// GetFinishedHand returns the entries from the deal to the end of the hand, or nil if it has not ended.
func (l Log) GetFinishedHand() Log {
	for i := range l {
		if l[i].Stacks != nil {
			return l[: i+1 : i+1]
		}
	}
	return nil
}

// Record applies in and, if Outcome.Changed is set, returns log with its entry appended. A Deal starts a new log
// and does not modify log.
func (m *Match) Record(log Log, in *Input, observer Observer) (Log, Outcome) {
	entry := &Entry{Input: *in}
	if in.Kind == Deal {
		entry.Revision = CurrentRevision
	}
	return m.recordEntry(log, entry, observer)
}

// RebuildLog returns the log that Record built from checkpoint and inputs. A Deal keeps its own Revision.
func RebuildLog(checkpoint Checkpoint, inputs []Input) (log Log) {
	m := New(checkpoint)
	for i := range inputs {
		log, _ = m.recordEntry(log, &Entry{Input: inputs[i]}, NopObserver{})
	}
	return log
}

func (m *Match) recordEntry(log Log, entry *Entry, observer Observer) (Log, Outcome) {
	in := &entry.Input
	if in.Kind == Deal || len(log) == 0 {
		entry.Checkpoint = new(m.clone())
	}
	if in.HandID == m.Hand.ID {
		entry.HandID = m.Hand.ID // entries share one string allocation
	}
	inHand := m.Hand.Open || in.Kind == Deal
	outcome := m.Apply(&entry.Input, observer)
	if !outcome.Changed {
		return log, outcome
	}
	if entry.Checkpoint != nil {
		log, entry.cachedDeal = nil, m.cachedDeal
	}
	entry.Version, entry.Digest = m.Version, m.computeDigest()
	if inHand && !m.Hand.Open {
		entry.Stacks = make([]LedgerBalance, len(m.Players))
		for i, p := range m.Players {
			entry.Stacks[i] = LedgerBalance{p.Stack, p.BoughtIn}
		}
	}
	return append(log, entry), outcome
}

// ErrDiverged means that replaying a log does not reproduce the recorded versions and digests.
var ErrDiverged = errors.New("the replay diverged from the log")

// Replay rebuilds a match from log. before, if not nil, is called before each entry is applied.
func Replay(log Log, observer Observer, before func(*Match, *Entry)) (*Match, error) {
	if len(log) == 0 || log[0].Checkpoint == nil {
		return nil, fmt.Errorf("%w: the first entry has no checkpoint", ErrDiverged)
	}
	m := New(*log[0].Checkpoint)
	m.Hand.appliedActions, m.cachedDeal = make([]idempotencyRecord, 0, len(log)), log[0].cachedDeal
	for step, entry := range log {
		if before != nil {
			before(m, entry)
		}
		if m.Apply(&entry.Input, observer); m.Version != entry.Version || m.computeDigest() != entry.Digest {
			return nil, fmt.Errorf("%w at step %d (%s)", ErrDiverged, step, entry.Kind)
		}
	}
	return m, nil
}

// VoidMatch ends a match whose log cannot be replayed, without running the rules. A finished hand keeps its
// result; the bets of an open hand are refunded. The returned log holds only the ended match.
func VoidMatch(log Log, now int64, observer Observer) (*Match, Log) {
	m := New(*log[0].Checkpoint)
	m.Version, m.HandNumber = log[len(log)-1].Version, log.GetHandNumber()
	if m.HandNumber > 0 {
		m.Hand.ID = ids.FormatHandID(m.RoomID, m.HandNumber)
	}
	if hand := log.GetFinishedHand(); hand != nil {
		stacks := hand[len(hand)-1].Stacks
		for i := range m.Players {
			m.Players[i].Stack, m.Players[i].BoughtIn = stacks[i][0], stacks[i][1]
		}
	} else if log[0].Kind == Deal {
		m.emitEvent(observer, Event{Type: EventHandEnded, Void: true})
	}
	m.Ending, m.Ended, m.Prepared = "", false, nil
	voided, _ := m.Record(nil, &Input{Kind: End, At: now, Reason: EndedError}, observer)
	return m, voided
}

// computeDigest hashes the turn, the stacks and, during a hand, its cards and bets.
func (m *Match) computeDigest() uint32 {
	var buffer [256]byte
	state := buffer[:0]
	add := func(n int64) { state = binary.AppendVarint(state, n) }
	add(m.TurnID)
	add(m.Seq)
	add(int64(m.GetActor()))
	for i := range m.Players {
		add(m.Players[i].Stack)
	}
	if m.Hand.Open {
		game := &m.Hand.Game
		for _, card := range game.GetBoard() {
			add(int64(card))
		}
		for seat := range holdem.MaxSeats {
			if p := game.GetPlayer(seat); p.Status != holdem.Out {
				hole := game.GetHoleCards(seat)
				state = append(state, byte(p.Status), byte(hole[0]), byte(hole[1]))
				add(p.Total)
			}
		}
	}
	hash := fnv.New32a()
	_, _ = hash.Write(state) // never fails
	return hash.Sum32()
}
