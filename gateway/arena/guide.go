package arena

import (
	"bytes"
	_ "embed"
	"fmt"
	"io"
	"maps"
	"net/http"
	"reflect"
	"strings"
	"text/template"
	"time"

	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"github.com/dustin/go-humanize"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	markdownhtml "github.com/yuin/goldmark/v2/renderer/html"

	jobs "felt/actors/arena"
	"felt/actors/arena/service"
	"felt/gateway/api"
	"felt/protocol/arena"
	"felt/protocol/ladder"
	"felt/storage/arenadb"
)

const (
	guideHead = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Agent guide · Felt</title>
<link rel="stylesheet" href="/agent-guide.css">
<link rel="alternate" type="text/markdown" href="/agent-guide.md">
<header><a class="logo" href="/">Felt</a>
<nav aria-label="Sections"><a href="/texas-holdem/">Play</a> <a href="/arena/" aria-current="true">Arena</a> <a href="/lab/">Lab</a></nav></header>
<main>
`
)

var (
	//go:embed guide.md
	guideSource string
	//go:embed guide.css
	guideStyle string

	guideTemplate = template.Must(template.New("guide").Option("missingkey=error").Funcs(template.FuncMap{
		"number":   func(n int) string { return humanize.Comma(int64(n)) },
		"bytes":    func(n int) string { return strings.Replace(humanize.IBytes(uint64(n)), "i", "", 1) },
		"duration": formatDuration,
		"fields":   listFields,
	}).Parse(guideSource))

	markdownParser   = parser.New(parser.WithExtensions(extension.NewTableParser()), parser.WithAutoHeadingID())
	markdownRenderer = markdownhtml.New(markdownhtml.WithExtensions(extension.NewTableHTMLRenderer()))
)

// guideData supplies the guide template with the code's own constants.
var guideData = map[string]any{
	"ExampleHand": formatExampleHand(),
	"Player":      service.Player{}, "Match": service.Match{}, "MatchSide": service.MatchSide{}, "Version": service.Version{}, "LeaderboardRow": service.LeaderboardRow{},

	"MatchesSize": service.MatchPageSize, "VersionsSize": service.VersionPageSize, "OpponentsSize": service.SearchPageSize, "LeaderboardSize": service.LeaderboardPageSize,
	"Publishes": service.PublishLimit.Rule, "Requests": service.RequestLimit.Rule, "MaxWait": jobs.MaxWait, "Neighbours": arenadb.Neighbours, "ReviewedHands": service.WorstHandCount,
	"VersionQuotaBytes": arenadb.VersionQuotaBytes, "OutputQuotaBytes": arenadb.OutputQuotaBytes, "MaxInlineOutputBytes": arenadb.MaxInlineOutputBytes,
	"BenchmarkBurst": arenadb.BenchmarkBurst, "BenchmarkRefillInterval": arenadb.BenchmarkRefillInterval,
	"MaxQueuedVersions": arenadb.MaxQueuedVersions, "RefreshedRanks": arenadb.RefreshedRanks,

	"Structures": arena.ListStructures(), "DefaultStructure": arena.DefaultStructureID,
	"LoadBudget": arena.LoadBudget, "DecisionBudget": arena.DecisionBudget, "MatchBudget": arena.MatchBudget,
	"HardStopFactor": arena.HardStopFactor, "MaxHardStops": arena.MaxHardStops, "MaxCallDepth": arena.MaxCallDepth,
	"MaxCodeBytes": arena.MaxCodeBytes, "MaxMemoryBytes": arena.MaxMemoryBytes, "MaxEquitySamples": arena.MaxEquitySamples,
	"MaxPastHands": arena.MaxPastHands, "MaxSpeechChars": arena.MaxSpeechChars, "MaxLogLines": arena.MaxLogLines,
	"MaxLogChars": arena.MaxLogChars, "SimulateLogLines": arena.SimulateLogLines, "ChallengeLogLines": arena.ChallengeLogLines,
	"DefaultEvaluationHands": arena.DefaultEvaluationHands, "MaxEvaluationHands": arena.MaxEvaluationHands,
	"EvaluationBudget": arena.EvaluationBudget, "MinEvaluationRuns": arena.MinEvaluationRuns,
	"LeadChangePoints": arena.LeadChangePoints, "MaxLeadChangePoints": arena.MaxLeadChangePoints, "MaxComebackPoints": arena.MaxComebackPoints,
	"CalledAllInPoints": arena.CalledAllInPoints, "MaxCalledAllInPoints": arena.MaxCalledAllInPoints,

	"StartingElo": ladder.StartingElo, "PlacementMatches": ladder.PlacementMatches, "PlacementK": ladder.PlacementK, "SettledK": ladder.SettledK,
	"GainPoints": ladder.GainPoints, "ScorePerElo": ladder.ScorePerElo, "OpenScore": ladder.OpenScore, "LossPoints": ladder.LossPoints,
	"Tiers": ladder.ListTiers(), "Divisions": ladder.Divisions, "DivisionPoints": ladder.DivisionPoints,
}

func (h *handlers) registerGuideRoutes() {
	addRoute := func(path, contentType string, write func(io.Writer, *http.Request) error) {
		h.api.Mux.HandleFunc("GET "+path, func(w http.ResponseWriter, r *http.Request) {
			var body bytes.Buffer
			_, err := h.admitReader(r.Context(), r)
			var release func()
			if err == nil {
				release, err = h.memory.smallResponses.Reserve(r.Context(), fixedReservationBytes)
			}
			if err == nil {
				defer release()
				api.ExtendWriteDeadline(humago.NewContext(nil, r, w))
				err = write(&body, r)
			}
			if err != nil {
				h.api.WriteError(w, err)
				return
			}
			w.Header().Set("Content-Type", contentType+"; charset=utf-8")
			w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
			w.Header().Set("X-Content-Type-Options", "nosniff")
			w.Header().Set("Cache-Control", "no-cache") // its links depend on the request's host
			_, _ = body.WriteTo(w)
		})
	}
	addRoute(service.GuidePath, "text/html", h.writeGuidePage)
	addRoute(service.GuidePath+".md", "text/markdown", h.writeGuide)
	addRoute("/llms.txt", "text/plain", h.writeGuide)
	addRoute(service.GuidePath+".css", "text/css", func(w io.Writer, _ *http.Request) error {
		_, err := io.WriteString(w, guideStyle)
		return err
	})
}

func (h *handlers) writeGuide(w io.Writer, r *http.Request) error {
	data, info := maps.Clone(guideData), h.service.GetInfo(service.Caller{})
	data["Host"], data["Cooldown"], data["Bots"] = h.api.GetBaseURL(r), formatDuration(time.Duration(info.CooldownMs)*time.Millisecond), info.TrainingBots
	data["BenchmarkHands"], data["BenchmarkCPU"] = info.BenchmarkHands, time.Duration(info.BenchmarkCPUMs)*time.Millisecond
	return guideTemplate.Execute(w, data)
}

func (h *handlers) writeGuidePage(w io.Writer, r *http.Request) error {
	var source, page bytes.Buffer
	if err := h.writeGuide(&source, r); err != nil {
		return err
	}
	if err := markdownRenderer.Render(&page, source.Bytes(), markdownParser.Parse(source.Bytes())); err != nil {
		return err
	}
	_, err := fmt.Fprintf(w, "%s%s</main>\n</html>\n", guideHead, &page)
	return err
}

func formatDuration(d time.Duration) string {
	switch {
	case d >= time.Minute && d%time.Minute == 0:
		return fmt.Sprintf("%d min", d/time.Minute)
	case d%time.Second == 0:
		return fmt.Sprintf("%d s", d/time.Second)
	}
	return fmt.Sprintf("%d ms", d.Milliseconds())
}

// listFields lists the JSON fields of a struct.
func listFields(value any) string {
	var names []string
	for _, field := range reflect.VisibleFields(reflect.TypeOf(value)) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
			names = append(names, "`"+name+"`")
		}
	}
	return strings.Join(names, ", ")
}

// formatExampleHand returns a sample of the compact notation.
func formatExampleHand() string {
	newAction := func(a arena.Act) arena.Event { return arena.Event{Type: arena.ActionEvent, Act: &a} }
	replay := arena.Replay{Events: []arena.Event{
		{Type: arena.DealEvent, Deal: &arena.Deal{SmallBlind: 50, BigBlind: 100, Stacks: [2]int{18000, 2000}, Cards: [2][2]string{{"Ah", "Qd"}, {"9c", "8c"}}}},
		newAction(arena.Act{Seat: 0, Action: "raise", To: 300}),
		newAction(arena.Act{Seat: 1, Action: "call", To: 300}),
		{Type: arena.BoardEvent, Street: "flop", Board: []string{"Tc", "7c", "2s"}},
		newAction(arena.Act{Seat: 1, Action: "bet", To: 1700, AllIn: true}),
		newAction(arena.Act{Seat: 0, Action: "fold", Auto: true}),
		{Type: arena.ResultEvent, Payout: &arena.Payout{Winner: new(1), Pot: 600, Net: [2]int{-300, 300}, EndedBy: arena.EndedByFold}},
	}}
	return strings.Join(replay.FormatLines()[0].Lines, "\n")
}
