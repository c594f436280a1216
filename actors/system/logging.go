package system

import (
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"slices"

	"github.com/rs/zerolog"
)

// allowListHandler drops every attribute of Proto.Actor's log that is not in allowedKeys.
// Proto.Actor logs whole messages for dead letters and remote errors, and messages contain cards.
type allowListHandler struct{ next slog.Handler }

var allowedKeys = []string{"id", "pid", "self", "sender", "actor", "address", "throttled"}

func isRedacted(attr slog.Attr) bool { return !slices.Contains(allowedKeys, attr.Key) }

// expectedWarning is logged whenever a socket closes on a different node from its room.
const expectedWarning = "EndpointReader failed to get local process"

// lowerLevel maps Proto.Actor's info records, such as dead letters, to debug.
func lowerLevel(level slog.Level) slog.Level {
	if level < slog.LevelWarn {
		return slog.LevelDebug
	}
	return level
}

func (h allowListHandler) Enabled(ctx context.Context, level slog.Level) bool {
	return h.next.Enabled(ctx, lowerLevel(level))
}

func (h allowListHandler) Handle(ctx context.Context, record slog.Record) error {
	filtered := slog.NewRecord(record.Time, lowerLevel(record.Level), record.Message, record.PC)
	if record.Message == expectedWarning {
		filtered.Level = slog.LevelDebug
	}
	record.Attrs(func(attr slog.Attr) bool {
		if !isRedacted(attr) {
			filtered.AddAttrs(attr)
		} else if attr.Key == "message" {
			filtered.AddAttrs(slog.String("messageType", fmt.Sprintf("%T", attr.Value.Any())))
		}
		return true
	})
	return h.next.Handle(ctx, filtered)
}

func (h allowListHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return allowListHandler{h.next.WithAttrs(slices.DeleteFunc(slices.Clone(attrs), isRedacted))}
}

func (h allowListHandler) WithGroup(name string) slog.Handler {
	return allowListHandler{h.next.WithGroup(name)}
}

// LogPanic adds a recovered panic to line; call it from the deferred function. The panic
// value and the arguments in Go's stack trace may contain cards, so it logs only the
// value's type (or a runtime.Error's text) and the function names and line numbers.
func LogPanic(line *zerolog.Event, reason any) *zerolog.Event {
	description := fmt.Sprintf("%T", reason)
	if runtimeErr, ok := reason.(runtime.Error); ok {
		description = runtimeErr.Error()
	}
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers)])
	var stack []string
	for hasMore := true; hasMore; {
		var frame runtime.Frame
		frame, hasMore = frames.Next()
		stack = append(stack, fmt.Sprintf("%s:%d", frame.Function, frame.Line))
	}
	return line.Str("alarm", "actor_panic").Str("panic", description).Strs("stack", stack)
}
