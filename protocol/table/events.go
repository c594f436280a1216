package table

import "felt/protocol/holdem"

// EventType identifies an event. The values of this file's constants are stored and sent, so they never change.
type EventType string

// The event types. Each event takes the next Version, except EventActionRejected.
const (
	EventHandStarted    EventType = "handStarted"
	EventActionApplied  EventType = "actionApplied"
	EventActionRejected EventType = "actionRejected"
	EventAutoAction     EventType = "autoAction"
	EventStreetAdvanced EventType = "streetAdvanced"
	EventShowdown       EventType = "showdown"
	EventSettlement     EventType = "settlement"
	EventHandEnded      EventType = "handEnded"
	EventCardsShown     EventType = "cardsShown"
	EventMatchEnded     EventType = "matchEnded"
)

// AutoReason is why the match acted for a player.
type AutoReason string

// The reasons for an EventAutoAction.
const (
	AutoTimeout AutoReason = "timeout" // the turn's deadline passed
	AutoAway    AutoReason = "away"    // as AutoTimeout for a player who is Away, or the player is being blinded off
	AutoLeft    AutoReason = "left"    // the player left the table, in or out of turn
)

// EndReason is why a match ended.
type EndReason string

// The reasons for an EventMatchEnded.
const (
	EndedByOwner    EndReason = "owner_ended"
	EndedLastPlayer EndReason = "not_enough_players"
	EndedAllLeft    EndReason = "all_left"
	EndedIdle       EndReason = "idle"
	EndedError      EndReason = "error"
	// EndedByTournament closes a tournament's table.
	EndedByTournament EndReason = "tournament"
)

// MatchState is whether a match is dealing, and if not, why.
type MatchState string

// The match states.
const (
	MatchPlaying         MatchState = "playing"
	MatchPaused          MatchState = "paused"
	MatchAwaitingPlayers MatchState = "awaitingPlayers" // fewer than two can be dealt in, or no human is connected
	MatchAwaitingRebuy   MatchState = "awaitingRebuy"   // a player with no chips has not yet accepted or declined a rebuy
	MatchEnded           MatchState = "ended"
)

// Event is one state change that an input caused.
type Event struct {
	Type EventType
	// Move is set for EventActionApplied and EventAutoAction, and Auto for the latter.
	Move holdem.Move
	Auto AutoReason
	// Err is set for EventActionRejected.
	Err error
	// Void is set for the EventHandEnded of a hand that could not be replayed.
	Void bool
	// Seat and Cards are set for EventCardsShown.
	Seat  int
	Cards []holdem.Card
}

// Observer receives each event while m is in the state directly after it.
type Observer interface {
	Observe(m *Match, event Event)
}

// NopObserver ignores events.
type NopObserver struct{}

// Observe does nothing.
func (NopObserver) Observe(*Match, Event) {}
