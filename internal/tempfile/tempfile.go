// Package tempfile writes a file that appears whole or not at all, and that
// only its owner can read. On Linux it has no name until it is whole, so even a
// process that is killed leaves nothing behind.
package tempfile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
)

// A File is being written in order to take the place of a target.
type File struct {
	file   *os.File
	target string
	// part is its name on the way there, which it has once named is set.
	part  string
	named bool
}

// New opens an empty file in the target's folder.
func New(target string) (*File, error) {
	f := &File{target: target, part: fmt.Sprintf("%s.%d.part", target, rand.Uint64())}
	var err error
	// Other systems have no files without names, and nor has NFS.
	if f.file, err = openUnnamed(filepath.Dir(target)); err != nil {
		f.named = true
		f.file, err = os.OpenFile(f.part, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	}
	if err != nil {
		return nil, fmt.Errorf("%s cannot be written: %w", target, errors.Unwrap(err))
	}
	return f, nil
}

func (f *File) Write(p []byte) (int, error) { return f.file.Write(p) }

// Path is how this process can open the file a second time.
func (f *File) Path() string {
	if f.named {
		return f.part
	}
	return unnamedPath(f.file)
}

// Commit puts the file in the target's place, on disk.
func (f *File) Commit() error {
	if err := f.file.Sync(); err != nil {
		return err
	}
	if !f.named {
		if err := giveName(f.file, f.part); err != nil {
			return err
		}
		f.named = true
	}
	written, err := f.file.Stat()
	if err = errors.Join(err, f.file.Close()); err != nil {
		return err
	}
	if found, err := os.Stat(f.part); err != nil || !os.SameFile(written, found) {
		return fmt.Errorf("%s was removed while it was written", f.part)
	}
	if err := os.Rename(f.part, f.target); err != nil {
		return err
	}
	if folder, err := os.Open(filepath.Dir(f.target)); err == nil {
		_ = folder.Sync() // not every system can, and the rename has happened
		folder.Close()
	}
	return nil
}

// Discard removes the file, unless it has been committed.
func (f *File) Discard() {
	f.file.Close()
	os.Remove(f.part)
}

// RemoveLeftovers removes the named files that killed processes were writing
// for a target.
func RemoveLeftovers(target string) {
	part := regexp.MustCompile(`^` + regexp.QuoteMeta(filepath.Base(target)) + `\.\d+\.part$`)
	entries, _ := os.ReadDir(filepath.Dir(target)) // New reports a bad folder
	for _, entry := range entries {
		if part.MatchString(entry.Name()) {
			os.Remove(filepath.Join(filepath.Dir(target), entry.Name()))
		}
	}
}

// WriteSecret replaces a file that the daemon must be able to read. When root
// writes it, it goes to the owner of the file before it, or else of the folder.
func WriteSecret(target, content string) error {
	f, err := New(target)
	if err != nil {
		return err
	}
	defer f.Discard()
	if _, err := f.file.WriteString(content); err != nil {
		return err
	}
	if os.Geteuid() == 0 {
		model, err := os.Stat(target)
		if errors.Is(err, fs.ErrNotExist) {
			model, err = os.Stat(filepath.Dir(target))
		}
		if err == nil {
			err = copyOwner(f.file, model)
		}
		if err != nil {
			return err
		}
	}
	return f.Commit()
}
