// Package training produces the strategy file that package solver embeds. A session is deterministic: on one
// CPU architecture, the same seed and epoch count give the same bytes, with or without checkpoints between.
package training

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"

	"felt/protocol/holdem"
	"felt/protocol/ranges"
	"felt/protocol/solver/internal/abstraction"
	"felt/protocol/solver/internal/blueprint"
	"felt/protocol/solver/internal/cfr"
)

const (
	// dealsPerBoard spreads the cost of computing a board's buckets over several pairs of holdings.
	dealsPerBoard  = 50
	boardsPerEpoch = 4000
	// DealsPerEpoch is the number of deals between two discounts.
	DealsPerEpoch = dealsPerBoard * boardsPerEpoch
)

// bucketCounts is for the flop, the turn and the river.
var bucketCounts = [3]uint8{80, 56, 32}

// depthWeights is the relative number of deals at the deep stacks, which have the largest trees and are played
// most. Every other depth has weight 1.
var depthWeights = map[float64]int{25: 2, 35: 2, 50: 4, 70: 3, 100: 16, 140: 2, 200: 7}

// Session is a training run.
type Session struct {
	header  checkpointHeader
	cards   *abstraction.Cards
	tree    *abstraction.Tree
	trainer *cfr.Trainer
	// roots repeats each preflop root in proportion to its depthWeights.
	roots []int32
}

type checkpointHeader struct {
	Format           [8]byte
	Seed, EpochCount uint64
}

var checkpointFormat = [8]byte([]byte("feltcfr1"))

// Start computes the card buckets, which takes about half a minute, and returns a session without any epoch.
func Start(seed uint64) *Session {
	return newSession(checkpointHeader{checkpointFormat, seed, 0}, abstraction.FitCards(bucketCounts, rand.New(rand.NewPCG(seed, 0))))
}

func newSession(header checkpointHeader, cards *abstraction.Cards) *Session {
	tree := abstraction.NewTree(cards)
	var roots []int32
	for _, depth := range abstraction.PreflopDepths {
		for range max(depthWeights[depth], 1) {
			roots = append(roots, tree.FindRoots(holdem.Preflop, abstraction.Line{}, depth)[0].Node)
		}
	}
	trainer := cfr.NewTrainer(&tree.Graph)
	requestHugePages(trainer.Values)
	return &Session{header: header, cards: cards, tree: tree, trainer: trainer, roots: roots}
}

// Resume reads the output of Session.WriteCheckpoint.
func Resume(reader io.Reader) (*Session, error) {
	var header checkpointHeader
	if err := binary.Read(reader, binary.LittleEndian, &header); err != nil || header.Format != checkpointFormat {
		return nil, errors.New("the file is not a training checkpoint")
	}
	cards, err := abstraction.ReadCards(reader)
	if err != nil {
		return nil, err
	}
	session := newSession(header, cards)
	if err := binary.Read(reader, binary.LittleEndian, session.trainer.Values); err != nil {
		return nil, fmt.Errorf("reading the regrets: %w", err)
	}
	if extraCount, _ := io.CopyN(io.Discard, reader, 1); extraCount > 0 {
		return nil, errors.New("the checkpoint is for a larger tree")
	}
	return session, nil
}

// WriteCheckpoint stores the whole state of the session.
func (s *Session) WriteCheckpoint(writer io.Writer) error {
	if err := binary.Write(writer, binary.LittleEndian, s.header); err != nil {
		return err
	}
	if err := s.cards.Write(writer); err != nil {
		return err
	}
	return binary.Write(writer, binary.LittleEndian, s.trainer.Values)
}

// WriteStrategy stores the average strategy in the format that package solver embeds.
func (s *Session) WriteStrategy(writer io.Writer) error {
	return blueprint.New(s.cards, s.tree, s.trainer).Write(writer)
}

// GetSeed returns the seed that the session was started with.
func (s *Session) GetSeed() uint64 { return s.header.Seed }

// GetEpochCount returns the number of finished epochs.
func (s *Session) GetEpochCount() int { return int(s.header.EpochCount) }

// RunEpoch trains on DealsPerEpoch deals.
func (s *Session) RunEpoch() { s.runEpoch(boardsPerEpoch) }

func (s *Session) runEpoch(boardCount int) {
	s.header.EpochCount++
	source := rand.NewPCG(s.header.Seed, s.header.EpochCount)
	for range boardCount {
		s.trainOnBoard(source)
	}
	s.trainer.Discount(s.GetEpochCount())
}

func (s *Session) trainOnBoard(source *rand.PCG) {
	random := rand.New(source)
	deck := abstraction.ShuffleDeck(random)
	board, stub := deck[:5], deck[5:]
	var buckets [abstraction.StreetCount]*abstraction.Buckets
	var textureRows [abstraction.StreetCount]int
	for street := range holdem.Street(abstraction.StreetCount) {
		buckets[street] = s.cards.GetBuckets(board[:street.GetBoardSize()])
		textureRows[street] = abstraction.ClassifyTexture(board[:street.GetBoardSize()]) * s.cards.GetBucketCount(street)
	}
	for range dealsPerBoard {
		for index := range 4 {
			other := index + random.IntN(len(stub)-index)
			stub[index], stub[other] = stub[other], stub[index]
		}
		holes := [2][2]holdem.Card{{stub[0], stub[1]}, {stub[2], stub[3]}}
		var deal cfr.Deal
		for table := range deal.Rows {
			street := abstraction.GetTableStreet(table)
			deal.Rows[table] = int(buckets[street][ranges.GetIndex(holes[abstraction.GetTablePlayer(table)])])
			if abstraction.HasTextureRows(table) {
				deal.Rows[table] += textureRows[street]
			}
		}
		// Exact equities remove the variance of the run-out from every all-in.
		for street := range holdem.Street(abstraction.StreetCount) {
			deal.Shares[street] = float32(holdem.ComputeHeadsUpEquity(holes[0], holes[1], board[:street.GetBoardSize()]))
		}
		s.trainer.Iterate(s.roots[random.IntN(len(s.roots))], &deal, source)
	}
}
