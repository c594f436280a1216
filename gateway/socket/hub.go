// Package socket is the WebSocket transport for every surface: the upgrade,
// frame parsing, write coalescing and size limits. Writes never block, and an idle
// socket retains no buffer.
package socket

import (
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gobwas/ws"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"felt/gateway/api"
)

// Limits on sockets.
const (
	// MaxSockets bounds the process, and MaxSocketsPerAddress one client address:
	// each user there may have a room, 20 lab bots and several spectator pages.
	MaxSockets           = 200_000
	MaxSocketsPerAddress = 25 * api.UsersPerAddress
	// MaxBacklog is the number of unsent bytes, excluding the kernel's buffer, above which a socket is dropped.
	MaxBacklog = 1 << 20
	// While the sum of all backlogs exceeds maxTotalBacklog, the limit per socket is reducedMaxBacklog.
	maxTotalBacklog, reducedMaxBacklog = 128 << 20, 16 << 10

	handshakeTimeout = 5 * time.Second
	// closeTimeout is the time that a peer has to read the last frames and close the connection.
	closeTimeout   = 2 * time.Second
	readBufferSize = 16 << 10
)

var (
	errTooManySockets = api.NewRateLimitError("Too many sockets are open from your address.", time.Minute)
	errNoUpgrade      = api.Errorf(http.StatusBadRequest, "This address takes a WebSocket, and the request has no Upgrade header. A proxy must pass that header on.")
)

// Hub upgrades requests and counts the open sockets.
type Hub struct {
	// Acceptor reads each socket as soon as it has input.
	Acceptor
	limitAddresses bool

	mu             sync.Mutex
	transports     []transport
	countByAddress map[string]int
	openCount      int
	allClosed      sync.WaitGroup

	coalescer    *writeCoalescer
	totalBacklog atomic.Int64
	droppedCount prometheus.Counter
}

// Acceptor upgrades requests to sockets of a Hub that one transport reads.
type Acceptor struct {
	hub       *Hub
	transport transport
}

// Pacer makes a transport read its sockets in periodic batches. Handling many requests per wakeup takes less
// CPU time than waking for each, and adds no latency if they would wait for a group commit in any case.
type Pacer interface {
	// GetReadInterval returns the current period, or 0 if sockets must be read as soon as they have input.
	GetReadInterval() time.Duration
	// OnBatchRead is called after the listeners have received a batch that is not empty.
	OnBatchRead()
}

// noPacer disables batching.
type noPacer struct{}

func (noPacer) GetReadInterval() time.Duration { return 0 }
func (noPacer) OnBatchRead()                   {}

// transport performs socket I/O: with epoll on Linux, and with goroutines elsewhere.
type transport interface {
	createLink(conn net.Conn, socket *Socket) (link, error)
	stop()
}

// link performs one socket's I/O. It calls the socket's parseInput, from one goroutine
// at a time, and its abortConnection when the stream ends or fails.
type link interface {
	startReading()
	// write sends or queues data. It returns false if the backlog would exceed its limit.
	write(data []byte) bool
	// closeWrite shuts down the sending side once the backlog has been sent.
	closeWrite()
	close()
}

// NewHub starts a Hub. limitAddresses is false for load tests, which come from one address.
func NewHub(metrics prometheus.Registerer, limitAddresses bool) (*Hub, error) {
	transport, err := newTransport(noPacer{})
	if err != nil {
		return nil, err
	}
	return newHub(transport, metrics, limitAddresses), nil
}

func newHub(defaultTransport transport, metrics prometheus.Registerer, limitAddresses bool) *Hub {
	h := &Hub{
		limitAddresses: limitAddresses, transports: []transport{defaultTransport}, countByAddress: map[string]int{}, coalescer: newWriteCoalescer(),
		droppedCount: promauto.With(metrics).NewCounter(prometheus.CounterOpts{
			Name: "felt_slow_sockets_dropped_total", Help: "Sockets dropped because their reader fell too far behind.",
		}),
	}
	h.Acceptor = Acceptor{h, defaultTransport}
	promauto.With(metrics).NewGaugeFunc(prometheus.GaugeOpts{Name: "felt_sockets", Help: "Open WebSockets."},
		func() float64 { return float64(h.CountOpenSockets()) })
	return h
}

// NewPacedAcceptor returns an Acceptor whose sockets are read as pacer directs. Systems without epoll ignore pacer.
func (h *Hub) NewPacedAcceptor(pacer Pacer) (*Acceptor, error) {
	transport, err := newTransport(pacer)
	if err != nil {
		return nil, err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.transports = append(h.transports, transport)
	return &Acceptor{h, transport}, nil
}

// CountOpenSockets returns the number of open sockets.
func (h *Hub) CountOpenSockets() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.openCount
}

// Accept upgrades r to a socket that accepts messages of up to maxMessageBytes, or writes an
// error response and returns nil. The caller must ensure that Listen or Close is called.
func (acceptor *Acceptor) Accept(a *api.API, w http.ResponseWriter, r *http.Request, maxMessageBytes int) *Socket {
	h := acceptor.hub
	if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		a.WriteError(w, errNoUpgrade)
		return nil
	}
	address := a.GetClientAddress(r)
	if !h.acquireSlot(address) {
		a.WriteError(w, errTooManySockets)
		return nil
	}
	socket := &Socket{hub: h, address: address, maxMessageBytes: maxMessageBytes, writeState: writeState{ackSkipCount: ackWarmUpCount}}
	conn, buffered, _, err := ws.HTTPUpgrader{Timeout: handshakeTimeout}.Upgrade(r, w)
	if err == nil {
		// Copy the input that arrived with the handshake, so that the HTTP server's buffers can be freed.
		bufferedInput, _ := buffered.Peek(buffered.Reader.Buffered())
		socket.partialFrame = slices.Clone(bufferedInput)
		socket.link, err = acceptor.transport.createLink(conn, socket)
	}
	if err != nil {
		if conn != nil {
			_ = conn.Close()
		}
		h.releaseSlot(address)
		return nil // the upgrader has written the response
	}
	return socket
}

// isBacklogAllowed reports whether one socket may have size unsent bytes.
func (h *Hub) isBacklogAllowed(size int) bool {
	return size <= reducedMaxBacklog || size <= MaxBacklog && h.totalBacklog.Load() < maxTotalBacklog
}

// setBacklog replaces a socket's backlog, and updates totalBacklog.
func (h *Hub) setBacklog(backlog *[]byte, replacement []byte) {
	h.totalBacklog.Add(int64(len(replacement) - len(*backlog)))
	*backlog = replacement
}

func (h *Hub) acquireSlot(address string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.openCount >= MaxSockets || h.limitAddresses && h.countByAddress[address] >= MaxSocketsPerAddress {
		return false
	}
	h.openCount++
	h.countByAddress[address]++
	h.allClosed.Add(1)
	return true
}

func (h *Hub) releaseSlot(address string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.openCount--
	if h.countByAddress[address]--; h.countByAddress[address] == 0 {
		delete(h.countByAddress, address)
	}
	h.allClosed.Done()
}

// Close waits up to closeTimeout/4 for the sockets' close handshakes, and stops the transports.
func (h *Hub) Close() {
	closed := make(chan struct{})
	go func() {
		h.allClosed.Wait()
		close(closed)
	}()
	select {
	case <-closed:
	case <-time.After(closeTimeout / 4):
	}
	h.mu.Lock()
	transports := h.transports
	h.mu.Unlock()
	for _, transport := range transports {
		transport.stop()
	}
}
