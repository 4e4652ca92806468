package tempfile

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantFiles(t *testing.T, dir, want string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	var got []string
	for _, entry := range entries {
		text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		must(t, err)
		got = append(got, entry.Name()+"="+string(text))
	}
	if strings.Join(got, " ") != want {
		t.Fatalf("the folder holds %q, want %q", got, want)
	}
}

// What the folder holds at each step is what a kill at that step would leave.
func TestNothingShowsBeforeTheCommit(t *testing.T) {
	dir := t.TempDir()
	target := filepath.Join(dir, "copy")
	must(t, os.WriteFile(target, []byte("old"), 0o644))
	f, err := New(target)
	must(t, err)
	if f.named {
		t.Skip("this file system has no files without names")
	}
	_, err = f.Write([]byte("new"))
	must(t, err)
	if text, err := os.ReadFile(f.Path()); string(text) != "new" {
		t.Errorf("read back %q, %v", text, err)
	}
	wantFiles(t, dir, "copy=old")
	must(t, f.Commit())
	f.Discard()
	wantFiles(t, dir, "copy=new")
}

func TestLeftoversAreRemovedAndNeverCommitted(t *testing.T) {
	dir := t.TempDir()
	target := filepath.Join(dir, "c[o]py")
	for _, name := range []string{"c[o]py", "c[o]py.mine.part", "copy.1.part"} {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte("kept"), 0o600))
	}
	f := &File{target: target, part: target + ".1.part", named: true}
	var err error
	f.file, err = os.Create(f.part)
	must(t, err)
	RemoveLeftovers(target)
	const others = "c[o]py=kept c[o]py.mine.part=kept copy.1.part=kept"
	wantFiles(t, dir, others)

	must(t, os.WriteFile(f.Path(), nil, 0o600)) // as opening it as a database does
	if f.Commit() == nil {
		t.Error("another file was committed in its place")
	}
	f.Discard()
	wantFiles(t, dir, others)
}

func TestRootWritesASecretForTheDaemonsUser(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can give a file away")
	}
	dir := t.TempDir()
	target := filepath.Join(dir, "token")
	for owner, owned := range []string{dir, target} {
		must(t, os.Chown(owned, 1000+owner, 1000))
		must(t, WriteSecret(target, "secret"))
		info, err := os.Stat(target)
		must(t, err)
		if got := int(info.Sys().(*syscall.Stat_t).Uid); got != 1000+owner || info.Mode() != 0o600 {
			t.Errorf("after %s: owner %d, mode %v", owned, got, info.Mode())
		}
	}
	wantFiles(t, dir, "token=secret")
}
