package wire

import (
	"time"
	"unicode/utf8"

	"felt/protocol/arena"
	"felt/protocol/holdem"
)

// WorkerFlag is the only argument of a worker process.
const WorkerFlag = "--sandbox-worker"

// The exit codes of a worker that exceeded a limit.
const (
	ExitOverTime   = 71
	ExitOverMemory = 72
)

// MaxNameChars bounds the opponent's name.
const MaxNameChars = 100

// Kind determines which fields of a Request are set.
type Kind uint8

// A match is Load, any number of Decide, and Release, which alone has no reply.
const (
	Load Kind = iota
	Decide
	Release
)

// Request is sent from the pool to a worker.
type Request struct {
	Kind Kind

	// Source replaces the worker's compiled strategy, unless SameSource is set.
	Source     string
	SameSource bool
	Setup      Setup

	// Finished holds the hands that ended since the previous request.
	Finished []arena.PastHand
	View     arena.View
}

// Setup holds a seat's constants for one match.
type Setup struct {
	EnemyName string
	MaxHands  int
	RandomKey [2]uint64
	// LogCapacity is how many lines the strategy may still print.
	LogCapacity int
}

// Status is how a load or a decision ended.
type Status uint8

// After Failed the interpreter's state is unknown, and the worker is replaced.
const (
	Done Status = iota
	Threw
	TimedOut
	Failed
)

// Reply is sent from a worker to the pool. A new worker sends one as a handshake,
// whose Logs list the restrictions that could not be applied.
type Reply struct {
	Status Status
	CPU    time.Duration
	Intent arena.Intent
	Logs   []string
	Error  arena.ScriptError
}

func (r *Request) codeFields(c *codec) {
	if c.isDecoding {
		*r = Request{}
	}
	switch codeUvarint(c, &r.Kind, Release); r.Kind {
	case Load:
		c.codeString(&r.Source, arena.MaxCodeBytes)
		c.codeBool(&r.SameSource)
		c.codeString(&r.Setup.EnemyName, MaxNameChars*utf8.UTFMax)
		c.codeInt(&r.Setup.MaxHands)
		c.codeUint64(&r.Setup.RandomKey[0])
		c.codeUint64(&r.Setup.RandomKey[1])
		c.codeInt(&r.Setup.LogCapacity)
	case Decide:
		for i := range codeSlice(c, &r.Finished, arena.MaxPastHands) {
			c.codePastHand(&r.Finished[i])
		}
		c.codeView(&r.View)
	case Release:
	}
}

func (r *Reply) codeFields(c *codec) {
	if c.isDecoding {
		*r = Reply{}
	}
	codeUvarint(c, &r.Status, Failed)
	codeUvarint(c, &r.CPU, time.Hour)
	codeUvarint(c, &r.Intent.Verb, arena.AllIn)
	c.codeFloat(&r.Intent.Amount)
	c.codeString(&r.Intent.Speech, arena.MaxSpeechChars*utf8.UTFMax)
	for i := range codeSlice(c, &r.Logs, arena.MaxLogLines) {
		c.codeString(&r.Logs[i], arena.MaxLogChars*utf8.UTFMax)
	}
	if r.Status != Done {
		c.codeString(&r.Error.Message, arena.MaxErrorChars*utf8.UTFMax)
		c.codeInt(&r.Error.Line)
		c.codeInt(&r.Error.Column)
	}
}

func (c *codec) codeView(view *arena.View) {
	codeUvarint(c, &view.Seat, 1)
	c.codeInt(&view.Hand)
	c.codeCards(view.Cards[:])
	c.codeCards(codeSlice(c, &view.Board, 5))
	for _, chips := range [...]*arena.Chips{&view.Me, &view.Enemy} {
		c.codeInt(&chips.Stack)
		c.codeInt(&chips.StreetBet)
		c.codeInt(&chips.Committed)
	}
	c.codeInt(&view.CurrentBet)
	c.codeInt(&view.MinRaiseTo)
	c.codeInt(&view.SmallBlind)
	c.codeInt(&view.BigBlind)
	c.codeMoves(&view.Moves)
}

func (c *codec) codePastHand(hand *arena.PastHand) {
	c.codeInt(&hand.N)
	codeUvarint(c, &hand.Winner, arena.Split)
	c.codeInt(&hand.Pot)
	c.codeCards(codeSlice(c, &hand.Board, 5))
	c.codeMoves(&hand.Moves)
	for i := range codeSlice(c, &hand.Reveals, 2) {
		c.codeCards(hand.Reveals[i][:])
	}
}

// codeMoves packs each move into one integer, because moves make up most of the traffic.
func (c *codec) codeMoves(moves *[]arena.Move) {
	for i, move := range codeSlice(c, moves, maxFrameBytes) {
		packed := move.To<<7 | int(move.Verb)<<4 | int(move.Street)<<2 | int(move.Seat)<<1
		if move.AllIn {
			packed |= 1
		}
		if c.codeInt(&packed); c.isDecoding {
			verb := arena.Verb(packed >> 4 & 7)
			c.failed = c.failed || verb > arena.Raise
			(*moves)[i] = arena.Move{To: packed >> 7, Verb: verb, Street: holdem.Street(packed >> 2 & 3), Seat: uint8(packed >> 1 & 1), AllIn: packed&1 == 1}
		}
	}
}

func (c *codec) codeCards(cards []holdem.Card) {
	for i := range cards {
		codeUvarint(c, &cards[i], 51)
	}
}
