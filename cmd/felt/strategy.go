package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"felt/protocol/arena"
	"felt/sandbox"
)

// readStrategy finds a built-in bot by its id, or else reads a file.
func readStrategy(name string) (sandbox.Strategy, error) {
	var ids []string
	for _, bot := range sandbox.ListOfflineBots() {
		if strings.EqualFold(bot.ID, name) {
			return bot.GetStrategy(), nil
		}
		ids = append(ids, bot.ID)
	}
	source, err := readSource(name)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s is neither a file nor a built-in bot (%s); write a program as exec:COMMAND or acpc:COMMAND", name, strings.Join(ids, ", "))
	}
	// Files may have different authors, so each gets its own Owner.
	return sandbox.Strategy{Owner: "file:" + name, Name: strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)), Source: source}, err
}

func readSource(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	text := transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	source, err := io.ReadAll(io.LimitReader(text, arena.MaxCodeBytes+1))
	if len(source) > arena.MaxCodeBytes {
		return "", fmt.Errorf("%s is larger than a strategy's limit of %d KB", path, arena.MaxCodeBytes>>10)
	}
	return string(source), err
}
