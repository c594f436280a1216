package mcp

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"felt/gateway/api"
)

func TestALargeMessageHoldsItsMemoryUntilItsRequestEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limiter := api.NewMemoryLimiter(memoryBudgetBytes)
		ctx, cancel := context.WithCancel(t.Context())
		first := httptest.NewRequestWithContext(ctx, http.MethodPost, "/mcp", nil)
		second := first.WithContext(t.Context())
		require.NoError(t, reserveMemory(first, limiter, memoryBudgetBytes))
		require.NoError(t, reserveMemory(second, limiter, maxUnreservedBytes))
		require.ErrorContains(t, reserveMemory(second, limiter, maxUnreservedBytes+1), "busy")
		cancel()
		require.NoError(t, reserveMemory(second, limiter, maxUnreservedBytes+1))
	})
}
