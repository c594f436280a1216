package script

import (
	"regexp"
	"strings"

	"github.com/dop251/goja"

	"felt/protocol/arena"
)

// methods holds the methods of me. All turns share them, and they apply to the current turn.
type methods struct {
	fold, check, call, bet, raise, allIn, speak goja.Value
}

func (s *Strategy) installActions() {
	action := func(verb arena.Verb) goja.Value {
		return s.runtime.ToValue(func(call goja.FunctionCall) goja.Value {
			// Call Choose first, because converting the amount can call another action method.
			if s.reply.Intent.Choose(verb) && (verb == arena.Bet || verb == arena.Raise) {
				s.reply.Intent.Amount = call.Argument(0).ToFloat()
			}
			return goja.Undefined()
		})
	}
	s.methods = methods{
		fold: action(arena.Fold), check: action(arena.Check), call: action(arena.Call),
		bet: action(arena.Bet), raise: action(arena.Raise), allIn: action(arena.AllIn),
		speak: s.runtime.ToValue(s.recordSpeech),
	}
}

func (s *Strategy) recordSpeech(call goja.FunctionCall) goja.Value {
	if !s.hasSpoken {
		s.hasSpoken = true
		if text := call.Argument(0); !goja.IsUndefined(text) {
			s.reply.Intent.Speech = arena.Truncate(s.formatValue(text), arena.MaxSpeechChars)
		}
	}
	return goja.Undefined()
}

func (s *Strategy) installPrint() {
	printer := s.runtime.ToValue(s.printArguments)
	logger := s.runtime.ToValue(s.appendLogLine)
	console := s.runtime.NewObject()
	for _, name := range []string{"log", "info", "warn", "error", "debug", "table", "dir", "trace", "group", "groupCollapsed"} {
		setProperty(console, name, logger)
	}
	// These methods are no-ops, because a TypeError would fold the hand.
	noop := s.runtime.ToValue(func(goja.FunctionCall) goja.Value { return goja.Undefined() })
	for _, name := range []string{"groupEnd", "time", "timeLog", "timeEnd", "count", "countReset", "clear"} {
		setProperty(console, name, noop)
	}
	setProperty(console, "assert", func(call goja.FunctionCall) goja.Value {
		if call.Argument(0).ToBoolean() {
			return goja.Undefined()
		}
		call.Arguments = append([]goja.Value{s.runtime.ToValue("Assertion failed")}, call.Arguments[min(1, len(call.Arguments)):]...)
		return s.printArguments(call)
	})
	setProperty(s.runtime.GlobalObject(), "print", printer)
	setProperty(s.runtime.GlobalObject(), "console", console)
}

// appendLogLine is console.log: print, after Node's substitution of %s, %d and the other directives in the first argument.
func (s *Strategy) appendLogLine(call goja.FunctionCall) goja.Value {
	if s.setup.LogCapacity == 0 || len(call.Arguments) < 2 || !goja.IsString(call.Arguments[0]) {
		return s.printArguments(call)
	}
	remaining := call.Arguments[1:]
	text := formatDirective.ReplaceAllStringFunc(call.Arguments[0].String(), func(directive string) string {
		if directive == "%%" {
			return "%"
		}
		if len(remaining) == 0 {
			return directive
		}
		value := remaining[0]
		remaining = remaining[1:]
		switch directive {
		case "%c":
			return ""
		case "%j":
			value = must(s.stringify(goja.Undefined(), value))
		case "%d", "%i", "%f":
			if convert, ok := exportFunction(s.runtime.Get(numberConverters[directive])); ok {
				value = convert(goja.FunctionCall{This: goja.Undefined(), Arguments: []goja.Value{value}})
			}
		}
		return arena.Truncate(s.formatValue(value), arena.MaxLogChars)
	})
	call.Arguments = append([]goja.Value{s.runtime.ToValue(text)}, remaining...)
	return s.printArguments(call)
}

var (
	formatDirective  = regexp.MustCompile(`%[sdifjoOc%]`)
	numberConverters = map[string]string{"%d": "Number", "%i": "parseInt", "%f": "parseFloat"}
)

func (s *Strategy) printArguments(call goja.FunctionCall) goja.Value {
	if s.setup.LogCapacity == 0 {
		return goja.Undefined()
	}
	// Decrement LogCapacity first, because formatting a value can call print again.
	s.setup.LogCapacity--
	parts := make([]string, min(len(call.Arguments), arena.MaxLogChars))
	for i := range parts {
		parts[i] = arena.Truncate(s.formatValue(call.Arguments[i]), arena.MaxLogChars)
	}
	s.reply.Logs = append(s.reply.Logs, arena.Truncate(strings.Join(parts, " "), arena.MaxLogChars))
	return goja.Undefined()
}

// formatValue returns String(value), or JSON for an array or an object whose string form is "[object ...]".
func (s *Strategy) formatValue(value goja.Value) string {
	object, isObject := value.(*goja.Object)
	if !isObject {
		return value.String()
	}
	converted, err := s.toText(goja.Undefined(), object)
	rethrowUncatchable(err)
	if err == nil && !strings.HasPrefix(converted.String(), "[object ") && object.ClassName() != "Array" {
		return converted.String()
	}
	encoded, encodeErr := s.stringify(goja.Undefined(), object)
	rethrowUncatchable(encodeErr)
	switch {
	case encodeErr == nil:
		return encoded.String()
	case err == nil:
		return converted.String()
	}
	panic(err)
}

// rethrowUncatchable propagates a timeout or a stack overflow.
func rethrowUncatchable(err error) {
	if _, thrown := err.(*goja.Exception); err != nil && !thrown { //nolint:errorlint // goja does not wrap it
		panic(err)
	}
}
