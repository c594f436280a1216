package lab

import "felt/protocol/stats"

// Opponent selects the house bot in a table's seat 0. With Open, both seats are for external bots.
type Opponent string

// The opponents.
const (
	Baseline   Opponent = "baseline"
	MonteCarlo Opponent = "montecarlo"
	Solver     Opponent = "solver"
	Open       Opponent = "open"
)

// GetHouseBot returns the house bot of o. ok is false for Open.
func (o Opponent) GetHouseBot() (bot BotInfo, ok bool) {
	switch o {
	case Baseline:
		return BotInfo{BotID: "house-baseline", Name: "Baseline", House: true,
			Strategy: "Plays by fixed rules on the strength of its own hand."}, true
	case MonteCarlo:
		return BotInfo{BotID: "house-montecarlo", Name: "Monte Carlo", House: true,
			Strategy: "Samples its equity, and weighs that against the pot odds."}, true
	case Solver:
		return BotInfo{BotID: "house-solver", Name: "Solver", House: true,
			Strategy: "Plays a mixed strategy trained by counterfactual regret minimisation."}, true
	default:
		return BotInfo{}, false
	}
}

// BotInfo is the public description of a bot.
type BotInfo struct {
	BotID    string `json:"botId"`
	Name     string `json:"name"`
	Strategy string `json:"strategy"`
	House    bool   `json:"house"`
}

// TableState indicates whether a table has a match in play.
type TableState string

// The states of a table. It is waiting while a bot of its match is disconnected.
const (
	TableIdle    TableState = "idle"
	TableRunning TableState = "running"
	TableWaiting TableState = "waiting"
)

// Table is the public description of a table.
type Table struct {
	ID       string       `json:"id"`
	State    TableState   `json:"state" enum:"idle,running,waiting"`
	Opponent Opponent     `json:"opponent"`
	Fixed    bool         `json:"fixed" doc:"One of the three tables that are always there."`
	Mine     bool         `json:"mine,omitempty" doc:"The caller opened it."`
	MatchID  *string      `json:"matchId" doc:"The match in play, or else the last one."`
	Seats    [2]TableSeat `json:"seats"`
}

// TableSeat is a seat. A free one has no BotID and no Name.
type TableSeat struct {
	Seat      int     `json:"seat"`
	BotID     *string `json:"botId"`
	Name      *string `json:"name"`
	Strategy  string  `json:"strategy"`
	House     bool    `json:"house"`
	Connected bool    `json:"connected"`
}

// MatchState is the lifecycle state of a match.
type MatchState string

// The states of a match.
const (
	MatchRunning MatchState = "running"
	MatchWaiting MatchState = "waiting"
	MatchDone    MatchState = "finished"
	MatchStopped MatchState = "stopped"
)

// Ending is the reason why a match ended. The values are stored.
type Ending string

// The endings. All but the first leave the match stopped, and its open hand void.
const (
	EndedComplete Ending = "complete"
	EndedByOwner  Ending = "owner_stopped"
	EndedAway     Ending = "bot_away"
	EndedRestart  Ending = "server_restarted"
	EndedError    Ending = "server_error"
)

// Totals is the score of a match so far, from seat 0's perspective.
type Totals struct {
	Net      int64         `json:"net"`
	Timeouts [2]int        `json:"timeouts"`
	Rate     stats.WinRate `json:"rate"`
	// AdjustedRate scores called all-ins by equity. It has fewer hands than Rate if the match was stored without it.
	AdjustedRate stats.WinRate `json:"adjustedRate"`
}

// Add counts a finished hand.
func (t *Totals) Add(hand *Record) {
	t.Net += hand.Net
	t.Rate.Add(hand.toBigBlinds(hand.Net), 1)
	t.AdjustedRate.Add(hand.computeAdjustedBigBlinds(), 1)
	for _, move := range hand.Moves {
		if move.Timeout {
			t.Timeouts[move.Seat]++
		}
	}
}

// Match is the stored summary of a match. Times are Unix milliseconds.
type Match struct {
	ID        string     `json:"id"`
	TableID   string     `json:"tableId"`
	Bots      [2]BotInfo `json:"bots"`
	Hands     int        `json:"handCount"`
	PaceMs    int64      `json:"paceMs"`
	StartedAt int64      `json:"startedAt"`
	EndedAt   int64      `json:"endedAt"`
	Ending    Ending     `json:"ending"` // empty while it is in play
	Totals    Totals     `json:"totals"`
}

// Score is the public form of Totals. Its arrays, except CI95, are indexed by seat.
type Score struct {
	HandsPlayed   int                   `json:"handsPlayed"`
	Net           [2]int64              `json:"net"`
	BBPer100      [2]float64            `json:"bbPer100"`
	CI95          *[2]float64           `json:"ci95" nullable:"true" doc:"The 95% interval of seat 0's bbPer100, low and high; seat 1's is its negative. Null before two hands."`
	Verdicts      [2]stats.Significance `json:"verdicts" doc:"Whether the interval shows a seat to be the better or the worse."`
	Timeouts      [2]int                `json:"timeouts"`
	AllInAdjusted *AdjustedScore        `json:"allInAdjusted,omitempty" doc:"Absent for a match that was stored without it."`
}

// ComputeScore returns the totals for both seats.
func (t *Totals) ComputeScore() Score {
	actual := scoreRate(t.Rate)
	score := Score{
		HandsPlayed: t.Rate.Hands, Net: [2]int64{t.Net, -t.Net}, Timeouts: t.Timeouts,
		BBPer100: actual.BBPer100, CI95: actual.CI95, Verdicts: actual.Verdicts,
	}
	if t.AdjustedRate.Hands == t.Rate.Hands {
		score.AllInAdjusted = new(scoreRate(t.AdjustedRate))
	}
	return score
}

// MatchReport is a match and its result.
type MatchReport struct {
	MatchID string     `json:"matchId"`
	TableID string     `json:"tableId"`
	State   MatchState `json:"state" enum:"running,waiting,finished,stopped"`
	Ending  Ending     `json:"ending,omitempty"`
	Bots    [2]BotInfo `json:"bots"`
	Hands   int        `json:"hands"`
	PaceMs  int64      `json:"paceMs"`
	Score
	StartedAt int64 `json:"startedAt"`
	EndedAt   int64 `json:"endedAt,omitempty"`
}

// BuildReport returns the match's report. isWaiting is true if one of its bots is disconnected.
func (m *Match) BuildReport(isWaiting bool) MatchReport {
	report := MatchReport{
		MatchID: m.ID, TableID: m.TableID, State: MatchRunning, Ending: m.Ending, Bots: m.Bots, Hands: m.Hands, PaceMs: m.PaceMs,
		Score: m.Totals.ComputeScore(), StartedAt: m.StartedAt, EndedAt: m.EndedAt,
	}
	switch {
	case m.Ending == EndedComplete:
		report.State = MatchDone
	case m.Ending != "":
		report.State = MatchStopped
	case isWaiting:
		report.State = MatchWaiting
	}
	return report
}

// PlayedHand is a finished hand as one reader may see it.
type PlayedHand struct {
	Hand    int            `json:"hand"`
	Button  int            `json:"button"`
	Board   []string       `json:"board"`
	Pot     int64          `json:"pot" doc:"Without a bet that went uncalled."`
	Net     [2]int64       `json:"net"`
	Reveals []RevealedHand `json:"reveals" doc:"The cards shown at the showdown, if there was one."`
	Own     *OwnCards      `json:"own,omitempty" doc:"In a match's history: the cards of the reader's own bot."`
	History []HandStep     `json:"history"`
}

// OwnCards are a seat's two cards.
type OwnCards struct {
	Seat  int       `json:"seat"`
	Cards [2]string `json:"cards"`
}

// RevealedHand is a seat's cards at the showdown.
type RevealedHand struct {
	OwnCards
	HandName string    `json:"handName"`
	BestFive [5]string `json:"bestFive"`
}

// LiveHand is the hand in play as a spectator sees it. It has no field for hole cards.
type LiveHand struct {
	OpenHand
	Seats [2]Chips `json:"seats"`
	// ExpiresAt is null while the actor's clock is not running.
	ExpiresAt *int64 `json:"expiresAt"`
}

// Snapshot is the one message that a spectator gets. Each has the full state, so any may be skipped.
type Snapshot struct {
	Type       MessageType `json:"type"`
	ServerTime int64       `json:"serverTime"`
	Table      Table       `json:"table"`
	// Match is the match in play, or else the table's last.
	Match    *MatchReport `json:"match"`
	Hand     *LiveHand    `json:"hand"`
	LastHand *PlayedHand  `json:"lastHand"`
}
