package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"math"
	"os"
	"strings"

	"felt/protocol/arena"
	"felt/protocol/stats"
)

//go:embed league_page.html
var leaguePageTemplate string

// maxCurvePoints bounds the size of the page.
const maxCurvePoints = 200

// leaguePage is the data of leaguePageTemplate.
type leaguePage struct {
	*arena.League
	Rows  []leagueRow
	Notes []string
	// RateLimit and WinningsLimit are the largest magnitudes on the axes of the two charts, which are centered on zero.
	RateLimit, WinningsLimit float64
}

// leagueRow is one player. Its coordinates are percentages of a chart.
type leagueRow struct {
	arena.RankingEntry
	Hue                int
	Margin             float64
	Ties               string
	LowX, MeanX, HighX float64
	CurvePoints        string
	Cells              []*leagueCell
}

// leagueCell is a row's win rate against one opponent. Intensity is from 0 to 100.
type leagueCell struct {
	arena.Rate
	Margin, Intensity float64
	Verdict           stats.Significance
}

func writeLeaguePage(path string, league *arena.League) error {
	var text bytes.Buffer
	if err := template.Must(template.New("league").Parse(leaguePageTemplate)).Execute(&text, buildLeaguePage(league)); err != nil {
		return err
	}
	return os.WriteFile(path, text.Bytes(), 0o666)
}

func buildLeaguePage(league *arena.League) leaguePage {
	page := leaguePage{League: league, Notes: listLeagueNotes(league), RateLimit: 1, WinningsLimit: 1}
	curves := make([][]float64, len(league.Ranking))
	for index, entry := range league.Ranking {
		page.RateLimit = math.Ceil(max(page.RateLimit, -entry.CI95[0], entry.CI95[1]))
		curves[index] = []float64{0}
		for run, bigBlinds := range entry.RunBigBlinds {
			total := curves[index][run] + bigBlinds
			curves[index], page.WinningsLimit = append(curves[index], total), math.Ceil(max(page.WinningsLimit, math.Abs(total)))
		}
	}
	for index, entry := range league.Ranking {
		page.Rows = append(page.Rows, leagueRow{
			RankingEntry: entry, Hue: 150 + 360*index/len(league.Ranking), Margin: computeMargin(entry.Rate), Ties: formatTies(league, entry),
			LowX: scaleToPercent(entry.CI95[0], page.RateLimit), MeanX: scaleToPercent(entry.BBPer100, page.RateLimit), HighX: scaleToPercent(entry.CI95[1], page.RateLimit),
			CurvePoints: formatCurve(curves[index], page.WinningsLimit), Cells: buildLeagueCells(league, entry.Player),
		})
	}
	return page
}

// scaleToPercent maps -limit to 0, and limit to 100.
func scaleToPercent(value, limit float64) float64 { return math.Round(5000*(1+value/limit)) / 100 }

// formatCurve returns the points of an SVG polyline. It always includes the first and the last of values.
func formatCurve(values []float64, limit float64) string {
	var points strings.Builder
	lastIndex := len(values) - 1
	segmentCount := min(lastIndex, maxCurvePoints)
	for segment := range segmentCount + 1 {
		index := segment * lastIndex / segmentCount
		fmt.Fprintf(&points, "%.2f,%.2f ", 100*float64(index)/float64(lastIndex), scaleToPercent(-values[index], limit))
	}
	return points.String()
}

// buildLeagueCells returns a cell for each rank, which is nil for player's own.
func buildLeagueCells(league *arena.League, player string) []*leagueCell {
	maxRate := 1.0
	for _, pairing := range league.Pairings {
		maxRate = max(maxRate, math.Abs(pairing.BBPer100))
	}
	cells := make([]*leagueCell, len(league.Ranking))
	for index, opponent := range league.Ranking {
		if rate, ok := league.FindRate(player, opponent.Player); ok {
			intensity := math.Round(100 * math.Sqrt(math.Abs(rate.BBPer100)/maxRate))
			cells[index] = &leagueCell{Rate: rate, Margin: computeMargin(rate), Intensity: intensity, Verdict: stats.ClassifyInterval(rate.CI95)}
		}
	}
	return cells
}
