// Package deaths finds the mail that kills the process. Before each piece of work
// it writes to a file what mail that is for. The file is never synced, which a
// process's death does not call for, so this costs microseconds.
//
// A process can be killed at any moment, so a death alone convicts no mail. The
// mails that were in hand are then handled one at a time, and watched: one is
// fatal if the process dies again while it is far over a mail's budget, or of a
// crash of its own.
package deaths

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"sync"
	"time"

	"pbem.example/judge/internal/record"
)

const (
	// No mail within the judge's limits comes near these.
	mostTime   = 3 * time.Second
	mostMemory = 128 << 20
	// mostDeaths convicts a mail without a sign, as where the process has less
	// than mostMemory to spare.
	mostDeaths = 10
)

// A Watch is for one goroutine. A failure to write its file is logged, and stops no mail.
type Watch struct {
	path  string
	log   *slog.Logger
	file  *os.File
	state record.Handling
}

// ID names a raw mail.
func ID(raw []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(raw)) }

// Open counts the death of the last process, if its file shows one.
func Open(path string, log *slog.Logger) (*Watch, error) {
	w := &Watch{path: path, log: log}
	// A file that is missing or torn shows no death.
	last, _ := os.ReadFile(path)
	_ = json.NewDecoder(bytes.NewReader(last)).Decode(&w.state)
	crash, _ := os.ReadFile(w.crashPath())
	os.Remove(w.crashPath())

	s := &w.state
	if s.Deaths == nil {
		s.Deaths = map[string]int{}
	}
	for _, id := range s.Mails {
		s.Deaths[id]++
		if len(s.Mails) == 1 && (s.Overran || len(crash) > 0 || s.Deaths[id] >= mostDeaths) {
			s.Fatal = append(s.Fatal, id)
		}
	}
	s.Mails, s.Overran = nil, false
	var err error
	if w.file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600); err != nil {
		return nil, err
	}
	w.write()
	return w, nil
}

func (w *Watch) crashPath() string { return w.path + ".crash" }

// write leaves the end of a longer text in the file, which the reader never gets to.
func (w *Watch) write() {
	text, err := json.Marshal(w.state)
	if err == nil {
		_, err = w.file.WriteAt(text, 0)
	}
	w.logFailure(err)
}

func (w *Watch) logFailure(err error) {
	if err != nil {
		w.log.Warn("a mail that kills the judge would go unnoticed", "error", err)
	}
}

// Suspect reports whether a process died during a mail, which must then be run alone.
func (w *Watch) Suspect(id string) bool { return w.state.Deaths[id] > 0 }

// Fatal reports whether a mail must not be run again.
func (w *Watch) Fatal(id string) bool { return slices.Contains(w.state.Fatal, id) }

// Run does the work for some mails.
func (w *Watch) Run(ids []string, work func() error) error {
	w.state.Mails = ids
	w.write()
	defer func() {
		w.state.Mails, w.state.Overran = nil, false
		w.write()
	}()
	if len(ids) == 1 && w.Suspect(ids[0]) {
		defer delete(w.state.Deaths, ids[0])
		defer w.lookForSigns()()
	}
	return work()
}

// lookForSigns records a crash or an overrun, until it is told to stop.
func (w *Watch) lookForSigns() (stop func()) {
	crash, err := os.OpenFile(w.crashPath(), os.O_WRONLY|os.O_CREATE, 0o600)
	if err == nil {
		err = errors.Join(debug.SetCrashOutput(crash, debug.CrashOptions{}), crash.Close())
	}
	w.logFailure(err)
	done, began, before := make(chan struct{}), time.Now(), memory()
	var watching sync.WaitGroup
	watching.Go(func() {
		for time.Since(began) < mostTime && memory() < before+mostMemory {
			select {
			case <-done:
				return
			case <-time.After(2 * time.Millisecond):
			}
		}
		w.state.Overran = true
		w.write()
	})
	return func() {
		close(done)
		watching.Wait()
		w.logFailure(debug.SetCrashOutput(nil, debug.CrashOptions{}))
		os.Remove(w.crashPath())
	}
}

func memory() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// Forget drops all suspicion, once no mail that was in hand will come again.
func (w *Watch) Forget() {
	if len(w.state.Deaths) > 0 {
		clear(w.state.Deaths)
		w.state.Fatal = nil
		w.write()
	}
}

// Close removes the file, unless the next process needs it.
func (w *Watch) Close() {
	w.file.Close()
	if len(w.state.Deaths) == 0 {
		os.Remove(w.path)
	}
}
