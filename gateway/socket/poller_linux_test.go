package socket

import (
	"net"
	"testing"
	"time"

	"github.com/gobwas/ws"
	"github.com/stretchr/testify/require"
)

// manualPacer blocks each GetReadInterval until the test sends its result, and returns 0 once intervals is closed.
type manualPacer struct {
	intervals chan time.Duration
	batches   chan struct{}
}

func (p manualPacer) GetReadInterval() time.Duration { return <-p.intervals }
func (p manualPacer) OnBatchRead()                   { p.batches <- struct{}{} }

func TestPollerSwitchesBetweenPacedAndImmediateReads(t *testing.T) {
	pacer := manualPacer{make(chan time.Duration), make(chan struct{}, 10)}
	p, err := newPoller(pacer)
	require.NoError(t, err)
	f := newFixture(t, epollTransport{p})
	first, _ := f.dialServer()
	second, _ := f.dialServer()
	sendToBoth := func(text string) {
		for _, conn := range []net.Conn{first, second} {
			_, err := conn.Write(buildMaskedFrame(ws.OpText, true, text))
			require.NoError(t, err)
		}
	}
	requireEchoes := func(text string) {
		requireFrame(t, first, ws.OpText, text)
		requireFrame(t, second, ws.OpText, text)
	}

	pacer.intervals <- 0                // starts immediate reads
	pacer.intervals <- time.Millisecond // ends them
	sendToBoth("paced")
	for len(pacer.batches) == 0 {
		pacer.intervals <- time.Millisecond
	}
	close(pacer.intervals)
	requireEchoes("paced")

	sendToBoth("immediate")
	requireEchoes("immediate")
}
