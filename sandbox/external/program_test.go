package external

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/arena"
	"felt/protocol/lab"
	"felt/sandbox"
)

const (
	// longTimeout never expires in a test, and shortTimeout is meant to.
	longTimeout  = time.Minute
	shortTimeout = 500 * time.Millisecond
)

var (
	testStructure = arena.Structure{StartingStack: 3000, MaxHands: 10, Levels: []arena.Level{{FromHand: 1, SmallBlind: 50, BigBlind: 100}, {FromHand: 7, SmallBlind: 100, BigBlind: 200}}}
	callingScript = sandbox.Strategy{Owner: "test", Source: `function onTurn(me, enemy, game) { game.toCall ? me.call() : me.check() }`}
)

// runDealer plays a match with the program that argument names.
func runDealer(argument string) {
	program, err := NewProgram(argument, Options{Timeout: longTimeout})
	exitOnError(err)
	exitOnError(sandbox.NewPool(sandbox.Options{}).Check(context.Background(), program.GetStrategy()))
}

type fixture struct {
	*testing.T
	program      *Program
	pool         *sandbox.Pool
	logDirectory string
	warnings     chan string
}

// newFixture starts the test binary with arguments. A lab bot also gets the log directory.
func newFixture(t *testing.T, prefix, arguments string, timeout time.Duration) *fixture {
	f := &fixture{T: t, pool: sandbox.NewPool(sandbox.Options{Parallel: 2}), logDirectory: t.TempDir(), warnings: make(chan string, 3)}
	argument := fmt.Sprintf(`%s"%s" %s`, prefix, os.Args[0], arguments)
	if prefix == LabPrefix {
		argument += fmt.Sprintf(` "%s"`, f.logDirectory)
	}
	var err error
	f.program, err = NewProgram(argument, Options{Timeout: timeout, Warn: func(message string) { f.warnings <- message }})
	require.NoError(t, err)
	t.Cleanup(f.program.StopProcesses)
	t.Cleanup(f.pool.Close)
	return f
}

func getOpponent() sandbox.Strategy {
	bot, _ := sandbox.FindBot("bluffing-bella")
	return bot.GetStrategy()
}

func (f *fixture) runEvaluation(candidate sandbox.Strategy) arena.Evaluation {
	evaluation, err := f.pool.Evaluate(f.Context(), sandbox.EvaluationRequest{
		Candidate: candidate, Opponent: getOpponent(), Structure: testStructure, Hands: 60, Seed: "test", NoReport: true,
	})
	require.NoError(f, err)
	return evaluation
}

func (f *fixture) playMatch() (sandbox.Outcome, error) {
	seats := [2]sandbox.Strategy{f.program.GetStrategy(), getOpponent()}
	return f.pool.Play(f.Context(), sandbox.Match{Seats: seats, Structure: testStructure, Seed: "test", ResetsStacks: true})
}

// readLogs stops the processes, checks their messages against the lab's contract, and returns them by process.
func (f *fixture) readLogs() (logs [][]labMessage) {
	f.program.StopProcesses()
	contract, err := jsonschema.NewCompiler().Compile("../../gateway/lab/bot-contract.json")
	require.NoError(f, err)
	paths, err := filepath.Glob(filepath.Join(f.logDirectory, "*"))
	require.NoError(f, err)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(f, err)
		var messages []labMessage
		for line := range bytes.Lines(text) {
			var value any
			var message labMessage
			require.NoError(f, json.Unmarshal(line, &value))
			require.NoError(f, json.Unmarshal(line, &message))
			// The contract fixes the hosted lab's big blind.
			if message.State.BigBlind <= lab.BigBlind {
				require.NoError(f, contract.Validate(value), "%s", line)
			}
			messages = append(messages, message)
		}
		logs = append(logs, messages)
	}
	return logs
}

func filterMessages(messages []labMessage, messageType lab.MessageType) []labMessage {
	return slices.DeleteFunc(slices.Clone(messages), func(message labMessage) bool { return message.Type != messageType })
}

func TestAProgramScoresLikeTheSameStrategyInJavaScript(t *testing.T) {
	for arguments, prefix := range map[string]string{
		"lab-bot call": LabPrefix, "lab-bot reconnect": LabPrefix, "lab-bot exit-after-match": LabPrefix, "lab-bot reconnect-after-match": LabPrefix,
		"acpc-bot c": ACPCPrefix,
	} {
		t.Run(arguments, func(t *testing.T) {
			f := newFixture(t, prefix, arguments, longTimeout)
			assert.Equal(t, f.runEvaluation(callingScript), f.runEvaluation(f.program.GetStrategy()))
			assert.Empty(t, f.warnings)
			if prefix == LabPrefix {
				messages := slices.Concat(f.readLogs()...)
				assert.Len(t, filterMessages(messages, lab.TypeMatchStarted), 6)
				assert.Len(t, filterMessages(messages, lab.TypeHandResult), 60)
				assert.Len(t, filterMessages(messages, lab.TypeMatchFinished), 6)
			}
		})
	}
}

func TestAProcessNeverSeesADealTwice(t *testing.T) {
	f := newFixture(t, LabPrefix, "lab-bot call", longTimeout)
	baseline := callingScript
	_, err := f.pool.Evaluate(t.Context(), sandbox.EvaluationRequest{
		Candidate: callingScript, Baseline: &baseline, Opponent: f.program.GetStrategy(), Structure: testStructure, Hands: 120, Seed: "test", NoReport: true,
	})
	require.NoError(t, err)
	logs, dealCounts := f.readLogs(), map[string]int{}
	assert.Less(t, len(logs), 24, "processes are reused")
	for _, messages := range logs {
		isSeen := map[string]bool{}
		for _, request := range filterMessages(messages, lab.TypeRequest) {
			if state := request.State; state.Street == "river" {
				deal := fmt.Sprint(state.Hand, state.Board)
				assert.False(t, isSeen[deal], deal)
				isSeen[deal] = true
				dealCounts[deal]++
				assert.EqualValues(t, testStructure.StartingStack, state.Hero.Stack+state.Hero.Total)
				assert.EqualValues(t, testStructure.FindLevel(state.Hand).BigBlind, state.BigBlind)
				assert.Equal(t, state.BigBlind, state.History[1].Amount)
			}
		}
	}
	assert.Len(t, dealCounts, 60)
	for deal, count := range dealCounts {
		assert.Equal(t, 4, count, deal)
	}
}

func TestAMatchWithAProgramIsDecidedByNetChips(t *testing.T) {
	f := newFixture(t, LabPrefix, "lab-bot call", longTimeout)
	outcome, err := f.playMatch()
	require.NoError(t, err)
	net := filterMessages(f.readLogs()[0], lab.TypeMatchFinished)[0].Net[0]
	assert.NotZero(t, net)
	assert.Equal(t, [2]int{3000 + net, 3000 - net}, outcome.Result.FinalStacks)
	assert.Equal(t, net < 0, *outcome.Result.WinnerSeat == 1)
}

func TestAFailureNamesTheProgramAndItsCause(t *testing.T) {
	for arguments, expected := range map[string]string{
		"lab-bot crash":          `failed in hand \d+: it exited with status 3\nIts standard error ends with:\n(  noise\n){19}  \[2Jthe cause$`,
		"lab-bot hang":           `is hung or too slow: 3 consecutive decisions timed out after 500ms .*\n.*\n  thinking$`,
		"lab-bot wrong-token":    `failed before its first hand: it exited with status 1\n.*\n.*401`,
		"lab-bot oversize":       `it sent a message of over 4096 bytes`,
		"acpc-bot x":             `failed in hand 1: it sent the action "x"`,
		"acpc-bot VERSION:1.0.0": `expected VERSION:2.0.0`,
	} {
		t.Run(arguments, func(t *testing.T) {
			t.Parallel()
			prefix, timeout := LabPrefix, longTimeout
			if strings.HasPrefix(arguments, "acpc") {
				prefix = ACPCPrefix
			} else if strings.HasSuffix(arguments, "hang") {
				timeout = shortTimeout
			}
			f := newFixture(t, prefix, arguments, timeout)
			_, err := f.playMatch()
			require.ErrorContains(t, err, f.program.name)
			assert.Regexp(t, expected, err.Error())
		})
	}
}

func TestRecoverableProblemsAreWarnings(t *testing.T) {
	for behavior, expected := range map[string]struct {
		warning         string
		timeout         time.Duration
		reasons         []string
		autoActionCount int
	}{
		"print":   {"printed over 1 MiB", longTimeout, nil, 0},
		"illegal": {"sent an invalid message", longTimeout, []string{"malformed_message", "illegal_action"}, 0},
		"late":    {"timed out after 2s", 4 * shortTimeout, []string{"deadline_exceeded"}, 1},
	} {
		t.Run(behavior, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t, LabPrefix, "lab-bot "+behavior, expected.timeout)
			outcome, err := f.playMatch()
			require.NoError(t, err)
			require.Len(t, f.warnings, 1)
			assert.Contains(t, <-f.warnings, f.program.name+" "+expected.warning)
			assert.Equal(t, expected.autoActionCount, outcome.Result.AutoActions[0])
			var reasons []string
			timeoutCount := 0
			for _, message := range f.readLogs()[0] {
				if message.Reason != "" {
					reasons = append(reasons, message.Reason)
				}
				if slices.ContainsFunc(message.History, func(step lab.HandStep) bool { return step.Timeout }) {
					timeoutCount++
				}
			}
			assert.Equal(t, expected.reasons, reasons)
			assert.Equal(t, expected.autoActionCount, timeoutCount)
		})
	}
}
