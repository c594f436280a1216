// Package table is the state machine of a match: consecutive hands with persistent stacks, the turn clock, event
// versions and idempotency keys.
//
// A [Match] changes only through [Match.Apply]. Times and deck seeds are fields of the inputs, so a checkpoint and
// the inputs after it always reproduce the same match. Crash recovery and the audit journal depend on that.
package table

import (
	"iter"
	"slices"

	"felt/protocol/holdem"
	"felt/protocol/ids"
)

const (
	// MaxPlayers bounds the ledger: everyone who has ever sat in one match.
	MaxPlayers = 200
	// IdleTimeoutMs is how long a match waits for players before it ends.
	IdleTimeoutMs = 30 * 60 * 1000
	// PausedIdleTimeoutMs is how long a paused match waits with no human connected before it ends.
	PausedIdleTimeoutMs = 24 * 60 * 60 * 1000
	// MaxLogEntries is the log length at which a match ends. Only inputs without a new deal reach it, such as many
	// reconnections during a pause.
	MaxLogEntries = 10_000
)

// Rules change only between hands. Durations are in milliseconds.
type Rules struct {
	StartStack      int64 `json:"startStack"`
	SmallBlind      int64 `json:"smallBlind"`
	BigBlind        int64 `json:"bigBlind"`
	ActionTimeoutMs int64 `json:"actionTimeoutMs"`
	// ReturnTimeoutMs caps the clock of a player who reconnects on its turn, unless half of ActionTimeoutMs is larger.
	ReturnTimeoutMs int64 `json:"returnTimeoutMs"`
	NextHandDelayMs int64 `json:"nextHandDelayMs"`
	ShowdownMs      int64 `json:"showdownMs,omitempty"`
	BlindLevelMs    int64 `json:"blindLevelMs,omitempty"`
	Rebuys          bool  `json:"rebuys,omitempty"`
	// FreshStacks deals every hand from the starting stack, so the ledger never changes.
	FreshStacks bool `json:"freshStacks,omitempty"`
	// VerifiableDeal deals as package fairdeal describes.
	VerifiableDeal bool `json:"verifiableDeal,omitempty"`

	// MinBuyIn and MaxBuyIn are StartStack if they are 0.
	MinBuyIn int64 `json:"minBuyIn,omitempty"`
	MaxBuyIn int64 `json:"maxBuyIn,omitempty"`
	HouseRules

	// TournamentEpoch is positive at a tournament's table, which deals no hand after number HandLimit.
	TournamentEpoch int64 `json:"tournamentEpoch,omitempty"`
	HandLimit       int   `json:"handLimit,omitempty"`
}

// HouseRules are optional rules, each off at its zero value. docs/rules.md describes them.
type HouseRules struct {
	Ante         int64 `json:"ante,omitempty"`
	BigBlindAnte bool  `json:"bigBlindAnte,omitempty"`
	Straddle     bool  `json:"straddle,omitempty"`
	RunItTwice   bool  `json:"runItTwice,omitempty"`
	BombPotEvery int   `json:"bombPotEvery,omitempty"`
	TimeBankMs   int64 `json:"timeBankMs,omitempty"`
	RabbitHunt   bool  `json:"rabbitHunt,omitempty"`
}

// Occupant is the user in a seat, as reported by the room.
type Occupant struct {
	Seat   int    `json:"seat"`
	UserID string `json:"userId"`
	Name   string `json:"name"`
	Bot    bool   `json:"bot,omitempty"`
	// Offline players are still dealt in, and their clocks run.
	Offline bool `json:"offline,omitempty"`
	// Away players have exceeded the disconnect grace period. Only a tournament deals them in.
	Away bool `json:"away,omitempty"`
	// SitOutRequested players chose to sit out from the next hand.
	SitOutRequested bool `json:"resting,omitempty"`
	// WaitForBigBlind is the choice to wait for the big blind instead of posting one that is owed.
	WaitForBigBlind bool `json:"waitForBigBlind,omitempty"`
	// Straddles and RunsItTwice opt in to those HouseRules.
	Straddles   bool `json:"straddles,omitempty"`
	RunsItTwice bool `json:"runsItTwice,omitempty"`
	// FirstBuyIn and FirstCommitment apply only when the user is added to the ledger. A Player does not keep them.
	FirstBuyIn      int64  `json:"firstBuyIn,omitempty"`
	FirstCommitment string `json:"firstCommitment,omitempty"`
	// SeatingID identifies a tournament's seat assignment. FirstBuyIn applies again whenever it changes.
	SeatingID int64 `json:"seatingId,omitempty"`
}

// Player is one row of the ledger. Its Seat is holdem.NoSeat after it leaves; its Stack is kept, so rejoining does
// not grant a new one.
type Player struct {
	Occupant
	// Stack changes only when a hand is settled, or by a rebuy or a LedgerChange.
	Stack    int64 `json:"stack"`
	BoughtIn int64 `json:"boughtIn"`
	// BustedIn is the number of the hand in which Stack reached 0, or 0 while the player has chips.
	BustedIn      int  `json:"bustedIn,omitempty"`
	DeclinedRebuy bool `json:"declinedRebuy,omitempty"`
	// OwesBigBlind is set for a player who joined after the first deal, left, or was not dealt in when the big blind passed its seat.
	OwesBigBlind bool `json:"owesBigBlind,omitempty"`
	Absence
	// Adjustment is the sum of the host's corrections. BoughtIn includes it.
	Adjustment     int64 `json:"adjustment,omitempty"`
	TimeBankUsedMs int64 `json:"timeBankUsedMs,omitempty"`
	// Commitment is for the next deal that is prepared.
	Commitment string `json:"commitment,omitempty"`
	// WithheldCount is the number of deals that timed out waiting for the player's secret, the last being WithheldInHand.
	WithheldCount  int `json:"withheldCount,omitempty"`
	WithheldInHand int `json:"withheldInHand,omitempty"`
}

// IsSeated reports whether the player is at the table.
func (p *Player) IsSeated() bool { return p.Seat != holdem.NoSeat }

// Checkpoint is the match state that persists between hands.
type Checkpoint struct {
	RoomID  string   `json:"roomId"`
	Rules   Rules    `json:"rules"`
	Players []Player `json:"players"`

	Version int64 `json:"version"` // of the latest event
	TurnID  int64 `json:"turnId"`  // of the latest turn
	Seq     int64 `json:"seq"`     // of the latest action, applied or rejected

	HandNumber   int `json:"handNumber"`
	Button       int `json:"button"`
	BigBlindSeat int `json:"bigBlindSeat"`
	// SmallBlindPosition is the seat of the latest small blind, even a dead one.
	SmallBlindPosition *int `json:"smallBlindPosition,omitempty"`
	// PlayedMs is the time that counts toward rising blinds.
	PlayedMs int64 `json:"playedMs,omitempty"`

	Paused bool `json:"paused,omitempty"`
	// Ending is why the hand in play is the last, and then why the match ended.
	Ending EndReason `json:"ending,omitempty"`
	Ended  bool      `json:"ended,omitempty"`

	// PendingRules replace Rules when the hand in play ends.
	PendingRules *Rules         `json:"pendingRules,omitempty"`
	Changes      []LedgerChange `json:"changes,omitempty"`
	Prepared     *PreparedDeal  `json:"prepared,omitempty"`
}

// NewCheckpoint returns the state of a match with no players.
func NewCheckpoint(roomID string, rules Rules) Checkpoint {
	return Checkpoint{RoomID: roomID, Rules: rules, Button: holdem.NoSeat, BigBlindSeat: holdem.NoSeat}
}

func (c *Checkpoint) clone() Checkpoint {
	copied := *c
	copied.Players, copied.Changes = slices.Clone(c.Players), slices.Clone(c.Changes)
	if c.Prepared != nil {
		copied.Prepared = new(*c.Prepared)
		copied.Prepared.Contributions = slices.Clone(c.Prepared.Contributions)
	}
	return copied
}

// FindPlayer returns the ledger row of userID, or nil.
func (c *Checkpoint) FindPlayer(userID string) *Player {
	for i := range c.Players {
		if c.Players[i].UserID == userID {
			return &c.Players[i]
		}
	}
	return nil
}

// Match is a match in progress. Callers read its fields and leave changes to Apply.
type Match struct {
	Checkpoint
	MatchID string
	// Hand is the hand in play or the last one played; before the first, its ID is empty.
	Hand       Hand
	clock      clock
	cachedDeal *cachedDeal
}

// Hand is one hand and its mapping from seats to players.
type Hand struct {
	// Game holds every card. Show players only its BuildView and its public state.
	Game holdem.Game
	handState
}

// handState is the part of a Hand that a deal replaces as a whole.
type handState struct {
	ID                   string
	SeedHash             string
	SmallBlind, BigBlind int64
	// Open is set from the deal until the hand has ended.
	Open                   bool
	IsBombPot, HasStraddle bool
	// DeckCommitment and Contributions are set for a verifiable deal.
	DeckCommitment string
	Contributions  Contributions
	// ShownAfterHand marks the hole cards that each seat chose to show, and RabbitUserIDs lists who saw the undealt board.
	ShownAfterHand [holdem.MaxSeats][2]bool
	RabbitUserIDs  []string
	// ChangedOwedBlinds is set if the deal changed any player's OwesBigBlind.
	ChangedOwedBlinds bool

	revision Revision
	// seatsAtDeal is the seating at the deal. Players who join during the hand are not in it.
	seatsAtDeal       [holdem.MaxSeats]seatAtDeal
	moves             []holdem.Move
	appliedActions    []idempotencyRecord
	rejectionCount    int
	runOutStreetCount int64 // streets dealt since the last action
	hadShowdown       bool
}

type seatAtDeal struct {
	isOccupied, hasLeft bool
	wasAbsent           bool  // dealt in while away or sitting out
	player              uint8 // index into Players
	stack               int64 // at the deal
}

// New returns a match in the state of checkpoint.
func New(checkpoint Checkpoint) *Match {
	return &Match{Checkpoint: checkpoint.clone(), MatchID: ids.FormatMatchID(checkpoint.RoomID)}
}

// GetPlayerAt returns the player who occupied seat at the deal, or nil.
func (m *Match) GetPlayerAt(seat int) *Player {
	if seat == holdem.NoSeat || !m.Hand.seatsAtDeal[seat].isOccupied {
		return nil
	}
	return &m.Players[m.Hand.seatsAtDeal[seat].player]
}

// GetStackAtDeal returns a seat's chips before the blinds were posted.
func (m *Match) GetStackAtDeal(seat int) int64 { return m.Hand.seatsAtDeal[seat].stack }

// FindSeatInHand returns the seat at which a user was dealt in, or holdem.NoSeat.
func (m *Match) FindSeatInHand(userID string) int {
	for seat := range holdem.MaxSeats {
		if p := m.GetPlayerAt(seat); p != nil && p.UserID == userID && m.Hand.Game.GetPlayer(seat).Status != holdem.Out {
			return seat
		}
	}
	return holdem.NoSeat
}

// isHandPending reports whether a hand is open or prepared. Stacks and rules then do not change, and the match does not end.
func (m *Match) isHandPending() bool { return m.Hand.Open || m.Prepared != nil }

// GetActor returns the seat that must act, or holdem.NoSeat.
func (m *Match) GetActor() int {
	if !m.Hand.Open {
		return holdem.NoSeat
	}
	return m.Hand.Game.GetActor()
}

// BuildView returns the hand as seat sees it. Its Legal offers only what Apply accepts now.
func (m *Match) BuildView(seat int) holdem.View {
	view := m.Hand.Game.BuildView(seat)
	if m.Paused {
		view.OnTurn, view.Legal = false, holdem.Legal{}
	} else if m.Hand.isRaiseCapped() {
		view.Legal.CanRaise, view.Legal.MinTo, view.Legal.MaxTo = false, 0, 0
	}
	return view
}

// ListMoves returns a copy of the moves of the hand so far, which are public.
func (h *Hand) ListMoves() []holdem.Move { return slices.Clone(h.moves) }

// GetShowOrder yields the seats that reached the showdown, in the order in which they show.
func (h *Hand) GetShowOrder() iter.Seq[int] {
	if h.revision == RevisionMovingButton {
		return h.Game.GetLiveSeats().All()
	}
	return h.Game.GetShowOrder()
}
