package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"pbem.example/judge/internal/config"
	"pbem.example/judge/internal/daemon"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/tempfile"
	"pbem.example/judge/store"
)

// lockedTries bounds the wait for another command that has the database open.
// Each try waits for the lock a moment itself.
const lockedTries = 30

var errNoDatabase = errors.New(`there is no database yet; "judge serve" creates it`)

// reach does a job through the daemon if it runs, and otherwise on the database
// itself. Only one process can have that open.
func (s *setup) reach(remote func(daemon.Remote) error, local func(*store.DB) error) (err error) {
	for range lockedTries {
		if err = remote(daemon.Remote{Database: s.config.Database}); !errors.Is(err, daemon.ErrNotRunning) {
			return err
		}
		if err = withFile(s.config.Database, local); !errors.Is(err, store.ErrLocked) {
			return err
		}
	}
	return err
}

// withFile lends a database in the format that it has.
func withFile(path string, work func(*store.DB) error) (err error) {
	db, err := store.Open(path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	return work(db)
}

// upgraded adapts work that changes the database to a file of any format.
func (s *setup) upgraded(work func(*store.DB) error) func(*store.DB) error {
	return func(db *store.DB) error {
		from, err := db.StoredFormat()
		if err == nil && from < store.Format {
			err = s.upgrade(db, from)
		}
		if err != nil {
			return err
		}
		return work(db)
	}
}

// upgrade leaves an empty file beside the database. By that, an older database that is put in
// its place later is known for a backup.
func (s *setup) upgrade(db *store.DB, from int) error {
	aside := fmt.Sprintf("%s.format%d", s.config.Database, from)
	mark, migrate := aside+".upgraded", record.Upgrade
	if _, err := os.Stat(mark); err == nil {
		migrate = record.UpgradeBackup
	}
	if err := migrate(db); err != nil {
		return err
	}
	s.log.Warn("the database was upgraded, and earlier releases can open only the copy", "format", store.Format, "copy", aside)
	return os.WriteFile(mark, nil, 0o600)
}

// unchanged adapts work that only reads. A file of an older format stays as it is, for
// its own release, and the work gets an upgraded copy.
func unchanged(read func(*store.DB) error) func(*store.DB) error {
	return func(db *store.DB) (err error) {
		if format, err := db.StoredFormat(); err != nil {
			return err
		} else if format == store.Format {
			return read(db)
		}
		dir, err := os.MkdirTemp("", "judge")
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
		copied, err := os.Create(filepath.Join(dir, "judge.db"))
		if err != nil {
			return err
		}
		if err := errors.Join(db.Backup(copied), copied.Close()); err != nil {
			return err
		}
		current, err := record.Open(copied.Name())
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, current.Close()) }()
		return read(current)
	}
}

// requireDatabase keeps a command that only reads from creating an empty
// database. Its error is errNoDatabase only if a configuration names one: with
// neither, the command was most likely run in the wrong folder.
func (s *setup) requireDatabase() error {
	path := s.config.Database
	info, err := os.Stat(path)
	// An empty file is one that a first "judge serve" is about to fill.
	absent := errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0
	switch {
	case !absent:
		return nil
	case s.config.File == "":
		return fmt.Errorf("there is no judge in %s: it holds neither %s nor %s; name the configuration with --config",
			filepath.Dir(path), config.DefaultFile, filepath.Base(path))
	}
	return fmt.Errorf("%s: %w", path, errNoDatabase)
}

// readDatabase lends the database to a command that only reads it. Beside a
// running daemon it lends a copy.
func (s *setup) readDatabase(ctx context.Context, read func(*store.DB) error) error {
	if err := s.requireDatabase(); err != nil {
		return err
	}
	return s.reach(func(running daemon.Remote) error {
		snapshot, err := tempfile.New(filepath.Join(os.TempDir(), filepath.Base(s.config.Database)))
		if err != nil {
			return err
		}
		defer snapshot.Discard()
		if err := running.Backup(ctx, snapshot); err != nil {
			return err
		}
		return withFile(snapshot.Path(), unchanged(read))
	}, unchanged(read))
}
