// Package rooms is the contract of /ws/poker: requests, responses, broadcasts and
// error codes. The browser's message types are generated from it.
package rooms

// ProtocolVersion is incremented only with a change that breaks clients.
const ProtocolVersion = 1

// MaxMessageBytes is the largest message a client may send.
const MaxMessageBytes = 8 << 10

// RequestType names a request.
type RequestType string

// The request types. Package roomstate has the fields and the policy of each.
const (
	RequestCreate    RequestType = "room.create"
	RequestJoin      RequestType = "room.join"
	RequestLeave     RequestType = "room.leave"
	RequestClose     RequestType = "room.close"
	RequestAddBot    RequestType = "room.addBot"
	RequestRemoveBot RequestType = "room.removeBot"
	RequestKick      RequestType = "room.kick"
	RequestReadmit   RequestType = "room.readmit"
	RequestConfigure RequestType = "room.configure"
	RequestTransfer  RequestType = "room.transfer"
	RequestPlayAgain RequestType = "room.playAgain"
	RequestLock      RequestType = "seat.lock"
	RequestConfirm   RequestType = "seat.confirm"
	RequestSitOut    RequestType = "seat.sitOut"
	RequestSitIn     RequestType = "seat.sitIn"
	RequestReady     RequestType = "game.ready"
	RequestUnready   RequestType = "game.unready"
	RequestStart     RequestType = "game.start"
	RequestEndMatch  RequestType = "game.endMatch"
	RequestPause     RequestType = "game.pause"
	RequestResume    RequestType = "game.resume"
	RequestRebuy     RequestType = "game.rebuy"
	RequestAction    RequestType = "game.action"
	RequestPing      RequestType = "game.ping"
	RequestReconnect RequestType = "session.reconnect"
	RequestSync      RequestType = "sync.request"

	RequestWatch          RequestType = "room.watch"
	RequestAdmit          RequestType = "room.admit"
	RequestConfigureMatch RequestType = "game.configure"
	RequestTopUp          RequestType = "game.topUp"
	RequestAdjustStack    RequestType = "game.adjustStack"
	RequestStraddle       RequestType = "game.straddle"
	RequestRunItTwice     RequestType = "game.runItTwice"
	RequestRabbitHunt     RequestType = "game.rabbitHunt"
	RequestShowCards      RequestType = "game.showCards"
	RequestChat           RequestType = "chat.send"
	RequestMute           RequestType = "chat.mute"
	RequestCommit         RequestType = "deal.commit"
	RequestReveal         RequestType = "deal.reveal"
)

// ActionName is a player's choice on its turn.
type ActionName string

// The action names. Events report an all-in as the equivalent call or raise.
const (
	ActionFold  ActionName = "fold"
	ActionCheck ActionName = "check"
	ActionCall  ActionName = "call"
	ActionRaise ActionName = "raise"
	ActionAllIn ActionName = "allin"
)

// BotKind names a house bot.
type BotKind string

// The house bots.
const (
	BotBaseline   BotKind = "baseline"
	BotMonteCarlo BotKind = "montecarlo"
	BotSolver     BotKind = "solver"
)

var botNames = map[BotKind]string{BotBaseline: "Baseline", BotMonteCarlo: "Monte Carlo", BotSolver: "Solver"}

// GetName returns the display name of a house bot of kind k.
func (k BotKind) GetName() string { return botNames[k] }

// Request is any client message. Which fields it has depends on its type.
type Request struct {
	Type             RequestType    `json:"type"`
	RequestID        string         `json:"requestId"`
	RoomID           string         `json:"roomId,omitempty"`
	RoomCode         string         `json:"roomCode,omitempty"`
	MatchID          string         `json:"matchId,omitempty"`
	HandID           string         `json:"handId,omitempty"`
	TurnID           int64          `json:"turnId,omitempty"`
	ClientActionID   string         `json:"clientActionId,omitempty"`
	Action           ActionName     `json:"action,omitempty"`
	Amount           int64          `json:"amount,omitempty"`
	SeatID           int            `json:"seatId,omitempty"`
	SeatIndex        *int           `json:"seatIndex,omitempty"`
	TargetUserID     string         `json:"userId,omitempty"`
	WaitForBigBlind  *bool          `json:"waitForBigBlind,omitempty"`
	ChooseBuyIn      bool           `json:"chooseBuyIn,omitempty"`
	Ready            bool           `json:"ready,omitempty"`
	Rebuy            bool           `json:"rebuy,omitempty"`
	History          bool           `json:"history,omitempty"`
	Bot              BotKind        `json:"bot,omitempty"`
	ReconnectToken   string         `json:"reconnectToken,omitempty"`
	LastKnownVersion int64          `json:"lastKnownVersion,omitempty"`
	Settings         SettingsChange `json:"settings,omitempty"`
	BuyIn            int64          `json:"buyIn,omitempty"`
	Enabled          bool           `json:"enabled,omitempty"`
	Text             string         `json:"text,omitempty"`
	Cards            []string       `json:"cards,omitempty"`
	HandNumber       int            `json:"handNumber,omitempty"`
	Secret           string         `json:"secret,omitempty"`
	Commitment       string         `json:"commitment,omitempty"`
	NextCommitment   string         `json:"nextCommitment,omitempty"`
}
