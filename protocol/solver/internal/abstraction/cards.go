package abstraction

import (
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"felt/protocol/holdem"
	"felt/protocol/ranges"
)

const (
	// StreetCount is the number of betting rounds.
	StreetCount = 4
	// MaxBuckets is the bucket count before the flop, where nothing is merged. No street has more.
	MaxBuckets = 169

	canonicalFlopCount = 1755
	canonicalTurnCount = 16_432
	// sampledHoldingStride thins the holdings of each board that FitCards samples, as they are highly correlated.
	sampledHoldingStride = 7
)

// Buckets holds the bucket of each holding, at its ranges.GetIndex. After the flop, a higher bucket has a higher
// mean equity. The bucket of a holding that contains a board card is 0.
type Buckets [ranges.HoldingCount]uint8

// storedCards is the part of Cards that is too slow to compute during play. Its layout is the stored format.
type storedCards struct {
	BucketCounts [StreetCount]uint8
	Centroids    [StreetCount][MaxBuckets]features
	// FlopBuckets is in the order of listCanonicalFlops.
	FlopBuckets [canonicalFlopCount]Buckets
}

// Cards assigns holdings to buckets. It is safe for concurrent use.
type Cards struct {
	stored *storedCards
	flops  []canonicalBoard
	// turnCache can hold every canonical turn, which is 22 MB.
	turnCache *lru.Cache[canonicalBoard, *Buckets]
}

func newCards(stored *storedCards) *Cards {
	turnCache, _ := lru.New[canonicalBoard, *Buckets](canonicalTurnCount) // only a size below 1 fails
	return &Cards{stored: stored, flops: listCanonicalFlops(), turnCache: turnCache}
}

// FitCards clusters the flop, the turn and the river into bucketCounts buckets. It takes about half a minute.
func FitCards(bucketCounts [3]uint8, random *rand.Rand) *Cards {
	stored := &storedCards{BucketCounts: [StreetCount]uint8{MaxBuckets, bucketCounts[0], bucketCounts[1], bucketCounts[2]}}
	for street := holdem.Flop; street <= holdem.River; street++ {
		var points []features
		for range [...]int{holdem.Flop: 250, holdem.Turn: 1000, holdem.River: 1000}[street] {
			deck := ShuffleDeck(random)
			all := computeFeatures(deck[:street.GetBoardSize()])
			for index := random.IntN(sampledHoldingStride); index < len(all); index += sampledHoldingStride {
				if all[index][0] > 0 {
					points = append(points, all[index])
				}
			}
		}
		copy(stored.Centroids[street][:], fitCentroids(points, int(stored.BucketCounts[street]), random))
	}
	for index, flop := range listCanonicalFlops() {
		stored.FlopBuckets[index] = *stored.computeBuckets(flop.listCards())
	}
	return newCards(stored)
}

// ShuffleDeck returns a deck in an order drawn from random.
func ShuffleDeck(random *rand.Rand) holdem.Deck {
	var seed holdem.Seed
	binary.LittleEndian.PutUint64(seed[:], random.Uint64())
	return holdem.Shuffle(seed)
}

// ReadCards reads the output of Cards.Write.
func ReadCards(reader io.Reader) (*Cards, error) {
	stored := new(storedCards)
	for _, field := range stored.listFields() {
		if err := binary.Read(reader, binary.LittleEndian, field); err != nil {
			return nil, fmt.Errorf("reading the card buckets: %w", err)
		}
	}
	return newCards(stored), nil
}

// Write stores the centroids and the flop's buckets.
func (c *Cards) Write(writer io.Writer) error {
	for _, field := range c.stored.listFields() {
		if err := binary.Write(writer, binary.LittleEndian, field); err != nil {
			return err
		}
	}
	return nil
}

// listFields returns the bytes as slices, which package binary copies without reflection.
func (s *storedCards) listFields() []any {
	fields := []any{s.BucketCounts[:], &s.Centroids}
	for index := range s.FlopBuckets {
		fields = append(fields, s.FlopBuckets[index][:])
	}
	return fields
}

// GetBucketCount returns the number of buckets on street.
func (c *Cards) GetBucketCount(street holdem.Street) int { return int(c.stored.BucketCounts[street]) }

// IsNearNuts reports whether the holdings of a postflop bucket usually end ahead of the best of 27 random holdings.
func (c *Cards) IsNearNuts(street holdem.Street, bucket int) bool {
	return c.stored.Centroids[street][bucket][3] >= 0.55
}

// GetBuckets returns the buckets on a board of 0, 3, 4 or 5 cards. The caller must not modify the result.
func (c *Cards) GetBuckets(board []holdem.Card) *Buckets {
	switch len(board) {
	case 0:
		return preflopBuckets
	case 5:
		return c.stored.computeBuckets(board)
	}
	canonical, cardMap := canonicalizeBoard(board)
	var source *Buckets
	if index, isFlop := slices.BinarySearch(c.flops, canonical); isFlop {
		source = &c.stored.FlopBuckets[index]
	} else if source, _ = c.turnCache.Get(canonical); source == nil {
		source = c.stored.computeBuckets(canonical.listCards())
		c.turnCache.Add(canonical, source)
	}
	buckets := new(Buckets)
	for index := range buckets {
		hole := ranges.GetHolding(index)
		buckets[index] = source[ranges.GetIndex([2]holdem.Card{cardMap[hole[0]], cardMap[hole[1]]})]
	}
	return buckets
}

func (s *storedCards) computeBuckets(board []holdem.Card) *Buckets {
	buckets, street := new(Buckets), len(board)-2
	all := computeFeatures(board)
	for index := range all {
		if all[index][0] > 0 {
			buckets[index] = uint8(findNearestCentroid(s.Centroids[street][:s.BucketCounts[street]], &all[index]))
		}
	}
	return buckets
}

// preflopBuckets numbers the cells of the 13 by 13 chart of starting hands.
var preflopBuckets = func() *Buckets {
	buckets := new(Buckets)
	for index := range buckets {
		hole := ranges.GetHolding(index)
		row, column := hole[0].GetRank()-2, hole[1].GetRank()-2
		if hole[0].GetSuit() == hole[1].GetSuit() {
			row, column = column, row
		}
		buckets[index] = uint8(13*row + column)
	}
	return buckets
}()
