package script

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/dop251/goja"

	"felt/protocol/arena"
	"felt/sandbox/wire"
)

var errNoOnTurn = errors.New("onTurn is not defined: declare function onTurn(me, enemy, game) at the top level")

// reportError reports an interpreter error. It never calls Error on an exception,
// which would run the strategy's toString with no handler.
func (s *Strategy) reportError(err error) {
	switch err := err.(type) { //nolint:errorlint // unwrapping an exception runs the strategy's getters
	case *goja.InterruptedError:
		s.setFailure(wire.TimedOut, "", err.Stack())
	case *goja.StackOverflowError:
		s.setFailure(wire.Threw, fmt.Sprintf("RangeError: calls are nested more than %d deep", arena.MaxCallDepth), err.Stack())
	case *goja.Exception:
		s.reportThrown(err.Value(), err.Stack())
	case *goja.CompilerSyntaxError:
		s.setFailure(wire.Threw, "SyntaxError: "+err.Message, nil)
		if err.File != nil {
			position := err.File.Position(err.Offset)
			s.reply.Error.Line, s.reply.Error.Column = position.Line, position.Column
		}
	default:
		s.setFailure(wire.Threw, err.Error(), nil)
	}
}

// reportThrown reports a thrown value.
func (s *Strategy) reportThrown(thrown goja.Value, stack []goja.StackFrame) {
	message, err := s.callProtected(func() string { return s.formatValue(thrown) })
	if err != nil {
		message = "a value that cannot be turned into text"
	}
	object, isObject := thrown.(*goja.Object)
	if !isObject || object.ClassName() != "Error" || err != nil {
		message = "threw " + message
	}
	s.setFailure(wire.Threw, message, stack)
	if isObject && stack == nil {
		// A rejected promise has no stack frames, so parse the stack property of its error.
		trace, _ := s.callProtected(func() string { return fmt.Sprint(object.Get("stack")) })
		if match := regexp.MustCompile(regexp.QuoteMeta(sourceName) + `:(\d{1,6}):(\d{1,6})`).FindStringSubmatch(trace); match != nil {
			s.reply.Error.Line, _ = strconv.Atoi(match[1])
			s.reply.Error.Column, _ = strconv.Atoi(match[2])
		}
	}
}

// callProtected runs produce, which may call strategy code, and returns any exception as err.
func (s *Strategy) callProtected(produce func() string) (text string, err error) {
	call, _ := goja.AssertFunction(s.runtime.ToValue(func(goja.FunctionCall) goja.Value {
		text = produce()
		return goja.Undefined()
	}))
	_, err = call(goja.Undefined())
	return text, err
}

func (s *Strategy) setFailure(status wire.Status, message string, stack []goja.StackFrame) {
	s.reply.Status = status
	s.reply.Error = arena.ScriptError{Message: arena.Truncate(message, arena.MaxErrorChars)}
	appendHint(&s.reply.Error, findReferenceErrorHint(message))
	for _, frame := range stack {
		if frame.SrcName() == sourceName {
			position := frame.Position()
			s.reply.Error.Line, s.reply.Error.Column = position.Line, position.Column
			return
		}
	}
}

// findRejection returns the rejection reason of the promise that an async onTurn returned.
func findRejection(returned goja.Value) (reason goja.Value, rejected bool) {
	if object, ok := returned.(*goja.Object); ok && object.ExportType() == reflect.TypeFor[*goja.Promise]() {
		if promise, ok := object.Export().(*goja.Promise); ok && promise.State() == goja.PromiseStateRejected {
			return promise.Result(), true
		}
	}
	return nil, false
}

// countColumnInCharacters converts the error's column from bytes to characters. Call it once, after reporting the error.
func (s *Strategy) countColumnInCharacters() {
	if failure := &s.reply.Error; failure.Line > 0 {
		before, _ := splitLine(s.source, failure.Line, failure.Column)
		failure.Column = utf8.RuneCountInString(before) + 1
	}
}

// splitLine returns a line's text before and from a position of goja's, whose columns count bytes.
func splitLine(source string, line, column int) (before, rest string) {
	for ; line > 0; line-- {
		end := strings.IndexAny(source, "\r\n\u2028\u2029")
		if end < 0 {
			end = len(source)
		}
		if line == 1 {
			at := min(max(column-1, 0), end)
			return source[:at], source[at:end]
		}
		_, size := utf8.DecodeRuneInString(source[end:])
		if strings.HasPrefix(source[end:], "\r\n") {
			size = 2
		}
		source = source[end+size:]
	}
	return "", ""
}
