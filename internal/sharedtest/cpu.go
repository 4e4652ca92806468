//go:build unix

package sharedtest

import (
	"syscall"
	"time"
)

// CPUTime is the process's, which other work on the machine hardly changes.
func CPUTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		panic(err) // only a bad argument fails
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
