// Package blueprint is a trained strategy for the abstract game, and its file format.
package blueprint

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/klauspost/compress/zstd"

	"felt/protocol/holdem"
	"felt/protocol/solver/internal/abstraction"
	"felt/protocol/solver/internal/cfr"
)

const (
	// resolution is the weight that stands for a probability of 1.
	resolution = 32
	// minProbability is the probability below which an action is not stored. Sampling noise leaves small
	// probabilities on bad actions. A node has at most six actions, so one always remains.
	minProbability = 0.15
	// priorWeight is the strategy sum with which a bucket's strategy over all textures is added to its strategy on
	// one texture. A row with a smaller sum of its own is not stored.
	priorWeight = 1500
)

// Blueprint holds the action probabilities of every information set of Tree. It is safe for concurrent use.
type Blueprint struct {
	Cards *abstraction.Cards
	Tree  *abstraction.Tree
	// weights holds, for each node, a block for all textures together, and then one for each texture if the node
	// has texture rows. A block has, for each action, a weight for each bucket.
	weights    []uint8
	nodeStarts []int
}

func newEmptyBlueprint(cards *abstraction.Cards, tree *abstraction.Tree) *Blueprint {
	nodeStarts, weightCount := make([]int, len(tree.Nodes)), 0
	for index, node := range tree.Nodes {
		nodeStarts[index] = weightCount
		rowCount := tree.Tables[node.Table].RowCount
		if abstraction.HasTextureRows(int(node.Table)) {
			rowCount += cards.GetBucketCount(holdem.Street(node.Round))
		}
		weightCount += rowCount * int(node.EdgeCount)
	}
	return &Blueprint{Cards: cards, Tree: tree, weights: make([]uint8, weightCount), nodeStarts: nodeStarts}
}

// allTextures is the texture argument that selects the first block of a node.
const allTextures = -1

// getBlock returns the weights of node on texture, where the index is action*bucketCount+bucket.
func (b *Blueprint) getBlock(node int32, texture int) (block []uint8, bucketCount int) {
	n := &b.Tree.Nodes[node]
	if !abstraction.HasTextureRows(int(n.Table)) {
		texture = allTextures
	}
	bucketCount = b.Cards.GetBucketCount(holdem.Street(n.Round))
	size := bucketCount * int(n.EdgeCount)
	return b.weights[b.nodeStarts[node]+(texture+1)*size:][:size], bucketCount
}

// BucketValues has one number for each bucket of a street.
type BucketValues [abstraction.MaxBuckets]float64

// GetStrategy returns the probabilities of each action of node. A bucket that training never brought to the node
// checks or calls. A bucket near the nuts calls instead of folding: it is rare, so after a rare bet training may never
// have updated its regrets.
func (b *Blueprint) GetStrategy(node int32, texture int) []BucketValues {
	actions := b.Tree.GetActions(node)
	strategy := make([]BucketValues, len(actions))
	textureBlock, bucketCount := b.getBlock(node, texture)
	commonBlock, _ := b.getBlock(node, allTextures)
	for bucket := range bucketCount {
		total := 0
		for _, block := range [2][]uint8{textureBlock, commonBlock} {
			for action := range actions {
				total += int(block[action*bucketCount+bucket])
			}
			for action := 0; total > 0 && action < len(actions); action++ {
				strategy[action][bucket] = float64(block[action*bucketCount+bucket]) / float64(total)
			}
			if total > 0 {
				break
			}
		}
		for action := 0; total == 0 && action < len(actions); action++ {
			if actions[action].Kind == holdem.Call {
				strategy[action][bucket] = 1
			}
		}
		if actions[0].Kind == holdem.Fold && b.Cards.IsNearNuts(holdem.Street(b.Tree.Nodes[node].Round), bucket) {
			strategy[0][bucket], strategy[1][bucket] = 0, strategy[0][bucket]+strategy[1][bucket]
		}
	}
	return strategy
}

// New returns the average strategy of trainer, which must have been trained on tree.
func New(cards *abstraction.Cards, tree *abstraction.Tree, trainer *cfr.Trainer) *Blueprint {
	b := newEmptyBlueprint(cards, tree)
	for index, node := range tree.Nodes {
		bucketCount := cards.GetBucketCount(holdem.Street(node.Round))
		textureCount := tree.Tables[node.Table].RowCount / bucketCount
		for bucket := range bucketCount {
			var common actionSums
			for texture := range textureCount {
				common.addScaled(trainer.GetStrategySums(int32(index), texture*bucketCount+bucket), 1)
			}
			b.storeRow(int32(index), allTextures, bucket, &common)
			for texture := 0; textureCount > 1 && texture < textureCount; texture++ {
				var own actionSums
				if own.addScaled(trainer.GetStrategySums(int32(index), texture*bucketCount+bucket), 1); own.total >= priorWeight {
					own.addScaled(common.sums[:], priorWeight/common.total)
					b.storeRow(int32(index), texture, bucket, &own)
				}
			}
		}
	}
	return b
}

type actionSums struct {
	sums  [cfr.MaxActions]float32
	total float32
}

func (s *actionSums) addScaled(sums []float32, scale float32) {
	for action, sum := range sums {
		s.sums[action] += scale * sum
		s.total += scale * sum
	}
}

func (b *Blueprint) storeRow(node int32, texture, bucket int, row *actionSums) {
	block, bucketCount := b.getBlock(node, texture)
	for action := 0; row.total > 0 && action < len(block)/bucketCount; action++ {
		if probability := float64(row.sums[action] / row.total); probability >= minProbability {
			block[action*bucketCount+bucket] = uint8(math.Round(probability * resolution))
		}
	}
}

// Write stores the card buckets and the weights in one Zstandard stream. The tree is not stored: Read builds it.
func (b *Blueprint) Write(writer io.Writer) error {
	encoder, err := zstd.NewWriter(writer, zstd.WithEncoderLevel(zstd.SpeedBestCompression), zstd.WithEncoderConcurrency(1))
	if err != nil {
		return err
	}
	if err = b.Cards.Write(encoder); err == nil {
		_, err = encoder.Write(b.weights)
	}
	return errors.Join(err, encoder.Close())
}

// Read reads the output of Blueprint.Write.
func Read(reader io.Reader) (*Blueprint, error) {
	decoder, err := zstd.NewReader(reader, zstd.WithDecoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	cards, err := abstraction.ReadCards(decoder)
	if err != nil {
		return nil, err
	}
	b := newEmptyBlueprint(cards, abstraction.NewTree(cards))
	if _, err := io.ReadFull(decoder, b.weights); err != nil {
		return nil, fmt.Errorf("reading the %d weights of the tree: %w", len(b.weights), err)
	}
	if extraCount, err := io.Copy(io.Discard, decoder); err != nil || extraCount > 0 {
		return nil, errors.Join(fmt.Errorf("the strategy does not end after the %d weights of the tree", len(b.weights)), err)
	}
	return b, nil
}
