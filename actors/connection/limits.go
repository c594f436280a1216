package connection

import (
	"context"
	"strconv"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/rs/zerolog"

	"felt/protocol/roomstate"
	"felt/storage/ratelimit"
)

const (
	// violationsPerBan violations within violationWindow ban a user for firstBanDuration.
	violationsPerBan = 3
	violationWindow  = 5 * time.Minute
	firstBanDuration = 15 * time.Minute
	// Another ban within repeatBanWindow lasts for repeatBanDuration.
	repeatBanDuration = time.Hour
	repeatBanWindow   = 24 * time.Hour
)

var (
	// Each pause or sit-out adds an entry to the log of the open hand.
	breaksPerUser = ratelimit.Rule{Count: 60, Per: time.Hour}
	chatPerUser   = ratelimit.Rule{Count: 15, Per: 30 * time.Second}
	startsPerUser = ratelimit.Rule{Count: 120, Per: time.Minute}
)

// Limits are the rate limits of /ws/poker. Its methods block on Store, so an actor must not
// call them. If Store returns an error, the request is allowed.
type Limits struct {
	Store ratelimit.Store
	Clock clockwork.Clock
	Log   zerolog.Logger

	Create, Join, Action, Reconnect ratelimit.Rule
}

// penalties apply to a user's actions. Invalid actions get RATE_LIMITED until throttledUntil, and all actions until bannedUntil.
type penalties struct {
	throttledUntil, bannedUntil time.Time
}

// allowOnError returns delay, or logs err and returns 0.
func (l *Limits) allowOnError(delay time.Duration, err error) time.Duration {
	if err != nil {
		l.Log.Warn().Err(err).Msg("rate limit check failed: the request is allowed")
		return 0
	}
	return delay
}

// computeExpiry returns the time at which delay ends, or the zero time if there is no delay.
func (l *Limits) computeExpiry(delay time.Duration, err error) time.Time {
	if delay = l.allowOnError(delay, err); delay > 0 {
		return l.Clock.Now().Add(delay)
	}
	return time.Time{}
}

func (l *Limits) loadPenalties(ctx context.Context, user User) penalties {
	return penalties{
		throttledUntil: l.computeExpiry(l.Store.PeekDelay(ctx, "action:"+user.ID, l.Action)),
		bannedUntil:    l.loadBanExpiry(ctx, user),
	}
}

func (l *Limits) loadBanExpiry(ctx context.Context, user User) time.Time {
	return l.computeExpiry(l.Store.GetClaimTTL(ctx, "ban:"+user.ID))
}

// consumeToken takes one token from the user's bucket for limit, or returns the time until one is available.
func (l *Limits) consumeToken(ctx context.Context, user User, limit roomstate.RateLimit) (retryAfter time.Duration, bannedUntil time.Time) {
	keyPrefix, rule := "break:", breaksPerUser
	switch limit {
	case roomstate.LimitJoin:
		return l.consumeJoin(ctx, user)
	case roomstate.LimitCreate:
		keyPrefix, rule = "create:", l.Create
	case roomstate.LimitReconnect:
		keyPrefix, rule = "reconnect:", l.Reconnect
	case roomstate.LimitChat:
		keyPrefix, rule = "chat:", chatPerUser
	case roomstate.LimitStart:
		keyPrefix, rule = "start:", startsPerUser
	default:
	}
	return l.allowOnError(l.Store.Consume(ctx, keyPrefix+user.ID, rule)), time.Time{}
}

func (l *Limits) consumeJoin(ctx context.Context, user User) (retryAfter time.Duration, bannedUntil time.Time) {
	if bannedUntil = l.loadBanExpiry(ctx, user); !bannedUntil.IsZero() {
		return max(l.Clock.Until(bannedUntil), time.Millisecond), bannedUntil
	}
	retryAfter = l.allowOnError(l.Store.Consume(ctx, "join:"+user.ID, l.Join))
	if retryAfter > 0 && l.allowOnError(l.Store.PeekDelay(ctx, "failed-join:"+user.ID, l.Join)) > 0 {
		l.recordViolation(ctx, user, "join", l.Join.Per)
		bannedUntil = l.loadBanExpiry(ctx, user)
	}
	return retryAfter, bannedUntil
}

func (l *Limits) recordFailedJoin(ctx context.Context, user User) {
	l.allowOnError(l.Store.Consume(ctx, "failed-join:"+user.ID, l.Join))
}

func (l *Limits) recordFailedAction(ctx context.Context, user User, isViolation bool) {
	l.allowOnError(l.Store.Consume(ctx, "action:"+user.ID, l.Action))
	if isViolation {
		l.recordViolation(ctx, user, "action", l.Action.Per)
	}
}

// recordViolation counts an exceeded limit, at most once per window. Each violation claims
// a slot for violationWindow, and a violation that finds no free slot bans the user.
func (l *Limits) recordViolation(ctx context.Context, user User, limitName string, window time.Duration) {
	if l.allowOnError(l.Store.Claim(ctx, "struck:"+limitName+":"+user.ID, window)) > 0 {
		return
	}
	for slot := range violationsPerBan - 1 {
		if l.allowOnError(l.Store.Claim(ctx, "strike:"+strconv.Itoa(slot)+":"+user.ID, violationWindow)) == 0 {
			return
		}
	}
	banDuration := firstBanDuration
	if l.allowOnError(l.Store.Claim(ctx, "offender:"+user.ID, repeatBanWindow)) > 0 {
		banDuration = repeatBanDuration
	}
	l.allowOnError(l.Store.Claim(ctx, "ban:"+user.ID, banDuration))
	l.Log.Warn().Str("event", "abuseFlag").Str("userId", user.ID).Str("limit", limitName).Float64("banMinutes", banDuration.Minutes()).Send()
}
