//go:build linux

package main

import (
	"bytes"
	"container/heap"
	"strconv"
	"time"
)

var (
	eventKeys           = []string{"matchVersion", "eventType"}
	privateSnapshotKeys = []string{"matchVersion", "matchId", "handId", "turnId", "legalActions", "callAmount", "raiseBounds"}
)

// turn holds the raw JSON values of a private snapshot that an action needs.
type turn struct{ matchID, handID, turnID, legalActions, callAmount, raiseBounds []byte }

func (l *eventLoop) handleMessage(p *player, message []byte) {
	t, nextVersion := p.table, p.eventVersion+1
	if event := &t.events[nextVersion%int64(len(t.events))]; event.version == nextVersion && bytes.Equal(message, event.text) {
		l.applyEvent(p, event)
		return
	}
	if t.publicSnapshot.version == p.eventVersion && bytes.Equal(message, t.publicSnapshot.text) {
		p.snapshotVersion = p.eventVersion
		return
	}
	p.validateIfSampled(message)
	switch string(findField(message, "type")) {
	case `"game.event"`:
		l.applyEvent(p, p.parseEvent(message))
	case `"game.snapshot.public"`:
		p.handlePublicSnapshot(message)
	case `"game.snapshot.private"`:
		l.handlePrivateSnapshot(p, message)
	case `"ack"`:
		l.handleAck(p, message)
	case `"game.error"`, `"session.kicked"`:
		p.failRun("a request was rejected", message)
	case "":
		p.failRun("a message has no type", message)
	}
}

// parseEvent stores message in the table's events.
func (p *player) parseEvent(message []byte) *broadcast {
	var values [2][]byte
	findFields(message, eventKeys, values[:])
	version, eventType := parseInteger(values[0]), values[1]
	if version < 0 || p.eventVersion >= 0 && version != p.eventVersion+1 {
		p.failRun("matchVersion has a gap after "+strconv.FormatInt(p.eventVersion, 10), message)
	}
	if string(eventType) == `"autoAction"` || string(eventType) == `"matchEnded"` {
		p.failRun("play was interrupted", message)
	}
	event := &p.table.events[version%int64(len(p.table.events))]
	*event = broadcast{append(event.text[:0], message...), version, string(eventType) == `"actionApplied"`, string(eventType) == `"handEnded"`}
	return event
}

func (l *eventLoop) applyEvent(p *player, event *broadcast) {
	if p.actionRequestID != 0 {
		p.failRun("an event preceded the action's ack", event.text)
	}
	if event.isAction && p.snapshotVersion != event.version-1 {
		p.failRun("the previous input had no public snapshot", event.text)
	}
	if event.isHandEnd && p == p.table.players[0] {
		l.handCount++
	}
	p.eventVersion, p.table.version = event.version, max(p.table.version, event.version)
}

func (p *player) handlePublicSnapshot(message []byte) {
	if p.eventVersion < 0 {
		return // the snapshot precedes the first hand
	}
	if p.snapshotVersion = parseInteger(findField(message, "matchVersion")); p.snapshotVersion != p.eventVersion {
		p.failRun("matchVersion differs from the last event's, "+strconv.FormatInt(p.eventVersion, 10), message)
	}
	p.table.publicSnapshot = broadcast{text: append(p.table.publicSnapshot.text[:0], message...), version: p.eventVersion}
}

func (l *eventLoop) handlePrivateSnapshot(p *player, message []byte) {
	var values [7][]byte
	findFields(message, privateSnapshotKeys, values[:])
	if parseInteger(values[0]) != p.snapshotVersion || p.snapshotVersion != p.eventVersion {
		p.failRun("a private snapshot has no public snapshot", message)
	}
	current := turn{values[1], values[2], values[3], values[4], values[5], values[6]}
	if hasLegalActions := bytes.IndexByte(current.legalActions, '"') >= 0; hasLegalActions && p.eventVersion > p.table.turnVersion {
		p.table.turnVersion, p.table.actor = p.eventVersion, p
		p.table.chooseAction(&current)
		l.scheduleAction(p.table)
	}
}

func (l *eventLoop) handleAck(p *player, message []byte) {
	requestID := int(parseInteger(bytes.Trim(findField(message, "requestId"), `"`)))
	if len(p.pendingRequestIDs) == 0 || requestID != p.pendingRequestIDs[0] {
		p.failRun("an ack is out of order", message)
	}
	p.pendingRequestIDs = append(p.pendingRequestIDs[:0], p.pendingRequestIDs[1:]...)
	if requestID == p.actionRequestID {
		p.actionRequestID = 0
		l.latencies = append(l.latencies, time.Since(p.actionSentAt))
	}
}

// chooseAction selects about 15% folds, 70% checks or calls and 15% minimum raises. It folds only
// to a bet, so the game is the same whether or not a server offers a fold when checking is free.
func (t *table) chooseAction(current *turn) {
	facesBet := parseInteger(current.callAmount) > 0
	switch percentile := t.actionRandom.IntN(100); {
	case percentile < 15 && bytes.Contains(current.legalActions, []byte(`"raise"`)):
		t.actionName = "raise"
	case percentile >= 76 && facesBet:
		t.actionName = "fold"
	case facesBet:
		t.actionName = "call"
	default:
		t.actionName = "check"
	}
	fields := append(append(t.actionFields[:0], `"type":"game.action","roomId":`...), t.roomID...)
	fields = append(append(fields, `,"matchId":`...), current.matchID...)
	fields = append(append(fields, `,"handId":`...), current.handID...)
	fields = append(append(fields, `,"turnId":`...), current.turnID...)
	fields = strconv.AppendInt(append(fields, `,"clientActionId":"ca_`...), t.turnVersion, 10)
	fields = append(append(append(fields, `","action":"`...), t.actionName...), '"')
	if t.actionName == "raise" {
		fields = append(append(fields, `,"amount":`...), findField(current.raiseBounds, "min")...)
	}
	t.actionFields = append(fields, '}')
}

func (l *eventLoop) scheduleAction(t *table) {
	switch {
	case l.isStopped:
	case l.thinkTime == 0:
		l.sendAction(t)
	case t.initialActionCount > 0:
		if t.initialActionCount--; t.initialActionCount == 0 {
			l.startingTableCount--
		}
		l.sendAction(t)
	default:
		t.actAt = time.Now().Add(time.Duration(t.timingRandom.Int64N(int64(2 * l.thinkTime))))
		heap.Push(&l.thinkingTables, t)
	}
}

func (l *eventLoop) sendAction(t *table) {
	switch t.actionName {
	case "fold":
		l.foldCount++
	case "raise":
		l.raiseCount++
	}
	p := t.actor
	p.actionSentAt = time.Now()
	t.actor, t.waitingSince = nil, p.actionSentAt
	p.actionRequestID = l.sendRequest(p, t.actionFields)
}
