package tournamenttest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
)

func TestResponseHasThePublicURL(t *testing.T) {
	server := apptest.Start(t, "PUBLIC_URL=http://poker.example:8080")
	created := server.CreateGuest("Director").Call("POST", "/api/tournaments", apptest.Message{"name": "Cup"})
	require.Equal(t, "http://poker.example:8080", created.Body.GetString("publicUrl"))
}
