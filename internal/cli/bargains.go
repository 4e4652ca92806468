package cli

import (
	"context"
	"encoding/json"
	"fmt"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot"
	"pbem.example/judge/internal/diplomacy/talk/trial"
)

type bargainsCommand struct {
	Liar   bool      `help:"Measure a liar among six talkers, and not three talkers among four silent players."`
	Games  int       `default:"70" help:"How many games to play; with --liar, pairs of games."`
	Seed   uint64    `default:"1" help:"The same seed plays the same games."`
	JSON   bool      `help:"Print the result as JSON."`
	Years  int       `default:"10" help:"The years after which a game with no winner is scored."`
	Effort int       `help:"Adjudications for each decision (default: as in real games)." placeholder:"N"`
	Style  bot.Style `help:"Every player's style, in the words of SET BOT." placeholder:"WORDS"`
}

func (c *bargainsCommand) Validate() error { return checkRun(c.Games, c.Years, c.Effort) }

func (c *bargainsCommand) Run(ctx context.Context, env *environment) error {
	run := trial.Setup{Board: adjudicator.Standard(), Style: c.Style, Effort: c.Effort, Games: c.Games, Years: c.Years, Seed: c.Seed}
	if c.Liar {
		l, err := run.Liar(ctx)
		return printTrial(env, c.JSON, l, err, fmt.Sprintf(
			"The liar less its honest twin, with 95%% intervals\nCentres after the year of its first lie: %s, in %d games\nCentres at the end: %s\nScore at the end: %s",
			l.FirstLie, l.Lied, l.Centres, l.Score))
	}
	a, err := run.Talkers(ctx)
	return printTrial(env, c.JSON, a, err, fmt.Sprintf(
		"A talker over a silent player, with 95%% intervals\nScore: %s\nCentres: %s\nPromises kept: %s of %d", a.Score, a.Centres, a.Kept, a.Promises))
}

func printTrial[T any](env *environment, asJSON bool, result T, err error, text string) error {
	switch {
	case err != nil:
	case asJSON:
		err = json.NewEncoder(env.stdout).Encode(result)
	default:
		_, err = fmt.Fprintln(env.stdout, text)
	}
	return err
}
