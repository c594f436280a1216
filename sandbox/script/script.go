// Package script runs a strategy in the goja interpreter. It provides no isolation: a short
// script can crash the process, so only a worker may pass it untrusted code.
package script

import (
	"context"
	_ "embed"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"
	"golang.org/x/text/collate"

	"felt/protocol/arena"
	"felt/sandbox/wire"
)

const sourceName = "strategy.js"

// frozenTime is the constant current time of Date.
var frozenTime = time.Date(2025, time.January, 1, 0, 0, 0, 0, time.UTC)

// Program is compiled source, or the reason why it does not compile. It can be
// loaded any number of times.
type Program struct {
	source  string
	code    *goja.Program
	patches []patch
	err     error
}

// Compile parses and compiles a strategy.
func Compile(source string) *Program {
	source = strings.TrimPrefix(source, "\ufeff")
	// Without the option, a sourceMappingURL comment makes the parser open a file.
	tree, err := goja.Parse(sourceName, source, parser.WithDisableSourceMaps)
	if err != nil {
		return &Program{source: source, err: err}
	}
	rewritten := rewriteProgram(tree)
	if rewritten.err != nil {
		return &Program{source: source, err: rewritten.err}
	}
	code, err := goja.CompileAST(tree, false)
	return &Program{source, code, selectPatches(source, rewritten.helpers), err}
}

// Strategy is one strategy's JavaScript runtime for one match.
type Strategy struct {
	runtime *goja.Runtime
	setup   wire.Setup
	source  string
	// callOnTurn calls onTurn. stringify is the original JSON.stringify, captured before the strategy ran.
	callOnTurn, stringify, toText goja.Callable
	methods                       methods
	enemyName                     goja.Value

	// interruption is cancelled from Interrupt until ClearInterrupt. Native helpers poll it.
	interruption context.Context
	interrupt    context.CancelFunc

	// collator is the one that compareText used last, for collatorTag.
	collator    *collate.Collator
	collatorTag string

	random, equitySeeds rand.PCG
	hand                int
	pastHands           []*pastHand

	// reply collects the output of the current load or decision.
	reply                   *wire.Reply
	hasSpoken, hasReadClock bool
}

// prelude evaluates to the functions that the host calls. Looking up onTurn and converting values to strings
// can run strategy code, so both happen inside JavaScript, where exceptions are caught.
var prelude = goja.MustCompile("felt", preludeSource, false)

//go:embed prelude.js
var preludeSource string

// New returns a runtime with no program loaded.
func New(setup wire.Setup) *Strategy {
	s := &Strategy{runtime: goja.New(), setup: setup}
	s.interruption, s.interrupt = context.WithCancel(context.Background())
	s.runtime.SetParserOptions(parser.WithDisableSourceMaps)
	s.runtime.SetMaxCallStackSize(arena.MaxCallDepth)
	s.runtime.SetTimeSource(func() time.Time {
		s.hasReadClock = true
		return frozenTime
	})
	s.runtime.SetRandSource(rand.New(&s.random).Float64)
	s.enemyName = s.runtime.ToValue(setup.EnemyName)
	s.reseedRandom(0)
	s.installActions()
	s.installPrint()
	s.installPoker()
	s.installMaterializers()
	return s
}

// Interrupt aborts the running JavaScript. Any goroutine may call it, but not concurrently with ClearInterrupt.
func (s *Strategy) Interrupt() {
	s.runtime.Interrupt(nil)
	s.interrupt()
}

// ClearInterrupt undoes an Interrupt. Call it between decisions.
func (s *Strategy) ClearInterrupt() {
	if s.interruption.Err() != nil {
		s.runtime.ClearInterrupt()
		s.interruption, s.interrupt = context.WithCancel(context.Background())
	}
}

// abortIfInterrupted raises a pending Interrupt from native code. goja checks for one only
// between instructions, and a built-in such as map can call a helper many times without any.
func (s *Strategy) abortIfInterrupted() {
	if s.interruption.Err() != nil {
		must(s.toText(goja.Undefined()))
	}
}

// Load runs the top level of program, and writes the status to reply.
func (s *Strategy) Load(program *Program, reply *wire.Reply) {
	s.reply, s.source = reply, program.source
	if err := s.loadProgram(program); err != nil {
		s.reportError(err)
		appendHint(&reply.Error, findSourceHint(s.source, reply.Error))
		s.countColumnInCharacters()
	}
}

// AppendTimeoutHint appends the likely remedy to the failure of code that timed out.
func (s *Strategy) AppendTimeoutHint(failure *arena.ScriptError) {
	if s.hasReadClock {
		appendHint(failure, frozenClockHint)
	}
	appendHint(failure, nativeHelpersHint)
}

func (s *Strategy) loadProgram(program *Program) error {
	functions, err := s.runtime.RunProgram(prelude)
	if err != nil {
		return err
	}
	var hasOnTurn goja.Callable
	for i, function := range []*goja.Callable{&s.callOnTurn, &hasOnTurn, &s.toText, &s.stringify} {
		*function, _ = goja.AssertFunction(functions.ToObject(s.runtime).GetIdx(int64(i)))
	}
	if program.err != nil {
		return program.err
	}
	if _, err := s.callProtected(func() string {
		for _, patch := range program.patches {
			patch.install(s)
		}
		return ""
	}); err != nil {
		return err
	}
	if _, err := s.runtime.RunProgram(program.code); err != nil {
		return err
	}
	defined, err := hasOnTurn(goja.Undefined())
	if err == nil && !defined.ToBoolean() {
		return errNoOnTurn
	}
	return err
}

// Decide calls onTurn, and writes its intent to reply. It retains finished and the slices of view.
func (s *Strategy) Decide(finished []arena.PastHand, view *arena.View, reply *wire.Reply) {
	s.reply, s.hasSpoken, s.hasReadClock = reply, false, false
	for i := range finished {
		s.pastHands = append(s.pastHands[max(0, len(s.pastHands)+1-arena.MaxPastHands):], &pastHand{strategy: s, PastHand: &finished[i]})
	}
	if view.Hand != s.hand {
		s.reseedRandom(view.Hand)
	}
	turn := s.newTurn(view)
	returned, err := s.callOnTurn(goja.Undefined(), turn.arguments[:]...)
	if err != nil {
		s.reportError(err)
	} else if reason, rejected := findRejection(returned); rejected {
		s.reportThrown(reason, nil)
	}
	s.countColumnInCharacters()
}

// reseedRandom seeds the random generators from hand, independently of earlier hands, so two
// versions of a strategy get the same random numbers in an evaluation.
func (s *Strategy) reseedRandom(hand int) {
	s.hand = hand
	key := s.setup.RandomKey
	mixer := rand.NewPCG(key[0]+uint64(hand)*0x9e3779b97f4a7c15, key[1]+uint64(hand))
	s.random.Seed(mixer.Uint64(), mixer.Uint64())
	s.equitySeeds.Seed(mixer.Uint64(), mixer.Uint64())
}

// setProperty sets a property of an object that strategy code cannot have modified yet.
func setProperty(object *goja.Object, name string, value any) {
	throwOnError(object.Set(name, value))
}
