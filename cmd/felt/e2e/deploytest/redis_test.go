package deploytest

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
	"felt/storage/servicetest"
)

// startClusterNode starts a cluster of one node, whose Redis user has the ACL in
// docs/deploy/redis.conf. It also returns an unrestricted client of that Redis.
func startClusterNode(t *testing.T) (*apptest.Server, *redis.Client) {
	t.Helper()
	redisURL := servicetest.StartRedis(t).URL
	admin := redis.NewClient(&redis.Options{Addr: strings.TrimPrefix(redisURL, "redis://")})
	t.Cleanup(func() { require.NoError(t, admin.Close()) })
	rules := regexp.MustCompile(`(?m)^user felt (.*)`).FindStringSubmatch(readDocument(t, "deploy/redis.conf"))
	require.NoError(t, admin.ACLSetUser(t.Context(), "felt", strings.Fields(rules[1])...).Err())
	return apptest.Start(t, "RATE_LIMITS=on", "CLUSTER_ADDR="+findFreeAddress(t),
		"DATABASE_URL="+servicetest.StartPostgres(t).URL, "REDIS_URL="+strings.Replace(redisURL, "//", "//felt:PASSWORD@", 1)), admin
}

func findFreeAddress(t *testing.T) string {
	t.Helper()
	port, err := servicetest.FindFreePort()
	require.NoError(t, err)
	return "127.0.0.1:" + port
}

func TestNodeWorksUnderRedisACL(t *testing.T) {
	s, admin := startClusterNode(t)
	s.StartMatch(2, nil).FinishHand("call")
	tryAdminToken := func() int { return s.Call("GET", "/api/operator/actors", nil, "Authorization", "Bearer wrong").Status }
	for range 20 {
		require.Equal(t, http.StatusUnauthorized, tryAdminToken())
	}
	assert.Equal(t, http.StatusTooManyRequests, tryAdminToken())
	assert.EqualValues(t, 1, s.GetMetric("felt_cluster_nodes"))

	keys, err := admin.Keys(t.Context(), "*").Result()
	require.NoError(t, err)
	assert.Subset(t, keys, []string{"felt:rate:wrong-admin-token:127.0.0.1", "felt:{nodes}:members"})
	s.Stop() // releases the lease
	denials, err := admin.ACLLog(t.Context(), 10).Result()
	require.NoError(t, err)
	assert.Empty(t, denials)
}
