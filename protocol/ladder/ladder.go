// Package ladder holds the arena's rating formulas: Elo, which measures strength, and rankScore,
// which orders the ladder.
package ladder

import "math"

// The constants of the formulas. The agent guide is filled from them.
const (
	StartingElo      = 1200
	PlacementMatches = 5
	PlacementK       = 40
	SettledK         = 20

	// GainPoints and LossPoints are the K factors of rankScore. GainPoints is larger, so an even record gains score.
	// Both changes approach 0 for an expected result, so beating weak opponents gains little.
	GainPoints = 60
	LossPoints = 40

	// ScorePerElo converts between the two ratings. A gain uses the higher of the player's Elo and the Elo
	// equivalent of its rankScore, so losing Elo on purpose does not increase later gains.
	ScorePerElo = 6
	// OpenScore is the rankScore reachable against any opponent. The cap above it rises with the opponent's Elo.
	OpenScore = 3 * TierPoints
)

// Outcome is one player's score in a match, from 0 to 1.
type Outcome float64

// The outcomes.
const (
	Loss Outcome = 0
	Draw Outcome = 0.5
	Win  Outcome = 1
)

// GetOutcome returns the outcome for seat. A nil winnerSeat is a draw.
func GetOutcome(seat int, winnerSeat *int) Outcome {
	switch {
	case winnerSeat == nil:
		return Draw
	case *winnerSeat == seat:
		return Win
	}
	return Loss
}

// Rating holds a player's Elo, rankScore and remaining placement matches.
type Rating struct {
	Elo           int
	Score         int
	PlacementLeft int
}

// NewRating is a player's first rating.
func NewRating() Rating { return Rating{Elo: StartingElo, PlacementLeft: PlacementMatches} }

// ComputeExpectedScore is the outcome that the two Elo ratings predict for r, from 0 to 1.
func (r Rating) ComputeExpectedScore(opponent Rating) float64 {
	return 1 / (1 + math.Pow(10, float64(opponent.Elo-r.Elo)/400))
}

// ApplyOutcome returns r after a rated match. repeats is the number of earlier matches between the two accounts that day.
func (r Rating) ApplyOutcome(outcome Outcome, opponent Rating, repeats int) Rating {
	k := SettledK
	if r.PlacementLeft > 0 {
		k = PlacementK
	}
	return Rating{
		Elo:           r.Elo + r.computeDelta(k, outcome, opponent, repeats),
		Score:         r.computeScore(outcome, opponent, repeats),
		PlacementLeft: max(r.PlacementLeft-1, 0),
	}
}

func (r Rating) computeScore(outcome Outcome, opponent Rating, repeats int) int {
	if opponent.PlacementLeft > 0 {
		return r.Score // otherwise new accounts could be used to inflate a rating
	}
	if loss := r.computeDelta(LossPoints, outcome, opponent, repeats); loss < 0 {
		return max(r.Score+loss, 0)
	}
	effective := Rating{Elo: max(r.Elo, StartingElo+r.Score/ScorePerElo)}
	maxScore := OpenScore + ScorePerElo*max(opponent.Elo-StartingElo, 0)
	return max(r.Score, min(r.Score+effective.computeDelta(GainPoints, outcome, opponent, repeats), maxScore))
}

// computeDelta returns points times the difference between outcome and the expected score, halved for each repeat.
func (r Rating) computeDelta(points int, outcome Outcome, opponent Rating, repeats int) int {
	return int(math.Round(float64(points) * math.Ldexp(float64(outcome)-r.ComputeExpectedScore(opponent), -repeats)))
}
