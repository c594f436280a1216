package lab

import (
	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/connection"
	"felt/protocol/lab"
	"felt/storage/labdb"
)

// The messages in this file are serializable, so a socket and its table can be on different nodes.

// Messages from the Service to the supervisor, and their responses.
type (
	tableChanged struct {
		Table labdb.Table `json:"table"`
	}
	// findTable's response is a Status or tableNotFound.
	findTable struct {
		TableID string `json:"tableId"`
	}
	listTables struct{}
	listBots   struct{}
	// flushHands is also its own response.
	flushHands struct{}
	// stopMatch is forwarded to the table and then to the match. The table responds with matchStopped.
	stopMatch struct {
		TableID string     `json:"tableId"`
		MatchID string     `json:"matchId"`
		Ending  lab.Ending `json:"ending"`
	}

	tableList struct {
		Tables []Status `json:"tables"`
	}
	botList struct {
		BotIDs []string `json:"botIds"`
	}
	matchStopped  struct{}
	tableNotFound struct{}
)

// Messages from connections to the supervisor.
type (
	botConnected struct {
		BotID      string     `json:"botId"`
		Connection *actor.PID `json:"connection"`
	}
	// watchTable is forwarded to the table.
	watchTable struct {
		TableID    string     `json:"tableId"`
		Connection *actor.PID `json:"connection"`
	}
)

// seatAssigned notifies a bot's connection of its seat. TableID is empty if it has none.
type seatAssigned struct {
	TableID string `json:"tableId"`
	Seat    int    `json:"seat"`
}

// submitAction is a bot's action, sent to the match that requested it.
type submitAction struct {
	Connection *actor.PID `json:"connection"`
	lab.Submission
}

// delivery holds complete frames for one socket. The other fields update the state of a botActor.
type delivery struct {
	Frames []byte `json:"frames"`
	// IsDeferrable is set for the bot that is not on turn, whose next request usually follows within microseconds.
	IsDeferrable bool `json:"deferrable,omitempty"`
	// HasResponse is set if Frames include the response to the submitAction in flight.
	HasResponse bool `json:"responded"`
	// IsRequestClosed is set if the submitAction in flight arrived after its request had closed.
	IsRequestClosed  bool   `json:"late"`
	ExpiredRequestID string `json:"expired"`
	// If Match is set, OpenRequestID replaces the bot's open request. It is empty if there is none.
	OpenRequestID string     `json:"requestId"`
	Match         *actor.PID `json:"match"`
	// IsMatchOver means that a submitAction in flight will get no response from the match.
	IsMatchOver bool `json:"matchOver"`
}

// closeConnection makes a connection close its socket.
type closeConnection struct {
	Code   int    `json:"code"`
	Reason string `json:"reason"`
}

// closeTryAgainLater is the registered WebSocket close code for a temporary overload.
const closeTryAgainLater = 1013

var (
	closeTableClosed       = closeConnection{Code: lab.CloseTableClosed, Reason: "the table has closed"}
	closeUnreachable       = closeConnection{Code: connection.CloseRestart, Reason: "the tables cannot be reached; connect again"}
	closeTooManySpectators = closeConnection{Code: closeTryAgainLater, Reason: "the table has too many spectators"}
)

// Status is a table with the connections of its bots. The supervisor sends it to the table's actor after each change.
type Status struct {
	labdb.Table
	Connections [2]*actor.PID `json:"connections"`
}

// IsConnected reports whether seat has a house bot or a connected bot.
func (s *Status) IsConnected(seat int) bool { return s.Seats[seat].House || s.Connections[seat] != nil }

// IsReady reports whether both seats are connected.
func (s *Status) IsReady() bool { return s.IsConnected(0) && s.IsConnected(1) }

// BuildPublicTable returns the table as accountID sees it. accountID is "" for an anonymous caller.
func (s *Status) BuildPublicTable(accountID string) lab.Table {
	table := lab.Table{ID: s.ID, State: lab.TableIdle, Opponent: s.Opponent, Fixed: s.AccountID == ""}
	table.Mine = !table.Fixed && s.AccountID == accountID
	if s.Match.ID != "" {
		table.MatchID = new(s.Match.ID)
	}
	if s.IsPlaying() && s.IsReady() {
		table.State = lab.TableRunning
	} else if s.IsPlaying() {
		table.State = lab.TableWaiting
	}
	for seat, occupant := range s.Seats {
		table.Seats[seat] = lab.TableSeat{Seat: seat, Strategy: occupant.Strategy, House: occupant.House, Connected: s.IsConnected(seat)}
		if occupant.BotID != "" {
			table.Seats[seat].BotID, table.Seats[seat].Name = &occupant.BotID, &occupant.Name
		}
	}
	return table
}

// pidKey is a comparable form of a PID. A nil PID has the zero key.
type pidKey struct{ address, id string }

func getKey(pid *actor.PID) pidKey { return pidKey{pid.GetAddress(), pid.GetId()} }

func isSamePID(a, b *actor.PID) bool { return getKey(a) == getKey(b) }
