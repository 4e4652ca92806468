package deaths

import (
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"time"
)

const plan = "DEATHS_TEST_PLAN"

// TestMain lets the test binary be a process that dies during some mails.
func TestMain(m *testing.M) {
	way, ids, ok := strings.Cut(os.Getenv(plan), " ")
	if !ok {
		m.Run()
		return
	}
	w, err := Open("handling", slog.Default())
	if err != nil {
		panic(err)
	}
	_ = w.Run(strings.Fields(ids), func() error {
		switch way {
		case "overflow":
			debug.SetMaxStack(1 << 20)
			os.Exit(depth(0))
		case "greed":
			hoard := make([]byte, 2*mostMemory)
			awaitOverrun()
			runtime.KeepAlive(hoard)
		case "hang":
			awaitOverrun()
		}
		self, _ := os.FindProcess(os.Getpid())
		_ = self.Kill()
		time.Sleep(time.Minute)
		return nil
	})
}

// depth overflows the stack.
func depth(n int) int {
	if n < 0 {
		return 0
	}
	return depth(n+1) + 1
}

func awaitOverrun() {
	for end := time.Now().Add(5 * mostTime); time.Now().Before(end); time.Sleep(5 * time.Millisecond) {
		if text, _ := os.ReadFile("handling"); strings.Contains(string(text), "overran") {
			return
		}
	}
}

func open(t *testing.T, dir string) *Watch {
	w, err := Open(filepath.Join(dir, "handling"), slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestWhichDeathsConvictAMail(t *testing.T) {
	for name, c := range map[string]struct {
		plans []string
		fatal bool
	}{
		"one crash":            {[]string{"overflow a"}, false},
		"two crashes":          {[]string{"overflow a b", "overflow a"}, true},
		"killed for memory":    {[]string{"kill a b", "greed a"}, true},
		"killed in a hang":     {[]string{"kill a b", "hang a"}, true},
		"killed at any moment": {[]string{"kill a b", "kill a", "kill a", "kill a"}, false},
		"killed without end":   {strings.Split(strings.Repeat("kill a,", mostDeaths-1)+"kill a", ","), true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			program, _ := os.Executable()
			for _, each := range c.plans {
				process := exec.Command(program)
				process.Dir, process.Env = dir, append(os.Environ(), plan+"="+each)
				if err := process.Run(); err == nil {
					t.Fatalf("the process survived %q", each)
				}
			}
			w := open(t, dir)
			defer w.Close()
			if w.Fatal("a") != c.fatal || !w.Suspect("a") || w.Fatal("b") {
				t.Errorf("got %+v", w.state)
			}
		})
	}
}

func TestAMailThatIsHandledIsClearedAndNoFileIsLeft(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "handling"), []byte(`{"mails":["a"]}`), 0o600); err != nil {
		t.Fatal(err)
	}
	w := open(t, dir)
	if err := w.Run([]string{"a"}, func() error { return nil }); err != nil || w.Suspect("a") {
		t.Errorf("got %v and %+v", err, w.state)
	}
	w.Close()
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}
