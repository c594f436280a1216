package tournament

import (
	"cmp"
	"iter"
	"slices"

	"felt/protocol/holdem"
	"felt/protocol/rooms"
)

// haltShortfall is the number of players fewer than the largest table at which a table stops dealing until it is balanced.
const haltShortfall = 3

// Table is one room of a tournament.
type Table struct {
	// Number is 1 + the room's index in Record.Rooms.
	Number int `json:"number"`
	// EntrantNumbers holds, for each seat, 1 + its player's index in Record.Entrants, or 0 if it is empty.
	EntrantNumbers [rooms.MaxSeats]int `json:"seats"`
	HandLimit      int                 `json:"handLimit"`
	// BigBlindSeat is that of the last finished hand.
	BigBlindSeat int `json:"bigBlindSeat"`

	// isIdle is set while the table is known to be unable to deal. It is not stored, because permitted hands are not.
	isIdle bool
	// hasStaleStacks is set from Restore until the first report, because a hand that only changes stacks is not stored.
	hasStaleStacks bool
	// hasEnded is set if the table's match ended without a directive, as after a failed recovery.
	hasEnded bool
	// hasChanged is set until ListDirectives has returned the table's directive.
	hasChanged bool
	serial     int64
}

func (tbl *Table) getOccupiedSeats() (seats holdem.SeatSet) {
	for seat, number := range tbl.EntrantNumbers {
		if number > 0 {
			seats = seats.With(seat)
		}
	}
	return seats
}

func (tbl *Table) countPlayers() int { return tbl.getOccupiedSeats().Len() }

func compareSizes(a, b *Table) int { return cmp.Compare(a.countPlayers(), b.countPlayers()) }

// iterateSeats yields each occupied seat of tbl and its player.
func (t *Tournament) iterateSeats(tbl *Table) iter.Seq2[int, *Entrant] {
	return func(yield func(int, *Entrant) bool) {
		for seat, number := range tbl.EntrantNumbers {
			if number > 0 && !yield(seat, &t.Entrants[number-1]) {
				return
			}
		}
	}
}

// CountPlayers returns the number of entrants who have a seat at an open table.
func (r *Record) CountPlayers() (count int) {
	for _, tbl := range r.Tables {
		count += tbl.countPlayers()
	}
	return count
}

// CountTablesFor returns the number of tables that playerCount players need.
func (s *Settings) CountTablesFor(playerCount int) int {
	return (playerCount + s.SeatsPerTable - 1) / s.SeatsPerTable
}

func (t *Tournament) areAllTablesIdle() bool {
	return !slices.ContainsFunc(t.Tables, func(tbl *Table) bool { return !tbl.isIdle })
}

// HasStaleStacks reports whether a table has not reported since Restore, and so may have finished later hands.
func (t *Tournament) HasStaleStacks() bool {
	return slices.ContainsFunc(t.Tables, func(tbl *Table) bool { return tbl.hasStaleStacks })
}

func (t *Tournament) markTableChanged(tbl *Table) {
	tbl.hasChanged = true
	t.markChanged()
}

func (t *Tournament) markAllTablesChanged() {
	for _, tbl := range slices.Concat(t.Tables, t.ClosingTables) {
		tbl.hasChanged = true
	}
	t.markChanged()
}

func (t *Tournament) openTable() *Table {
	t.Rooms = append(t.Rooms, t.random.NewRoom())
	tbl := &Table{Number: len(t.Rooms), BigBlindSeat: holdem.NoSeat}
	t.Tables = append(t.Tables, tbl)
	return tbl
}

func (t *Tournament) closeTable(tbl *Table) {
	t.Tables = slices.DeleteFunc(t.Tables, func(other *Table) bool { return other == tbl })
	t.ClosingTables = append(t.ClosingTables, tbl)
	t.markTableChanged(tbl)
}

func (t *Tournament) assignSeat(tbl *Table, seat, entrantNumber int) {
	t.SeatingCount++
	tbl.EntrantNumbers[seat], t.Entrants[entrantNumber-1].SeatingID = entrantNumber, t.SeatingCount
	t.markTableChanged(tbl)
}

// vacateSeat may be called only if tbl is idle.
func (t *Tournament) vacateSeat(tbl *Table, seat int) (entrantNumber int) {
	entrantNumber, tbl.EntrantNumbers[seat] = tbl.EntrantNumbers[seat], 0
	t.markTableChanged(tbl)
	return entrantNumber
}

func (t *Tournament) getEmptySeats(tbl *Table) (seats holdem.SeatSet) {
	for seat := range t.Settings.SeatsPerTable {
		if tbl.EntrantNumbers[seat] == 0 {
			seats = seats.With(seat)
		}
	}
	return seats
}

// drawSeats seats the entrants in random order, each in a random empty seat of a table with the fewest players. It
// first opens the tables that are needed.
func (t *Tournament) drawSeats(entrantNumbers []int) {
	for tableCount := t.Settings.CountTablesFor(t.CountPlayers() + len(entrantNumbers)); len(t.Tables) < tableCount; {
		t.openTable()
	}
	for len(entrantNumbers) > 0 {
		tbl := slices.MinFunc(t.Tables, compareSizes)
		emptySeats, index := slices.Collect(t.getEmptySeats(tbl).All()), t.random.IntN(len(entrantNumbers))
		t.assignSeat(tbl, emptySeats[t.random.IntN(len(emptySeats))], entrantNumbers[index])
		entrantNumbers = slices.Delete(entrantNumbers, index, index+1)
	}
}

// breakTables closes tables, which must be idle, and draws new seats for their players.
func (t *Tournament) breakTables(tables ...*Table) {
	var entrantNumbers []int
	for _, tbl := range tables {
		for seat := range tbl.getOccupiedSeats().All() {
			entrantNumbers = append(entrantNumbers, t.vacateSeat(tbl, seat))
		}
		t.closeTable(tbl)
	}
	t.MoveCount += len(entrantNumbers)
	t.drawSeats(entrantNumbers)
}

func (t *Tournament) listIdleTables() []*Table {
	return slices.DeleteFunc(slices.Clone(t.Tables), func(tbl *Table) bool { return !tbl.isIdle })
}

// arrangeTables breaks and balances the idle tables. It returns false while they must wait for the final table's redraw.
func (t *Tournament) arrangeTables() (canDeal bool) {
	tableCount := t.Settings.CountTablesFor(t.CountPlayers())
	if tableCount == 1 && len(t.Tables) > 1 {
		if t.areAllTablesIdle() {
			t.breakTables(slices.Clone(t.Tables)...)
		}
		return false
	}
	for _, tbl := range t.listIdleTables() {
		if tbl.hasEnded {
			t.breakTables(tbl)
		}
	}
	for idleTables := t.listIdleTables(); len(idleTables) > 0; idleTables = t.listIdleTables() {
		source, destination := slices.MaxFunc(idleTables, compareSizes), slices.MinFunc(t.Tables, compareSizes)
		switch {
		case len(t.Tables) > tableCount:
			t.breakTables(slices.MinFunc(idleTables, compareSizes))
		case source.countPlayers() > destination.countPlayers()+1 && compareSizes(source, slices.MaxFunc(t.Tables, compareSizes)) == 0:
			t.moveNextBigBlind(source, destination)
		default:
			return true
		}
	}
	return true
}

// moveNextBigBlind moves the player who is due the big blind at source to the empty seat that is due it first at destination.
func (t *Tournament) moveNextBigBlind(source, destination *Table) {
	bigBlindSeat := destination.BigBlindSeat
	if !destination.isIdle && destination.countPlayers() > 0 {
		bigBlindSeat = destination.getOccupiedSeats().FindNext(bigBlindSeat) // of the hand in play
	}
	entrantNumber := t.vacateSeat(source, source.getOccupiedSeats().FindNext(source.BigBlindSeat))
	t.assignSeat(destination, t.getEmptySeats(destination).FindNext(bigBlindSeat), entrantNumber)
	t.MoveCount++
}

// permitHands lets each idle table that has enough players deal one hand.
func (t *Tournament) permitHands() {
	for _, tbl := range t.listIdleTables() {
		if count := tbl.countPlayers(); count >= 2 && count+haltShortfall > slices.MaxFunc(t.Tables, compareSizes).countPlayers() {
			tbl.HandLimit, tbl.isIdle, tbl.hasChanged = tbl.HandLimit+1, false, true
		}
	}
}
