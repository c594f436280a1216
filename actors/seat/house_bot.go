package seat

import (
	"math/rand/v2"
	"runtime"

	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/system"
	"felt/protocol/holdem"
	"felt/protocol/housebot"
	"felt/protocol/rooms"
	"felt/protocol/solver"
	"felt/protocol/table"
)

// solverSemaphore limits the solver's concurrent decisions to half of the cores, so that unpaced lab matches leave
// CPU for the other tables.
var solverSemaphore = make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2))

// Turn requests an action from a house bot, which decides from View and Moves alone.
type Turn struct {
	Match  *actor.PID
	HandID string
	TurnID int64
	At     int64
	View   holdem.View
	Moves  []holdem.Move
}

// NewTurn returns the request for the seat that is on turn in state. The bot acts Timeouts.BotDelay after at.
func NewTurn(match *actor.PID, state *table.Match, at int64) *Turn {
	return &Turn{Match: match, HandID: state.Hand.ID, TurnID: state.TurnID, At: at, View: state.BuildView(state.GetActor()), Moves: state.Hand.ListMoves()}
}

func (t *Turn) buildInput(userID string, action holdem.Action) *table.Input {
	return &table.Input{
		Kind: table.Act, UserID: userID, HandID: t.HandID, TurnID: t.TurnID,
		ClientActionID: "bot", Action: action.Kind, Amount: action.To,
		Throttled: true, // if a pause or a timeout came first, the rejection is not logged
	}
}

func (a *Actor) playTurn(ctx actor.Context, turn *Turn) {
	switch userID := a.seat.UserID; a.seat.Bot {
	case rooms.BotSolver:
		// A decision can take milliseconds, and this handler runs inline on a goroutine that other tables share.
		go func(s *system.System) { s.Root.Send(turn.Match, turn.buildInput(userID, decideWithSolver(s, turn))) }(a.system)
	case rooms.BotMonteCarlo:
		ctx.Send(turn.Match, turn.buildInput(userID, housebot.DecideMonteCarlo(turn.View, rand.Uint64())))
	case rooms.BotBaseline:
		ctx.Send(turn.Match, turn.buildInput(userID, housebot.DecideBaseline(turn.View)))
	}
}

// decideWithSolver blocks on solverSemaphore. It recovers from a panic, because no supervisor covers its goroutine.
func decideWithSolver(s *system.System, turn *Turn) (action holdem.Action) {
	solverSemaphore <- struct{}{}
	defer func() {
		<-solverSemaphore
		if reason := recover(); reason != nil {
			system.LogPanic(s.Log.Error(), reason).Str("handId", turn.HandID).Msg("the solver panicked, so the baseline bot decides this turn")
			action = housebot.DecideBaseline(turn.View)
		}
	}()
	return solver.Decide(turn.View, turn.Moves, rand.Uint64())
}
