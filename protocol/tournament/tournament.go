// Package tournament is the state machine that coordinates the tables of a tournament: registration, the blind clock,
// seating, eliminations and payouts. It has no I/O, clock or goroutine.
//
// A table deals only the hands that its [Directive] permits, and then sends a [Report] and is idle. A player leaves
// only an idle table, whose stacks are therefore known, so a move is one change of this state. The caller stores each
// such change before it sends any directive. Directives and reports are complete, so either may be lost or repeated.
package tournament

import (
	"felt/protocol/rooms"
)

const (
	// IdleTimeoutMs cancels a tournament that has been registering or paused for this long.
	IdleTimeoutMs = 30 * 24 * 60 * 60 * 1000
	// reentryWaitMs is how long the last player waits for an eliminated one to re-enter.
	reentryWaitMs = 30_000
)

// State is a tournament's lifecycle state.
type State string

// The states.
const (
	Registering State = "registering"
	Running     State = "running"
	Paused      State = "paused"
	Finished    State = "finished"
	Cancelled   State = "cancelled"
)

// IsOver reports whether s is final.
func (s State) IsOver() bool { return s == Finished || s == Cancelled }

// RandomSource generates the random values that a tournament needs.
type RandomSource interface {
	IntN(n int) int
	NewRoom() rooms.RoomReference
	NewBotID() string
}

// Entrant is a registered user or house bot.
type Entrant struct {
	UserID string        `json:"userId"`
	Name   string        `json:"name"`
	Bot    rooms.BotKind `json:"bot,omitempty"`
	// Stack is as of the last finished hand of the entrant's table. A removed entrant's is out of play.
	Stack        int64 `json:"stack"`
	ReentryCount int   `json:"reentries,omitempty"`
	// SeatingID identifies the entrant's latest seat assignment. It increases with each one.
	SeatingID int64 `json:"seatingId,omitempty"`
	// StackBeforeHand is set from the report of the hand in which Stack reached 0.
	StackBeforeHand int64 `json:"stackBeforeHand,omitempty"`
	// EliminationNumber orders the entrants who are out, from 1. It is 0 for the others.
	EliminationNumber int `json:"elimination,omitempty"`
	// IsTied is set if the previous EliminationNumber had the same stack before the same hand. The two share their prizes.
	IsTied        bool `json:"tied,omitempty"`
	IsRemoved     bool `json:"removed,omitempty"`
	IsMuted       bool `json:"muted,omitempty"`
	AgreesToSplit bool `json:"agreesToSplit,omitempty"`
	// Prize is set when the tournament finishes.
	Prize int64 `json:"prize,omitempty"`

	// attendance is from the latest report of the entrant's table.
	attendance Attendance
}

func (e *Entrant) isPlaying() bool { return e.EliminationNumber == 0 }

// Record is the stored part of a tournament. It is a stored format, so fields are only added, with omitempty.
type Record struct {
	Code     string     `json:"code"`
	Name     string     `json:"name"`
	Director rooms.User `json:"director"`
	Settings Settings   `json:"settings"`
	// TokenSecret derives the reconnect tokens, so that a directive can repeat them after a restart.
	TokenSecret string `json:"tokenSecret"`

	State State `json:"state"`
	// Since is when State was set. All times are in Unix milliseconds.
	Since     int64 `json:"since"`
	StartedAt int64 `json:"startedAt,omitempty"`
	Clock     Clock `json:"clock"`

	// Entrants are in the order of registration. None is deleted after the start, so tables refer to them by index.
	Entrants []Entrant `json:"entrants"`
	// RemovedUserIDs were removed before the start, and cannot register again.
	RemovedUserIDs []string `json:"removedUserIds,omitempty"`
	// Tables are open. ClosingTables have not yet reported that their match has ended.
	Tables        []*Table `json:"tables,omitempty"`
	ClosingTables []*Table `json:"closingTables,omitempty"`
	// Rooms lists every table that was opened, in order.
	Rooms []rooms.RoomReference `json:"rooms,omitempty"`

	SeatingCount     int64 `json:"seatingCount,omitempty"`
	MoveCount        int   `json:"moveCount,omitempty"`
	EliminationCount int   `json:"eliminationCount,omitempty"`
	// LastEliminationAt starts the wait for a re-entry.
	LastEliminationAt int64 `json:"lastEliminationAt,omitempty"`
	WasSplit          bool  `json:"split,omitempty"`
}

// NewRecord returns a tournament with no entrants. settings must be the result of Resolve.
func NewRecord(code, name string, director rooms.User, settings Settings, tokenSecret string, now int64) Record {
	return Record{
		Code: code, Name: name, Director: director, Settings: settings, TokenSecret: tokenSecret, State: Registering, Since: now,
		Clock: Clock{RemainingMs: settings.buildLevels()[0].DurationMs},
	}
}

// Tournament is a tournament in memory. Callers read its fields and leave changes to its methods.
type Tournament struct {
	Record
	// Revision increases with each change that must be stored before any directive is sent. A hand that only changes
	// stacks is not one: after a restart, the table reports them again.
	Revision int64

	epoch         int64
	random        RandomSource
	levels        []Level
	indexByUserID map[string]int
	// standings is nil after a change, until the next BuildView.
	standings *standings
}

// Restore returns the tournament of record. epoch must exceed that of every earlier Restore of it, and be at
// least 1. The clock continues from now, so an outage does not raise the blinds.
func Restore(record Record, epoch int64, random RandomSource, now int64) *Tournament {
	t := &Tournament{Record: record, epoch: epoch, random: random, levels: record.Settings.buildLevels()}
	t.SkipTime(now)
	for _, tbl := range t.Tables {
		tbl.hasStaleStacks = true
	}
	t.indexEntrants()
	t.markAllTablesChanged()
	t.Revision = 0
	return t
}

// SkipTime excludes the time since the last call of Advance, which was an outage, from the blind clock and the wait for a re-entry.
func (t *Tournament) SkipTime(now int64) {
	if t.LastEliminationAt > 0 {
		t.LastEliminationAt += now - t.Clock.At
	}
	t.Clock.At, t.standings = now, nil
}

func (t *Tournament) indexEntrants() {
	t.indexByUserID = make(map[string]int, len(t.Entrants))
	for index := range t.Entrants {
		t.indexByUserID[t.Entrants[index].UserID] = index
	}
}

func (t *Tournament) findEntrant(userID string) *Entrant {
	if index, isFound := t.indexByUserID[userID]; isFound {
		return &t.Entrants[index]
	}
	return nil
}

func (t *Tournament) markChanged() { t.Revision, t.standings = t.Revision+1, nil }

func (t *Tournament) setState(state State, now int64) {
	t.State, t.Since = state, now
	if state.IsOver() {
		for len(t.Tables) > 0 {
			t.closeTable(t.Tables[0])
		}
	}
	t.markAllTablesChanged()
}

// IsInPlay reports whether the tournament has started and is not over.
func (r *Record) IsInPlay() bool { return r.State == Running || r.State == Paused }

// IsActive reports whether the tournament has anything left to do.
func (r *Record) IsActive() bool { return !r.State.IsOver() || len(r.ClosingTables) > 0 }

func (t *Tournament) isRegistrationOpen() bool {
	return t.State == Registering || t.IsInPlay() && t.Clock.LevelIndex < t.Settings.LateRegistrationLevels
}

// GetDeadline returns the time at which Advance must next be called, if there is one.
func (t *Tournament) GetDeadline() (deadline int64, hasDeadline bool) {
	if t.State != Running {
		return t.Since + IdleTimeoutMs, !t.State.IsOver()
	}
	deadline = t.Clock.At + t.Clock.RemainingMs
	if waitEndsAt := t.LastEliminationAt + reentryWaitMs; waitEndsAt > t.Clock.At && t.CountPlayers() == 1 {
		deadline = min(deadline, waitEndsAt)
	}
	return deadline, true
}

// Advance makes every change that follows from the time and from the tables that are idle.
func (t *Tournament) Advance(now int64) {
	if (t.State == Registering || t.State == Paused) && now >= t.Since+IdleTimeoutMs {
		t.setState(Cancelled, now)
	}
	if !t.IsInPlay() {
		return
	}
	t.advanceClock(now)
	if !t.isWaitingForHandForHand() {
		t.eliminatePlayers(now)
	}
	if t.isWaitingForHandForHand() || t.finishIfDecided(now) {
		return
	}
	if t.arrangeTables() && t.State == Running && !t.Clock.IsBreak && !t.isSplitAgreed() {
		t.permitHands()
	}
}
