package socket

import (
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

const closedFD = -1

// epollLink is a socket's file descriptor. mu is held during each use of fd, so
// that it cannot be closed and reused for another connection at the same time.
type epollLink struct {
	poller *poller
	socket *Socket

	mu                       sync.Mutex
	fd                       int
	registeredEvents         uint32
	backlog                  []byte
	isReading, isWriteClosed bool
}

func (l *epollLink) startReading() {
	l.mu.Lock()
	l.isReading = true
	isRegistered := l.updateEpollEvents()
	l.mu.Unlock()
	if !isRegistered {
		l.socket.abortConnection()
	}
}

// updateEpollEvents registers the events that the link's state requires. It returns false if epoll_ctl fails.
func (l *epollLink) updateEpollEvents() bool {
	eventMask := uint32(unix.EPOLLERR)
	if l.isReading {
		eventMask |= unix.EPOLLIN
	}
	if len(l.backlog) > 0 {
		eventMask |= unix.EPOLLOUT
	}
	if l.fd == closedFD || eventMask == l.registeredEvents {
		return true
	}
	operation := unix.EPOLL_CTL_MOD
	if l.registeredEvents == 0 {
		operation = unix.EPOLL_CTL_ADD
	}
	l.registeredEvents = eventMask
	return unix.EpollCtl(l.poller.epoll, operation, l.fd, &unix.EpollEvent{Events: eventMask, Fd: int32(l.fd)}) == nil
}

// handleEvents reads at most once, so that a flood on one socket cannot starve the others.
func (l *epollLink) handleEvents(events uint32, buffer []byte) {
	l.mu.Lock()
	if l.fd == closedFD {
		l.mu.Unlock()
		return
	}
	n, isAlive := 0, true
	if events&unix.EPOLLOUT != 0 && len(l.backlog) > 0 {
		l.replaceBacklog(l.backlog[l.writeNonblocking(l.backlog):])
	}
	if l.isReading && events&^unix.EPOLLOUT != 0 {
		var errno unix.Errno
		n, errno = rawReceive(l.fd, buffer)
		isAlive = n > 0 || errno == unix.EAGAIN || errno == unix.EINTR
	} else if events&(unix.EPOLLERR|unix.EPOLLHUP) != 0 {
		// The event may be for an earlier connection that had the same descriptor.
		_, err := unix.Getpeername(l.fd)
		isAlive = err == nil
	}
	l.mu.Unlock()
	if n > 0 {
		l.socket.parseInput(buffer[:n])
	} else if !isAlive {
		l.socket.abortConnection()
	}
}

func (l *epollLink) write(data []byte) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.fd == closedFD {
		return true
	}
	if len(l.backlog) == 0 {
		if data = data[l.writeNonblocking(data):]; len(data) == 0 {
			return true
		}
	}
	return l.socket.hub.isBacklogAllowed(len(l.backlog)+len(data)) && l.replaceBacklog(append(l.backlog, data...))
}

// writeNonblocking returns the number of bytes of data written to l.fd. After an error other
// than EAGAIN or EINTR it returns len(data), so nothing is queued; the next read reports the error.
func (l *epollLink) writeNonblocking(data []byte) int {
	n, errno := rawSend(l.fd, data)
	if errno != 0 && errno != unix.EAGAIN && errno != unix.EINTR {
		return len(data)
	}
	return n
}

func (l *epollLink) replaceBacklog(backlog []byte) bool {
	if l.socket.hub.setBacklog(&l.backlog, backlog); len(backlog) == 0 {
		l.backlog = nil
		if l.isWriteClosed && l.fd != closedFD {
			_ = unix.Shutdown(l.fd, unix.SHUT_WR) // if this fails, closeTimeout closes the socket
		}
	}
	return l.updateEpollEvents()
}

func (l *epollLink) closeWrite() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.isWriteClosed = true
	l.replaceBacklog(l.backlog)
}

func (l *epollLink) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.poller.mu.Lock()
	delete(l.poller.links, int32(l.fd))
	l.poller.mu.Unlock()
	// A child process between fork and exec has a duplicate of fd, which would keep it in the epoll set.
	_ = unix.EpollCtl(l.poller.epoll, unix.EPOLL_CTL_DEL, l.fd, nil)
	_ = unix.Close(l.fd)
	l.fd = closedFD
	l.socket.hub.setBacklog(&l.backlog, nil)
}

// These system calls never block, so RawSyscall6 bypasses the Go scheduler.
// sendto and recvfrom also bypass the kernel's file layer, which write and read use.

func rawSend(fd int, data []byte) (int, unix.Errno) {
	return callRawIO(unix.SYS_SENDTO, fd, data, unix.MSG_NOSIGNAL)
}

func rawReceive(fd int, buffer []byte) (int, unix.Errno) {
	return callRawIO(unix.SYS_RECVFROM, fd, buffer, 0)
}

func callRawIO(syscallNumber uintptr, fd int, data []byte, flags uintptr) (int, unix.Errno) {
	n, _, errno := unix.RawSyscall6(syscallNumber, uintptr(fd), uintptr(unsafe.Pointer(&data[0])), uintptr(len(data)), flags, 0, 0)
	if errno != 0 {
		return 0, errno
	}
	return int(n), 0
}

func pollEvents(epoll int, events []unix.EpollEvent) []unix.EpollEvent {
	n, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, uintptr(epoll), uintptr(unsafe.Pointer(&events[0])), uintptr(len(events)), 0, 0, 0)
	if errno != 0 {
		return nil // EINTR cannot occur with a timeout of 0
	}
	return events[:n]
}
