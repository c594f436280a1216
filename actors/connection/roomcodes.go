package connection

import (
	"context"
	"time"

	"github.com/asynkron/protoactor-go/actor"

	"felt/actors/messages"
	"felt/storage/ratelimit"
)

// codeRepeatWindow is the time in which an address's repeats of one room code count once.
const codeRepeatWindow = 10 * time.Minute

var (
	// codesPerAddress bounds the guessing of room codes. The burst covers 200
	// users who each mistype three codes, and the rooms that they then join.
	// It refills by 7,200 a day, out of 2^30 codes.
	codesPerAddress = ratelimit.Rule{Count: 900, Per: 3 * time.Hour}
	// joinsPerRoom lets 200 users send one code six times each.
	joinsPerRoom = ratelimit.Rule{Count: 1200, Per: time.Minute}
)

// admitRoomCode applies the join limits that users share, and returns the
// time after which the request may be retried, or 0 if it is allowed.
func (l *Limits) admitRoomCode(ctx context.Context, address, roomCode string) time.Duration {
	if retryAfter := l.countRoomCode(ctx, address, roomCode); retryAfter > 0 {
		return retryAfter
	}
	return l.allowOnError(l.Store.Consume(ctx, "room-join:"+roomCode, joinsPerRoom))
}

// countRoomCode counts the distinct codes of an address, valid or not. It does
// so before the lookup, so that concurrent guesses cannot share one token.
func (l *Limits) countRoomCode(ctx context.Context, address, roomCode string) time.Duration {
	limitKey, codeKey := "room-codes:"+address, "room-code:"+address+" "+roomCode
	if l.allowOnError(l.Store.GetClaimTTL(ctx, codeKey)) > 0 {
		// Past the limit a repeat is rejected too. Otherwise the codes that others at
		// this address have used could be guessed without a bound.
		return l.allowOnError(l.Store.PeekDelay(ctx, limitKey, codesPerAddress))
	}
	retryAfter := l.allowOnError(l.Store.Consume(ctx, limitKey, codesPerAddress))
	if retryAfter == 0 {
		l.allowOnError(l.Store.Claim(ctx, codeKey, codeRepeatWindow))
	}
	return retryAfter
}

// isSeatedAt reports whether roomCode names the latest room in which userID
// holds a seat. It blocks on the lobby, so an actor must not call it.
func (s *Service) isSeatedAt(userID, roomCode string) bool {
	future := actor.NewFuture(s.System.Root.ActorSystem(), responseTimeout/4)
	s.System.Root.Send(s.RoomRouter, &messages.FindSeat{Conn: future.PID(), UserID: userID})
	response, _ := future.Result() // nil after a timeout, and then the limit applies
	seat, ok := response.(*messages.SeatFound)
	return ok && seat.RoomCode != "" && seat.RoomCode == roomCode
}
