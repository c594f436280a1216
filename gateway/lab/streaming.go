package lab

import (
	"bufio"
	"bytes"
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
)

// Each read reserves its worst-case memory until its response is written. Downloads and table lists
// have their own budgets, so that slow readers of those large responses cannot delay other reads.
const (
	readBudgetBytes, tableListBudgetBytes, downloadBudgetBytes = 64 << 20, 64 << 20, 32 << 20

	// defaultReadBytes covers 20 bots, or 500 encoded hands with one of them decoded.
	defaultReadBytes = 512 << 10
	// matchListBytes covers 100 matches, each with two strategies of lab.MaxStrategy characters.
	matchListBytes = 2 << 20
	// tableListBytes covers lab.MaxTables tables with such strategies, received from another node.
	tableListBytes = 16 << 20
	downloadBytes  = 256 << 10

	streamBufferBytes = 32 << 10
)

// describeResponse sets the OpenAPI response schema of op, whose handler streams a T.
func describeResponse[T any](s *service, op huma.Operation) huma.Operation {
	schema := s.api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[T](), true, "")
	op.Responses = map[string]*huma.Response{"200": {
		Description: http.StatusText(http.StatusOK), Content: map[string]*huma.MediaType{"application/json": {Schema: schema}},
	}}
	return op
}

// streamList responds with envelope, whose first field must be an empty slice, as if that slice had
// itemCount items. It calls getItem for one item at a time, so the response is never in memory as a whole.
func streamList(envelope any, itemCount int, getItem func(index int) any) *huma.StreamResponse {
	return &huma.StreamResponse{Body: func(out huma.Context) {
		out.SetHeader("Content-Type", "application/json")
		var buffer bytes.Buffer
		encode := func(value any) []byte {
			buffer.Reset()
			if err := huma.DefaultJSONFormat.Marshal(&buffer, value); err != nil {
				panic(err) // the protocol's types are always encodable
			}
			return buffer.Bytes()
		}
		prefix, suffix, _ := bytes.Cut(bytes.Clone(encode(envelope)), []byte("[]"))
		// After a write error, which means that the client has disconnected, writer discards everything.
		writer := bufio.NewWriterSize(out.BodyWriter(), streamBufferBytes)
		_, _ = writer.Write(prefix)
		_ = writer.WriteByte('[')
		for index := range itemCount {
			if index > 0 {
				_ = writer.WriteByte(',')
			}
			_, _ = writer.Write(bytes.TrimSpace(encode(getItem(index))))
		}
		_ = writer.WriteByte(']')
		_, _ = writer.Write(suffix)
		_ = writer.Flush()
	}}
}
