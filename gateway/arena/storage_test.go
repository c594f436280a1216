package arena_test

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/actors/arena/service"
	"felt/storage/arenadb"
)

const versionsPath = "/api/agent/player/versions"

func TestDeletingAVersionFreesQuota(t *testing.T) {
	s := startServer(t, noCooldown)
	ace, other := s.newOwnerAndAgent("Ace", raisingCode), s.newOwnerAndAgent("Other", foldingCode)
	match := ace.sendChallenge(t, other.urlID).Match
	request := body{"code": callingCode, "submittedBy": "x"}
	require.Equal(t, http.StatusOK, ace.Post(publishPath, request).Status)
	_, err := s.DB.Writer.ExecContext(t.Context(), `UPDATE arena_version_usage SET used_bytes = $1`, arenadb.VersionQuotaBytes)
	require.NoError(t, err)
	ace.Post(publishPath, request).RequireError(t, http.StatusBadRequest, "quota of 64 MB")

	ace.Do(http.MethodDelete, versionsPath+"/2", nil).RequireError(t, http.StatusBadRequest, "is live")
	ace.Do(http.MethodDelete, versionsPath+"/3", nil).RequireError(t, http.StatusNotFound, "version 3")
	s.NewClient().Do(http.MethodDelete, versionsPath+"/1", nil).RequireError(t, http.StatusUnauthorized, "player key")
	assert.JSONEq(t, `{"version":1}`, ace.Do(http.MethodDelete, versionsPath+"/1", nil).Text)
	assert.Equal(t, 3, decodeBody[service.Published](t, ace.Post(publishPath, request), http.StatusOK).Version)

	page := decodeBody[service.VersionList](t, ace.Get(versionsPath+"?offset=1"), http.StatusOK)
	require.Len(t, page.Versions, 1)
	assert.Equal(t, 2, page.Versions[0].Version)
	assert.Equal(t, foldingCode, other.getContext(t).Code.Code)
	assert.Equal(t, http.StatusOK, ace.Get("/api/matches/"+match.URLID+"/agent.json").Status)
}

func TestAnUnreadLargeResponseDelaysOnlyOtherLargeResponses(t *testing.T) {
	s := startServer(t, noCooldown)
	ace := s.newOwnerAndAgent("Ace", "")
	other := s.newOwnerAndAgent("Other", callingCode)
	match := other.sendChallenge(t, "tight-tina").Match
	for range 16 { // 24 MB as JSON: above the memory budget, and above the socket buffers
		require.Equal(t, http.StatusOK, ace.Post(publishPath, body{"code": callingCode + "//" + strings.Repeat("\x01", 250<<10), "submittedBy": "x"}).Status)
	}
	stalled, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(s.URL, "http://"))
	require.NoError(t, err)
	defer func() { _ = stalled.Close() }()
	_, err = fmt.Fprintf(stalled, "GET %s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n\r\n", versionsPath, ace.key)
	require.NoError(t, err)
	statusLine, err := bufio.NewReader(stalled).ReadString('\n')
	require.NoError(t, err)
	require.Contains(t, statusLine, "200")

	largeStatus := make(chan int, 1)
	go func() { largeStatus <- ace.Get(versionsPath + "?limit=1").Status }()
	assert.Equal(t, http.StatusOK, other.Get("/api/matches/"+match.URLID+"/agent.json?view=raw").Status)
	assert.Equal(t, http.StatusOK, other.Get(versionsPath).Status)
	require.Empty(t, largeStatus, "the second large response must wait for the first")
	require.NoError(t, stalled.Close())
	assert.Equal(t, http.StatusOK, <-largeStatus)
}
