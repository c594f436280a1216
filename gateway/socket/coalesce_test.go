package socket

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/require"
)

// fakeLink records the data of each write system call.
type fakeLink struct {
	link
	calls chan string
}

func (w fakeLink) write(data []byte) bool {
	w.calls <- string(data)
	return true
}

func (fakeLink) closeWrite()   {}
func (fakeLink) startReading() {}

func (w fakeLink) takeWrites() (calls []string) {
	synctest.Wait()
	for len(w.calls) > 0 {
		calls = append(calls, <-w.calls)
	}
	return calls
}

// runAfterOneInterval writes to socketCount sockets, and calls test with one of them in the next broadcastInterval.
func runAfterOneInterval(t *testing.T, socketCount int, test func(t *testing.T, s *Socket, link fakeLink)) {
	synctest.Test(t, func(t *testing.T) {
		hub := newHub(goroutineTransport{}, prometheus.NewRegistry(), false)
		var s *Socket
		var link fakeLink
		for range socketCount {
			link = fakeLink{calls: make(chan string, 100)}
			s = &Socket{hub: hub, link: link}
			s.Write([]byte("hello"))
		}
		link.takeWrites()
		time.Sleep(broadcastInterval)
		test(t, s, link)
	})
}

func writeBroadcasts(s *Socket, texts ...string) {
	for _, text := range texts {
		s.WriteJoined([4][]byte{1: []byte(text)}, true)
	}
}

func TestBroadcastsAreNotDeferredOnAnIdleServer(t *testing.T) {
	runAfterOneInterval(t, busySocketCount-1, func(t *testing.T, s *Socket, link fakeLink) {
		writeBroadcasts(s, "a", "b", "c")
		require.Equal(t, []string{"a", "b", "c"}, link.takeWrites())
	})
}

func TestBroadcastsToAnIdleSocketAreNotDeferredOnABusyServer(t *testing.T) {
	runAfterOneInterval(t, busySocketCount, func(t *testing.T, busySocket *Socket, link fakeLink) {
		writeBroadcasts(&Socket{hub: busySocket.hub, link: link}, "a")
		require.Equal(t, []string{"a"}, link.takeWrites())
	})
}

func TestBusyServerDefersFrequentBroadcastsByAtMostOneInterval(t *testing.T) {
	runAfterOneInterval(t, busySocketCount, func(t *testing.T, s *Socket, link fakeLink) {
		writeBroadcasts(s, "a", "b", "c")
		require.Empty(t, link.takeWrites())
		s.WriteJoined([4][]byte{[]byte("ack"), 2: []byte("turn")}, false)
		require.Equal(t, []string{"abcackturn"}, link.takeWrites())

		writeBroadcasts(s, "d", "e")
		time.Sleep(broadcastInterval - time.Nanosecond)
		require.Empty(t, link.takeWrites())
		time.Sleep(time.Nanosecond)
		require.Equal(t, []string{"de"}, link.takeWrites())

		writeBroadcasts(s, "f")
		require.Equal(t, []string{"f"}, link.takeWrites(), "the server is no longer busy")
	})
}

func TestBroadcastsAreNotFlushedByTheTimerOfEarlierOnes(t *testing.T) {
	runAfterOneInterval(t, busySocketCount, func(t *testing.T, s *Socket, link fakeLink) {
		writeBroadcasts(s, "a")
		time.Sleep(broadcastInterval - time.Millisecond)
		s.Write([]byte("turn"))
		writeBroadcasts(s, "b")
		time.Sleep(broadcastTick)
		require.Equal(t, []string{"aturn"}, link.takeWrites())
		time.Sleep(time.Millisecond)
		require.Equal(t, []string{"b"}, link.takeWrites())
	})
}

func TestDeferredFramesAreBoundedAndPrecedeTheCloseFrame(t *testing.T) {
	runAfterOneInterval(t, busySocketCount, func(t *testing.T, s *Socket, link fakeLink) {
		longText := strings.Repeat("x", reducedMaxBacklog)
		writeBroadcasts(s, "a", "b", longText, "c")
		require.Equal(t, []string{"ab" + longText}, link.takeWrites())
		s.isReleased.Store(true) // fakeLink has no connection to close
		s.Close(1000, "")
		require.Equal(t, []string{"c\x88\x02\x03\xe8"}, link.takeWrites())
	})
}

func TestAcksShareTheNextWriteOrAreFlushedAfterAckInterval(t *testing.T) {
	runAfterOneInterval(t, 1, func(t *testing.T, s *Socket, link fakeLink) {
		s.writeState.ackSkipCount = 1
		s.WriteDeferred([]byte("warm-up"))
		require.Equal(t, []string{"warm-up"}, link.takeWrites())
		for range 3 {
			s.WriteDeferred([]byte("ack"))
			s.Write([]byte("request"))
			s.WriteDeferred([]byte("last"))
			time.Sleep(ackInterval - time.Nanosecond)
			require.Equal(t, []string{"ackrequest"}, link.takeWrites())
			time.Sleep(time.Nanosecond)
			require.Equal(t, []string{"last"}, link.takeWrites())
		}
	})
}

func TestAckDeferralBacksOffWhileNoWriteFollows(t *testing.T) {
	runAfterOneInterval(t, 1, func(t *testing.T, s *Socket, link fakeLink) {
		countImmediateAcks := func() (count int) {
			for s.WriteDeferred([]byte("ack")); len(link.takeWrites()) == 1; count++ {
				s.WriteDeferred([]byte("ack"))
			}
			return count
		}
		waitForFlush := func() {
			time.Sleep(ackInterval)
			require.Len(t, link.takeWrites(), 1)
		}
		for _, expected := range []int{0, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 4096} {
			require.Equal(t, expected, countImmediateAcks())
			waitForFlush()
		}

		countImmediateAcks()
		s.Write([]byte("request"))
		waitForFlush()
		require.Zero(t, countImmediateAcks())
		waitForFlush()
		require.Equal(t, minAckBackoff, countImmediateAcks(), "a coalesced write resets the backoff")
		waitForFlush()
	})
}
