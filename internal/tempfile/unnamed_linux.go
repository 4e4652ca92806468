package tempfile

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// openUnnamed and giveName follow open(2) on O_TMPFILE.
func openUnnamed(folder string) (*os.File, error) {
	if _, err := os.Stat("/proc/self/fd"); err != nil {
		return nil, err
	}
	return os.OpenFile(folder, os.O_RDWR|unix.O_TMPFILE, 0o600)
}

func unnamedPath(file *os.File) string { return fmt.Sprintf("/proc/self/fd/%d", file.Fd()) }

func giveName(file *os.File, name string) error {
	if err := unix.Linkat(unix.AT_FDCWD, unnamedPath(file), unix.AT_FDCWD, name, unix.AT_SYMLINK_FOLLOW); err != nil {
		return &os.PathError{Op: "link", Path: name, Err: err}
	}
	return nil
}
