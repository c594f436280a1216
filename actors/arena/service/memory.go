package service

import (
	"context"
	"time"
)

// MemoryReserver blocks until byteCount bytes are available, and holds them until the response has been sent.
// A use case whose response contains source code or a replay calls it at most once.
type MemoryReserver func(ctx context.Context, byteCount int64) error

type reserverKey struct{}

// WithMemoryReserver returns a request context whose use case calls reserve.
func WithMemoryReserver(ctx context.Context, reserve MemoryReserver) context.Context {
	return context.WithValue(ctx, reserverKey{}, reserve)
}

// reserveResponse reserves the memory to load and encode a response whose variable part has jsonBytes bytes as JSON.
func reserveResponse(ctx context.Context, jsonBytes int64) error {
	// expansionFactor covers the stored form, the Go values and the encoder's buffers.
	const expansionFactor, baseBytes = 6, 128 << 10
	if reserve, ok := ctx.Value(reserverKey{}).(MemoryReserver); ok && reserve(ctx, baseBytes+expansionFactor*jsonBytes) != nil {
		return &Error{Kind: Unavailable, Message: "The server is busy. Try again shortly.", RetryAfter: time.Second}
	}
	return nil
}
