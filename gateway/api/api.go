// Package api is the common layer of the HTTP endpoints: the error format, guards,
// rate limits, and /openapi.json generated from the handlers.
package api

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"github.com/rs/zerolog"
	"github.com/segmentio/encoding/json"

	"felt/actors/system"
	"felt/config"
	"felt/storage/ratelimit"
)

// DefaultMaxBodyBytes limits the body of an operation that sets no MaxBodyBytes.
const DefaultMaxBodyBytes = 16 << 10

// API is a huma.API with Felt's conventions. Add operations with Register, before serving.
type API struct {
	huma.API
	// Mux serves the routes that are not JSON operations: pages, files and WebSockets.
	Mux *http.ServeMux

	cfg   config.Config
	store ratelimit.Store
	log   zerolog.Logger
	// outageLog is sampled, because every request logs the same error while a dependency is down.
	outageLog zerolog.Logger
}

var methods = []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}

// New mounts /openapi.json on mux, and a JSON error for requests that match no other route.
// A GET outside /api/ and /ws/ goes to the route "GET /", if there is one.
func New(mux *http.ServeMux, cfg config.Config, store ratelimit.Store, log zerolog.Logger) *API {
	settings := huma.Config{
		OpenAPI: &huma.OpenAPI{
			Info:           &huma.Info{Title: "Felt", Version: "1", Description: "The HTTP API of a Felt no-limit hold'em server."},
			OnAddOperation: []huma.AddOpFunc{applyOperationDefaults},
			Components: &huma.Components{Schemas: newSchemaRegistry(), SecuritySchemes: map[string]*huma.SecurityScheme{
				adminScheme: {Type: "http", Scheme: "bearer", Description: "The server's INTERNAL_ADMIN_TOKEN."},
			}},
		},
		Formats: map[string]huma.Format{"application/json": {Marshal: writeJSON, Unmarshal: readJSON}},
	}
	settings.AllowAdditionalPropertiesByDefault = true
	a := &API{API: humago.New(mux, settings), Mux: mux, cfg: cfg, store: store, log: log}
	a.outageLog = log.Sample(&zerolog.BurstSampler{Burst: 1, Period: time.Second})
	a.UseMiddleware(a.applyMiddleware)

	mux.HandleFunc("GET /openapi.json", a.newDocumentHandler())
	for _, pattern := range []string{"/", "GET /api/", "GET /ws/"} {
		mux.HandleFunc(pattern, a.RejectUnknownRoute)
	}
	return a
}

// Register adds an operation. A handler's *Error is sent to the client; any other error is logged and becomes a 500.
func Register[I, O any](a *API, op huma.Operation, handler func(context.Context, *I) (*O, error)) {
	if op.MaxBodyBytes == 0 {
		op.MaxBodyBytes = DefaultMaxBodyBytes
	}
	huma.Register(a.API, op, handler)
}

// Response is the output of a handler that returns only a JSON body.
type Response[T any] struct{ Body T }

// Respond wraps body in a Response.
func Respond[T any](body T) (*Response[T], error) { return &Response[T]{body}, nil }

type requestKey struct{}

// GetRequest returns the request that an operation's handler is serving.
func GetRequest(ctx context.Context) *http.Request {
	r, _ := ctx.Value(requestKey{}).(*http.Request)
	return r
}

func (a *API) applyMiddleware(ctx huma.Context, next func(huma.Context)) {
	r, w := humago.Unwrap(ctx)
	defer a.recoverPanic(w, r)
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if err := a.CheckOrigin(r); err != nil {
		a.WriteError(w, err)
		return
	}
	// curl -d sends a form content type by default. The Origin check, not this header, prevents cross-site requests.
	r.Header.Set("Content-Type", "application/json")
	next(huma.WithContext(ctx, context.WithValue(a.log.WithContext(ctx.Context()), requestKey{}, r)))
}

// Recover handles a panic in a plain handler as in an operation: it logs the panic and responds with 500.
func (a *API) Recover(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer a.recoverPanic(w, r)
		next.ServeHTTP(w, r)
	})
}

func (a *API) recoverPanic(w http.ResponseWriter, r *http.Request) {
	value := recover()
	if value == nil {
		return
	}
	if value == http.ErrAbortHandler { //nolint:errorlint // net/http itself compares the value
		panic(value)
	}
	system.LogPanic(a.log.Error(), value).Str("route", r.Pattern).Msg("request handler panicked")
	a.WriteError(w, newInternalError())
}

// fallbackPatterns match the requests that no specific route matches.
var fallbackPatterns = []string{"/", "GET /", "GET /api/", "GET /ws/", "GET /internal/", "POST /internal/"}

// RejectUnknownRoute responds with 405 if r's path has a route for another method, and otherwise with 404.
func (a *API) RejectUnknownRoute(w http.ResponseWriter, r *http.Request) {
	var allowed []string
	for _, method := range methods {
		probe := *r
		probe.Method = method
		if _, pattern := a.Mux.Handler(&probe); !slices.Contains(fallbackPatterns, pattern) {
			allowed = append(allowed, method)
		}
	}
	if len(allowed) == 0 {
		a.WriteError(w, Errorf(http.StatusNotFound, "There is no such endpoint. /openapi.json lists them all."))
		return
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	a.WriteError(w, Errorf(http.StatusMethodNotAllowed, "This endpoint takes %s, not %s.", strings.Join(allowed, " or "), r.Method))
}

// readJSON uses huma's decoder, whose errors do not quote data, which may contain a password.
func readJSON(data []byte, target any) error {
	err := huma.DefaultJSONFormat.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), target)
	// The schema accepts an integer written as 1.0 or 1e30, and the decoder's error for it names a Go type.
	if typeErr, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && typeErr.Field != "" {
		return errors.New(typeErr.Field + invalidFieldSeparator + "expected a plain whole number")
	}
	return err
}

// writeJSON ignores write errors, because huma would panic when a client has disconnected.
func writeJSON(w io.Writer, value any) error {
	var text bytes.Buffer
	if err := huma.DefaultJSONFormat.Marshal(&text, value); err != nil {
		return err
	}
	_, _ = w.Write(text.Bytes())
	return nil
}
