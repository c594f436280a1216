package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

type versionCommand struct{}

func (*versionCommand) Run() error {
	_, err := fmt.Println(formatVersionLine())
	return err
}

// release is set by the linker, in .ci/release.
var release string

// getVersion returns release if it is set, and otherwise the module version in the build information.
func getVersion() string {
	if build, ok := debug.ReadBuildInfo(); ok && release == "" {
		return build.Main.Version
	}
	return release
}

func formatVersionLine() string {
	return fmt.Sprintf("felt %s %s %s/%s", getVersion(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
