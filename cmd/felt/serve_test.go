package main

import (
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
	"felt/config"
)

func TestStartupErrorIsOneLineAndNamesTheCause(t *testing.T) {
	running := apptest.Start(t)
	address, err := url.Parse(running.URL)
	require.NoError(t, err)
	file := filepath.Join(t.TempDir(), "a file")
	require.NoError(t, os.WriteFile(file, nil, 0o600))

	expectedErrors := map[string]string{
		"PORT=" + address.Port():             "cannot listen on 127.0.0.1 port " + address.Port(),
		"DATA_DIR=" + running.Config.DataDir: "another Felt process is already using DATA_DIR",
		"DATA_DIR=" + file:                   "set DATA_DIR to a writable directory",
		"JOURNAL_DIR=" + file:                "set JOURNAL_DIR to a writable directory",
	}
	if running.Config.DatabaseURL != "" {
		expectedErrors["DATABASE_URL="+running.Config.DatabaseURL] = "another Felt server is already using the database"
	}
	for setting, expected := range expectedErrors {
		cfg, err := config.Load(config.ParseEnviron([]string{"PORT=0", "DATA_DIR=" + t.TempDir(), setting}))
		require.NoError(t, err)
		err = new(serveCommand).runServer(t.Context(), cfg)
		require.ErrorContains(t, err, expected)
		assert.NotContains(t, err.Error(), "\n")
	}
}
