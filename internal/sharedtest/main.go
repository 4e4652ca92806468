package sharedtest

import (
	"flag"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"testing"
)

// Main is the TestMain of a package whose tests are costly. It spares them what they do not
// test: garbage is collected less often, and their databases are synced to memory, where
// the system offers that and $TMPDIR is not set. Benchmarks run as the judge does.
func Main(m *testing.M) {
	if flag.Parse(); !given("test.bench") {
		debug.SetGCPercent(400)
		debug.SetMemoryLimit(768 << 20)
		defer tempFilesInMemory()()
	}
	m.Run()
}

// MainOverlapping is [Main] for tests that mostly wait for timers, so that more of them
// can run at once than there are cores.
func MainOverlapping(m *testing.M) {
	if flag.Parse(); !given("test.parallel") {
		if err := flag.Set("test.parallel", strconv.Itoa(max(6, runtime.GOMAXPROCS(0)))); err != nil {
			panic(err)
		}
	}
	Main(m)
}

func given(name string) (set bool) {
	flag.Visit(func(f *flag.Flag) { set = set || f.Name == name })
	return set
}

func tempFilesInMemory() (remove func()) {
	if parent := memoryFolder(); parent != "" && os.Getenv("TMPDIR") == "" {
		if dir, err := os.MkdirTemp(parent, "judge"); err == nil {
			_ = os.Setenv("TMPDIR", dir) // or else the disk is used
			return func() { os.RemoveAll(dir) }
		}
	}
	return func() {}
}
