package arena

import (
	"cmp"
	"slices"

	"felt/protocol/stats"
)

// PairingRuns is the result of two players of a league, from A's perspective. A and B index the league's players.
type PairingRuns struct {
	A, B int
	// BigBlinds has A's winnings in each run. Runs with the same index have the same deals in every pairing.
	BigBlinds   []float64
	AutoActions [2]int
}

// League is the result of a round robin.
type League struct {
	Players  []string  `json:"players"`
	Pairings []Pairing `json:"pairings"`
	// Ranking is in descending order of win rate.
	Ranking     []RankingEntry `json:"ranking"`
	StructureID string         `json:"structureId"`
	Stack       int            `json:"stack"`
	// Hands is the hand count of each pairing.
	Hands int    `json:"hands"`
	Seed  string `json:"seed"`
}

// Pairing is A's win rate against B.
type Pairing struct {
	A string `json:"a"`
	B string `json:"b"`
	Rate
	// AutoActions counts the actions of A and of B that the engine changed.
	AutoActions [2]int `json:"autoActions"`
}

// RankingEntry is a player's mean win rate over all opponents.
type RankingEntry struct {
	// Rank counts from 1, and is unique.
	Rank   int    `json:"rank"`
	Player string `json:"player"`
	Rate
	// TiedWith lists, by rank, the players whose difference from this one has an interval that contains zero.
	TiedWith []string `json:"tiedWith"`
	// RunBigBlinds has the player's mean winnings in each run.
	RunBigBlinds []float64 `json:"-"`
}

// BuildLeague scores a round robin. players must be distinct, and every two of them need one element of results.
// Pairings share their deals and so are correlated. The sample is therefore one run of all pairings together.
func BuildLeague(players []string, results []PairingRuns, structure Structure, seed string) League {
	runCount := len(results[0].BigBlinds)
	league := League{Players: players, StructureID: structure.ID, Stack: structure.StartingStack, Hands: runCount * structure.CountRunHands(), Seed: seed}
	for _, player := range players {
		league.Ranking = append(league.Ranking, RankingEntry{Player: player, TiedWith: []string{}, RunBigBlinds: make([]float64, runCount)})
	}
	for _, result := range results {
		league.Pairings = append(league.Pairings, Pairing{players[result.A], players[result.B], structure.computeRunRate(result.BigBlinds), result.AutoActions})
		for run, bigBlinds := range result.BigBlinds {
			league.Ranking[result.A].RunBigBlinds[run] += bigBlinds / float64(len(players)-1)
			league.Ranking[result.B].RunBigBlinds[run] -= bigBlinds / float64(len(players)-1)
		}
	}
	for index, entry := range league.Ranking {
		league.Ranking[index].Rate = structure.computeRunRate(entry.RunBigBlinds)
	}
	slices.SortStableFunc(league.Ranking, func(a, b RankingEntry) int { return cmp.Compare(b.BBPer100, a.BBPer100) })
	differences := make([]float64, runCount)
	for index := range league.Ranking {
		entry := &league.Ranking[index]
		entry.Rank = index + 1
		for otherIndex, other := range league.Ranking {
			for run := range differences {
				differences[run] = entry.RunBigBlinds[run] - other.RunBigBlinds[run]
			}
			if otherIndex != index && stats.ClassifyInterval(structure.computeRunRate(differences).CI95) == stats.Inconclusive {
				entry.TiedWith = append(entry.TiedWith, other.Player)
			}
		}
	}
	return league
}

// FindRate returns the win rate of player against opponent. ok is false if they are the same.
func (l *League) FindRate(player, opponent string) (rate Rate, ok bool) {
	for _, pairing := range l.Pairings {
		switch [2]string{pairing.A, pairing.B} {
		case [2]string{player, opponent}:
			return pairing.Rate, true
		case [2]string{opponent, player}:
			// Plain negation would give -0.
			return Rate{BBPer100: 0 - pairing.BBPer100, CI95: [2]float64{0 - pairing.CI95[1], 0 - pairing.CI95[0]}}, true
		}
	}
	return Rate{}, false
}

func (s Structure) computeRunRate(runBigBlinds []float64) Rate {
	var rate stats.WinRate
	for _, bigBlinds := range runBigBlinds {
		rate.Add(bigBlinds, s.CountRunHands())
	}
	return computeRate(rate, float64(s.StartingStack)/float64(s.FindLevel(1).BigBlind))
}
