package wire_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/gobwas/ws"
	"github.com/stretchr/testify/require"

	"felt/protocol/wire"
)

func TestFramesOfEveryLengthClassRoundTrip(t *testing.T) {
	sizes := []int{2, 125, 126, 65535, 65536, 3}
	var frames []byte
	for _, size := range sizes {
		frames = wire.AppendFrame(frames, strings.Repeat("x", size-2))
	}
	stream := bytes.NewReader(frames)
	for _, size := range sizes {
		before := stream.Len()
		frame, err := ws.ReadFrame(stream)
		require.NoError(t, err)
		require.Equal(t, ws.Header{Fin: true, OpCode: ws.OpText, Length: int64(size)}, frame.Header)
		require.Equal(t, `"`+strings.Repeat("x", size-2)+`"`, string(frame.Payload))
		require.Equal(t, ws.HeaderSize(frame.Header)+size, before-stream.Len(), "the shortest header must be used")
	}
	require.Zero(t, stream.Len())
}
