package main

import (
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"pbem.example/judge/internal/daemon"
	"pbem.example/judge/internal/mailtest"
)

// TestFullDisk makes every write to the database fail, by a limit on the size
// of the daemon's files.
func TestFullDisk(t *testing.T) {
	t.Parallel()
	in := installAtOffice(t)
	in.start()
	s := in.stream("vienna")
	var roomy unix.Rlimit
	pid := in.process.Process.Pid
	mailtest.Must(t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, nil, &roomy))
	for range 3 {
		time.Sleep(200 * time.Millisecond)
		mailtest.Must(t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 0, Max: roomy.Max}, nil))
		in.awaitStatus("the daemon reports the fault", func(s daemon.Status) bool { return !s.Healthy })
		mailtest.Must(t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, &roomy, nil))
		in.awaitHealth()
	}
	sum := s.end(in)
	if in.verify(sum); sum.resent > 0 {
		t.Errorf("%d mails were sent twice", sum.resent)
	}
}
