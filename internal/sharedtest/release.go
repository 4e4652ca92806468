package sharedtest

import (
	"archive/zip"
	"bytes"
	"os"
	"os/exec"
	"testing"
)

// firstRelease is the commit whose files operators may have copied.
const firstRelease = "c790a09"

// Released copies the files of the first release that match git pathspecs into a new
// folder, or skips the test where the project has no history.
func Released(tb testing.TB, pathspecs ...string) (dir string) {
	tb.Helper()
	git := exec.Command("git", append([]string{"archive", "--format=zip", firstRelease}, pathspecs...)...)
	git.Dir = Root(tb)
	packed, err := git.Output()
	if err != nil {
		tb.Skipf("git cannot read commit %s here, as in a shallow clone: %v", firstRelease, err)
	}
	files, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		tb.Fatal(err)
	}
	dir = tb.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		tb.Fatal(err)
	}
	return dir
}
