//go:build unix && !linux

package external

import "os"

func findExecutable() (string, error) { return os.Executable() }

// adoptOrphans is unsupported on this platform, so only the command's process group is stopped.
func adoptOrphans() error { return nil }

func killOrphans() {}
