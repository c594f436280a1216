//go:build linux

package main

import (
	"container/heap"
	"errors"
	"math/rand/v2"
	"runtime"
	"strconv"
	"syscall"
	"time"

	"github.com/gobwas/ws"
)

// With think time a hand outlasts a short run. Each table therefore first plays up to maxInitialActions
// (about one hand) without it, so that the measurement has every stage of a hand in its usual proportion.
const maxInitialActions = 20

type usageSample struct {
	at         time.Time
	server     processUsage
	ownCPUTime time.Duration
}

// measurement holds the counters of the measured time.
type measurement struct {
	first, last                                             usageSample
	latencies                                               []time.Duration
	handCount, foldCount, raiseCount, frameCount, byteCount int
}

// eventLoop serves every socket from one thread, with one read per readable socket.
type eventLoop struct {
	*options
	measurement
	tables         []*table
	players        []*player // in the order of their pings
	playersByFD    map[int32]*player
	epoll          int
	thinkingTables tableHeap
	// startingTableCount is the number of tables whose initialActionCount is positive.
	startingTableCount int
	isStopped          bool

	now, startedAt, stallCheckedAt time.Time
	pingCount                      int

	events                                 []syscall.EpollEvent
	readBuffer, requestBuffer, frameBuffer []byte
}

func playTables(o *options, tables []*table) measurement {
	runtime.GC() // the loop rarely allocates, so no collection is due during the measurement
	l := newEventLoop(o, tables)
	l.startMatches()
	l.runUntil(func() bool { return l.startingTableCount == 0 })
	l.measurement = measurement{first: l.runFor(o.warmUp), latencies: make([]time.Duration, 0, 1<<20)}
	l.last = l.runFor(o.duration)
	measured := l.measurement
	l.waitUntilIdle(measured.last.at.Add(o.stallTimeout))
	return measured
}

func newEventLoop(o *options, tables []*table) *eventLoop {
	epoll, err := syscall.EpollCreate1(0)
	exitOnError(err, "epoll_create")
	l := &eventLoop{
		options: o, tables: tables, playersByFD: map[int32]*player{}, epoll: epoll,
		events: make([]syscall.EpollEvent, 128), readBuffer: make([]byte, 1<<18),
	}
	for _, t := range tables {
		for _, p := range t.players {
			l.players, l.playersByFD[int32(p.fd)] = append(l.players, p), p
			exitOnError(syscall.EpollCtl(epoll, syscall.EPOLL_CTL_ADD, p.fd, &syscall.EpollEvent{Events: syscall.EPOLLIN, Fd: int32(p.fd)}), "epoll_ctl")
		}
	}
	rand.New(rand.NewPCG(o.seed, 0)).Shuffle(len(l.players), func(i, j int) { l.players[i], l.players[j] = l.players[j], l.players[i] })
	return l
}

func (l *eventLoop) startMatches() {
	for _, t := range l.tables {
		if l.thinkTime > 0 {
			t.initialActionCount = 1 + t.timingRandom.IntN(maxInitialActions)
			l.startingTableCount++
		}
		t.waitingSince, t.turnVersion = time.Now(), -1
		l.sendRequest(t.players[0], []byte(`"type":"game.start","roomId":`+t.roomID+`}`))
	}
	l.now = time.Now()
	l.startedAt, l.stallCheckedAt = l.now, l.now
}

func (l *eventLoop) runUntil(isDone func() bool) {
	pingSpacing := l.pingInterval / time.Duration(len(l.players))
	for !isDone() {
		l.pollSockets()
		for pingSpacing > 0 && !l.isStopped && l.now.Sub(l.startedAt) > time.Duration(l.pingCount)*pingSpacing {
			l.sendRequest(l.players[l.pingCount%len(l.players)], []byte(`"type":"game.ping"}`))
			l.pingCount++
		}
		if l.now.Sub(l.stallCheckedAt) > 250*time.Millisecond {
			l.checkForStalls()
		}
	}
}

func (l *eventLoop) runFor(duration time.Duration) usageSample {
	deadline := time.Now().Add(duration)
	l.runUntil(func() bool { return l.now.After(deadline) })
	return usageSample{server: readProcessUsage(l.pid), ownCPUTime: readOwnCPUTime(), at: time.Now()}
}

// waitUntilIdle stops acting, and fails the run unless every table is idle by deadline.
func (l *eventLoop) waitUntilIdle(deadline time.Time) {
	l.isStopped, l.thinkingTables = true, nil
	idleCount := 0
	l.runUntil(func() bool {
		for idleCount < len(l.tables) && l.tables[idleCount].isIdle() {
			idleCount++
		}
		if idleCount < len(l.tables) && l.now.After(deadline) {
			exitf("table %d has stalled: a turn, an ack or a snapshot is missing", idleCount)
		}
		return idleCount == len(l.tables)
	})
}

func (l *eventLoop) checkForStalls() {
	l.stallCheckedAt = l.now
	for _, t := range l.tables {
		if t.actor == nil && l.now.Sub(t.waitingSince) > l.stallTimeout {
			exitf("table %d has stalled: no turn for %v, at matchVersion %d", t.index, l.stallTimeout, t.version)
		}
	}
}

func (l *eventLoop) pollSockets() {
	timeout := 2 * time.Millisecond
	if len(l.thinkingTables) > 0 {
		timeout = min(timeout, max(0, l.thinkingTables[0].actAt.Sub(l.now)+time.Millisecond))
	}
	readyCount, err := syscall.EpollWait(l.epoll, l.events, int(timeout.Milliseconds()))
	if !errors.Is(err, syscall.EINTR) {
		exitOnError(err, "epoll_wait")
	}
	for i := range readyCount {
		l.readSocket(l.playersByFD[l.events[i].Fd])
	}
	l.now = time.Now()
	for len(l.thinkingTables) > 0 && !l.thinkingTables[0].actAt.After(l.now) {
		l.sendAction(heap.Pop(&l.thinkingTables).(*table))
	}
}

func (l *eventLoop) readSocket(p *player) {
	offset := copy(l.readBuffer, p.unreadBytes)
	byteCount, err := syscall.Read(p.fd, l.readBuffer[offset:])
	if errors.Is(err, syscall.EAGAIN) || errors.Is(err, syscall.EINTR) {
		return
	}
	if byteCount <= 0 {
		exitf("table %d: the server closed a socket (%v)", p.table.index, err)
	}
	l.byteCount += byteCount
	for input := l.readBuffer[:offset+byteCount]; ; {
		opCode, payload, remainder, isComplete := cutFrame(input)
		if !isComplete {
			p.unreadBytes = append(p.unreadBytes[:0], input...)
			return
		}
		input = remainder
		switch opCode {
		case ws.OpText:
			l.frameCount++
			l.handleMessage(p, payload)
		case ws.OpPing:
			l.writeFrame(p, ws.OpPong, payload)
		case ws.OpPong:
		default:
			p.failRun("received a close or binary frame", payload)
		}
	}
}

// sendRequest sends an object with a new requestId and fields, which end with the closing brace.
func (l *eventLoop) sendRequest(p *player, fields []byte) (requestID int) {
	p.requestCount++
	p.pendingRequestIDs = append(p.pendingRequestIDs, p.requestCount)
	l.requestBuffer = strconv.AppendInt(append(l.requestBuffer[:0], `{"requestId":"`...), int64(p.requestCount), 10)
	l.requestBuffer = append(append(l.requestBuffer, `",`...), fields...)
	l.writeFrame(p, ws.OpText, l.requestBuffer)
	return p.requestCount
}

func (l *eventLoop) writeFrame(p *player, opCode ws.OpCode, payload []byte) {
	l.frameBuffer = appendFrame(l.frameBuffer[:0], opCode, payload)
	if byteCount, err := syscall.Write(p.fd, l.frameBuffer); byteCount != len(l.frameBuffer) {
		exitf("table %d: the server is not reading (%v)", p.table.index, err)
	}
}
