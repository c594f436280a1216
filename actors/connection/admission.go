package connection

import (
	"context"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"golang.org/x/time/rate"

	"felt/protocol/rooms"
	"felt/protocol/roomstate"
)

const (
	// Requests with roomstate.LimitPerSocket share this rate, so that one socket cannot saturate a room.
	socketRequestsPerSecond, socketRequestBurst = 20, 300
	// duplicateCreateWindow is shorter than the time for which the lobby returns the same room for a repeated room.create.
	duplicateCreateWindow = 30 * time.Second
)

var errVerifierUnavailable = rooms.NewRequestError(rooms.CodeInternalError, "The sign-in service is not answering. Try again shortly.")

// rateLimitState caches the user's penalties, so that a valid action needs no query to the rate limit store.
type rateLimitState struct {
	penalties
	// isRecordingFailure delays the next request until penalties is up to date.
	isRecordingFailure bool
	// A repeated room.create, such as a double click, opens one room and counts once.
	lastCreateRequestID string
	lastCreateAt        time.Time
	socketLimiter       *rate.Limiter // nil if rate limits are off
}

// loadPenalties reads the penalties from the user's earlier sockets, and then calls next.
func (p *player) loadPenalties(ctx actor.Context, next continuation) {
	limits := p.service.Limits
	if limits == nil {
		next(ctx)
		return
	}
	p.limits.socketLimiter = rate.NewLimiter(socketRequestsPerSecond, socketRequestBurst)
	p.runAsync(ctx, func(workContext context.Context) continuation {
		loaded := limits.loadPenalties(workContext, p.user)
		return func(ctx actor.Context) {
			p.limits.penalties = loaded
			next(ctx)
		}
	})
}

// admitRequest forwards request if it passes the rate limit and the session verification of its policy.
func (p *player) admitRequest(ctx actor.Context, request *clientRequest) {
	var retryAfter time.Duration
	switch request.policy.RateLimit {
	case roomstate.LimitAction:
		retryAfter = p.limits.bannedUntil.Sub(p.startedAt)
		request.Throttled = retryAfter <= 0 && p.limits.throttledUntil.After(p.startedAt)
	case roomstate.LimitPerSocket:
		if limiter := p.limits.socketLimiter; limiter != nil && !limiter.AllowN(p.startedAt, 1) {
			retryAfter = time.Second
		}
	case roomstate.LimitNone:
	default:
		// The server causes a tournament's moves, so the request that follows one is exempt from the limits.
		request.seatNotice = p.seatNotices.takePendingNotice(&request.Request.Request)
		p.admitAsync(ctx, request, request.seatNotice == nil)
		return
	}
	switch {
	case retryAfter > 0:
		p.sendResponse(ctx, p.buildRateLimitResponse(retryAfter))
	case request.policy.VerifiesSession:
		p.admitAsync(ctx, request, false)
	default:
		p.forwardRequest(ctx)
	}
}

// admitAsync makes the checks that can block: the user's limit, if hasUserLimit, and the session verification.
func (p *player) admitAsync(ctx actor.Context, request *clientRequest, hasUserLimit bool) {
	policy := request.policy
	isDuplicate := policy.OpensRoom && request.RequestID == p.limits.lastCreateRequestID && p.startedAt.Sub(p.limits.lastCreateAt) < duplicateCreateWindow
	p.runAsync(ctx, func(workContext context.Context) continuation {
		var retryAfter time.Duration
		var bannedUntil time.Time
		var verifyErr error
		if hasUserLimit && p.service.Limits != nil && !isDuplicate {
			retryAfter, bannedUntil = p.service.consumeLimits(workContext, p.user, request)
		}
		isVerifying := policy.VerifiesSession && retryAfter == 0
		if isVerifying {
			verifyErr = p.service.Verifier.Verify(workContext, p.user.Credential)
		}
		return func(ctx actor.Context) {
			if bannedUntil.After(p.limits.bannedUntil) {
				p.limits.bannedUntil = bannedUntil
			}
			if isVerifying {
				p.applyVerification(ctx, verifyErr)
			}
			switch {
			case p.isClosed || p.requests.GetCurrent() != request:
			case retryAfter > 0:
				p.sendResponse(ctx, p.buildRateLimitResponse(retryAfter))
			case verifyErr != nil && !p.isSessionFresh():
				p.rejectRequest(ctx, errVerifierUnavailable)
			default:
				if policy.OpensRoom && !isDuplicate {
					p.limits.lastCreateRequestID, p.limits.lastCreateAt = request.RequestID, p.startedAt
				}
				p.forwardRequest(ctx)
			}
		}
	})
}

// consumeLimits counts request against the user's limit and, for a join, against the limits on room codes. It can block.
func (s *Service) consumeLimits(ctx context.Context, user User, request *clientRequest) (retryAfter time.Duration, bannedUntil time.Time) {
	retryAfter, bannedUntil = s.Limits.consumeToken(ctx, user, request.policy.RateLimit)
	if retryAfter == 0 && request.policy.RateLimit == roomstate.LimitJoin {
		retryAfter = s.Limits.admitRoomCode(ctx, user.Address, request.RoomCode)
		if retryAfter > 0 && s.isSeatedAt(user.ID, request.RoomCode) {
			retryAfter = 0 // the code of the user's own room is not a guess
		}
	}
	return retryAfter, bannedUntil
}

// isClientFailure reports whether code marks a rejected or repeated request that the server did not cause.
func isClientFailure(code rooms.Code) bool {
	return code != "" && code != rooms.CodeRateLimited && code != rooms.CodeInternalError && code != rooms.CodeStorageUnavailable
}

// recordFailure counts a rejected or repeated action, or a failed join.
func (p *player) recordFailure(ctx actor.Context, request *clientRequest, code rooms.Code) {
	limits, limit := p.service.Limits, request.policy.RateLimit
	if limits == nil || limit != roomstate.LimitAction && limit != roomstate.LimitJoin {
		return
	}
	p.limits.isRecordingFailure = true
	p.runAsync(ctx, func(workContext context.Context) continuation {
		if limit == roomstate.LimitJoin {
			limits.recordFailedJoin(workContext, p.user)
		} else {
			limits.recordFailedAction(workContext, p.user, request.Throttled && code != rooms.CodeIdempotentReplay)
		}
		loaded := limits.loadPenalties(workContext, p.user)
		return func(actor.Context) { p.limits.penalties, p.limits.isRecordingFailure = loaded, false }
	})
}
