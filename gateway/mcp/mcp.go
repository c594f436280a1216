// Package mcp serves the arena at /mcp over the Model Context Protocol (streamable HTTP, stateless).
//
// Each tool is one REST operation of package gateway/arena, called in-process. Its input schema, validation, limits
// and errors are that operation's.
package mcp

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/rs/zerolog"

	"felt/actors/arena/service"
	"felt/actors/system"
	"felt/gateway/api"
	"felt/protocol/arena"
)

const (
	guideURI      = "felt://agent-guide"
	guideMIMEType = "text/markdown"
	instructions  = "You write a JavaScript function, onTurn(me, enemy, game), that plays heads-up no-limit hold'em in the Felt arena. " +
		"First read the resource " + guideURI + ", which is also at get_player's guideUrl. It describes the REST endpoints; each tool has the fields of one. " +
		"Measure a change with evaluate, because one match is mostly luck. Call simulate, evaluate and challenge one at a time: they share a cooldown."

	// maxBodyBytes is the limit of the REST operations that take code.
	maxBodyBytes = 8 * arena.MaxCodeBytes
	// memoryBudgetBytes is the budget for large requests, and again for large responses.
	memoryBudgetBytes = 64 << 20
	// maxUnreservedBytes is the largest request or response that needs no reservation.
	maxUnreservedBytes = 64 << 10
	// expansionFactor covers the copies of a message that this package and the SDK make.
	expansionFactor = 10
)

// messageLimit also covers the messages that call no REST operation, such as tools/list.
var messageLimit = api.Limit{Name: "arena-mcp", Rule: service.RequestLimit.Rule, Message: service.RequestLimit.Message}

type handler struct {
	api                           *api.API
	service                       *service.Service
	transport                     http.Handler
	requestMemory, responseMemory *api.MemoryLimiter
}

// Register adds /mcp to httpAPI, which must already have the arena's routes.
func Register(httpAPI *api.API, arenaService *service.Service, log zerolog.Logger) {
	server := sdk.NewServer(&sdk.Implementation{Name: "felt", Title: "Felt arena", Version: httpAPI.OpenAPI().Info.Version}, &sdk.ServerOptions{
		Instructions: instructions,
		// Without listChanged, no client keeps a stream open.
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}, Resources: &sdk.ResourceCapabilities{}},
	})
	server.AddReceivingMiddleware(newRecoveryMiddleware(log))
	for _, definition := range toolDefinitions {
		t := newTool(httpAPI.OpenAPI(), definition)
		server.AddTool(t.buildDefinition(), t.handleCall)
	}
	server.AddResource(&sdk.Resource{
		URI: guideURI, Name: "agent-guide", Title: "The agent guide", MIMEType: guideMIMEType,
		Description: "The rules, the strategy API, a sample strategy, and every request and response field.",
	}, readGuide)

	transport := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, &sdk.StreamableHTTPOptions{
		Stateless: true, JSONResponse: true, MaxRequestBodyBytes: maxBodyBytes,
		// The SDK's check rejects every request from a reverse proxy on loopback. DNS rebinding gains nothing here,
		// because every request needs the key, which a browser does not send by itself.
		DisableLocalhostProtection: true,
	})
	h := &handler{httpAPI, arenaService, transport, api.NewMemoryLimiter(memoryBudgetBytes), api.NewMemoryLimiter(memoryBudgetBytes)}
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodDelete} { // the SDK responds to GET and DELETE with 405
		httpAPI.Mux.Handle(method+" /mcp", httpAPI.Recover(h))
	}
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if err := h.admitRequest(w, r); err != nil {
		h.api.WriteError(w, err)
		return
	}
	body, err := h.readBody(w, r)
	if err != nil {
		h.api.WriteError(w, err)
		return
	}
	request := r.WithContext(context.WithValue(r.Context(), exchangeKey{}, &exchange{h, w, r}))
	request.Body = io.NopCloser(bytes.NewReader(body))
	h.transport.ServeHTTP(w, request)
}

// admitRequest checks the origin, the player key and messageLimit.
func (h *handler) admitRequest(w http.ResponseWriter, r *http.Request) error {
	if err := h.api.CheckOrigin(r); err != nil {
		return err
	}
	caller, err := h.service.IdentifyKey(r.Context(), h.api.GetBaseURL(r), api.GetBearerToken(r))
	if rejection, ok := errors.AsType[*service.Error](err); ok && rejection.Kind == service.Unauthenticated {
		w.Header().Set("WWW-Authenticate", "Bearer")
		return api.Errorf(http.StatusUnauthorized, "The player key is missing, invalid or revoked. Send it in the header Authorization: Bearer <key>.")
	} else if err != nil {
		return err
	}
	return h.api.ConsumeLimit(r.Context(), messageLimit, caller.AccountID)
}

// readBody returns one JSON-RPC message. It rejects a batch, whose responses no limit would bound.
func (h *handler) readBody(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	bodyBytes := min(r.ContentLength, maxBodyBytes)
	if bodyBytes < 0 { // chunked encoding
		bodyBytes = maxBodyBytes
	}
	if err := reserveMemory(r, h.requestMemory, bodyBytes); err != nil {
		return nil, err
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	if _, isTooLarge := errors.AsType[*http.MaxBytesError](err); isTooLarge {
		return nil, api.Errorf(http.StatusRequestEntityTooLarge, "The request body exceeds %d bytes.", maxBodyBytes).WithLimit(maxBodyBytes)
	} else if err != nil {
		return nil, api.Errorf(http.StatusBadRequest, "The request body is incomplete.")
	}
	if bytes.HasPrefix(bytes.TrimSpace(body), []byte("[")) {
		return nil, api.Errorf(http.StatusBadRequest, "JSON-RPC batches are not supported. Send one message in each request.")
	}
	return body, nil
}

// reserveMemory holds the memory for a message of messageBytes until r ends.
func reserveMemory(r *http.Request, limiter *api.MemoryLimiter, messageBytes int64) error {
	if messageBytes <= maxUnreservedBytes {
		return nil
	}
	release, err := limiter.Reserve(r.Context(), expansionFactor*messageBytes)
	if err == nil {
		context.AfterFunc(r.Context(), release)
	}
	return err
}

// newRecoveryMiddleware recovers from a panic in a method handler, which the SDK runs on a goroutine of its own.
func newRecoveryMiddleware(log zerolog.Logger) sdk.Middleware {
	return func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, request sdk.Request) (result sdk.Result, err error) {
			defer func() {
				if reason := recover(); reason != nil {
					system.LogPanic(log.Error(), reason).Str("method", method).Msg("MCP handler panicked")
					result, err = nil, errors.New("internal server error")
				}
			}()
			return next(ctx, method, request)
		}
	}
}

func readGuide(ctx context.Context, _ *sdk.ReadResourceRequest) (*sdk.ReadResourceResult, error) {
	response, err := callRoute(ctx, http.MethodGet, service.GuidePath+".md", nil)
	if err != nil {
		return nil, err
	}
	if response.status != http.StatusOK {
		return nil, errors.New(response.body.String())
	}
	return &sdk.ReadResourceResult{Contents: []*sdk.ResourceContents{{URI: guideURI, MIMEType: guideMIMEType, Text: response.body.String()}}}, nil
}
