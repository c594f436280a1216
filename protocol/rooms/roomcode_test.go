package rooms_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"felt/protocol/rooms"
)

func TestNormalizeRoomCode(t *testing.T) {
	for _, text := range []string{"ab3k9m", " AB3 K9M\r\n", "ab3-k9m", "ＡＢ３Ｋ９Ｍ", "\ufeffAB3\u200bK9M"} {
		require.Equal(t, "AB3K9M", rooms.NormalizeRoomCode(text))
	}
}
