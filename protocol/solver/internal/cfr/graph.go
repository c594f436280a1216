// Package cfr trains two-player zero-sum poker games by external-sampling Monte Carlo counterfactual regret
// minimisation (Lanctot et al., 2009) with linear discounting (Brown and Sandholm, 2019). A game is a [Graph] of
// betting and a source of [Deal] values, so the package has no knowledge of cards.
package cfr

// The limits of a Graph.
const (
	MaxActions = 8
	MaxRounds  = 4
	MaxTables  = 16
)

// EdgeKind is what follows an action.
type EdgeKind uint8

// The kinds of edge.
const (
	Decision  EdgeKind = iota // another decision in the same round
	NextRound                 // the first decision of the next round
	Fold                      // the acting player loses Stake
	Showdown                  // the players' stakes are divided by Deal.Shares
)

// Edge is one action.
type Edge struct {
	Kind EdgeKind
	// Stake is the acting player's contribution to the pot after the action. After the first round, the unit is
	// the pot at the start of the round, so that histories with different pots can share a round's nodes.
	Stake float32
	// Targets holds the next node. A NextRound edge leads to Targets[1] with probability SecondTargetShare.
	Targets           [2]int32
	SecondTargetShare float32
}

// Node is a public state in which Player acts. Its information sets are the rows of its table.
type Node struct {
	FirstEdge int32
	// Column is the index of the node's first action within a row.
	Column                          int32
	EdgeCount, Player, Round, Table uint8
}

// Table has one row for each private state and one column for each action of its nodes. A deal selects one row,
// so a traversal reads adjacent memory.
type Table struct{ RowCount, ColumnCount int }

// Graph is an acyclic graph of betting.
type Graph struct {
	Nodes  []Node
	Edges  []Edge
	Tables [MaxTables]Table
}

// AddNode appends a node with edgeCount zero edges, which the caller sets through GetEdges, and returns its index.
func (g *Graph) AddNode(player, round, table, edgeCount int) int32 {
	g.Nodes = append(g.Nodes, Node{
		FirstEdge: int32(len(g.Edges)), Column: int32(g.Tables[table].ColumnCount),
		EdgeCount: uint8(edgeCount), Player: uint8(player), Round: uint8(round), Table: uint8(table),
	})
	g.Edges = append(g.Edges, make([]Edge, edgeCount)...)
	g.Tables[table].ColumnCount += edgeCount
	return int32(len(g.Nodes) - 1)
}

// GetEdges returns the actions of node. The slice aliases the graph until the next AddNode.
func (g *Graph) GetEdges(node int32) []Edge {
	return g.Edges[g.Nodes[node].FirstEdge:][:g.Nodes[node].EdgeCount]
}

// Deal is one sample of all the cards of a hand.
type Deal struct {
	// Rows holds the row that the cards select in each table.
	Rows [MaxTables]int
	// Shares holds, for each round, player 0's expected share of the pot if the betting ends in that round.
	Shares [MaxRounds]float32
}
