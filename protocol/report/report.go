// Package report describes how one seat played a series of heads-up hands: where it won and lost, and how its
// frequencies differ from the solver's. The arena, the command line and the lab share it. docs/report.md gives the method.
package report

// Report is one seat's play. Every amount scores a called all-in by its equity instead of its outcome.
type Report struct {
	// Total is the sum of each of ByPosition, ByStreet and ByShowdown.
	Total       Winnings          `json:"total"`
	ByPosition  PositionWinnings  `json:"byPosition"`
	ByStreet    StreetWinnings    `json:"byStreet" doc:"By the street of the hand's last action."`
	ByShowdown  ShowdownWinnings  `json:"byShowdown"`
	Frequencies []Frequency       `json:"frequencies" doc:"Only the situations that occurred."`
	WorstHands  []WorstHand       `json:"worstHands" doc:"The largest losses, the largest first."`
	CPU         *DecisionCPU      `json:"cpu,omitempty" doc:"Absent in the lab. It is the only part that a seed does not determine."`
	MatchWin    *MatchProbability `json:"matchWin,omitempty" doc:"The chance of winning a match in which stacks carry over. Absent in the lab."`
}

// Winnings is the result of a subset of the hands.
type Winnings struct {
	Hands     int         `json:"hands"`
	BigBlinds float64     `json:"bigBlinds" doc:"The sum over these hands."`
	BBPer100  float64     `json:"bbPer100" doc:"Per 100 of these hands."`
	CI95      *[2]float64 `json:"ci95" nullable:"true" doc:"The 95% interval of bbPer100. Null before two hands."`
}

// PositionWinnings splits the hands by the seat's position.
type PositionWinnings struct {
	Button   Winnings `json:"button"`
	BigBlind Winnings `json:"bigBlind"`
}

// StreetWinnings splits the hands by the street of their last action.
type StreetWinnings struct {
	Preflop Winnings `json:"preflop"`
	Flop    Winnings `json:"flop"`
	Turn    Winnings `json:"turn"`
	River   Winnings `json:"river"`
}

// ShowdownWinnings splits the hands by how they ended.
type ShowdownWinnings struct {
	Showdown       Winnings `json:"showdown"`
	Folded         Winnings `json:"folded"`
	OpponentFolded Winnings `json:"opponentFolded"`
}

// Statistic names an action in a situation.
type Statistic string

// The statistics.
const (
	// Open and OpenFold are a raise and a fold as the button's first action.
	Open     Statistic = "open"
	OpenFold Statistic = "openFold"
	// ThreeBet and FoldToOpen are a raise and a fold against the first raise before the flop.
	ThreeBet   Statistic = "threeBet"
	FoldToOpen Statistic = "foldToOpen"
	// FoldToThreeBet is a fold against the second or a later raise before the flop.
	FoldToThreeBet Statistic = "foldToThreeBet"
	// ContinuationBet is a bet on the flop by the last preflop raiser. Bet is any other bet when a check is
	// possible, which before the flop is a raise against a limp.
	ContinuationBet Statistic = "continuationBet"
	Bet             Statistic = "bet"
	// RaiseBet and FoldToBet are a raise and a fold against a bet or a raise after the flop.
	RaiseBet  Statistic = "raiseBet"
	FoldToBet Statistic = "foldToBet"
)

// Size classifies a bet by its ratio to the pot.
type Size string

// The sizes: under half the pot, from half the pot to under the whole pot, and from the pot up.
const (
	Small  Size = "small"
	Medium Size = "medium"
	Large  Size = "large"
)

// Frequency is how often the seat took one action in one situation.
type Frequency struct {
	Name          Statistic `json:"name" enum:"open,openFold,threeBet,foldToOpen,foldToThreeBet,continuationBet,bet,raiseBet,foldToBet"`
	Street        string    `json:"street" enum:"preflop,flop,turn,river"`
	Size          Size      `json:"size,omitempty" enum:"small,medium,large" doc:"Of the bet faced, for foldToBet: under half the pot, under the pot, or more."`
	Opportunities int       `json:"opportunities"`
	Frequency     float64   `json:"frequency" doc:"From 0 to 1."`
	Solver        *float64  `json:"solver" nullable:"true" doc:"The solver's frequency with the same cards in a sample of the same situations. Null if the reader may not see the cards."`
	LeakRank      int       `json:"leakRank,omitempty" doc:"Set if the difference from the solver is significant: 1 for the one that involves the most chips, up to 5."`
}

// WorstHand is a lost hand as the reader may see it.
type WorstHand struct {
	Hand          int      `json:"hand" doc:"Its number, counted from 1 over all the hands."`
	BigBlinds     float64  `json:"bigBlinds"`
	Position      string   `json:"position" enum:"button,bigBlind"`
	Cards         []string `json:"cards" doc:"Empty if the reader may not see them."`
	OpponentCards []string `json:"opponentCards" doc:"Empty without a showdown."`
	Board         []string `json:"board"`
	Actions       []string `json:"actions" doc:"One line for each street, with street totals in big blinds, such as \"flop: opponent check, you bet 4, opponent fold\"."`
}

// DecisionCPU is the CPU time of one decision, in milliseconds.
type DecisionCPU struct {
	MeanMs float64 `json:"meanMs"`
	MaxMs  float64 `json:"maxMs"`
}

// MatchProbability estimates the chance of winning a match. A draw counts as half a win.
type MatchProbability struct {
	Probability float64    `json:"probability"`
	CI95        [2]float64 `json:"ci95"`
	Matches     int        `json:"matches"`
}

// Inconclusive explains a verdict of stats.Inconclusive.
type Inconclusive struct {
	Reason string `json:"reason"`
	// HandsNeeded is a total, not an addition to the hands played.
	HandsNeeded *int `json:"handsNeeded" nullable:"true" doc:"The total that would settle it four times in five, if the measured rate is the true one. Null if that rate is 0."`
}
