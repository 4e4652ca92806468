package daemon

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"pbem.example/judge/internal/mailtest"
)

func TestControlSocket(t *testing.T) {
	for name, folder := range map[string]string{"short path": "", "long path": strings.Repeat("deep", 40)} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.path = filepath.Join(filepath.Dir(r.path), folder, "judge.db")
			remote := Remote{r.path}
			// What a crash leaves behind, and open to all at that.
			mailtest.Must(t, os.MkdirAll(Folder(r.path), 0o777))
			mailtest.Must(t, os.WriteFile(filepath.Join(Folder(r.path), socketName), nil, 0o666))
			if _, err := remote.Status(t.Context()); !errors.Is(err, ErrNotRunning) {
				t.Fatalf("before the start: %v", err)
			}
			r.start()
			r.awaitHealth(healthy)
			if s := r.status(); !s.Running || !s.Healthy || len(s.Games) != 1 {
				t.Errorf("got %+v", s)
			}
			if info, err := os.Stat(Folder(r.path)); err != nil || info.Mode().Perm() != 0o700 && runtime.GOOS != "windows" {
				t.Errorf("the socket's folder: %v, %v", info.Mode(), err)
			}
			if game, err := remote.Import(t.Context(), []byte("{}"), "a&b", "ann+x@example.org"); game.Game != "a&b of ann+x@example.org" {
				t.Errorf("import: %q, %v", game, err)
			}
			if _, err := remote.Import(t.Context(), nil, "", ""); err == nil || err.Error() != "the file is empty" {
				t.Errorf("a refused import: %v", err)
			}
			r.stop()
			if _, err := os.Stat(Folder(r.path)); err == nil {
				t.Error("the socket is left behind")
			}
		})
	}
}
