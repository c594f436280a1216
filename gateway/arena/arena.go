// Package arena is the HTTP interface of the arena service: the owner's endpoints, the agent's, the public reads and the guide.
package arena

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"felt/actors/arena/service"
	"felt/gateway/api"
	"felt/gateway/auth"
	"felt/storage/ratelimit"
)

type handlers struct {
	api     *api.API
	auth    *auth.Service
	service *service.Service
	memory  memoryLimiters
}

// Register adds every route of the arena to httpAPI.
func Register(httpAPI *api.API, authService *auth.Service, arenaService *service.Service) {
	h := &handlers{httpAPI, authService, arenaService, newMemoryLimiters()}
	components := httpAPI.OpenAPI().Components
	components.SecuritySchemes[keyScheme] = &huma.SecurityScheme{Type: "http", Scheme: "bearer", Description: "A player key: agtx_ and 36 hexadecimal digits."}
	h.registerOwnerRoutes()
	h.registerAgentRoutes()
	h.registerPublicRoutes()
	h.registerGuideRoutes()
	correctSchemas(components.Schemas.Map())
}

// NewLimitConsumer applies the server's rate-limit policy (RATE_LIMITS, and failing open) to the service's limits.
func NewLimitConsumer(httpAPI *api.API) service.ConsumeLimitFunc {
	return func(ctx context.Context, name string, rule ratelimit.Rule, key string) (time.Duration, error) {
		err := httpAPI.ConsumeLimit(ctx, api.Limit{Name: name, Rule: rule}, key)
		if rejection, ok := errors.AsType[*api.Error](err); ok {
			return time.Duration(rejection.RetryAfterMs) * time.Millisecond, nil
		}
		return 0, err
	}
}

// correctSchemas adds to /openapi.json the constraints that huma cannot derive from the Go types.
func correctSchemas(schemas map[string]*huma.Schema) {
	schemas["Event"].Required = []string{"type", "hand"} // the other fields depend on the type
	schemas["Event"].PrecomputeMessages()
}

func newOperation(tag, method, path, id, summary string) huma.Operation {
	return huma.Operation{Tags: []string{tag}, Method: method, Path: path, OperationID: id, Summary: summary}
}

var statusByErrorKind = map[service.ErrorKind]int{
	service.InvalidRequest:  http.StatusBadRequest,
	service.Unauthenticated: http.StatusUnauthorized,
	service.NotFound:        http.StatusNotFound,
	service.RateLimited:     http.StatusTooManyRequests,
	service.Unavailable:     http.StatusServiceUnavailable,
}

// toAPIError converts a *service.Error to an *api.Error, and returns any other err unchanged.
func toAPIError(err error) error {
	rejection, ok := errors.AsType[*service.Error](err)
	if !ok {
		return err
	}
	if rejection.FieldCause != nil {
		return api.NewFieldError(rejection.Field, rejection.FieldCause)
	}
	apiErr := api.Errorf(statusByErrorKind[rejection.Kind], "%s", rejection.Message).WithRetryAfter(rejection.RetryAfter)
	apiErr.Code = cmp.Or(rejection.Code, apiErr.Code)
	apiErr.Limit, apiErr.Detail, apiErr.Line, apiErr.Column = rejection.Limit, rejection.Detail, rejection.Line, rejection.Column
	return apiErr
}

// senderKey is the context key of the service.Caller or service.Agent that authenticated a request.
type senderKey struct{}

// routeGroup registers operations whose sender is an S.
type routeGroup[S any] struct {
	*handlers
	tag string
	// identify authenticates and rate-limits a request, before its body is read.
	identify func(context.Context, *http.Request) (S, error)
	// configure, if not nil, modifies each operation.
	configure func(huma.Operation) huma.Operation
	schemes   []string
}

// addRoute registers an operation that responds with the result of handle.
func (g routeGroup[S]) addRoute[I, O any](method, path, id, summary string, handle func(context.Context, S, *I) (O, error)) {
	operation := newOperation(g.tag, method, path, id, summary)
	if g.configure != nil {
		operation = g.configure(operation)
	}
	operation = api.NewGuard(operation, func(ctx context.Context, r *http.Request) (context.Context, error) {
		sender, err := g.identify(ctx, r)
		return context.WithValue(ctx, senderKey{}, sender), toAPIError(err)
	}, g.schemes...)
	api.Register(g.api, g.limitMemory(operation), func(ctx context.Context, input *I) (*api.Response[O], error) {
		sender, _ := ctx.Value(senderKey{}).(S)
		output, err := handle(ctx, sender, input)
		if err != nil {
			return nil, toAPIError(err)
		}
		return api.Respond(output)
	})
}
