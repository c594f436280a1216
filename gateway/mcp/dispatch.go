package mcp

import (
	"bytes"
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"felt/gateway/api"
)

// exchange is the HTTP request to /mcp that carries a message, and its response.
type exchange struct {
	*handler
	writer  http.ResponseWriter
	request *http.Request
}

// exchangeKey is the context key of the *exchange.
type exchangeKey struct{}

// callRoute serves an in-process request for target, a path with its query. The request has the headers, the client
// address and the cancellation of the request to /mcp.
func callRoute(ctx context.Context, method, target string, body []byte) (*bufferedResponse, error) {
	outer, _ := ctx.Value(exchangeKey{}).(*exchange)
	request, err := http.NewRequestWithContext(outer.request.Context(), method, target, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header, request.Host, request.RemoteAddr, request.TLS = outer.request.Header.Clone(), outer.request.Host, outer.request.RemoteAddr, outer.request.TLS
	response := &bufferedResponse{outer: outer, header: http.Header{}, status: http.StatusOK}
	outer.api.Mux.ServeHTTP(response, request)
	api.ExtendWriteDeadline(humago.NewContext(nil, outer.request, outer.writer))
	return response, response.err
}

// bufferedResponse is an http.ResponseWriter that stores the response.
type bufferedResponse struct {
	outer  *exchange
	header http.Header
	status int
	body   bytes.Buffer
	err    error
}

func (b *bufferedResponse) Header() http.Header    { return b.header }
func (b *bufferedResponse) WriteHeader(status int) { b.status = status }

// Write reserves memory while the route still holds its own reservation. Every route writes its body in one call.
func (b *bufferedResponse) Write(data []byte) (int, error) {
	if b.err = reserveMemory(b.outer.request, b.outer.responseMemory, int64(len(data))); b.err != nil {
		return 0, b.err
	}
	return b.body.Write(data)
}
