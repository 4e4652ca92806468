package cli

import (
	"context"
	"fmt"
	"path/filepath"

	"pbem.example/judge/internal/web/archive"
	"pbem.example/judge/store"
)

type archiveCommand struct {
	Dir string `arg:"" help:"The folder to write to. An earlier archive in it is brought up to date."`
}

func (c *archiveCommand) Run(ctx context.Context, env *environment) error {
	s, err := env.load()
	if err != nil {
		return err
	}
	return s.readDatabase(ctx, func(db *store.DB) error {
		tally, err := archive.Write(ctx, c.Dir, db, s.shelf, s.words, s.archiveOptions())
		if err == nil || tally.Games > 0 {
			fmt.Fprintf(env.stdout, "Wrote %s (public games: %d, turns: %d)\n", filepath.Join(c.Dir, "index.html"), tally.Games, tally.Turns)
		}
		return err
	})
}
