package script

import (
	"embed"
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"
)

// patch adds a built-in that goja lacks, or corrects one that differs from Node's.
// goja creates its built-ins on first use and a patch forces that, so a patch is
// installed only for a source that contains one of its triggers as a word.
type patch struct {
	triggers []string
	install  func(*Strategy)
}

var patches = []patch{
	{[]string{"sort", "toSorted"}, (*Strategy).patchArraySort},
	{[]string{"Map", "Set"}, (*Strategy).patchCollectionKeys},
	{[]string{"includes", "is", "isSafeInteger"}, (*Strategy).patchSameValue},
	{[]string{"exp", "log", "log2", "log10", "tanh", "pow", powerHelper}, (*Strategy).patchMath},
	{[]string{powerHelper}, runPatchScript("power.js")},
	{[]string{checkSourceHelper, checkPatternHelper}, (*Strategy).installDynamicChecks},
	{[]string{"structuredClone"}, runPatchScript("clone.js")},
	{[]string{"atob", "btoa", "queueMicrotask"}, runPatchScript("globals.js")},
	{[]string{"RegExp", "hasIndices", "unicodeSets"}, runPatchScript("regexp.js")},
	{[]string{"parse", "stringify"}, runPatchScript("json.js")},
	{[]string{"Date"}, runPatchScript("date.js")},
	{[]string{
		"toLocaleString", "toLocaleDateString", "toLocaleTimeString", "toLocaleLowerCase", "toLocaleUpperCase", "localeCompare",
	}, runPatchScript("locale.js")},
}

// selectPatches returns the patches for source, whose rewritten form calls helpers.
// Code that is built at run time can use any built-in, so it selects every patch.
func selectPatches(source string, helpers map[string]bool) []patch {
	if helpers[checkSourceHelper] {
		return patches
	}
	return slices.DeleteFunc(slices.Clone(patches), func(p patch) bool {
		return !slices.ContainsFunc(p.triggers, func(trigger string) bool { return helpers[trigger] || containsWord(source, trigger) })
	})
}

// containsWord reports whether word occurs in text with no ASCII letter on either side.
func containsWord(text, word string) bool {
	isLetter := func(index int) bool {
		return index >= 0 && index < len(text) && 'a' <= text[index]|0x20 && text[index]|0x20 <= 'z'
	}
	for start := 0; ; start += len(word) {
		offset := strings.Index(text[start:], word)
		if offset < 0 {
			return false
		}
		if start += offset; !isLetter(start-1) && !isLetter(start+len(word)) {
			return true
		}
	}
}

//go:embed patches/*.js
var patchScripts embed.FS

// runPatchScript returns an installer for patches/name. The script's value is a
// function, which is called with an object of host functions.
func runPatchScript(name string) func(*Strategy) {
	compile := sync.OnceValue(func() *goja.Program {
		return goja.MustCompile(name, string(must(patchScripts.ReadFile("patches/"+name))), true)
	})
	return func(s *Strategy) {
		host := s.runtime.NewObject()
		setProperty(host, "compareText", s.compareText)
		setProperty(host, "decodeLatin1", s.decodeLatin1)
		setProperty(host, "encodeLatin1", s.encodeLatin1)
		setProperty(host, "defineMethods", func(call goja.FunctionCall) goja.Value {
			methods := call.Argument(1).ToObject(s.runtime)
			for _, key := range methods.Keys() {
				defineMethod(call.Argument(0).ToObject(s.runtime), key, methods.Get(key))
			}
			return goja.Undefined()
		})
		must(s.runtime.RunProgram(compile())).Export().(nativeFunction)(goja.FunctionCall{This: goja.Undefined(), Arguments: []goja.Value{host}})
	}
}

// nativeFunction is the Go form of a JavaScript function. It throws by panicking.
type nativeFunction = func(goja.FunctionCall) goja.Value

// getBuiltin returns the object at path, starting from the global object.
func (s *Strategy) getBuiltin(path ...string) *goja.Object {
	object := s.runtime.GlobalObject()
	for _, name := range path {
		object = object.Get(name).ToObject(s.runtime)
	}
	return object
}

// wrapMethod replaces holder[name] with wrapper, which receives the original function. It keeps name and length.
func (s *Strategy) wrapMethod(holder *goja.Object, name string, wrapper func(original nativeFunction, call goja.FunctionCall) goja.Value) {
	originalObject := holder.Get(name).ToObject(s.runtime)
	original := originalObject.Export().(nativeFunction)
	replacement := s.runtime.ToValue(func(call goja.FunctionCall) goja.Value { return wrapper(original, call) }).ToObject(s.runtime)
	for _, key := range []string{"name", "length"} {
		throwOnError(replacement.DefineDataProperty(key, originalObject.Get(key), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
	setProperty(holder, name, replacement)
}

// defineMethod defines holder[name] as writable, configurable and not enumerable, like a built-in.
func defineMethod(holder *goja.Object, name string, function goja.Value) {
	throwOnError(holder.DefineDataProperty(name, function, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

// throwOnError panics with err, which goja turns back into the exception or interrupt that caused it.
func throwOnError(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	throwOnError(err)
	return value
}
