package config_test

import (
	"maps"
	"net/netip"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/config"
)

func TestDefaultsIgnoreTheProcessEnvironment(t *testing.T) {
	t.Setenv("PORT", "1")
	cfg, err := config.Load(nil)
	require.NoError(t, err)
	assert.Equal(t, 3003, cfg.Port)
	assert.Equal(t, filepath.Join("data", "poker-journal"), cfg.JournalDir)
	assert.Equal(t, [2]time.Duration{30 * 24 * time.Hour, 180 * 24 * time.Hour}, [2]time.Duration{cfg.JournalFileRetention, cfg.JournalRetention})
	assert.Equal(t, config.Rate{Count: 20, Per: 10 * time.Minute}, cfg.RateReconnect)
	assert.True(t, cfg.RateLimits)
}

func TestValuesAreNormalized(t *testing.T) {
	cfg, err := config.Load(config.ParseEnviron([]string{
		"PORT=0\r", "HOST=", "RATE_LIMITS=OFF", "LOG_LEVEL=Warn", "ACTION_TIMEOUT_MS=45_000", "NEXT_HAND_DELAY_MS=0", "JOURNAL_KEEP_MS=0",
		"PUBLIC_URL=HTTPS://Poker.Example:443/", "API2_BASE_URL=http://127.0.0.1:3002/v1/", "TRUSTED_PROXIES=10.1.2.3/8, ::1",
	}))
	require.NoError(t, err)
	assert.Equal(t, []any{0, "127.0.0.1", false, zerolog.WarnLevel, 45 * time.Second, time.Duration(0), "https://poker.example", "http://127.0.0.1:3002/v1"},
		[]any{cfg.Port, cfg.Host, cfg.RateLimits, cfg.LogLevel, cfg.ActionTimeout, cfg.NextHandDelay, cfg.PublicURL, cfg.API2BaseURL})
	for addr, trusted := range map[string]bool{"10.9.9.9": true, "::1": true, "11.0.0.1": false} {
		assert.Equal(t, trusted, cfg.TrustedProxies.Contains(netip.MustParseAddr(addr)), addr)
	}
}

func TestErrorNamesTheInvalidVariable(t *testing.T) {
	for _, invalid := range [][2]string{
		{"PORT", "http"}, {"PORT", "70000"}, {"BOT_DELAY_MS", "-1"}, {"BOT_DELAY_MS", "2s"}, {"BOT_DELAY_MS", "9223372036854775807"},
		{"RATE_LIMITS", "maybe"}, {"LOG_LEVEL", "loud"}, {"LOG_LEVEL", "99"}, {"SB", "0"}, {"BB", "4"}, {"TABLE_START_STACK", "9"},
		{"MIN_PLAYERS", "10"}, {"MAX_ROOMS", "0"}, {"SESSION_RECHECK_EVERY_ACTIONS", "0"}, {"JOURNAL_KEEP_MS", "5"},
		{"TABLE_START_STACK", "100000000001"}, {"HOST", "http://127.0.0.1:3003"}, {"HOST", "0.0.0.0:80"},
		{"PUBLIC_URL", "poker.example"}, {"PUBLIC_URL", "https://example.com/poker"}, {"API2_BASE_URL", "ftp://x"},
		{"TRUSTED_PROXIES", "nginx"}, {"RATE_ROOM_JOIN", "10"}, {"RATE_ROOM_JOIN", "0/1m"},
	} {
		_, err := config.Load(map[string]string{invalid[0]: invalid[1]})
		require.Error(t, err, invalid)
		assert.Regexp(t, "^"+invalid[0]+"[=:]", err.Error())
	}
}

func TestServiceURLErrorsOmitPasswords(t *testing.T) {
	node := map[string]string{
		"DATABASE_URL": "postgres://felt:hunter2@db/felt", "REDIS_URL": "redis://:hunter2@cache", "CLUSTER_ADDR": "node1:7003", "JOURNAL_DIR": "/journal",
	}
	_, err := config.Load(node)
	require.NoError(t, err)
	for _, invalid := range [][2]string{
		{"DATABASE_URL", "mysql://felt:hunter2@db"}, {"DATABASE_URL", "postgres://felt:hunter2%@db"}, {"DATABASE_URL", "postgres://felt:1/hunter2@db"},
		{"DATABASE_URL", "host=db password=hunter2"}, {"REDIS_URL", "hunter2@cache:6379"}, {"REDIS_URL", "redis://:#hunter2@cache"},
		{"DATABASE_URL", ""}, {"REDIS_URL", ""},
		{"CLUSTER_ADDR", "node1"}, {"CLUSTER_ADDR", ":7003"}, {"CLUSTER_ADDR", "0.0.0.0:7003"}, {"CLUSTER_ADDR", "node1:70000"},
	} {
		environ := maps.Clone(node)
		environ[invalid[0]] = invalid[1]
		_, err := config.Load(environ)
		require.ErrorContains(t, err, invalid[0], invalid)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}

func TestJournalFilesDefaultToOffOnlyInAClusterWithoutJournalDir(t *testing.T) {
	const cluster = "DATABASE_URL=postgres://db/felt REDIS_URL=redis://cache CLUSTER_ADDR=node1:7003"
	for settings, expected := range map[string]bool{
		"PORT=0": true, "JOURNAL_FILES=off": false,
		cluster: false, cluster + " JOURNAL_FILES=on": true,
		cluster + " JOURNAL_DIR=/journal": true, cluster + " JOURNAL_DIR=/journal JOURNAL_FILES=off": false,
	} {
		cfg, err := config.Load(config.ParseEnviron(strings.Fields(settings)))
		require.NoError(t, err)
		assert.Equal(t, expected, cfg.JournalFiles, settings)
	}
}

func TestDocumentationListsEveryVariableWithItsDefault(t *testing.T) {
	documentation, err := os.ReadFile("../docs/configuration.md")
	require.NoError(t, err)
	documented, declared := map[string]string{}, map[string]string{}
	for _, row := range regexp.MustCompile("(?m)^\\| `(\\w+)` \\| (?:`(.*?)` )?\\|").FindAllStringSubmatch(string(documentation), -1) {
		documented[row[1]] = row[2]
	}
	for field := range reflect.TypeFor[config.Config]().Fields() {
		declared[field.Tag.Get("env")] = field.Tag.Get("envDefault")
	}
	assert.Equal(t, declared, documented)
}

func TestAdminTokenIsGeneratedOnce(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	first, second, configured := config.Config{DataDir: dir}, config.Config{DataDir: dir}, config.Config{DataDir: dir, AdminToken: "mine"}
	for _, cfg := range []*config.Config{&first, &second, &configured} {
		require.NoError(t, cfg.EnsureAdminToken(nil))
	}
	assert.GreaterOrEqual(t, len(first.AdminToken), 26)
	assert.Equal(t, first.AdminToken, second.AdminToken)
	assert.Equal(t, "mine", configured.AdminToken)

	node := config.Config{DataDir: dir, ClusterAddr: "node2:7003"}
	require.NoError(t, node.EnsureAdminToken(func([]byte) ([]byte, error) { return []byte("the first node's"), nil }))
	saved, err := node.ReadAdminToken()
	require.NoError(t, err)
	assert.Equal(t, [2]string{"the first node's", "the first node's"}, [2]string{node.AdminToken, saved})
}
