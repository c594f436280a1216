package apptest

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"felt/protocol/audit"
	"felt/storage/journal"
)

const loadStartStack = 1_000_000

// LoadGenerator plays without delay at several tables while a test injects faults into the
// servers, and checks each message for consistency with the earlier ones. Every second table has
// every house rule, and its players commit to each deal.
type LoadGenerator struct {
	t      testing.TB
	tables []*loadTable
	// pickServer returns the server to connect to.
	pickServer func() *Server
	stopped    atomic.Bool
	workers    sync.WaitGroup

	ActionCount, ReconnectionCount atomic.Int64
}

type loadTable struct {
	players       Table
	loadPlayers   []*loadPlayer
	hasHouseRules bool

	mu sync.Mutex
	// contentByVersion is the first content received for each version's event or snapshot.
	contentByVersion map[string]string
	// acknowledged is the version assigned to each action, by hand and clientActionId.
	acknowledged map[string]map[string]int64
	// deckCommitments is the first deckCommitment received for each hand number.
	deckCommitments map[int64]string
	latestVersion   int64
	lastEventAt     time.Time
	longestWait     time.Duration
}

// NewLoadGenerator seats players at tables on one server and starts play. A player
// whose socket closes reconnects to the server that pickServer returns.
func NewLoadGenerator(first *Server, tableCount, playerCount int, pickServer func() *Server) *LoadGenerator {
	c := &LoadGenerator{t: first.T, pickServer: pickServer}
	for index := range tableCount {
		table := &loadTable{
			hasHouseRules:    index%2 == 1,
			contentByVersion: map[string]string{}, acknowledged: map[string]map[string]int64{}, deckCommitments: map[int64]string{},
		}
		settings := Message{"startStack": loadStartStack, "actionTimeoutMs": 600_000}
		if table.hasHouseRules {
			maps.Copy(settings, BuildHouseSettings(index%4 == 3))
			table.players = first.CreateLobby(playerCount, settings).OptIntoHouseRules().Start()
		} else {
			table.players = first.StartMatch(playerCount, settings)
		}
		c.tables = append(c.tables, table)
	}
	for _, table := range c.tables {
		for _, player := range table.players {
			player.Disconnect()
			p := &loadPlayer{generator: c, table: table, Player: player, secrets: SecretStore{}, disclosedCards: map[string][]string{}}
			table.loadPlayers = append(table.loadPlayers, p)
			c.workers.Go(p.playUntilStopped)
		}
	}
	c.t.Cleanup(c.Stop)
	return c
}

// AwaitProgress waits until every table has advanced by eventCount versions.
func (c *LoadGenerator) AwaitProgress(eventCount int64) {
	c.t.Helper()
	for _, table := range c.tables {
		targetVersion := table.getVersion() + eventCount
		c.pickServer().WaitUntil("room "+table.players[0].RoomID+" to advance", func() bool { return table.getVersion() >= targetVersion || c.t.Failed() })
	}
	require.False(c.t, c.t.Failed())
}

// Stop ends play, and leaves the tables mid-hand.
func (c *LoadGenerator) Stop() {
	c.stopped.Store(true)
	c.workers.Wait()
}

// GetLongestWait returns the longest interval without an event at any table. Call it after Stop.
func (c *LoadGenerator) GetLongestWait() (longest time.Duration) {
	for _, table := range c.tables {
		longest = max(longest, table.longestWait)
	}
	return longest
}

func (t *loadTable) getVersion() int64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.latestVersion
}

type loadPlayer struct {
	*Player
	generator *LoadGenerator
	table     *loadTable
	// pendingAction is sent again, with the same key, until it gets a response.
	pendingAction Message
	lastVersion   int64
	turn          Message // the latest private snapshot
	actedTurnID   any
	secrets       SecretStore
	// disclosedCards are the shown cards and rabbit cards that the player received, by hand id.
	disclosedCards map[string][]string
}

func (p *loadPlayer) playUntilStopped() {
	for !p.generator.stopped.Load() {
		if client := p.generator.pickServer().TryDial("/ws/poker", "Cookie", p.Cookie); client != nil {
			p.generator.ReconnectionCount.Add(1)
			p.playConnection(client)
			client.Disconnect()
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// playConnection returns when the socket closes or is idle for idleTimeout, or the server is unavailable.
func (p *loadPlayer) playConnection(client *Client) {
	const idleTimeout = 8 * time.Second
	client.PostRequest("session.reconnect", Message{"roomId": p.RoomID, "seatId": p.Seat, "reconnectToken": p.Token})
	if p.actedTurnID, p.turn = nil, nil; p.pendingAction != nil {
		client.PostRequest("game.action", p.pendingAction)
	}
	if p.table.hasHouseRules {
		client.PostRequest("deal.commit", Message{"roomId": p.RoomID, "commitment": p.secrets.CreateCommitment()})
	}
	for lastReadAt := time.Now(); !p.generator.stopped.Load() && time.Since(lastReadAt) < idleTimeout; {
		messages, open := client.Drain(50 * time.Millisecond)
		for _, message := range messages {
			if lastReadAt = time.Now(); !p.handleMessage(client, message) {
				return
			}
		}
		if !open {
			return
		}
	}
}

func (p *loadPlayer) handleMessage(client *Client, message Message) (canContinue bool) {
	switch message.GetString("type") {
	case "ack":
		if message["request"] == "game.action" {
			p.generator.ActionCount.Add(1)
			p.recordAck(message)
		}
	case "game.error":
		switch message["code"] {
		case "STALE_TURN": // the action was applied in a hand that has since ended
			p.pendingAction = nil
		case "INTERNAL_ERROR", "STORAGE_UNAVAILABLE":
			return false
		default:
			if !isLateRequestError(message) {
				p.generator.t.Errorf("room %s: %v", p.RoomID, message)
			}
		}
	case "game.event", "game.snapshot.public", "game.snapshot.private":
		p.recordMessage(message)
	}
	if p.table.hasHouseRules {
		p.handleHouseMessage(client, message)
	}
	if turn := p.turn; len(turn.GetStrings("legalActions")) > 0 && turn.GetInt("matchVersion") == p.lastVersion && p.pendingAction == nil && p.actedTurnID != turn["turnId"] {
		p.actedTurnID, p.pendingAction = turn["turnId"], p.chooseAction(turn)
		p.pendingAction["roomId"] = p.RoomID
		client.PostRequest("game.action", p.pendingAction)
	}
	return true
}

func (p *loadPlayer) chooseAction(turn Message) Message {
	switch roll := rand.IntN(10); {
	case roll == 0 && turn["raiseBounds"] != nil:
		return BuildAction(turn, "raise", turn.GetInt("raiseBounds.min"))
	case roll == 3 && p.table.hasHouseRules && turn["raiseBounds"] != nil && rand.IntN(4) == 0:
		return BuildAction(turn, "allin", 0)
	case roll < 3:
		return BuildAction(turn, "fold", 0)
	default:
		return BuildAction(turn, "call", 0)
	}
}

func (p *loadPlayer) recordAck(ack Message) {
	p.table.mu.Lock()
	defer p.table.mu.Unlock()
	handID := p.pendingAction.GetString("handId")
	if p.table.acknowledged[handID] == nil {
		p.table.acknowledged[handID] = map[string]int64{}
	}
	p.table.acknowledged[handID][p.pendingAction.GetString("clientActionId")] = ack.GetInt("matchVersion")
	p.pendingAction = nil
}

// recordMessage fails the test if the chip total changes other than by rebuys, the version decreases, or one version has two contents.
func (p *loadPlayer) recordMessage(message Message) {
	t, version := p.generator.t, message.GetInt("matchVersion")
	if version < p.lastVersion {
		t.Errorf("room %s regressed from version %d to %d", p.RoomID, p.lastVersion, version)
	}
	p.lastVersion = version
	key := fmt.Sprint(message["type"], version)
	if message["type"] == "game.snapshot.private" {
		key, p.turn = key+p.ID, message
	}
	extraChips := message.SumChips() - int64(len(p.table.players))*loadStartStack
	if isRebought := p.table.hasHouseRules && extraChips > 0 && extraChips%loadStartStack == 0; message["type"] != "game.event" && extraChips != 0 && !isRebought {
		t.Errorf("room %s has %d chips: %v", p.RoomID, message.SumChips(), message)
	}
	content, _ := json.Marshal(message.StripTimestamps())

	p.table.mu.Lock()
	defer p.table.mu.Unlock()
	if before, isKnown := p.table.contentByVersion[key]; isKnown && before != string(content) {
		t.Errorf("one version has two contents:\n%s\n%s", before, content)
	}
	p.table.contentByVersion[key] = string(content)
	if version > p.table.latestVersion {
		if p.table.latestVersion > 0 {
			p.table.longestWait = max(p.table.longestWait, time.Since(p.table.lastEventAt))
		}
		p.table.latestVersion, p.table.lastEventAt = version, time.Now()
	}
}

// Audit verifies every finished hand, and its files unless journalDir is "". Each acknowledged action
// must appear in it once, with the acknowledged version. It returns the number of hands.
func (c *LoadGenerator) Audit(server *Server, journalDir string) (handCount int) {
	c.t.Helper()
	for _, table := range c.tables {
		roomID := table.players[0].RoomID
		newest := server.CallAsAdmin("GET", "/api/poker/room/"+roomID+"/hands?limit=1", nil).Body.GetObjects("hands")[0]
		var version int64
		for number := int64(1); number <= newest.GetInt("handNumber"); number++ {
			handID := fmt.Sprintf("h%s_%d", roomID[1:], number)
			require.True(c.t, server.CallAsAdmin("GET", "/api/poker/hand/"+handID+"/replay", nil).Body.GetBool("ok"), handID)
			if journalDir != "" {
				c.waitForValidFiles(filepath.Join(journalDir, roomID, newest.GetString("matchId"), handID))
			}
			version = c.auditActions(server, table, handID, version)
			if table.hasHouseRules {
				table.auditProofs(server, handID, number)
			}
			delete(table.acknowledged, handID)
			handCount++
		}
		require.LessOrEqual(c.t, len(table.acknowledged), 1, "only the hand in play may be missing from the journal")
	}
	return handCount
}

// waitForValidFiles waits, because a query finds a hand before its files are written.
func (c *LoadGenerator) waitForValidFiles(directory string) {
	c.t.Helper()
	for deadline := time.Now().Add(Timeout); ; time.Sleep(2 * time.Millisecond) {
		files, err := journal.ReadDirectory(directory)
		result := audit.Verify(files, "")
		if err == nil && result.OK {
			return
		}
		require.True(c.t, time.Now().Before(deadline), "%s: %v, %+v", directory, err, result)
	}
}

func (c *LoadGenerator) auditActions(server *Server, table *loadTable, handID string, version int64) (last int64) {
	events := server.CallAsAdmin("GET", "/api/poker/hand/"+handID+"/events?limit=1000", nil).Body.GetObjects("events")
	if table.hasHouseRules { // each player's cardsShown takes a version between the hands
		version = max(version, min(events[0].GetInt("matchVersion")-1, version+int64(len(table.players))))
	}
	require.Equal(c.t, version+1, events[0].GetInt("matchVersion"), "%s must continue the versions of the previous hand", handID)
	applied := map[string]int64{}
	for _, event := range events {
		if event["eventType"] == "actionApplied" {
			require.NotContains(c.t, applied, event.GetString("clientActionId"))
			applied[event.GetString("clientActionId")] = event.GetInt("matchVersion")
		}
	}
	for key, expectedVersion := range table.acknowledged[handID] {
		require.Equal(c.t, expectedVersion, applied[key], "%s of %s", key, handID)
	}
	return events[len(events)-1].GetInt("matchVersion")
}
