package tournament

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

const minPayoutPercent = 0.001

func (t *Tournament) countEntries() (count int) {
	for index := range t.Entrants {
		count += 1 + t.Entrants[index].ReentryCount
	}
	return count
}

// countPaidPlaces returns by default 15% of the entries, but 2 from 5 entries and 3 from 8.
func (t *Tournament) countPaidPlaces() int {
	entryCount := t.countEntries()
	return min(len(t.Entrants), cmp.Or(len(t.Settings.Payouts), max((entryCount*15+99)/100, min(3, (entryCount+1)/3))))
}

// listPayoutWeights returns the relative prize of each paid place. By default it is inversely proportional to the place.
func (t *Tournament) listPayoutWeights() []float64 {
	weights := make([]float64, t.countPaidPlaces())
	for index := range weights {
		weights[index] = 1 / float64(index+1)
	}
	copy(weights, t.Settings.Payouts)
	return weights
}

func (t *Tournament) computePrizePool() int64 { return t.Settings.BuyIn * int64(t.countEntries()) }

// listPayouts returns the prize of each paid place.
func (t *Tournament) listPayouts() []int64 {
	return apportionAmount(t.computePrizePool(), t.listPayoutWeights())
}

// computePrizes returns the prize of each entrant of ranking. Tied entrants divide the prizes of their places equally.
func (t *Tournament) computePrizes(ranking []*Entrant) []int64 {
	prizes := make([]int64, len(ranking))
	copy(prizes, t.listPayouts())
	for first, last := 0, 0; last < len(ranking); last++ {
		if !ranking[last].IsTied || last+1 == len(ranking) {
			if tied := prizes[first : last+1]; len(tied) > 1 {
				copy(tied, apportionAmount(computeSum(tied), slices.Repeat([]float64{1}, len(tied))))
			}
			first = last + 1
		}
	}
	return prizes
}

// computeSplit divides the prizes that remain between players, by the Independent Chip Model.
func (t *Tournament) computeSplit(players []*Entrant) []int64 {
	prizes, stacks := make([]int64, len(players)), make([]int64, len(players))
	copy(prizes, t.listPayouts())
	for index, e := range players {
		stacks[index] = e.Stack
	}
	return apportionAmount(computeSum(prizes), computeICMEquities(stacks, prizes))
}

// computeICMEquities returns each player's expected prize under the Malmuth-Harville model, in which the chance of
// taking the best remaining place is proportional to the stack. All stacks must be positive.
func computeICMEquities(stacks, prizes []int64) []float64 {
	equities := make([]float64, len(stacks))
	// probabilities[set] is the probability that the players in the bit set take the best places.
	probabilities := make([]float64, 1<<len(stacks))
	probabilities[0] = 1
	for set := range uint(len(probabilities)) {
		var remainingChips int64
		for player, stack := range stacks {
			remainingChips += stack * int64(^set>>player&1)
		}
		for player, stack := range stacks {
			if set>>player&1 == 0 {
				probability := probabilities[set] * float64(stack) / float64(remainingChips)
				probabilities[set|1<<player] += probability
				equities[player] += probability * float64(prizes[bits.OnesCount(set)])
			}
		}
	}
	return equities
}

// apportionAmount divides total in proportion to weights by the largest remainder method, so the parts sum to total.
func apportionAmount(total int64, weights []float64) []int64 {
	parts, remainders, indexes := make([]int64, len(weights)), make([]float64, len(weights)), make([]int, len(weights))
	if total == 0 {
		return parts
	}
	weightSum := computeSum(weights)
	for index, weight := range weights {
		whole, remainder := math.Modf(float64(total) * weight / weightSum)
		parts[index], remainders[index], indexes[index] = int64(whole), remainder, index
	}
	slices.SortStableFunc(indexes, func(a, b int) int { return cmp.Compare(remainders[b], remainders[a]) })
	for _, index := range indexes[:total-computeSum(parts)] {
		parts[index]++
	}
	return parts
}

func computeSum[T int64 | float64](values []T) (sum T) {
	for _, value := range values {
		sum += value
	}
	return sum
}
