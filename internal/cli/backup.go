package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"pbem.example/judge/internal/daemon"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/tempfile"
	"pbem.example/judge/store"
)

type backupCommand struct {
	File string `arg:"" help:"Where to write the copy. An earlier copy is replaced once the new one is whole."`
}

func (c *backupCommand) Run(ctx context.Context, env *environment) error {
	s, err := env.load()
	if err != nil {
		return err
	}
	if err := errors.Join(s.requireDatabase(), c.checkTarget(s)); err != nil {
		return err
	}
	ctx, stop := untilSignal(ctx)
	defer stop()
	tempfile.RemoveLeftovers(c.File)
	copied, err := tempfile.New(c.File)
	if err != nil {
		return err
	}
	defer copied.Discard()
	err = s.reach(
		func(running daemon.Remote) error { return running.Backup(ctx, copied) },
		func(db *store.DB) error { return db.Backup(copied) },
	)
	if ctx.Err() != nil {
		return fmt.Errorf("the backup was interrupted, and %s is as it was", c.File)
	}
	if err != nil {
		return err
	}
	if err := checkAndMark(copied.Path()); err != nil {
		return fmt.Errorf("the copy is damaged, and was not kept: %w", err)
	}
	if err := copied.Commit(); err != nil {
		return err
	}
	_, err = fmt.Fprintf(env.stdout, "Copied %s to %s.\n", s.config.Database, c.File)
	return err
}

// checkAndMark leaves the copy in the format that it has. The mark lets a judge that
// is started on it tell the players.
func checkAndMark(path string) error {
	return withFile(path, func(db *store.DB) error { return errors.Join(db.Check(), record.MarkBackup(db, time.Now())) })
}

func (c *backupCommand) checkTarget(s *setup) error {
	target, _ := os.Stat(c.File)
	if target == nil {
		return nil
	}
	if !target.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file; name the file to write", c.File)
	}
	for _, path := range []string{s.config.Database, s.config.File} {
		if own, err := os.Stat(path); err == nil && os.SameFile(own, target) {
			return fmt.Errorf("%s is in use by the judge itself; name another file", c.File)
		}
	}
	return nil
}
