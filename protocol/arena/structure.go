package arena

import (
	"fmt"
	"strings"
)

// DefaultStructureID names the structure used when none is specified.
const DefaultStructureID = "classic"

// Structure sets a match's stacks, length and blinds.
type Structure struct {
	ID            string  `json:"id"`
	Name          string  `json:"name"`
	StartingStack int     `json:"startingStack"`
	MaxHands      int     `json:"maxHands"`
	Levels        []Level `json:"levels"`
}

// Level is the blinds from one hand on.
type Level struct {
	FromHand   int `json:"fromHand"`
	SmallBlind int `json:"smallBlind"`
	BigBlind   int `json:"bigBlind"`
}

// ListStructures lists every structure, the default first.
func ListStructures() []Structure {
	return []Structure{
		{DefaultStructureID, "Classic", 10_000, 100, []Level{{1, 50, 100}}},
		{"turbo", "Turbo", 5_000, 40, []Level{{1, 50, 100}, {9, 100, 200}, {17, 200, 400}, {25, 300, 600}, {33, 500, 1000}}},
		{"deep", "Deep", 20_000, 200, []Level{{1, 50, 100}}},
	}
}

// FindStructure returns the structure with id, or the default if id is empty. Its error is safe to show to a user.
func FindStructure(id string) (Structure, error) {
	var known []string
	for _, structure := range ListStructures() {
		if id == "" || strings.EqualFold(structure.ID, id) {
			return structure, nil
		}
		known = append(known, structure.ID)
	}
	return Structure{}, fmt.Errorf("unknown structure %q: choose one of %s", Truncate(id, 40), strings.Join(known, ", "))
}

// FindLevel returns the blinds of a hand, counted from 1.
func (s Structure) FindLevel(hand int) Level {
	current := s.Levels[0]
	for _, level := range s.Levels[1:] {
		if level.FromHand <= hand {
			current = level
		}
	}
	return current
}
