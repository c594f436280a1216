package connection

import (
	"context"
	"errors"

	"github.com/asynkron/protoactor-go/actor"

	"felt/protocol/rooms"
	"felt/protocol/wire"
)

// minVerifyIntervalMs limits the rate of timed verifications while the identity service is failing.
const minVerifyIntervalMs = 5000

var errSessionExpired = rooms.NewRequestError(rooms.CodeSessionExpired, "Your session has ended. Sign in again.")

// sessionState records when the user's session was last verified. It is verified at each deal, after
// RecheckEveryActions actions, after SessionTTL, and before a request whose policy has VerifiesSession.
// Only that last kind of verification delays a request.
type sessionState struct {
	verifiedAt, attemptedAt int64
	actionCount             int
	isVerifying             bool
}

func (s *sessionState) markVerified(now int64) {
	s.verifiedAt, s.attemptedAt, s.actionCount = now, now, 0
}

func (p *player) countAction(ctx actor.Context) {
	if p.session.actionCount++; p.session.actionCount >= p.service.RecheckEveryActions {
		p.verifySession(ctx)
	}
}

// verifySessionIfStale returns the time of the next timed verification.
func (p *player) verifySessionIfStale(ctx actor.Context, now int64) (nextDeadline int64) {
	computeDeadline := func() int64 {
		return max(p.session.verifiedAt+p.service.SessionTTL.Milliseconds(), p.session.attemptedAt+minVerifyIntervalMs)
	}
	if now >= computeDeadline() {
		p.verifySession(ctx)
	}
	return computeDeadline()
}

// verifySession verifies the session without delaying any request.
func (p *player) verifySession(ctx actor.Context) {
	now := p.service.System.GetUnixMilli()
	if p.service.Verifier.IsCached(p.user.Credential) {
		p.session.markVerified(now)
		return
	}
	if p.session.attemptedAt = now; p.session.isVerifying {
		return
	}
	p.session.isVerifying, p.session.actionCount = true, 0
	p.runAsync(ctx, func(workContext context.Context) continuation {
		err := p.service.Verifier.Verify(workContext, p.user.Credential)
		return func(ctx actor.Context) {
			p.session.isVerifying = false
			if p.applyVerification(ctx, err); !p.isClosed && p.session.actionCount >= p.service.RecheckEveryActions {
				p.verifySession(ctx) // the action count reached its limit during this verification
			}
		}
	})
}

// applyVerification kicks the user if err is ErrSignedOut. After any other error the socket stays open.
func (p *player) applyVerification(ctx actor.Context, err error) {
	now := p.service.System.GetUnixMilli()
	if err == nil {
		p.session.verifiedAt = now
	}
	if !errors.Is(err, ErrSignedOut) {
		return
	}
	var pendingRequest rooms.Request
	if current := p.requests.GetCurrent(); current != nil {
		pendingRequest = current.Request.Request
	}
	p.service.rejectionCount.WithLabelValues(string(rooms.CodeSessionExpired)).Inc()
	p.socket.Write(wire.EncodeFrame(new(pendingRequest.BuildError(errSessionExpired, now))))
	p.kickUser(ctx, rooms.KickedExpired, false)
}

func (p *player) isSessionFresh() bool {
	return p.service.System.GetUnixMilli()-p.session.verifiedAt <= p.service.SessionTTL.Milliseconds()
}
