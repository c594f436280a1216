// Package testcorpus locates the external test data in the directory "shared" next to the module root.
package testcorpus

import (
	"os"
	"path/filepath"
	"testing"
)

// FindPath returns the path of name within the shared directory. If it does not exist, the test is skipped, or
// fails if CI is set.
func FindPath(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(FindModuleRoot(t), "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		if os.Getenv("CI") != "" {
			t.Fatalf("test corpus not found, and CI is set: %v", err)
		}
		t.Skipf("test corpus not found: %v", err)
	}
	return path
}

// FindModuleRoot returns the nearest directory, from the working directory upwards, that contains go.mod.
func FindModuleRoot(t testing.TB) string {
	t.Helper()
	directory, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for {
		if _, err := os.Stat(filepath.Join(directory, "go.mod")); err == nil {
			return directory
		}
		if directory == filepath.Dir(directory) {
			t.Fatal("no go.mod in the working directory or its ancestors")
		}
		directory = filepath.Dir(directory)
	}
}
