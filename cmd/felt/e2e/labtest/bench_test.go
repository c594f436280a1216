package labtest

import (
	"bufio"
	"bytes"
	"io"
	"net"
	"sync"
	"testing"
	"time"

	"github.com/gobwas/ws"
	"github.com/segmentio/encoding/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
	"felt/protocol/lab"
)

// callingBot checks or calls, and retains no messages.
type callingBot struct {
	conn    net.Conn
	stream  *bufio.Reader
	payload []byte
}

func newCallingBot(b *testing.B, bot *bot) *callingBot {
	conn, stream, err := bot.owner.Server.DialRaw("/ws/bot", "Authorization", "Bearer "+bot.token)
	require.NoError(b, err)
	c := &callingBot{conn: conn, stream: bufio.NewReader(stream)}
	require.NoError(b, c.sendMessage(`{"type":"hello","protocol":"lab-v1"}`))
	require.NoError(b, c.playUntil(lab.TypeAccepted))
	return c
}

func (c *callingBot) sendMessage(text string) error {
	_, err := c.conn.Write(ws.MustCompileFrame(ws.MaskFrameInPlace(ws.NewTextFrame([]byte(text)))))
	return err
}

func (c *callingBot) playUntil(last lab.MessageType) error {
	for {
		header, err := ws.ReadHeader(c.stream)
		if err != nil {
			return err
		}
		c.payload = append(c.payload[:0], make([]byte, header.Length)...)
		if _, err := io.ReadFull(c.stream, c.payload); err != nil {
			return err
		}
		var m struct {
			Type      lab.MessageType
			RequestID string
			State     struct{ Legal struct{ Check bool } }
		}
		if !bytes.HasPrefix(c.payload, []byte("{")) {
			continue // a ping
		}
		if err := json.Unmarshal(c.payload, &m); err != nil || m.Type == last {
			return err
		}
		if m.Type == lab.TypeRequest {
			kind := "call"
			if m.State.Legal.Check {
				kind = "check"
			}
			if err := c.sendMessage(`{"type":"action.submit","requestId":"` + m.RequestID + `","action":{"kind":"` + kind + `"}}`); err != nil {
				return err
			}
		}
	}
}

// BenchmarkCallingBots plays two calling bots at one table of the real binary,
// over loopback sockets. An op is a hand, which they play in eight actions; the
// CPU time and the memory are the server's alone.
func BenchmarkCallingBots(b *testing.B) {
	const actionsPerHand = 8
	binary := apptest.BuildBinary(b)
	b.Run("one table", func(b *testing.B) {
		s := apptest.StartProcess(b, binary, "DATA_DIR="+b.TempDir()).Server
		ann := newOwner(s, "ann")
		callingBots := []*callingBot{newCallingBot(b, ann.createBot("Ann's").takeSeat("03", 0)), newCallingBot(b, newOwner(s, "bob").createBot("Bob's").takeSeat("03", 1))}
		playMatch := func(hands int) {
			matchID := ann.startMatch("03", message{"hands": hands})
			var players sync.WaitGroup
			for _, c := range callingBots {
				players.Go(func() { assert.NoError(b, c.playUntil(lab.TypeMatchFinished)) })
			}
			players.Wait()
			require.EqualValues(b, hands, ann.getJSON("/matches/"+matchID).GetInt("handsPlayed"))
		}
		playMatch(2000) // lets the heap reach its working size

		const cpu, memory, heap = "process_cpu_seconds_total", "process_resident_memory_bytes", "go_memstats_next_gc_bytes"
		cpuBefore, memoryBefore, heapBefore := s.GetMetric(cpu), s.GetMetric(memory), s.GetMetric(heap)
		b.ResetTimer()
		for remaining := b.N; remaining > 0; remaining -= lab.MaxHands {
			playMatch(min(remaining, lab.MaxHands))
		}
		b.StopTimer()
		b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "hands/s")
		b.ReportMetric((s.GetMetric(cpu)-cpuBefore)*float64(time.Second/time.Microsecond)/float64(b.N*actionsPerHand), "cpu-µs/action")
		b.ReportMetric(s.GetMetric(memory)/1e6, "resident-MB")
		b.ReportMetric((s.GetMetric(memory)-memoryBefore)/1e6, "resident-growth-MB")
		b.ReportMetric((s.GetMetric(heap)-heapBefore)/1e6, "heap-growth-MB")
	})
}
