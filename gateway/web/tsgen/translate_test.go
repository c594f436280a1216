package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const source = `package sample

const Limit = 8 << 10

type Suit string

const (
	Hearts Suit = "h"
	Spades Suit = "s"
)

type Card uint8

func (Card) MarshalText() ([]byte, error) { return nil, nil }

type Base struct {
	ID string ´json:"id"´
}

type extra struct {
	Note string ´json:"note"´
}

type Message struct {
	Base
	*extra
	Actor  *int           ´json:"actor"´
	Seat   *int           ´json:"seat,omitempty"´
	Hole   [2]Card        ´json:"hole"´
	Suits  []Suit         ´json:"suits"´
	Seed   []byte         ´json:"seed"´
	Counts map[string]any ´json:"counts"´
	Secret string         ´json:"-"´
	Plain  bool
	hidden int
}

type Untagged struct{ Count int }
`

const expectedOutput = `export type Base = {
  id: string;
};
export const Limit = 8192;
export type Message = Base & Partial<{
  note: string;
}> & {
  actor: number | null;
  seat?: number;
  hole: [string, string];
  suits: Array<Suit>;
  seed: string;
  counts: Record<string, unknown>;
  Plain: boolean;
};
export type Suit = "h" | "s";
`

func TestTypesFollowTheirJSONEncoding(t *testing.T) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "sample.go", strings.ReplaceAll(source, "´", "`"), 0)
	require.NoError(t, err)
	pkg, err := new(types.Config).Check("sample", files, []*ast.File{file}, nil)
	require.NoError(t, err)

	_, declarations, _ := strings.Cut(translatePackage(pkg), "\n\n")
	assert.Equal(t, expectedOutput, declarations)
}
