package tournament

import (
	"crypto/sha256"
	"encoding/base64"
	"slices"
	"strconv"

	"felt/protocol/holdem"
	"felt/protocol/rooms"
	"felt/protocol/table"
)

// TableControl is the part of a Directive that a room stores besides its seats and settings.
type TableControl struct {
	Code        string `json:"code"`
	TableNumber int    `json:"tableNumber"`
	// Epoch and then Serial order the directives of one table.
	Epoch  int64 `json:"epoch"`
	Serial int64 `json:"serial"`
	// HandLimit is the number of the last hand that the table may deal.
	HandLimit int  `json:"handLimit"`
	IsPaused  bool `json:"paused,omitempty"`
	IsClosed  bool `json:"closed,omitempty"`
}

// IsAfter reports whether c supersedes other.
func (c *TableControl) IsAfter(other *TableControl) bool {
	return c.Epoch > other.Epoch || c.Epoch == other.Epoch && c.Serial > other.Serial
}

// FindInput returns the input that makes m pause, resume or end as c requires, or nil if it needs none.
func (c *TableControl) FindInput(m *table.Match) *table.Input {
	switch {
	case m.Ending != "" || !c.IsClosed && c.IsPaused == m.Paused:
		return nil
	case c.IsClosed:
		return &table.Input{Kind: table.End, Reason: table.EndedByTournament}
	case c.IsPaused:
		return &table.Input{Kind: table.Pause}
	default:
		return &table.Input{Kind: table.Resume}
	}
}

// Directive is the complete state that a tournament requires of one table.
type Directive struct {
	TableControl `json:"control"`
	// Room.RoomCode is only a proposal for a room that does not exist yet.
	Room     rooms.RoomReference `json:"room"`
	Settings rooms.Settings      `json:"settings"`
	Seats    []SeatAssignment    `json:"seats"`
}

// CanOpenRoom reports whether the room is created if it does not exist.
func (d *Directive) CanOpenRoom() bool { return d.HandLimit == 0 && !d.IsClosed }

// BuildEndedReport returns the report of a table that has no match to report its stacks.
func (d *Directive) BuildEndedReport() *Report {
	return &Report{Code: d.Code, Room: d.Room, IsEnded: true}
}

// SeatAssignment is one occupied seat.
type SeatAssignment struct {
	Seat      int           `json:"seat"`
	SeatingID int64         `json:"seatingId"`
	UserID    string        `json:"userId"`
	Name      string        `json:"name"`
	Bot       rooms.BotKind `json:"bot,omitempty"`
	// Attendance and Stack apply only when SeatingID is new to the table.
	Attendance
	Stack          int64  `json:"stack"`
	ReconnectToken string `json:"reconnectToken,omitempty"`
	IsMuted        bool   `json:"muted,omitempty"`
}

// Report is the state of a table after its last finished hand. It must be sent only after that state is stored.
type Report struct {
	Code string              `json:"code"`
	Room rooms.RoomReference `json:"room"`
	// Epoch is that of the table's latest directive. From then on the table ignores those of earlier epochs.
	Epoch        int64 `json:"epoch"`
	HandNumber   int   `json:"handNumber"`
	BigBlindSeat int   `json:"bigBlindSeat"`
	// IsPlaying is set if the table has a hand in play or permitted. Otherwise it is idle.
	IsPlaying bool          `json:"playing,omitempty"`
	IsEnded   bool          `json:"ended,omitempty"`
	Stacks    []StackReport `json:"stacks"`
}

// Attendance is why a player is blinded off. It moves with the player, so that the next table does not wait for them.
type Attendance struct {
	// IsAway is set once the player has been disconnected for the grace period.
	IsAway       bool `json:"away,omitempty"`
	IsSittingOut bool `json:"sittingOut,omitempty"`
}

// StackReport is one player's chips after and before the table's last hand.
type StackReport struct {
	SeatingID       int64 `json:"seatingId"`
	Stack           int64 `json:"stack"`
	StackBeforeHand int64 `json:"stackBeforeHand"`
	Attendance
}

// BuildReport returns the report of m, a table of the tournament with code.
func BuildReport(code, roomCode string, m *table.Match) *Report {
	report := &Report{
		Code: code, Room: rooms.RoomReference{RoomID: m.RoomID, RoomCode: roomCode},
		Epoch: m.GetNextRules().TournamentEpoch, HandNumber: m.HandNumber, BigBlindSeat: m.BigBlindSeat,
		IsPlaying: !m.IsAwaitingDirective(), IsEnded: m.Ended,
	}
	for i := range m.Players {
		if p := &m.Players[i]; p.IsSeated() {
			stack := StackReport{SeatingID: p.SeatingID, Stack: p.Stack, Attendance: Attendance{IsAway: p.Away, IsSittingOut: p.SitOutRequested}}
			if seat := m.FindSeatInHand(p.UserID); seat != holdem.NoSeat {
				stack.StackBeforeHand = m.GetStackAtDeal(seat)
			}
			report.Stacks = append(report.Stacks, stack)
		}
	}
	return report
}

// ListDirectives returns the directive of each table that has changed since its last one, or with includesUnchanged of every table.
func (t *Tournament) ListDirectives(includesUnchanged bool) (directives []*Directive) {
	for index, tbl := range slices.Concat(t.Tables, t.ClosingTables) {
		if tbl.hasChanged {
			tbl.serial++
		} else if !includesUnchanged {
			continue
		}
		tbl.hasChanged = false
		directives = append(directives, t.buildDirective(tbl, index >= len(t.Tables)))
	}
	return directives
}

func (t *Tournament) buildDirective(tbl *Table, isClosed bool) *Directive {
	directive := &Directive{
		TableControl: TableControl{
			Code: t.Code, TableNumber: tbl.Number, Epoch: t.epoch, Serial: tbl.serial, HandLimit: tbl.HandLimit, IsPaused: t.State == Paused, IsClosed: isClosed,
		},
		Room: t.Rooms[tbl.Number-1], Settings: t.Settings.buildRoomSettings(t.getLevel(t.Clock.LevelIndex)),
	}
	for seat, e := range t.iterateSeats(tbl) {
		assignment := SeatAssignment{
			Seat: seat, SeatingID: e.SeatingID, UserID: e.UserID, Name: e.Name, Bot: e.Bot, Attendance: e.attendance, Stack: e.Stack, IsMuted: e.IsMuted,
		}
		if e.Bot == "" {
			digest := sha256.Sum256([]byte(t.TokenSecret + " " + strconv.FormatInt(e.SeatingID, 10)))
			assignment.ReconnectToken = "rt_" + base64.RawURLEncoding.EncodeToString(digest[:])
		}
		directive.Seats = append(directive.Seats, assignment)
	}
	return directive
}

// ApplyReport records the stacks in report, unless it is stale, and calls Advance. If the room is not a table of
// the tournament and has not ended, it returns a directive that closes it.
func (t *Tournament) ApplyReport(report *Report, now int64) *Directive {
	hasRoom := func(tbl *Table) bool { return t.Rooms[tbl.Number-1].RoomID == report.Room.RoomID }
	if index := slices.IndexFunc(t.ClosingTables, hasRoom); index >= 0 {
		if report.IsEnded {
			t.recordStacks(t.ClosingTables[index], report)
			t.ClosingTables = slices.Delete(t.ClosingTables, index, index+1)
			t.markChanged()
		}
		return nil
	}
	index := slices.IndexFunc(t.Tables, hasRoom)
	switch {
	case index < 0 && !report.IsEnded:
		control := TableControl{Code: t.Code, Epoch: t.epoch + 1, IsClosed: true}
		return &Directive{TableControl: control, Room: report.Room, Settings: t.Settings.buildRoomSettings(t.levels[0])}
	case index < 0, !report.IsEnded && report.Epoch != t.epoch:
		return nil
	}
	tbl := t.Tables[index]
	if report.IsPlaying && !tbl.hasStaleStacks || !report.IsPlaying && !report.IsEnded && report.HandNumber < tbl.HandLimit {
		return nil
	}
	if room := &t.Rooms[tbl.Number-1]; *room != report.Room {
		*room = report.Room
		t.markChanged()
	}
	t.recordStacks(tbl, report)
	if tbl.hasStaleStacks = false; report.IsPlaying {
		return nil
	}
	tbl.HandLimit, tbl.BigBlindSeat, tbl.isIdle, tbl.hasEnded = report.HandNumber, report.BigBlindSeat, true, tbl.hasEnded || report.IsEnded
	t.Advance(now)
	return nil
}

// recordStacks skips a player whose seat assignment the table has not applied yet. That stack cannot have changed.
func (t *Tournament) recordStacks(tbl *Table, report *Report) {
	for _, e := range t.iterateSeats(tbl) {
		index := slices.IndexFunc(report.Stacks, func(stack StackReport) bool { return stack.SeatingID == e.SeatingID })
		if index < 0 {
			continue
		}
		if e.attendance = report.Stacks[index].Attendance; report.Stacks[index].Stack == e.Stack {
			continue
		}
		if e.Stack, t.standings = report.Stacks[index].Stack, nil; e.Stack == 0 {
			e.StackBeforeHand = report.Stacks[index].StackBeforeHand
		}
	}
}
