package main

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/require"

	"felt/config"
)

var updateGolden = flag.Bool("update", false, "rewrite the golden files")

func requireGolden(t *testing.T, path string, lines []string) {
	t.Helper()
	actual := strings.Join(lines, "\n") + "\n"
	if *updateGolden {
		require.NoError(t, os.WriteFile(path, []byte(actual), 0o600))
	}
	expected, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, string(expected), actual, "if the change is intended, run this test with -update")
}

// Flag and argument names derive from Go field names, so a rename would change them without a compile error.
func TestCommandLineMatchesGolden(t *testing.T) {
	parser, err := kong.New(&commands{}, kong.Name("felt"))
	require.NoError(t, err)
	var lines []string
	for _, command := range append([]*kong.Node{parser.Model.Node}, parser.Model.Children...) {
		lines = append(lines, fmt.Sprintf("%s default=%t", command.Name, command == parser.Model.DefaultCmd))
		addValue := func(name string, value *kong.Value) {
			lines = append(lines, fmt.Sprintf("  %s kind=%s required=%t default=%q enum=%q", name, value.Target.Kind(), value.Required, value.Default, value.Enum))
		}
		for _, argument := range command.Positional {
			addValue("<"+argument.Name+">", argument)
		}
		for _, option := range command.Flags {
			name := "--" + option.Name
			if option.Short != 0 {
				name += " -" + string(option.Short)
			}
			addValue(name, option.Value)
		}
	}
	requireGolden(t, "testdata/commands.golden", lines)
}

func TestSettingsMatchGolden(t *testing.T) {
	var lines []string
	for field := range reflect.TypeFor[config.Config]().Fields() {
		lines = append(lines, field.Tag.Get("env")+"="+field.Tag.Get("envDefault"))
	}
	slices.Sort(lines)
	requireGolden(t, "testdata/settings.golden", lines)
}
