package script

import (
	"fmt"
	"regexp"
	"strings"

	"felt/protocol/arena"
)

const (
	moduleHint        = "a strategy is one plain script, without import, export, require or module.exports"
	frozenClockHint   = "the clock stands still here, so bound a loop by a count"
	nativeHelpersHint = "JavaScript is interpreted here, so move loops over hands to the native helpers: poker.equity, poker.equities, poker.range and the others in the guide"
)

// appendHint appends hint, the likely cause, to a failure whose interpreter message is misleading.
func appendHint(failure *arena.ScriptError, hint string) {
	if hint != "" {
		failure.Message = arena.Truncate(failure.Message, arena.MaxErrorChars-len(hint)-2) + "; " + hint
	}
}

// findReferenceErrorHint returns the hint for an undefined Node or browser global, or "".
func findReferenceErrorHint(message string) string {
	switch strings.TrimSuffix(strings.TrimPrefix(message, "ReferenceError: "), " is not defined") {
	case "module", "exports", "require":
		return moduleHint
	case "performance", "setTimeout", "setInterval":
		return frozenClockHint
	}
	return ""
}

// findSourceHint returns the hint for source that is Markdown, a module, TypeScript or escaped twice, or "".
func findSourceHint(source string, failure arena.ScriptError) string {
	before, rest := splitLine(source, failure.Line, failure.Column)
	startsWith := func(pattern string) bool { return regexp.MustCompile(`^(` + pattern + `)`).MatchString(rest) }
	switch {
	case regexp.MustCompile("(?m)^\\s*```").MatchString(source):
		return "this is Markdown: send only the code, without the ``` fences and the text around them"
	case strings.Contains(source, `\n`) && !strings.Contains(strings.TrimSpace(source), "\n") && (failure.Line == 0 || startsWith(`\\`)):
		return `the line breaks are written as \n, so the code was escaped twice`
	case !strings.HasPrefix(failure.Message, "SyntaxError: "):
		return ""
	case startsWith(`(import|export)\b`):
		return moduleHint
	case regexp.MustCompile(`\busing\s+$`).MatchString(before):
		return "a using declaration is not supported"
	case startsWith(`:`), regexp.MustCompile(`^\s*(interface|type|enum) \w`).MatchString(before + rest):
		return "if this is TypeScript, take the types out"
	case strings.HasSuffix(failure.Message, "ILLEGAL") && startsWith(`[^ -~]`):
		return fmt.Sprintf("JavaScript has no use for the character %#U here", []rune(rest)[0])
	}
	return ""
}
