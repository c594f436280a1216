package lab

import (
	"cmp"
	"encoding/binary"
	"errors"

	"felt/protocol/holdem"
	"felt/protocol/phh"
)

// Record is a hand with both seats' cards. It must be sent only through a Viewer or BuildPHHRecord.
type Record struct {
	Number   int
	Button   int
	Holes    [2][2]holdem.Card
	Board    []holdem.Card
	Moves    []Move
	Showdown bool
	Net      int64 // seat 0's
	// Stakes is not stored. Its zero value means the lab's own.
	Stakes Stakes
}

// Stakes holds the blinds of a hand, and the stack with which both seats start it.
type Stakes struct{ Stack, SmallBlind, BigBlind int64 }

func (r *Record) getStakes() Stakes {
	return cmp.Or(r.Stakes, Stakes{StartStack, SmallBlind, BigBlind})
}

func (r *Record) toBigBlinds(chips int64) float64 {
	return float64(chips) / float64(r.getStakes().BigBlind)
}

// Move is an action, with Timeout set if the server made it after the bot's deadline.
type Move struct {
	holdem.Move
	Timeout bool
}

var stepKinds = [...]StepKind{holdem.Fold: StepFold, holdem.Check: StepCheck, holdem.Call: StepCall, holdem.Raise: StepRaiseTo}

// appendHistory appends the blinds and the moves, and returns the chips that both seats have matched.
func (r *Record) appendHistory(steps []HandStep) (history []HandStep, pot int64) {
	smallBlindSeat, bigBlindSeat := r.Button, 1-r.Button
	street, stakes := holdem.Preflop, r.getStakes()
	steps = append(steps,
		HandStep{Street: street.String(), Seat: smallBlindSeat, Kind: StepSmallBlind, Amount: stakes.SmallBlind},
		HandStep{Street: street.String(), Seat: bigBlindSeat, Kind: StepBigBlind, Amount: stakes.BigBlind})
	var bets [2]int64
	bets[smallBlindSeat], bets[bigBlindSeat] = stakes.SmallBlind, stakes.BigBlind
	for _, move := range r.Moves {
		if move.Street != street {
			street, pot, bets = move.Street, pot+bets[0]+bets[1], [2]int64{}
		}
		step := HandStep{Street: street.String(), Seat: move.Seat, Kind: stepKinds[move.Kind], Amount: move.To, Timeout: move.Timeout}
		if move.Kind != holdem.Raise {
			step.Amount -= bets[move.Seat]
		}
		bets[move.Seat] = move.To
		steps = append(steps, step)
	}
	return steps, pot + 2*min(bets[0], bets[1])
}

// BuildPHHRecord returns the finished hand with the cards of ownSeat visible. ownSeat may be holdem.NoSeat.
func (r *Record) BuildPHHRecord(match *Match, ownSeat int) *phh.Record {
	record := &phh.Record{
		Setup: holdem.Setup{Button: r.Button, SmallBlind: SmallBlind, BigBlind: BigBlind},
		Board: r.Board, Event: "Felt lab match " + match.ID, Hand: int64(r.Number),
	}
	for seat, net := range [2]int64{r.Net, -r.Net} {
		record.Setup.Stacks[seat], record.FinalStacks[seat] = StartStack, StartStack+net
		record.Names[seat], record.Holes[seat] = match.Bots[seat].Name, r.Holes[seat]
		if seat == ownSeat {
			record.Visible = record.Visible.With(seat)
		}
		if r.Showdown {
			record.Shown = record.Shown.With(seat)
		}
	}
	record.Moves = r.listRulesMoves()
	return record
}

func (r *Record) listRulesMoves() []holdem.Move {
	moves := make([]holdem.Move, len(r.Moves))
	for index, move := range r.Moves {
		moves[index] = move.Move
	}
	return moves
}

// A stored hand is: its format, a byte of flags and the board's size, the hole
// cards, the board, seat 0's net, and then a byte of flags and the street total
// for each move. Numbers are varints. A change requires a new recordFormat.
const (
	recordFormat = 1
	headerSize   = 6
)

// ErrCorruptRecord means that Decode's data is not a valid stored hand.
var ErrCorruptRecord = errors.New("the stored hand is corrupt or has an unknown format")

func toBit(isSet bool) byte {
	if isSet {
		return 1
	}
	return 0
}

// Encode returns the finished hand as it is stored, without its number.
func (r *Record) Encode() []byte {
	data := make([]byte, 0, 16+2*len(r.Moves))
	data = append(data, recordFormat, byte(r.Button)|toBit(r.Showdown)<<1|byte(len(r.Board))<<2,
		byte(r.Holes[0][0]), byte(r.Holes[0][1]), byte(r.Holes[1][0]), byte(r.Holes[1][1]))
	for _, card := range r.Board {
		data = append(data, byte(card))
	}
	data = binary.AppendVarint(data, r.Net)
	for _, move := range r.Moves {
		flags := byte(move.Seat) | byte(move.Street)<<1 | byte(move.Kind-holdem.Fold)<<3 | toBit(move.AllIn)<<5 | toBit(move.Timeout)<<6
		data = binary.AppendVarint(append(data, flags), move.To)
	}
	return data
}

// Decode is the inverse of Encode.
func Decode(number int, data []byte) (*Record, error) {
	if len(data) < headerSize || data[0] != recordFormat {
		return nil, ErrCorruptRecord
	}
	r := &Record{Number: number, Button: int(data[1] & 1), Showdown: data[1]&2 != 0}
	boardSize := int(data[1] >> 2)
	if boardSize > 5 || r.Showdown && boardSize != 5 || len(data) < headerSize+boardSize {
		return nil, ErrCorruptRecord
	}
	var cards []holdem.Card
	var seenMask uint64
	for _, card := range data[2 : headerSize+boardSize] {
		if holdem.Card(card) >= holdem.UnknownCard || seenMask&(1<<card) != 0 {
			return nil, ErrCorruptRecord
		}
		cards, seenMask = append(cards, holdem.Card(card)), seenMask|1<<card
	}
	r.Holes, r.Board = [2][2]holdem.Card{[2]holdem.Card(cards), [2]holdem.Card(cards[2:])}, cards[4:]
	data = data[headerSize+boardSize:]
	var size int
	for r.Net, size = binary.Varint(data); size > 0; {
		if data = data[size:]; len(data) == 0 {
			return r, nil
		}
		flags := data[0]
		move := Move{Timeout: flags&(1<<6) != 0, Move: holdem.Move{
			Seat: int(flags & 1), Street: holdem.Street(flags >> 1 & 3), Kind: holdem.Fold + holdem.Kind(flags>>3&3), AllIn: flags&(1<<5) != 0,
		}}
		data = data[1:]
		move.To, size = binary.Varint(data)
		r.Moves = append(r.Moves, move)
	}
	return nil, ErrCorruptRecord
}
