package api

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"felt/storage/ratelimit"
)

// OperatorPrefix is the path prefix of the operator page's requests. Unlike /internal, a proxy forwards it.
const OperatorPrefix = "/api/operator"

var wrongAdminTokenLimit = Limit{
	Name: "wrong-admin-token", Rule: ratelimit.Rule{Count: 20, Per: 10 * time.Minute},
	Message: "Too many wrong admin tokens from this address. Try again shortly.",
}

// AuthenticateAdmin checks the admin token on a route that a proxy forwards, and rate-limits wrong tokens
// by address. Past the limit the correct token also gets 429, so the response does not confirm a guess.
func (a *API) AuthenticateAdmin(ctx context.Context, r *http.Request) (context.Context, error) {
	if a.IsAdmin(r) {
		return ctx, a.PeekLimit(ctx, wrongAdminTokenLimit, a.GetClientAddress(r))
	}
	if GetBearerToken(r) != "" {
		if err := a.ConsumeLimit(ctx, wrongAdminTokenLimit, a.GetClientAddress(r)); err != nil {
			return nil, err
		}
	}
	return a.checkAdmin(ctx, r)
}

// RegisterAdmin adds an operation that needs the admin token at op.Path, which begins with /internal, and again under OperatorPrefix.
func RegisterAdmin[I, O any](a *API, op huma.Operation, handler func(context.Context, *I) (*O, error)) {
	// The token is checked before op's own guards.
	guards := op.Middlewares
	op.Middlewares = nil
	internal, proxied := a.RequireAdmin(op), NewGuard(op, a.AuthenticateAdmin, adminScheme)
	proxied.Path, proxied.OperationID = OperatorPrefix+strings.TrimPrefix(op.Path, "/internal"), op.OperationID+"ThroughProxy"
	for _, route := range []huma.Operation{internal, proxied} {
		route.Middlewares = append(route.Middlewares, guards...)
		Register(a, route, handler)
	}
}
