package templates

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// promised is the commit whose templates operators may have copied.
const promised = "c790a09"

func TestThePromisedTemplatesLoadAsAnOverride(t *testing.T) {
	git := exec.Command("git", "archive", "--format=zip", promised+":templates")
	git.Dir = ".."
	packed, err := git.Output()
	if err != nil {
		t.Skipf("git cannot read commit %s here, as in a shallow clone: %v", promised, err)
	}
	files, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	// The package's source lies beside the folders of wordings, and is none of them.
	sources, _ := fs.Glob(files, "*.go")
	for _, name := range sources {
		if err := os.Remove(filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := os.Stat(filepath.Join(dir, "mail", "frame.tmpl")); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(dir, slog.New(slog.DiscardHandler)); err != nil {
		t.Error(err)
	}
}
