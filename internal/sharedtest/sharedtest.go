// Package sharedtest finds what tests read from beyond the source tree: the outside
// cases, and the files of the first release. A test that needs them skips without them.
// It also sets costly tests up to run cheaply, and reads the CPU clock for benchmarks.
package sharedtest

import (
	"os"
	"path/filepath"
	"testing"
)

// Path names a file or folder of the outside cases, or skips the test. They
// are in $JUDGE_SHARED, by default the folder "shared" beside the project.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	dir := os.Getenv("JUDGE_SHARED")
	if dir == "" {
		dir = filepath.Join("..", "shared")
	}
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(Root(tb), dir)
	}
	path := filepath.Join(dir, name)
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("the outside cases are absent (set JUDGE_SHARED to their folder): %v", err)
	}
	return path
}

// Root returns the project's top folder.
func Root(tb testing.TB) string {
	tb.Helper()
	dir, err := os.Getwd()
	if err != nil {
		tb.Fatal(err)
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	tb.Fatal("no go.mod above the working directory")
	return ""
}
