// Package service implements the arena's use cases, with their authorization, validation, rate limits and
// cooldown. It is independent of the transport: an interface such as gateway/arena authenticates a Caller
// or an Agent, calls one method, and encodes the result or the *Error.
//
// The JSON tags define the public wire format. The other tags describe it in /openapi.json.
package service

import (
	"context"
	"fmt"
	"time"

	"github.com/jonboulle/clockwork"

	jobs "felt/actors/arena"
	"felt/protocol/arena"
	"felt/protocol/ladder"
	"felt/sandbox"
	"felt/storage/arenadb"
	"felt/storage/ratelimit"
)

// The paths, after Caller.BaseURL, that responses link to.
const (
	GuidePath   string = "/agent-guide"
	AvatarsPath string = "/api/arena/avatars/"
)

// Options holds the dependencies of a Service.
type Options struct {
	Store *arenadb.Store
	Queue *jobs.Queue
	Pool  *sandbox.Pool
	Clock clockwork.Clock
	// Cooldown is the minimum interval between an account's simulations, evaluations and challenges. 0 disables it.
	Cooldown time.Duration
	// Claims stores the cooldowns.
	Claims       ratelimit.Store
	ConsumeLimit ConsumeLimitFunc
	// Benchmark is only reported. A benchmark.Runner applies it.
	Benchmark arena.BenchmarkLimits
}

// Service is safe for concurrent use.
type Service struct {
	options Options
	bots    []TrainingBot
}

// New stores the training bots as players and returns the service.
func New(ctx context.Context, options Options) (*Service, error) {
	var bots []TrainingBot
	for _, bot := range sandbox.ListBots() {
		player, err := options.Store.EnsureBot(ctx, arenadb.Bot{ID: bot.ID, Name: bot.Name, Description: bot.Description, Source: bot.Source})
		if err != nil {
			return nil, fmt.Errorf("store training bot %s: %w", bot.ID, err)
		}
		bots = append(bots, TrainingBot{ID: bot.ID, URLID: player.URLID, Name: bot.Name, Style: bot.Style, Description: bot.Description})
	}
	return &Service{options, bots}, nil
}

// Catalog lists the available structures and training bots.
type Catalog struct {
	Structures   []arena.Structure `json:"structures"`
	TrainingBots []TrainingBot     `json:"trainingBots"`
	GuideURL     string            `json:"guideUrl"`
}

// ArenaInfo is the configuration of this server's arena.
type ArenaInfo struct {
	Catalog
	Tiers          []ladder.Tier `json:"tiers"`
	CooldownMs     int64         `json:"cooldownMs"`
	BenchmarkHands int           `json:"benchmarkHands" doc:"The most hands of a benchmark. 0 if this server runs none."`
	BenchmarkCPUMs int64         `json:"benchmarkCpuMs" doc:"The CPU budget of a benchmark."`
}

// GetInfo returns the arena's configuration.
func (s *Service) GetInfo(caller Caller) ArenaInfo {
	catalog := Catalog{arena.ListStructures(), s.bots, caller.BaseURL + GuidePath}
	return ArenaInfo{catalog, ladder.ListTiers(), s.options.Cooldown.Milliseconds(), s.options.Benchmark.Hands, s.options.Benchmark.CPU.Milliseconds()}
}
