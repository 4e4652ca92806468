package cli

import (
	"context"
	"errors"
	"fmt"

	"pbem.example/judge/internal/judge"
	"pbem.example/judge/store"
)

type verifyCommand struct{}

func (verifyCommand) Run(ctx context.Context, env *environment) error {
	s, err := env.load()
	if err != nil {
		return err
	}
	return s.readDatabase(ctx, s.withJudge(func(j *judge.Judge, db *store.DB) error {
		if err := db.Check(); err != nil {
			return fmt.Errorf("%s is damaged: %w", s.config.Database, err)
		}
		games, turns, err := j.Verify()
		ratings, misrated := j.VerifyRatings()
		if err := errors.Join(err, misrated); err != nil {
			return err
		}
		_, err = fmt.Fprintf(env.stdout, "Replayed %s and %s; all agree with the database.\n", counted(games, "game"), counted(turns, "turn"))
		if err == nil && ratings > 0 {
			_, err = fmt.Fprintf(env.stdout, "Worked out %s from the results; all agree.\n", counted(ratings, "rating"))
		}
		return err
	}))
}
