package tournament

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"felt/protocol/rooms"
)

// CommandKind identifies a Command. Its value is the last segment of the route.
type CommandKind string

// The commands. The first three are an entrant's, and the others the director's.
const (
	CommandRegister   CommandKind = "register"
	CommandUnregister CommandKind = "unregister"
	CommandSplit      CommandKind = "split"
	CommandAddBots    CommandKind = "bots"
	CommandStart      CommandKind = "start"
	CommandPause      CommandKind = "pause"
	CommandResume     CommandKind = "resume"
	CommandCancel     CommandKind = "cancel"
	CommandRemove     CommandKind = "remove"
	CommandMute       CommandKind = "mute"
)

// Command is a user's request to change a tournament.
type Command struct {
	Kind CommandKind `json:"kind"`
	User rooms.User  `json:"user"`
	// TargetUserID is the entrant to remove or mute.
	TargetUserID string `json:"targetUserId,omitempty"`
	// IsEnabled is false to unmute, or to withdraw from a split.
	IsEnabled bool          `json:"enabled,omitempty"`
	BotCount  int           `json:"botCount,omitempty"`
	Bot       rooms.BotKind `json:"bot,omitempty"`
}

// commandPolicy is who may send a command, in which states, and its handler.
type commandPolicy struct {
	isForDirector bool
	states        []State // nil allows every state
	handle        func(t *Tournament, command *Command, now int64) *Error
}

var commandPolicies = map[CommandKind]commandPolicy{
	CommandRegister:   {false, nil, (*Tournament).registerUser},
	CommandUnregister: {false, []State{Registering}, (*Tournament).unregisterUser},
	CommandSplit:      {false, []State{Running, Paused}, (*Tournament).setSplitAgreement},
	CommandAddBots:    {true, nil, (*Tournament).addBots},
	CommandStart:      {true, []State{Registering}, (*Tournament).startPlay},
	CommandPause:      {true, []State{Running, Paused}, newStateSetter(Paused)},
	CommandResume:     {true, []State{Running, Paused}, newStateSetter(Running)},
	CommandCancel:     {true, []State{Registering, Running, Paused, Cancelled}, newStateSetter(Cancelled)},
	CommandRemove:     {true, []State{Registering, Running, Paused}, (*Tournament).removeEntrant},
	CommandMute:       {true, []State{Registering, Running, Paused}, (*Tournament).muteEntrant},
}

var (
	errNotEntrant         = Errorf(CodeNotEntrant, "That user is not playing in this tournament.")
	errRemoved            = Errorf(CodeEntrantRemoved, "The director removed you from this tournament.")
	errRegistrationClosed = Errorf(CodeRegistrationClosed, "Registration for this tournament has closed.")
)

// Apply applies command at the time now. A rejected command changes nothing. freeTableCount is the number of tables
// that the director may still open on this server.
func (t *Tournament) Apply(command *Command, freeTableCount int, now int64) *Error {
	t.Advance(now)
	policy := commandPolicies[command.Kind]
	switch {
	case policy.isForDirector && command.User.UserID != t.Director.UserID:
		return Errorf(CodeNotDirector, "Only the tournament's director can do that.")
	case policy.states != nil && !slices.Contains(policy.states, t.State):
		return Errorf(CodeWrongState, "The request %s is not possible while the tournament is %s.", command.Kind, t.State)
	case command.Kind == CommandStart || command.Kind == CommandAddBots && t.IsInPlay():
		if newTableCount := t.Settings.CountTablesFor(t.countPlayingEntrants()+command.BotCount) - len(t.Tables); newTableCount > max(0, freeTableCount) {
			return Errorf(CodeTooManyTables, "That needs %d more tables, and the server has %d free.", newTableCount, max(0, freeTableCount))
		}
	}
	err := policy.handle(t, command, now)
	t.Advance(now)
	return err
}

func (t *Tournament) countPlayingEntrants() int {
	if t.State == Registering {
		return len(t.Entrants)
	}
	return t.CountPlayers()
}

func newStateSetter(state State) func(*Tournament, *Command, int64) *Error {
	return func(t *Tournament, _ *Command, now int64) *Error {
		if t.State != state {
			t.setState(state, now)
		}
		return nil
	}
}

// registerUser also re-enters an eliminated user. It changes nothing for a user who is playing.
func (t *Tournament) registerUser(command *Command, _ int64) *Error {
	e := t.findEntrant(command.User.UserID)
	switch {
	case e != nil && e.IsRemoved, slices.Contains(t.RemovedUserIDs, command.User.UserID):
		return errRemoved
	case e == nil:
		return t.addEntrants([]Entrant{{UserID: command.User.UserID, Name: command.User.DisplayName}})
	case e.isPlaying():
		return nil
	case !t.isRegistrationOpen():
		return errRegistrationClosed
	case !t.canReenter(e):
		return Errorf(CodeNoReentry, "You have no re-entry left. This tournament allows %d.", t.Settings.MaxReentries)
	}
	for index := range t.Entrants {
		// The entrant ranked directly above stays tied only if the tie extends below e.
		if above := &t.Entrants[index]; above.IsTied && t.findPreviousElimination(above) == e.EliminationNumber {
			above.IsTied = e.IsTied
		}
	}
	e.Stack, e.ReentryCount, e.EliminationNumber, e.IsTied = t.Settings.StartStack, e.ReentryCount+1, 0, false
	e.attendance = Attendance{}
	t.drawSeats([]int{t.indexByUserID[e.UserID] + 1})
	return nil
}

// findPreviousElimination returns the largest EliminationNumber below that of e.
func (t *Tournament) findPreviousElimination(e *Entrant) (number int) {
	for index := range t.Entrants {
		if other := t.Entrants[index].EliminationNumber; other < e.EliminationNumber {
			number = max(number, other)
		}
	}
	return number
}

func (t *Tournament) addBots(command *Command, _ int64) *Error {
	bots := make([]Entrant, command.BotCount)
	for index := range bots {
		kind := cmp.Or(command.Bot, rooms.BotBaseline)
		bots[index] = Entrant{UserID: t.random.NewBotID(), Name: kind.GetName(), Bot: kind}
	}
	return t.addEntrants(bots)
}

// addEntrants appends a number to each name that is taken.
func (t *Tournament) addEntrants(entrants []Entrant) *Error {
	if !t.isRegistrationOpen() {
		return errRegistrationClosed
	}
	if freeCount := MaxEntrants - len(t.Entrants); len(entrants) > freeCount {
		return Errorf(CodeFull, "A tournament has at most %d entrants, and this one has room for %d more.", MaxEntrants, freeCount)
	}
	takenNames := make(map[string]bool, len(t.Entrants))
	for index := range t.Entrants {
		takenNames[strings.ToLower(t.Entrants[index].Name)] = true
	}
	var entrantNumbers []int
	suffix := 1
	for _, e := range entrants {
		for name := e.Name; takenNames[strings.ToLower(e.Name)]; e.Name = name + " " + strconv.Itoa(suffix) {
			suffix++
		}
		e.Stack, takenNames[strings.ToLower(e.Name)], t.indexByUserID[e.UserID] = t.Settings.StartStack, true, len(t.Entrants)
		t.Entrants = append(t.Entrants, e)
		entrantNumbers = append(entrantNumbers, len(t.Entrants))
	}
	if t.markChanged(); t.IsInPlay() {
		t.drawSeats(entrantNumbers)
	}
	return nil
}

func (t *Tournament) unregisterUser(command *Command, _ int64) *Error {
	t.deleteEntrant(command.User.UserID)
	return nil
}

func (t *Tournament) deleteEntrant(userID string) {
	if index, isFound := t.indexByUserID[userID]; isFound {
		t.Entrants = slices.Delete(t.Entrants, index, index+1)
		t.indexEntrants()
		t.markChanged()
	}
}

func (t *Tournament) startPlay(_ *Command, now int64) *Error {
	if len(t.Entrants) < MinEntrants {
		return Errorf(CodeTooFewEntrants, "A tournament needs %d entrants, and this one has %d.", MinEntrants, len(t.Entrants))
	}
	entrantNumbers := make([]int, len(t.Entrants))
	for index := range entrantNumbers {
		entrantNumbers[index] = index + 1
	}
	t.drawSeats(entrantNumbers)
	t.StartedAt, t.Clock.At = now, now
	t.setState(Running, now)
	return nil
}

// removeEntrant deletes an entrant before the start. After it, the entrant is eliminated when its table is next idle.
func (t *Tournament) removeEntrant(command *Command, _ int64) *Error {
	e := t.findEntrant(command.TargetUserID)
	switch {
	case e == nil:
		return errNotEntrant
	case t.State != Registering:
		e.IsRemoved = true
		t.markChanged()
		return nil
	case e.Bot == "" && e.UserID != t.Director.UserID:
		t.RemovedUserIDs = append(t.RemovedUserIDs[max(0, len(t.RemovedUserIDs)+1-MaxEntrants):], e.UserID)
	}
	t.deleteEntrant(e.UserID)
	return nil
}

func (t *Tournament) muteEntrant(command *Command, _ int64) *Error {
	e := t.findEntrant(command.TargetUserID)
	if e == nil {
		return errNotEntrant
	}
	e.IsMuted = command.IsEnabled
	t.markAllTablesChanged()
	return nil
}

func (t *Tournament) setSplitAgreement(command *Command, _ int64) *Error {
	switch e := t.findEntrant(command.User.UserID); {
	case e == nil || !e.isPlaying():
		return errNotEntrant
	case !t.canSplit():
		return Errorf(CodeNoSplit, "A split needs a buy-in, closed registration and a single table.")
	case e.AgreesToSplit != command.IsEnabled:
		e.AgreesToSplit = command.IsEnabled
		t.markChanged()
	}
	return nil
}
