package roomstate

import (
	"felt/protocol/holdem"
	"felt/protocol/rooms"
	"felt/protocol/table"
)

type (
	fields        = []rooms.Field
	preconditions = []precondition
)

var policies = map[rooms.RequestType]*Policy{
	rooms.RequestPing: {RateLimit: LimitNone, IsLocal: true},

	rooms.RequestCreate: {
		fields: fields{rooms.FieldOptionalSettings, rooms.FieldBuyIn}, RateLimit: LimitCreate, OpensRoom: true, isIdempotent: true,
		preconditions: preconditions{requireOpenRoom}, handle: (*change).joinRoom,
	},
	rooms.RequestJoin: {
		fields:    fields{rooms.FieldRoomCode, rooms.FieldWaitForBigBlind, rooms.FieldOptionalSeatIndex, rooms.FieldBuyIn, rooms.FieldChooseBuyIn},
		RateLimit: LimitJoin, isIdempotent: true,
		VerifiesSession: true, ReloadsRoom: true, notFound: errUnknownCode,
		preconditions: preconditions{requireOpenRoomOrPlayer, requireNotRemoved, requireValidBuyIn}, handle: (*change).joinRoom,
	},
	rooms.RequestReconnect: {
		fields: fields{rooms.FieldOptionalMatchID, rooms.FieldSeatID, rooms.FieldReconnectToken, rooms.FieldRoomID}, RateLimit: LimitReconnect,
		ReloadsRoom: true, notFound: rooms.NewRequestError(rooms.CodeReconnectExpired, "That room has closed."),
		preconditions: preconditions{requireOpenRoomOrPlayer}, handle: (*change).reconnectToSeat,
	},
	rooms.RequestPlayAgain: {
		fields: fields{rooms.FieldRoomID}, ReloadsRoom: true, notFound: errUnknownCode,
		preconditions: preconditions{requireSeat, requireOrdinaryRoom, requireFinishedMatch}, handle: (*change).playAgain,
	},
	rooms.RequestLeave: {
		fields: fields{rooms.FieldRoomID}, isIdempotent: true,
		preconditions: preconditions{requireOpenRoom, requireSeatLockOrAdmission, requireOrdinaryRoom}, handle: (*change).leaveRoom,
	},
	rooms.RequestLock: {
		fields:        fields{rooms.FieldSeatIndex, rooms.FieldRoomID},
		preconditions: preconditions{requireOpenRoom, requireSeatOrLock}, handle: (*change).changeSeats,
	},
	rooms.RequestConfirm: {
		fields:        fields{rooms.FieldRoomID},
		preconditions: preconditions{requireOpenRoom}, handle: (*change).confirmLock,
	},
	rooms.RequestReady: {
		fields: fields{rooms.FieldReady, rooms.FieldRoomID}, isIdempotent: true,
		preconditions: preconditions{requireOpenRoom, requireConnectedSeat, requireLobby}, handle: (*change).setReady,
	},
	rooms.RequestUnready: {
		fields: fields{rooms.FieldRoomID}, isIdempotent: true,
		preconditions: preconditions{requireOpenRoom, requireConnectedSeat, requireLobby}, handle: (*change).setReady,
	},
	rooms.RequestSitOut: {
		fields: fields{rooms.FieldRoomID}, RateLimit: LimitBreak,
		preconditions: preconditions{requireOpenRoom, requireConnectedSeat}, handle: (*change).setSitOut,
	},
	rooms.RequestSitIn: {
		fields:        fields{rooms.FieldWaitForBigBlind, rooms.FieldRoomID},
		preconditions: preconditions{requireOpenRoom, requireConnectedSeat}, handle: (*change).setSitOut,
	},
	rooms.RequestStraddle: {
		fields:        fields{rooms.FieldEnabled, rooms.FieldRoomID},
		preconditions: preconditions{requireOpenRoom, requireConnectedSeat}, handle: (*change).setStraddle,
	},
	rooms.RequestRunItTwice: {
		fields:        fields{rooms.FieldEnabled, rooms.FieldRoomID},
		preconditions: preconditions{requireOpenRoom, requireConnectedSeat}, handle: (*change).setRunItTwice,
	},
	rooms.RequestChat: {
		fields: fields{rooms.FieldText, rooms.FieldRoomID}, RateLimit: LimitChat,
		preconditions: preconditions{requireOpenRoomOrPlayer, requireSeat}, handle: (*change).sendChat,
	},
	rooms.RequestWatch: {
		fields: fields{rooms.FieldRoomCode, rooms.FieldHistory}, RateLimit: LimitJoin, VerifiesSession: true, notFound: errUnknownCode,
		preconditions: preconditions{requireOpenRoom, requireNotRemoved}, handle: (*change).watchRoom,
	},

	rooms.RequestStart: {
		fields: fields{rooms.FieldRoomID}, RateLimit: LimitStart, isIdempotent: true, VerifiesSession: true,
		preconditions: preconditions{requireOpenRoom, requireActingOwner}, handle: (*change).startMatch,
	},
	rooms.RequestClose: {
		fields: fields{rooms.FieldRoomID}, isIdempotent: true,
		preconditions: preconditions{requireOpenRoom, requireActingOwner}, handle: (*change).closeRoom,
	},
	rooms.RequestConfigure: {
		fields:        fields{rooms.FieldSettings, rooms.FieldRoomID},
		preconditions: preconditions{requireOpenRoom, requireActingOwner, requireLobby}, handle: (*change).changeSettings,
	},
	rooms.RequestConfigureMatch: {
		fields:        fields{rooms.FieldSettings, rooms.FieldRoomID},
		preconditions: preconditions{requireOpenRoom, requireActingOwner, requireMatch}, handle: (*change).changeSettings,
	},
	rooms.RequestMute: {
		fields:        fields{rooms.FieldUserID, rooms.FieldEnabled, rooms.FieldRoomID},
		preconditions: preconditions{requireOpenRoomOrPlayer, requireActingOwner}, handle: (*change).setMuted,
	},
	rooms.RequestAddBot: {
		fields: fields{rooms.FieldBot, rooms.FieldRoomID}, isIdempotent: true,
		preconditions: preconditions{requireOpenRoom, requireActingOwner}, handle: (*change).addBot,
	},
	rooms.RequestRemoveBot: {
		fields: fields{rooms.FieldSeatID, rooms.FieldRoomID}, isIdempotent: true,
		preconditions: preconditions{requireOpenRoom, requireActingOwner}, handle: (*change).removeOccupant,
	},
	rooms.RequestKick: {
		fields: fields{rooms.FieldSeatID, rooms.FieldRoomID}, isIdempotent: true,
		preconditions: preconditions{requireOpenRoom, requireActingOwner}, handle: (*change).removeOccupant,
	},
	rooms.RequestReadmit: {
		fields:        fields{rooms.FieldUserID, rooms.FieldRoomID},
		preconditions: preconditions{requireOpenRoom, requireActingOwner}, handle: (*change).readmitUser,
	},
	rooms.RequestTransfer: {
		fields: fields{rooms.FieldSeatID, rooms.FieldRoomID}, isIdempotent: true,
		preconditions: preconditions{requireOpenRoom, requireActingOwner, requireOwner}, handle: (*change).transferOwnership,
	},

	rooms.RequestAction: {
		fields:    fields{rooms.FieldMatchID, rooms.FieldHandID, rooms.FieldTurnID, rooms.FieldClientActionID, rooms.FieldAction, rooms.FieldRoomID},
		RateLimit: LimitAction, notFound: rooms.ErrNoMatch,
		preconditions: preconditions{requireSeat}, handle: (*change).forwardToMatch, BypassesRoom: true, BuildInput: buildActionInput,
	},
	rooms.RequestSync: {
		fields: fields{rooms.FieldMatchID, rooms.FieldLastKnownVersion, rooms.FieldHistory, rooms.FieldRoomID}, notFound: rooms.ErrNoMatch,
		preconditions: preconditions{requireSeat}, handle: (*change).forwardToMatch, BypassesRoom: true,
	},
	rooms.RequestRebuy: {
		fields:        fields{rooms.FieldRebuy, rooms.FieldBuyIn, rooms.FieldRoomID},
		preconditions: preconditions{requireSeat, requireValidBuyIn}, handle: (*change).requestRebuy,
		BuildInput: func(r *rooms.Request) table.Input {
			return table.Input{Kind: table.Rebuy, Declines: !r.Rebuy, Amount: r.BuyIn}
		},
	},
	rooms.RequestTopUp: {
		fields:        fields{rooms.FieldAmount, rooms.FieldRoomID},
		preconditions: preconditions{requireSeat}, handle: (*change).topUp,
		BuildInput: func(r *rooms.Request) table.Input { return buildStackInput(table.TopUp, r) },
	},
	rooms.RequestAdjustStack: {
		fields:        fields{rooms.FieldUserID, rooms.FieldSignedAmount, rooms.FieldRoomID},
		preconditions: preconditions{requireOpenRoom, requireActingOwner, requireMatch}, handle: (*change).forwardToMatch,
		BuildInput: func(r *rooms.Request) table.Input { return buildStackInput(table.AdjustStack, r) },
	},
	rooms.RequestAdmit: {
		fields:        fields{rooms.FieldUserID, rooms.FieldEnabled, rooms.FieldRoomID},
		preconditions: preconditions{requireOpenRoom, requireActingOwner}, handle: (*change).decideAdmission, BuildInput: buildAdmittedInput,
	},
	rooms.RequestShowCards: {
		fields:        fields{rooms.FieldCards, rooms.FieldOptionalHandID, rooms.FieldRoomID},
		preconditions: preconditions{requireSeat}, handle: (*change).forwardToMatch, BypassesRoom: true,
		BuildInput: func(r *rooms.Request) table.Input {
			return table.Input{Kind: table.ShowCards, HandID: r.HandID, Cards: r.Cards}
		},
	},
	rooms.RequestRabbitHunt: {
		fields:        fields{rooms.FieldOptionalHandID, rooms.FieldRoomID},
		preconditions: preconditions{requireSeat}, handle: (*change).forwardToMatch, BypassesRoom: true,
		BuildInput: func(r *rooms.Request) table.Input { return table.Input{Kind: table.RabbitHunt, HandID: r.HandID} },
	},
	rooms.RequestCommit: {
		fields:        fields{rooms.FieldCommitment, rooms.FieldRoomID},
		preconditions: preconditions{requireOpenRoom, requireSeat}, handle: (*change).commitToDeal, BypassesRoom: true,
		BuildInput: func(r *rooms.Request) table.Input { return table.Input{Kind: table.Commit, Commitment: r.Commitment} },
	},
	rooms.RequestReveal: {
		fields:        fields{rooms.FieldHandNumber, rooms.FieldSecret, rooms.FieldNextCommitment, rooms.FieldRoomID},
		preconditions: preconditions{requireSeat}, handle: (*change).forwardToMatch, BypassesRoom: true,
		BuildInput: func(r *rooms.Request) table.Input {
			return table.Input{Kind: table.Reveal, HandNumber: r.HandNumber, Secret: r.Secret, Commitment: r.NextCommitment}
		},
	},
	rooms.RequestPause: {
		fields: fields{rooms.FieldRoomID}, RateLimit: LimitBreak,
		preconditions: preconditions{requireOpenRoom, requireActingOwner, requireMatch}, handle: (*change).forwardToMatch,
		BuildInput: func(*rooms.Request) table.Input { return table.Input{Kind: table.Pause} },
	},
	rooms.RequestResume: {
		fields:        fields{rooms.FieldRoomID},
		preconditions: preconditions{requireOpenRoom, requireActingOwner, requireMatch}, handle: (*change).forwardToMatch,
		BuildInput: func(*rooms.Request) table.Input { return table.Input{Kind: table.Resume} },
	},
	rooms.RequestEndMatch: {
		fields:        fields{rooms.FieldRoomID},
		preconditions: preconditions{requireOpenRoom, requireActingOwner, requireMatch}, handle: (*change).forwardToMatch,
		BuildInput: func(*rooms.Request) table.Input { return table.Input{Kind: table.End, Reason: table.EndedByOwner} },
	},
}

// joinNextRoomPolicy applies to a room.playAgain in the room that it opened.
var joinNextRoomPolicy = &Policy{notFound: errUnknownCode, preconditions: preconditions{requireOpenRoom, requireNotRemoved}, handle: (*change).joinRoom}

var actionKinds = map[rooms.ActionName]holdem.Kind{
	rooms.ActionFold: holdem.Fold, rooms.ActionCheck: holdem.Check, rooms.ActionCall: holdem.Call,
	rooms.ActionRaise: holdem.Raise, rooms.ActionAllIn: holdem.AllIn,
}

func buildActionInput(r *rooms.Request) table.Input {
	return table.Input{
		Kind: table.Act, Action: actionKinds[r.Action], Amount: r.Amount, HandID: r.HandID, TurnID: r.TurnID, ClientActionID: r.ClientActionID,
	}
}
