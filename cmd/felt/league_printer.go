package main

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize/english"

	"felt/protocol/arena"
)

// printLeague prints the table of win rates and the ranking. Rows and columns are in the order of the ranking.
func printLeague(out io.Writer, league *arena.League) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	printRow := func(cells ...string) {
		for index, cell := range cells {
			cells[index] = replaceControlChars(cell)
		}
		_, _ = io.WriteString(table, strings.Join(cells, "\t")+"\n") // Flush reports any write error.
	}
	printRow("Win rates of each row against each column, in bb/100 with 95% intervals")
	header := []string{"", ""}
	for _, entry := range league.Ranking {
		header = append(header, strconv.Itoa(entry.Rank))
	}
	printRow(header...)
	for _, entry := range league.Ranking {
		cells := []string{strconv.Itoa(entry.Rank), entry.Player}
		for _, opponent := range league.Ranking {
			cell := "-"
			if rate, ok := league.FindRate(entry.Player, opponent.Player); ok {
				cell = fmt.Sprintf("%+.1f ±%.1f", rate.BBPer100, computeMargin(rate))
			}
			cells = append(cells, cell)
		}
		printRow(cells...)
	}
	printRow()
	printRow("Ranking by mean win rate")
	for _, entry := range league.Ranking {
		printRow(strconv.Itoa(entry.Rank), entry.Player, fmt.Sprintf("%+.1f ±%.1f", entry.BBPer100, computeMargin(entry.Rate)), formatTies(league, entry))
	}
	printRow()
	for _, line := range listLeagueNotes(league) {
		printRow(line)
	}
	return table.Flush()
}

// computeMargin returns half the width of the interval of rate.
func computeMargin(rate arena.Rate) float64 { return (rate.CI95[1] - rate.CI95[0]) / 2 }

func formatTies(league *arena.League, entry arena.RankingEntry) string {
	var ranks []string
	for _, other := range league.Ranking {
		if slices.Contains(entry.TiedWith, other.Player) {
			ranks = append(ranks, strconv.Itoa(other.Rank))
		}
	}
	if len(ranks) == 0 {
		return "separated from all others"
	}
	return fmt.Sprintf("cannot be separated from %s %s", english.PluralWord(len(ranks), "rank", ""), english.WordSeries(ranks, "and"))
}

// listLeagueNotes returns the parameters of the league, and a line for each player whose actions the engine changed.
func listLeagueNotes(league *arena.League) []string {
	notes := []string{fmt.Sprintf("%d hands of %s for each pairing, stack %d, seed %s", league.Hands, league.StructureID, league.Stack, league.Seed)}
	autoActionCounts := map[string]int{}
	for _, pairing := range league.Pairings {
		autoActionCounts[pairing.A] += pairing.AutoActions[0]
		autoActionCounts[pairing.B] += pairing.AutoActions[1]
	}
	for _, player := range league.Players {
		if count := autoActionCounts[player]; count > 0 {
			notes = append(notes, fmt.Sprintf("The engine changed %s of %s; felt match shows the reasons", english.Plural(count, "action", ""), player))
		}
	}
	return notes
}
