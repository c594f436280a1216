// Package config reads Felt's settings from the environment, once, into one validated struct.
package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"time"

	"github.com/caarlos0/env/v11"
	"github.com/rs/zerolog"
)

// Config holds every setting. docs/configuration.md describes them.
type Config struct {
	Host           string        `env:"HOST" envDefault:"127.0.0.1"`
	Port           int           `env:"PORT" envDefault:"3003"` // 0 selects any free port
	DataDir        string        `env:"DATA_DIR" envDefault:"./data"`
	JournalDir     string        `env:"JOURNAL_DIR"`
	JournalFiles   bool          `env:"JOURNAL_FILES" envDefault:"on"` // see Load for the default in a cluster
	PublicURL      string        `env:"PUBLIC_URL"`                    // an origin with no trailing slash, or empty
	TrustedProxies Networks      `env:"TRUSTED_PROXIES"`
	LogLevel       zerolog.Level `env:"LOG_LEVEL" envDefault:"info"`
	AdminToken     string        `env:"INTERNAL_ADMIN_TOKEN"` // see EnsureAdminToken
	MaxRooms       int           `env:"MAX_ROOMS" envDefault:"20000"`

	// The two URLs may contain passwords, and must not appear in errors or logs.
	DatabaseURL string `env:"DATABASE_URL"` // empty means SQLite, in DataDir
	RedisURL    string `env:"REDIS_URL"`    // empty means this process's memory
	ClusterAddr string `env:"CLUSTER_ADDR"` // host:port at which other nodes reach this one; empty means a single node

	API2BaseURL                string        `env:"API2_BASE_URL"` // no trailing slash
	SessionCacheTTL            time.Duration `env:"SESSION_CACHE_TTL_MS" envDefault:"300000"`
	SessionRecheckEveryActions int           `env:"SESSION_RECHECK_EVERY_ACTIONS" envDefault:"5"`

	StartStack int64 `env:"TABLE_START_STACK" envDefault:"500"`
	SmallBlind int64 `env:"SB" envDefault:"5"`
	BigBlind   int64 `env:"BB" envDefault:"10"`
	MinPlayers int   `env:"MIN_PLAYERS" envDefault:"2"`

	ActionTimeout          time.Duration `env:"ACTION_TIMEOUT_MS" envDefault:"30000"`
	DisconnectGrace        time.Duration `env:"DISCONNECT_GRACE_MS" envDefault:"30000"`
	ReconnectActionTimeout time.Duration `env:"RECONNECT_ACTION_TIMEOUT_MS" envDefault:"15000"`
	SeatLockTTL            time.Duration `env:"SEAT_LOCK_TTL_MS" envDefault:"10000"`
	NextHandDelay          time.Duration `env:"NEXT_HAND_DELAY_MS" envDefault:"1500"`
	BotDelay               time.Duration `env:"BOT_DELAY_MS" envDefault:"700"`
	PostMatchGrace         time.Duration `env:"POST_MATCH_GRACE_MS" envDefault:"30000"`
	DestroyAfter           time.Duration `env:"DESTROY_AFTER_MS" envDefault:"300000"`
	JournalFileRetention   time.Duration `env:"JOURNAL_HOT_MS" envDefault:"2592000000"`
	JournalRetention       time.Duration `env:"JOURNAL_KEEP_MS" envDefault:"15552000000"`
	ArenaCooldown          time.Duration `env:"ARENA_COOLDOWN_MS" envDefault:"6000"`
	ArenaBenchmarkCPU      time.Duration `env:"ARENA_BENCHMARK_CPU_MS" envDefault:"240000"`
	ArenaBenchmarkHands    int           `env:"ARENA_BENCHMARK_HANDS" envDefault:"20000"` // 0 disables benchmarks
	LabDecisionTimeout     time.Duration `env:"LAB_DECISION_MS" envDefault:"10000"`

	RateLimits     bool `env:"RATE_LIMITS" envDefault:"on"`
	RateRoomCreate Rate `env:"RATE_ROOM_CREATE" envDefault:"5/1h"`
	RateRoomJoin   Rate `env:"RATE_ROOM_JOIN" envDefault:"10/1m"`
	RateGameAction Rate `env:"RATE_GAME_ACTION" envDefault:"30/1m"`
	RateReconnect  Rate `env:"RATE_RECONNECT" envDefault:"20/10m"`
}

// JournalDirectory is the default JournalDir, relative to DataDir.
const JournalDirectory = "poker-journal"

const (
	// maxChips equals rooms.MaxStartStack, which keeps a full table's chips within the maximum amount.
	maxChips = 100_000_000_000
	maxSeats = 9
)

// Load reads the settings from environ only: Load(nil) returns the defaults.
// An empty value selects the default. The error names each invalid variable.
func Load(environ map[string]string) (Config, error) {
	// Values pasted into a unit file or saved on Windows often include a space or a carriage return.
	trimmed := make(map[string]string, len(environ))
	for name, value := range environ {
		trimmed[name] = strings.TrimSpace(value)
	}
	cfg, err := env.ParseAsWithOptions[Config](env.Options{Environment: trimmed, FuncMap: parsers})
	if err != nil {
		return Config{}, translateParseErrors(err, trimmed)
	}
	if err := errors.Join(cfg.checkRanges(), cfg.checkHost(), cfg.checkLogLevel(), cfg.normalizeURLs(), cfg.checkServices()); err != nil {
		return Config{}, err
	}
	if cfg.JournalDir == "" {
		if cfg.IsClustered() && trimmed["JOURNAL_FILES"] == "" {
			cfg.JournalFiles = false // a cluster needs no volume
		}
		cfg.JournalDir = filepath.Join(cfg.DataDir, JournalDirectory)
	}
	return cfg, nil
}

// ParseEnviron converts os.Environ() to the argument of Load.
func ParseEnviron(pairs []string) map[string]string { return env.ToMap(pairs) }

// translateParseErrors rewrites the parser's errors, which name Go fields, to name variables.
func translateParseErrors(err error, environ map[string]string) error {
	aggregate, ok := errors.AsType[env.AggregateError](err)
	if !ok {
		return err
	}
	for i, cause := range aggregate.Errors {
		if invalid, ok := errors.AsType[env.ParseError](cause); ok {
			field, _ := reflect.TypeFor[Config]().FieldByName(invalid.Name)
			name := field.Tag.Get("env")
			aggregate.Errors[i] = fmt.Errorf("%s=%q: %w", name, environ[name], invalid.Err)
		}
	}
	return errors.Join(aggregate.Errors...)
}

func (c *Config) checkRanges() error {
	minRetentionMs := c.JournalFileRetention.Milliseconds()
	if c.JournalRetention == 0 { // nothing is deleted
		minRetentionMs = 0
	}
	var errs []error
	for _, r := range []struct {
		name             string
		value, low, high int64
		note             string
	}{
		{"PORT", int64(c.Port), 0, 65535, ""},
		{"MAX_ROOMS", int64(c.MaxRooms), 1, 10_000_000, ""},
		{"SESSION_RECHECK_EVERY_ACTIONS", int64(c.SessionRecheckEveryActions), 1, 1_000_000, ""},
		{"MIN_PLAYERS", int64(c.MinPlayers), 2, maxSeats, ""},
		{"ARENA_BENCHMARK_HANDS", int64(c.ArenaBenchmarkHands), 0, 10_000_000, ""},
		{"ARENA_BENCHMARK_CPU_MS", c.ArenaBenchmarkCPU.Milliseconds(), 1000, maxMilliseconds, ""},
		{"SB", c.SmallBlind, 1, maxChips, ""},
		{"BB", c.BigBlind, max(c.SmallBlind, 1), maxChips, " (at least SB)"},
		{"TABLE_START_STACK", c.StartStack, max(c.BigBlind, 1), maxChips, " (at least BB)"},
		{"JOURNAL_KEEP_MS", c.JournalRetention.Milliseconds(), minRetentionMs, maxMilliseconds, " (at least JOURNAL_HOT_MS), or 0 to delete nothing"},
	} {
		if r.value < r.low || r.value > r.high {
			errs = append(errs, fmt.Errorf("%s=%d: must be from %d to %d%s", r.name, r.value, r.low, r.high, r.note))
		}
	}
	return errors.Join(errs...)
}
