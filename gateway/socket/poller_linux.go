package socket

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"runtime"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// epollTransport reads all sockets from a few goroutines, each with one buffer. A goroutine
// per socket would use more memory than all other state of a player.
type epollTransport []*poller

// retryInterval is the period of reads while the process has no free file descriptor to wait on.
const retryInterval = time.Millisecond

type poller struct {
	epoll  int
	pacer  Pacer
	stop   context.CancelFunc
	events []unix.EpollEvent
	buffer []byte

	mu    sync.RWMutex
	links map[int32]*epollLink
}

func newTransport(pacer Pacer) (transport, error) {
	var pollers epollTransport
	for range max(1, runtime.GOMAXPROCS(0)/2) {
		p, err := newPoller(pacer)
		if err != nil {
			pollers.stop()
			return nil, fmt.Errorf("start the socket poller: %w", err)
		}
		pollers = append(pollers, p)
	}
	return pollers, nil
}

func newPoller(pacer Pacer) (*poller, error) {
	epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return nil, err
	}
	if err := unix.SetNonblock(epoll, true); err != nil {
		return nil, errors.Join(err, unix.Close(epoll))
	}
	ctx, stop := context.WithCancel(context.Background())
	p := &poller{
		epoll: epoll, pacer: pacer, stop: stop, links: map[int32]*epollLink{},
		events: make([]unix.EpollEvent, 128), buffer: make([]byte, readBufferSize),
	}
	go p.runEventLoop(ctx)
	return p, nil
}

func (p *poller) runEventLoop(ctx context.Context) {
	defer func() { _ = unix.Close(p.epoll) }()
	for ctx.Err() == nil {
		interval := p.pacer.GetReadInterval()
		if interval == 0 && p.readUntilPaced(ctx) == nil {
			continue
		}
		nextReadAt := time.Now().Add(max(interval, retryInterval))
		if p.handleReadyLinks() {
			p.pacer.OnBatchRead()
		}
		time.Sleep(time.Until(nextReadAt))
	}
}

// readUntilPaced handles events as they occur, until the read interval is positive or ctx ends. Go's scheduler waits
// on a duplicate of p.epoll, so no thread blocks in it. Once the duplicate is closed, input wakes no thread.
func (p *poller) readUntilPaced(ctx context.Context) error {
	fd, err := unix.FcntlInt(uintptr(p.epoll), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return err
	}
	file := os.NewFile(uintptr(fd), "epoll")
	defer func() { _ = file.Close() }()
	defer context.AfterFunc(ctx, func() { _ = file.Close() })()
	raw, err := file.SyscallConn()
	if err != nil {
		return err
	}
	return raw.Read(func(uintptr) (isDone bool) {
		p.handleReadyLinks()
		return p.pacer.GetReadInterval() > 0
	})
}

// handleReadyLinks returns when no link has an event, and reports whether any had one.
func (p *poller) handleReadyLinks() (hadEvents bool) {
	for ; ; hadEvents = true {
		ready := pollEvents(p.epoll, p.events)
		if len(ready) == 0 {
			return hadEvents
		}
		for _, event := range ready {
			p.mu.RLock()
			link := p.links[event.Fd]
			p.mu.RUnlock()
			if link != nil {
				link.handleEvents(event.Events, p.buffer)
			}
		}
	}
}

// createLink moves conn's file descriptor from the Go runtime's poller to one of these.
func (pollers epollTransport) createLink(conn net.Conn, socket *Socket) (link, error) {
	syscallConn, ok := conn.(syscall.Conn)
	if !ok {
		return nil, fmt.Errorf("cannot poll a %T", conn)
	}
	raw, err := syscallConn.SyscallConn()
	if err != nil {
		return nil, err
	}
	var fd int
	var dupErr error
	err = raw.Control(func(original uintptr) { fd, dupErr = unix.FcntlInt(original, unix.F_DUPFD_CLOEXEC, 0) })
	if err = errors.Join(err, dupErr); err != nil {
		return nil, err
	}
	_ = conn.Close() // the duplicate keeps the connection open
	link := &epollLink{poller: pollers[fd%len(pollers)], socket: socket, fd: fd}
	link.poller.mu.Lock()
	defer link.poller.mu.Unlock()
	link.poller.links[int32(fd)] = link
	return link, nil
}

func (pollers epollTransport) stop() {
	for _, p := range pollers {
		p.mu.RLock()
		links := make([]*epollLink, 0, len(p.links))
		for _, link := range p.links {
			links = append(links, link)
		}
		p.mu.RUnlock()
		for _, link := range links {
			link.socket.abortConnection()
		}
		p.stop()
	}
}
