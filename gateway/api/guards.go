package api

import (
	"context"
	"crypto/subtle"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"github.com/rs/zerolog"

	"felt/storage/ratelimit"
	"felt/storage/tokens"
)

const adminScheme = "adminToken"

// Anonymous is the security scheme of a request without credentials. List it where the other schemes are optional.
const Anonymous = ""

// AddSecurity documents that op accepts any one of schemes. It checks nothing.
func AddSecurity(op huma.Operation, schemes ...string) huma.Operation {
	for _, scheme := range schemes {
		requirement := map[string][]string{}
		if scheme != Anonymous {
			requirement[scheme] = []string{}
		}
		op.Security = append(slices.Clip(op.Security), requirement)
	}
	return op
}

// NewGuard runs check before op's input is read, so that an unauthenticated request gets 401 whatever its body.
// check returns the handler's context. schemes are the alternative OpenAPI security schemes that it accepts.
func NewGuard(op huma.Operation, check func(context.Context, *http.Request) (context.Context, error), schemes ...string) huma.Operation {
	op = AddSecurity(op, schemes...)
	op.Middlewares = append(slices.Clip(op.Middlewares), func(ctx huma.Context, next func(huma.Context)) {
		r, w := humago.Unwrap(ctx)
		checkedCtx, err := check(ctx.Context(), r)
		if err != nil {
			writeError(zerolog.Ctx(ctx.Context()), w, err)
			return
		}
		next(huma.WithContext(ctx, checkedCtx))
	})
	return op
}

// GetBearerToken returns the token in the Authorization header, or "".
func GetBearerToken(r *http.Request) string {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

// IsAdmin reports whether r has the admin token. It ignores the address, since a local proxy connects from loopback.
func (a *API) IsAdmin(r *http.Request) bool {
	token := GetBearerToken(r)
	return token != "" && subtle.ConstantTimeCompare([]byte(tokens.Hash(token)), []byte(tokens.Hash(a.cfg.AdminToken))) == 1
}

func (a *API) checkAdmin(ctx context.Context, r *http.Request) (context.Context, error) {
	if !a.IsAdmin(r) {
		return nil, Errorf(http.StatusUnauthorized, "Send the admin token as Authorization: Bearer <INTERNAL_ADMIN_TOKEN>.")
	}
	return ctx, nil
}

// RequireAdmin makes op respond with 401 without the admin token.
func (a *API) RequireAdmin(op huma.Operation) huma.Operation {
	return NewGuard(op, a.checkAdmin, adminScheme)
}

// RestrictToAdmin is RequireAdmin for a plain handler.
func (a *API) RestrictToAdmin(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, err := a.checkAdmin(r.Context(), r); err != nil {
			a.WriteError(w, err)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// Limit is a rate limit and the message of its 429.
type Limit struct {
	Name    string // the prefix of its keys, unique among limits
	Rule    ratelimit.Rule
	Message string
}

// ConsumeLimit takes one token from key's bucket of limit, or returns a 429. It allows everything with
// RATE_LIMITS=off, and fails open if the store returns an error, so that a Redis outage does not block every user.
func (a *API) ConsumeLimit(ctx context.Context, limit Limit, key string) error {
	return a.applyLimit(ctx, a.store.Consume, limit, key)
}

// UsersPerAddress is how many simultaneous users, such as a classroom behind one
// router, every per-address limit must accommodate.
const UsersPerAddress = 200

// CallerLimit is the rate limit of an endpoint that needs no sign-in. Each
// signed-in user has a bucket, and anonymous requests share that of their address.
type CallerLimit struct {
	Name                string
	PerUser, PerAddress ratelimit.Rule
	Message             string
}

// ConsumeCallerLimit is ConsumeLimit for userID, or for the address of r if userID is "".
func (a *API) ConsumeCallerLimit(r *http.Request, limit CallerLimit, userID string) error {
	rule, key := limit.PerUser, "user:"+userID
	if userID == "" {
		rule, key = limit.PerAddress, "address:"+a.GetClientAddress(r)
	}
	return a.ConsumeLimit(r.Context(), Limit{Name: limit.Name, Rule: rule, Message: limit.Message}, key)
}

// PeekLimit returns what ConsumeLimit would without taking a token, for limits that count only failures.
func (a *API) PeekLimit(ctx context.Context, limit Limit, key string) error {
	return a.applyLimit(ctx, a.store.PeekDelay, limit, key)
}

func (a *API) applyLimit(ctx context.Context, checkBucket func(context.Context, string, ratelimit.Rule) (time.Duration, error), limit Limit, key string) error {
	if !a.cfg.RateLimits {
		return nil
	}
	delay, err := checkBucket(ctx, limit.Name+":"+key, limit.Rule)
	switch {
	case delay > 0:
		return NewRateLimitError(limit.Message, delay)
	case err != nil && ctx.Err() != nil:
		return ctx.Err() // otherwise a client could bypass the limit by disconnecting
	case err != nil:
		a.outageLog.Warn().Err(err).Str("limit", limit.Name).Msg("rate limit check failed: request allowed")
	}
	return nil
}
