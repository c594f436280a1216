//go:build linux

package main

import (
	"math/rand/v2"
	"time"
)

type table struct {
	index                      int
	isSampled                  bool
	players                    []*player
	roomID                     string // raw JSON
	actionRandom, timingRandom *rand.Rand
	// initialActionCount is the number of actions that the table has yet to play without think time.
	initialActionCount int

	version      int64   // the highest matchVersion that any player has received
	turnVersion  int64   // the matchVersion at which the latest turn opened
	actor        *player // the player who has that turn and has not acted; nil while the table waits for the server
	waitingSince time.Time
	actAt        time.Time // the end of the actor's think time
	actionFields []byte    // the request that the actor sends at actAt, without its opening brace and requestId
	actionName   string

	// A player's copy of one of these broadcasts is not parsed again.
	events         [8]broadcast // by matchVersion, modulo the length
	publicSnapshot broadcast
}

type broadcast struct {
	text                []byte
	version             int64
	isAction, isHandEnd bool
}

// isIdle reports whether a turn is open, and every player has the latest snapshot and all acks.
func (t *table) isIdle() bool {
	for _, p := range t.players {
		if p.snapshotVersion != t.version || len(p.pendingRequestIDs) > 0 {
			return false
		}
	}
	return t.actor != nil
}

type player struct {
	table       *table
	fd          int
	unreadBytes []byte

	requestCount      int
	pendingRequestIDs []int // oldest first
	actionRequestID   int   // the pending request that is an action, or 0
	actionSentAt      time.Time

	eventVersion, snapshotVersion int64
}

func (p *player) failRun(reason string, message []byte) {
	exitf("table %d: %s: %.1000s", p.table.index, reason, message)
}

// tableHeap implements heap.Interface, ordered by actAt.
type tableHeap []*table

func (h tableHeap) Len() int           { return len(h) }
func (h tableHeap) Less(i, j int) bool { return h[i].actAt.Before(h[j].actAt) }
func (h tableHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *tableHeap) Push(t any)        { *h = append(*h, t.(*table)) }

func (h *tableHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
