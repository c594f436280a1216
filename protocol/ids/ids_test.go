package ids_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"felt/protocol/ids"
)

func TestParseHandIDAcceptsOnlyFormattedIDs(t *testing.T) {
	roomID, number, ok := ids.ParseHandID(ids.FormatHandID("r_k2", 12))
	require.Equal(t, []any{"r_k2", 12, true}, []any{roomID, number, ok})
	for _, id := range []string{"", "h_k2", "h__1", "h_k2_0", "h_k2_01", "h_k2_+1", "k2_1", "h_a/../b_1", "h_K2_1"} {
		_, _, ok := ids.ParseHandID(id)
		require.False(t, ok, id)
	}
}
