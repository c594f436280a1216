package apptest

import (
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/stretchr/testify/require"
)

// Player is a user on /ws/poker.
type Player struct {
	*User
	*Client
	Server *Server
	// SessionReady is the socket's session.ready. The rest come from the ack that seated the player.
	SessionReady            Message
	RoomID, RoomCode, Token string
	Seat                    int
}

// Connect opens a user's socket.
func (u *User) Connect() *Player {
	u.Server.T.Helper()
	p := &Player{User: u, Server: u.Server}
	p.Redial()
	return p
}

// Redial opens a new socket for the player. It is not yet attached to a room.
func (p *Player) Redial() {
	p.Server.T.Helper()
	client, status := p.Server.Dial("/ws/poker", "Cookie", p.Cookie)
	require.Equal(p.Server.T, http.StatusSwitchingProtocols, status)
	p.Client, p.SessionReady = client, client.AwaitNext()
	require.Equal(p.Server.T, "session.ready", p.SessionReady.GetKind())
}

// TryRequest sends a request about the player's room and returns the response.
func (p *Player) TryRequest(requestType string, fields Message) Message {
	p.Server.T.Helper()
	request := Message{"roomId": p.RoomID}
	maps.Copy(request, fields)
	response := p.SendRequest(requestType, request)
	if response.GetString("reconnectToken") != "" {
		p.Token, p.Seat = response.GetString("reconnectToken"), int(response.GetInt("seatId"))
	}
	if response.GetString("roomCode") != "" {
		p.RoomID, p.RoomCode = response.GetString("roomId"), response.GetString("roomCode")
	}
	return response
}

// RequireAck is TryRequest for a request that must succeed.
func (p *Player) RequireAck(requestType string, fields Message) Message {
	p.Server.T.Helper()
	response := p.TryRequest(requestType, fields)
	require.Equal(p.Server.T, []any{"ack", requestType, true}, []any{response["type"], response["request"], response["ok"]}, "%v", response)
	return response
}

// RequireError is TryRequest for a request that must be rejected with code.
func (p *Player) RequireError(code, requestType string, fields Message) Message {
	p.Server.T.Helper()
	response := p.TryRequest(requestType, fields)
	require.Equal(p.Server.T, []any{"game.error", code}, []any{response["type"], response["code"]}, "%v", response)
	require.NotEmpty(p.Server.T, response.GetString("message"))
	require.Equal(p.Server.T, map[string]any{"code": code, "message": response["message"], "retryable": response["retryable"]}, response["error"])
	return response
}

// Reconnect returns to the player's seat on a new socket, and returns the ack.
func (p *Player) Reconnect() Message {
	p.Server.T.Helper()
	p.Redial()
	return p.RequireAck("session.reconnect", Message{"seatId": p.Seat, "reconnectToken": p.Token})
}

// AwaitRoom waits until the player's latest room.snapshot satisfies predicate, and returns it.
func (p *Player) AwaitRoom(description string, predicate func(room Message) bool) Message {
	p.Server.T.Helper()
	var room Message
	require.True(p.Server.T, p.waitUntil(description, func() bool {
		for _, message := range slices.Backward(p.messages) {
			if message.GetKind() == "room.snapshot" {
				room = message
				return predicate(room)
			}
		}
		return false
	}), "the socket closed while waiting for "+description)
	return room
}

// AwaitRoomState waits for the room to be in a state.
func (p *Player) AwaitRoomState(state string) Message {
	p.Server.T.Helper()
	return p.AwaitRoom("the room to be "+state, func(room Message) bool { return room.GetString("roomState") == state })
}

// AwaitSeatStatus waits for a seat to have a status; "" is an empty seat.
func (p *Player) AwaitSeatStatus(seat int, status string) Message {
	p.Server.T.Helper()
	return p.AwaitRoom(fmt.Sprintf("seat %d to be %q", seat, status), func(room Message) bool {
		return room.Find("seats", "seatId", seat).GetString("status") == status
	})
}

// Sync sends a sync.request and returns the private snapshot.
func (p *Player) Sync() Message {
	p.Server.T.Helper()
	p.RequireAck("sync.request", Message{"matchId": p.AwaitMatchID(), "lastKnownVersion": 0})
	private := p.Await("game.snapshot.private")
	p.Await("game.status")
	return private
}

// AwaitMatchID waits for a room.snapshot with a matchId, and returns that ID.
func (p *Player) AwaitMatchID() string {
	p.Server.T.Helper()
	return p.AwaitRoom("a match", func(room Message) bool { return room.GetString("matchId") != "" }).GetString("matchId")
}

// BuildAction returns the fields of a game.action on the turn that a snapshot shows.
func BuildAction(snapshot Message, action string, amount int64) Message {
	return Message{
		"matchId": snapshot["matchId"], "handId": snapshot["handId"], "turnId": snapshot["turnId"],
		"clientActionId": fmt.Sprintf("a%d", requestCounter.Add(1)), "action": action, "amount": amount,
	}
}

// Table is the players of one room, in the order of their seats. The first owns it.
type Table []*Player

// CreateLobby seats guests in a new room.
func (s *Server) CreateLobby(playerCount int, settings Message) Table {
	s.T.Helper()
	table := Table{s.CreateGuest("Player 0").Connect()}
	table[0].RequireAck("room.create", Message{"settings": settings})
	for len(table) < playerCount {
		table = append(table, table.Join(fmt.Sprintf("Player %d", len(table))))
	}
	return table
}

// Join seats one more guest.
func (t Table) Join(name string) *Player {
	t[0].Server.T.Helper()
	p := t[0].Server.CreateGuest(name).Connect()
	p.RequireAck("room.join", Message{"roomCode": t[0].RoomCode})
	return p
}

// Start readies everyone, starts the match, and waits for the first hand to reach them all.
func (t Table) Start() Table {
	t[0].Server.T.Helper()
	for _, p := range t {
		p.RequireAck("game.ready", Message{"ready": true})
	}
	t[0].RequireAck("game.start", nil)
	for _, p := range t {
		p.Await("game.snapshot.private")
	}
	return t
}

// StartMatch is CreateLobby and Start.
func (s *Server) StartMatch(playerCount int, settings Message) Table {
	s.T.Helper()
	return s.CreateLobby(playerCount, settings).Start()
}

// FindPlayerOnTurn returns the player who must act, or nil, and the private snapshot of t[0].
func (t Table) FindPlayerOnTurn() (*Player, Message) {
	t[0].Server.T.Helper()
	snapshot := t[0].Sync()
	for _, p := range t {
		if int64(p.Seat) == snapshot.GetInt("actorSeatId") {
			return p, snapshot
		}
	}
	return nil, snapshot
}

// Act sends action for the player on turn, and returns the ack.
func (t Table) Act(action string, amount int64) Message {
	t[0].Server.T.Helper()
	p, snapshot := t.FindPlayerOnTurn()
	require.NotNil(t[0].Server.T, p, "nobody is on turn")
	return p.RequireAck("game.action", BuildAction(snapshot, action, amount))
}

// FinishHand sends action on every turn until the hand ends, and returns the last snapshot.
func (t Table) FinishHand(action string) Message {
	t[0].Server.T.Helper()
	for {
		p, snapshot := t.FindPlayerOnTurn()
		if p == nil {
			return snapshot
		}
		p.RequireAck("game.action", BuildAction(snapshot, action, 0))
	}
}

// StartNextHand advances the clock by NextHandDelay, and returns the new hand's handStarted.
func (t Table) StartNextHand() Message {
	s := t[0].Server
	s.T.Helper()
	t[0].Sync()
	s.AdvanceClock(s.Config.NextHandDelay)
	return t[0].Await("handStarted")
}

// BuildCallAction returns a function that checks or calls for the player on turn, and waits until every player has
// received the next turn. It requires NEXT_HAND_DELAY_MS=0.
func (t Table) BuildCallAction() func() {
	p, turn := t.FindPlayerOnTurn()
	return func() {
		version := p.RequireAck("game.action", BuildAction(turn, "call", 0)).GetInt("matchVersion")
		for _, player := range t {
			turn = player.AwaitMatching("the next turn", func(m Message) bool {
				return m.GetKind() == "game.snapshot.public" && m.GetInt("matchVersion") >= version && m["actorSeatId"] != nil
			})
			player.Drain(0)
		}
		p = t[turn.GetInt("actorSeatId")]
	}
}
