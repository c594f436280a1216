package apptest

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gobwas/ws"
	"github.com/segmentio/encoding/json"
)

// TournamentLoadOptions describe the players of a TournamentLoad.
type TournamentLoadOptions struct {
	PlayerCount int
	// AllInPercent is the chance that an action is an all-in.
	AllInPercent int
	// ThinkTime is the mean delay before an action.
	ThinkTime time.Duration
	// PickServer returns the server to connect to.
	PickServer func() *Server
}

// TournamentLoad plays a tournament's entrants, each on its own socket. They follow every tournament.seated, half of
// them with session.reconnect and half with room.join, and open a new socket when theirs closes.
type TournamentLoad struct {
	*Tournament
	TournamentLoadOptions
	players []*tournamentPlayer
	cancel  context.CancelFunc
	workers sync.WaitGroup
	// isFinishing makes every action an all-in.
	isFinishing atomic.Bool

	ActionCount, sessionCount atomic.Int64
}

// TournamentLatencies are sorted samples from all players.
type TournamentLatencies struct {
	// Actions are from a game.action to its ack, and Seatings from a tournament.seated to the ack that follows it.
	Actions, Seatings []time.Duration
	// FirstDeals are from the given start to each player's first hole cards.
	FirstDeals []time.Duration
}

type tournamentPlayer struct {
	load     *TournamentLoad
	cookie   string
	usesJoin bool

	conn net.Conn
	// actedTurn is the hand and turn of the latest action that was not rejected.
	actedTurn string
	// The requestId of a request is the time of its sending, in nanoseconds since createdAt.
	createdAt, firstDealAt time.Time
	latencies              TournamentLatencies
}

// playerMessage has the fields that a tournamentPlayer reads. Decoding every message into a Message would cost more CPU than the server uses.
type playerMessage struct {
	Type           string   `json:"type"`
	Request        string   `json:"request"`
	RequestID      string   `json:"requestId"`
	Code           string   `json:"code"`
	RoomID         string   `json:"roomId"`
	RoomCode       string   `json:"roomCode"`
	MatchID        string   `json:"matchId"`
	HandID         string   `json:"handId"`
	TurnID         int64    `json:"turnId"`
	SeatID         int      `json:"seatId"`
	ReconnectToken string   `json:"reconnectToken"`
	HoleCards      []string `json:"holeCards"`
	LegalActions   []string `json:"legalActions"`
}

// NewTournamentLoad registers the players, and returns once their sockets are open.
func NewTournamentLoad(tournament *Tournament, options TournamentLoadOptions) *TournamentLoad {
	s := tournament.Director.Server
	ctx, cancel := context.WithCancel(context.Background())
	load := &TournamentLoad{Tournament: tournament, TournamentLoadOptions: options, cancel: cancel}
	s.T.Cleanup(load.Stop)
	for index := range options.PlayerCount {
		user := s.CreateGuest(fmt.Sprint("Player ", index))
		if response := user.Call("POST", tournament.Path+"/register?limit=1", nil); response.Body.Get("me") == nil {
			s.T.Fatal(response.Text)
		}
		p := &tournamentPlayer{load: load, cookie: user.Cookie, usesJoin: index%2 == 1, createdAt: time.Now()}
		load.players = append(load.players, p)
		load.workers.Go(func() { p.run(ctx) })
	}
	s.WaitUntil("every session.ready", func() bool { return load.sessionCount.Load() >= int64(options.PlayerCount) })
	return load
}

// Stop closes every socket.
func (l *TournamentLoad) Stop() {
	l.cancel()
	l.workers.Wait()
}

// AwaitProgress polls the standings until the players have made actionCount more actions, or the tournament has finished.
func (l *TournamentLoad) AwaitProgress(actionCount int64) (view Message) {
	l.Director.Server.T.Helper()
	targetCount := l.ActionCount.Load() + actionCount
	return l.WaitForView("play to continue", func(view Message) bool { return l.ActionCount.Load() >= targetCount || IsFinished(view) })
}

// AwaitFinish has the players go all-in until the tournament has finished, and then calls Stop.
func (l *TournamentLoad) AwaitFinish() {
	l.Director.Server.T.Helper()
	l.isFinishing.Store(true)
	for isFinished := false; !isFinished; {
		isFinished = IsFinished(l.AwaitProgress(50))
	}
	l.Stop()
}

// CollectLatencies may be called only after Stop.
func (l *TournamentLoad) CollectLatencies(startedAt time.Time) (all TournamentLatencies) {
	for _, p := range l.players {
		all.Actions, all.Seatings = append(all.Actions, p.latencies.Actions...), append(all.Seatings, p.latencies.Seatings...)
		if !p.firstDealAt.IsZero() {
			all.FirstDeals = append(all.FirstDeals, p.firstDealAt.Sub(startedAt))
		}
	}
	for _, samples := range [][]time.Duration{all.Actions, all.Seatings, all.FirstDeals} {
		slices.Sort(samples)
	}
	return all
}

func (p *tournamentPlayer) run(ctx context.Context) {
	for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
		conn, stream, err := p.load.PickServer().DialRaw("/ws/poker", "Cookie", p.cookie)
		if err != nil {
			continue
		}
		stopClosing := context.AfterFunc(ctx, func() { _ = conn.Close() })
		p.conn, p.actedTurn = conn, ""
		p.readFrames(bufio.NewReader(stream))
		stopClosing()
		_ = conn.Close()
	}
}

func (p *tournamentPlayer) readFrames(stream *bufio.Reader) {
	ignoredPrefixes := [][]byte{[]byte(`{"type":"game.event"`), []byte(`{"type":"game.snapshot.public"`), []byte(`{"type":"game.status"`), []byte(`{"type":"room.snapshot"`)}
	for {
		frame, err := ws.ReadFrame(stream)
		var message playerMessage
		switch {
		case err != nil || frame.Header.OpCode == ws.OpClose:
			return
		case frame.Header.OpCode == ws.OpPing:
			p.writeFrame(ws.NewPongFrame(frame.Payload))
		case slices.ContainsFunc(ignoredPrefixes, func(prefix []byte) bool { return bytes.HasPrefix(frame.Payload, prefix) }):
		case json.Unmarshal(frame.Payload, &message) != nil:
			p.load.PickServer().T.Errorf("cannot decode %s", frame.Payload)
		case !p.handleMessage(&message):
			return
		}
	}
}

func (p *tournamentPlayer) writeFrame(frame ws.Frame) {
	_, _ = p.conn.Write(ws.MustCompileFrame(ws.MaskFrame(frame))) // readFrames detects a closed socket
}

func (p *tournamentPlayer) postRequest(request Message) {
	request["requestId"] = strconv.FormatInt(int64(time.Since(p.createdAt)), 10)
	text, _ := json.Marshal(request)
	p.writeFrame(ws.NewTextFrame(text))
}

func (p *tournamentPlayer) handleMessage(message *playerMessage) (canContinue bool) {
	switch message.Type {
	case "session.ready":
		// The other players wait for the repeated tournament.seated.
		if p.load.sessionCount.Add(1); p.usesJoin && message.RoomCode != "" {
			p.postRequest(Message{"type": "room.join", "roomCode": message.RoomCode})
		}
	case "tournament.seated":
		if p.actedTurn = ""; p.usesJoin {
			p.postRequest(Message{"type": "room.join", "roomCode": message.RoomCode})
		} else {
			p.postRequest(Message{"type": "session.reconnect", "roomId": message.RoomID, "seatId": message.SeatID, "reconnectToken": message.ReconnectToken})
		}
	case "game.snapshot.private":
		p.playTurn(message)
	case "ack":
		sentAt, _ := strconv.ParseInt(message.RequestID, 10, 64)
		if latency := time.Since(p.createdAt) - time.Duration(sentAt); message.Request == "game.action" {
			p.load.ActionCount.Add(1)
			p.latencies.Actions = append(p.latencies.Actions, latency)
		} else {
			p.latencies.Seatings = append(p.latencies.Seatings, latency)
		}
	case "game.error":
		switch p.actedTurn = ""; message.Code {
		case "INTERNAL_ERROR", "STORAGE_UNAVAILABLE":
			return false
		case "STALE_TURN", "MATCH_PAUSED":
		case "RECONNECT_EXPIRED", "SEAT_MISMATCH", "FORBIDDEN", "NOT_IN_ROOM", "ROOM_NOT_FOUND": // the player has been moved or eliminated since
		default:
			p.load.PickServer().T.Errorf("unexpected error %+v", message)
		}
	}
	return true
}

func (p *tournamentPlayer) playTurn(snapshot *playerMessage) {
	if p.firstDealAt.IsZero() && len(snapshot.HoleCards) > 0 {
		p.firstDealAt = time.Now()
	}
	turn := fmt.Sprint(snapshot.HandID, " ", snapshot.TurnID)
	if len(snapshot.LegalActions) == 0 || turn == p.actedTurn {
		return
	}
	action := "call"
	switch roll := rand.IntN(100); {
	case (roll < p.load.AllInPercent || p.load.isFinishing.Load()) && slices.Contains(snapshot.LegalActions, "allin"):
		action = "allin"
	case roll >= 60 && !p.load.isFinishing.Load() && !slices.Contains(snapshot.LegalActions, "check"):
		action = "fold"
	}
	p.actedTurn = turn
	time.Sleep(rand.N(2*p.load.ThinkTime + 1))
	p.postRequest(Message{
		"type": "game.action", "roomId": snapshot.RoomID, "matchId": snapshot.MatchID, "handId": snapshot.HandID, "turnId": snapshot.TurnID,
		"clientActionId": "a", "action": action,
	})
}
