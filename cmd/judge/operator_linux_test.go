package main

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"pbem.example/judge/internal/daemon"
	"pbem.example/judge/internal/mailtest"
)

func wantEmpty(t *testing.T, dir, after string) {
	t.Helper()
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("%s left %v (%v)", after, left, err)
	}
}

func TestCommandsFailInTheWrongFolder(t *testing.T) {
	t.Parallel()
	in := &installation{TB: t, dir: t.TempDir()}
	for _, line := range []string{"status", "status --json", "backup copy.db", "verify", "export vienna", "archive pages", "login"} {
		output, err := in.command(strings.Fields(line)...).CombinedOutput()
		if err == nil || !strings.Contains(string(output), "judge.toml") || !strings.Contains(string(output), "--config") {
			t.Errorf("judge %s: %v\n%s", line, err, output)
		}
		wantEmpty(t, in.dir, line)
	}
}

func TestAKilledCopyLeavesNoLitter(t *testing.T) {
	t.Parallel()
	in := install(t, "")
	database := filepath.Join(in.dir, "judge.db")
	mailtest.Must(t, os.WriteFile(database, []byte("the daemon's"), 0o600))
	socket, err := daemon.Listen(database)
	mailtest.Must(t, err)
	defer socket.Close()
	// This daemon stops halfway, with more written than a socket holds unread.
	halfway := make(chan struct{})
	go func() {
		_ = http.Serve(socket, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			_, _ = w.Write(make([]byte, 4<<20))
			halfway <- struct{}{}
			<-r.Context().Done()
		}))
	}()
	copies := t.TempDir()
	for _, args := range [][]string{{"backup", filepath.Join(copies, "judge.db")}, {"verify"}} {
		for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM} {
			command := in.command(args...)
			command.Env = append(command.Env, "TMPDIR="+copies)
			mailtest.Must(t, command.Start())
			select {
			case <-halfway:
			case <-mailtest.Context(t).Done():
				t.Error("no copy was begun")
			}
			mailtest.Must(t, command.Process.Signal(signal))
			if command.Wait() == nil {
				t.Errorf("%s reported success after %v", args[0], signal)
			}
			wantEmpty(t, copies, args[0])
		}
	}
}
