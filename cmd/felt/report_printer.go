package main

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"felt/protocol/report"
)

// formatReport returns the text of strategyReport, which may be nil, starting with an empty line.
func formatReport(strategyReport *report.Report) string {
	if strategyReport == nil {
		return ""
	}
	var text strings.Builder
	writeTable(&text, listWinningsRows(strategyReport))
	writeTable(&text, listFrequencyRows(strategyReport.Frequencies))
	if len(strategyReport.WorstHands) > 0 {
		text.WriteString("\nWorst hands, in big blinds\n")
	}
	for _, hand := range strategyReport.WorstHands {
		fmt.Fprintf(&text, "%+.1f in hand %d: %v %s", hand.BigBlinds, hand.Hand, hand.Cards, positionLabels[hand.Position])
		if len(hand.OpponentCards) > 0 {
			fmt.Fprintf(&text, " against %v", hand.OpponentCards)
		}
		if len(hand.Board) > 0 {
			fmt.Fprintf(&text, ", board %v", hand.Board)
		}
		text.WriteString("\n")
		for _, line := range hand.Actions {
			text.WriteString("  " + line + "\n")
		}
	}
	text.WriteString("\n")
	if cpu := strategyReport.CPU; cpu != nil {
		fmt.Fprintf(&text, "CPU a decision: mean %.3f ms, maximum %.3f ms\n", cpu.MeanMs, cpu.MaxMs)
	}
	if win := strategyReport.MatchWin; win != nil {
		fmt.Fprintf(&text, "Chance of winning a match: %.0f%% (95%% interval %.0f%% to %.0f%%, from %d matches)\n",
			100*win.Probability, 100*win.CI95[0], 100*win.CI95[1], win.Matches)
	}
	return text.String()
}

var positionLabels = map[string]string{"button": "on the button", "bigBlind": "in the big blind"}

// writeTable writes an empty line and rows, whose cells are separated by tabs.
func writeTable(text *strings.Builder, rows []string) {
	table := tabwriter.NewWriter(text, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintf(table, "\n%s\n", strings.Join(rows, "\n")) // A strings.Builder never fails.
	_ = table.Flush()
}

func listWinningsRows(r *report.Report) []string {
	rows := []string{"Winnings, all-ins by equity\tHands\tBig blinds\tbb/100\t95% interval"}
	for _, subset := range []struct {
		label string
		report.Winnings
	}{
		{"all hands", r.Total}, {positionLabels["button"], r.ByPosition.Button}, {positionLabels["bigBlind"], r.ByPosition.BigBlind},
		{"ended preflop", r.ByStreet.Preflop}, {"ended on the flop", r.ByStreet.Flop}, {"ended on the turn", r.ByStreet.Turn}, {"ended on the river", r.ByStreet.River},
		{"showdown", r.ByShowdown.Showdown}, {"folded", r.ByShowdown.Folded}, {"opponent folded", r.ByShowdown.OpponentFolded},
	} {
		interval := "-"
		if subset.CI95 != nil {
			interval = fmt.Sprintf("%+.1f to %+.1f", subset.CI95[0], subset.CI95[1])
		}
		rows = append(rows, fmt.Sprintf("%s\t%d\t%+.1f\t%+.1f\t%s", subset.label, subset.Hands, subset.BigBlinds, subset.BBPer100, interval))
	}
	return rows
}

func listFrequencyRows(frequencies []report.Frequency) []string {
	rows := []string{"Frequencies\tOpportunities\tStrategy\tSolver"}
	for _, row := range frequencies {
		solver := "-"
		if row.Solver != nil {
			solver = fmt.Sprintf("%.0f%%", 100**row.Solver)
		}
		if row.LeakRank > 0 {
			solver += fmt.Sprintf(" (leak %d)", row.LeakRank)
		}
		rows = append(rows, fmt.Sprintf("%s %s %s\t%d\t%.0f%%\t%s", row.Street, row.Name, row.Size, row.Opportunities, 100*row.Frequency, solver))
	}
	return rows
}
