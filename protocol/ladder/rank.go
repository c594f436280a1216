package ladder

// The ladder's steps, in rankScore.
const (
	DivisionPoints = 100
	Divisions      = 3
	TierPoints     = Divisions * DivisionPoints
)

// Tier is a range of rankScore.
type Tier struct {
	Name      string `json:"name"`
	FromScore int    `json:"fromScore"`
}

var tierNames = [...]string{"bronze", "silver", "gold", "platinum", "diamond", "master", "champion"}

// ListTiers lists the tiers from the bottom up. The last has no upper bound.
func ListTiers() []Tier {
	tiers := make([]Tier, len(tierNames))
	for i, name := range tierNames {
		tiers[i] = Tier{name, i * TierPoints}
	}
	return tiers
}

// Rank is a rankScore as a tier, a division and points.
type Rank struct {
	Tier string
	// Division counts down from 3 to 1. The top tier has only a first.
	Division int
	// Points is the progress within the division.
	Points int
}

// ComputeRank returns the Rank of score.
func ComputeRank(score int) Rank {
	if top := len(tierNames) - 1; score >= top*TierPoints {
		return Rank{tierNames[top], 1, score - top*TierPoints}
	}
	return Rank{tierNames[score/TierPoints], Divisions - score%TierPoints/DivisionPoints, score % DivisionPoints}
}
