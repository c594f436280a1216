package script

import (
	"errors"
	"fmt"
	"regexp"
	"sync"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"
	"golang.org/x/text/collate"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/language"
)

// compareText(a, b, tag) compares two strings with the collation that the BCP 47 tag selects.
func (s *Strategy) compareText(call goja.FunctionCall) goja.Value {
	tag := call.Argument(2).String()
	if s.collator == nil || s.collatorTag != tag {
		s.collator, s.collatorTag = collate.New(language.MustParse(tag)), tag
	}
	return s.newNumber(s.collator.CompareString(call.Argument(0).String(), call.Argument(1).String()))
}

// patternToken matches an escape, a character class, or the start of a named group.
var patternToken = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\.|\[(?:\\.|[^\]\\])*\]|\(\?<([^=!>][^>]*)>`) })

// checkPattern rejects a regular expression with a duplicate group name, whose captures goja loses.
func checkPattern(pattern string) error {
	names := map[string]bool{}
	for _, match := range patternToken().FindAllStringSubmatch(pattern, -1) {
		name := match[1]
		if name != "" && names[name] {
			return fmt.Errorf("the duplicate group name %q in a regular expression is not supported", name)
		}
		names[name] = true
	}
	return nil
}

// checkDynamicSource rejects the source of eval or Function if it needs a rewrite.
func checkDynamicSource(source string) error {
	program, err := goja.Parse(sourceName, "(function () {"+source+"\n})", parser.WithDisableSourceMaps)
	if err != nil {
		return nil //nolint:nilerr // eval or Function throws the syntax error
	}
	switch result := rewriteProgram(program); {
	case result.err != nil:
		return errors.New(result.err.Message)
	case result.feature != "":
		return fmt.Errorf("%s is not supported in the source of eval or Function", result.feature)
	}
	return nil
}

// installDynamicChecks defines the helpers that rewriter.checkDynamicCode calls. Each returns its argument or throws a SyntaxError.
func (s *Strategy) installDynamicChecks() {
	syntaxError := s.runtime.Get("SyntaxError")
	for name, check := range map[string]func(string) error{checkSourceHelper: checkDynamicSource, checkPatternHelper: checkPattern} {
		defineMethod(s.runtime.GlobalObject(), name, s.runtime.ToValue(func(call goja.FunctionCall) goja.Value {
			if source := call.Argument(0); goja.IsString(source) {
				if err := check(source.String()); err != nil {
					panic(must(s.runtime.New(syntaxError, s.runtime.ToValue(err.Error()))))
				}
			}
			return call.Argument(0)
		}))
	}
}

// decodeLatin1(buffer) returns a string with one character for each byte of the ArrayBuffer.
func (s *Strategy) decodeLatin1(call goja.FunctionCall) goja.Value {
	buffer, _ := call.Argument(0).Export().(goja.ArrayBuffer)
	return s.runtime.ToValue(string(must(charmap.ISO8859_1.NewDecoder().Bytes(buffer.Bytes()))))
}

// encodeLatin1(text) returns an ArrayBuffer with one byte for each character, or null if a character is above U+00FF.
func (s *Strategy) encodeLatin1(call goja.FunctionCall) goja.Value {
	data, err := charmap.ISO8859_1.NewEncoder().Bytes([]byte(call.Argument(0).String()))
	if err != nil {
		return goja.Null()
	}
	return s.runtime.ToValue(s.runtime.NewArrayBuffer(data))
}
