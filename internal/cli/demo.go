package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"pbem.example/judge/internal/config"
	"pbem.example/judge/internal/demo"
	"pbem.example/judge/internal/diplomacy"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/postoffice"
)

type demoCommand struct {
	Years int    `default:"3" help:"How many game years to play."`
	Seed  uint64 `default:"1" help:"Another seed gives another war."`
}

const (
	// demoEffort keeps the players' thinking to a few milliseconds.
	demoEffort = 300
	// demoPatience is how long the players wait for one phase.
	demoPatience = 2 * time.Minute
)

// demoConfig touches no port and no file of a judge that is in use.
const demoConfig = `
post_office = { imap = "127.0.0.1:0", smtp = "127.0.0.1:0" }
web.listen = ""
log.level = "warn"
`

func (c *demoCommand) Run(ctx context.Context, env *environment) error {
	if c.Years < 1 {
		return errors.New("--years must be 1 or more")
	}
	ctx, stop := untilSignal(ctx)
	defer stop()
	return env.atScratchTable(ctx, func(ctx context.Context, table *demo.Table) error { return c.play(ctx, env.stdout, table) })
}

// atScratchTable runs a judge on a scratch database, with the operator's rules
// and wordings, for as long as a game at it lasts.
func (env *environment) atScratchTable(ctx context.Context, play func(context.Context, *demo.Table) error) error {
	own, err := config.Load(env.configFile)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "judge-demo")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	cfg, err := config.Parse([]byte(demoConfig), filepath.Join(dir, config.DefaultFile))
	if err != nil {
		return err
	}
	cfg.Code, cfg.Rules, cfg.Zone, cfg.Templates = own.Code, own.Rules, own.Zone, own.Templates
	s, err := env.setUp(cfg)
	if err != nil {
		return err
	}
	adviser, err := diplomacy.New(s.words, diplomacy.Options{Rules: cfg.Rules, Effort: demoEffort})
	if err != nil {
		return err
	}
	serving, done := context.WithCancel(ctx)
	defer done()
	var players errgroup.Group
	err = s.serve(serving, func(at listening) {
		players.Go(func() error {
			defer done()
			fmt.Fprintf(env.stdout, "A judge is listening at IMAP %s and SMTP %s.\n", at.office.IMAP, at.office.SMTP)
			gathering, cancel := context.WithTimeout(ctx, demoPatience)
			defer cancel()
			table, err := demo.Gather(gathering, at.office, cfg.Address, "vienna", adviser)
			if err != nil {
				return err
			}
			defer table.Close()
			return play(ctx, table)
		})
	})
	return errors.Join(err, players.Wait())
}

func (c *demoCommand) play(ctx context.Context, w io.Writer, table *demo.Table) error {
	fmt.Fprintf(w, "A master has created %s by mail, and %d players have joined. They order by replying.\n\n", table.Game, len(table.Players))
	began, phases := time.Now(), 0
	reader := table.Players[2]
	var shown postoffice.Letter
	for end := table.Position.Phase().Year + c.Years; table.Position.Phase().Year < end && !table.Position.Standing().Over; phases++ {
		phase := table.Position.Phase()
		playing, cancel := context.WithTimeout(ctx, demoPatience)
		report, err := table.Play(playing, demo.Advised(c.Seed))
		if cancel(); err != nil {
			return err
		}
		fmt.Fprintf(w, "%s  %s\n", phase.ID, report.Headline)
		if phase.Clock == movemaker.Move {
			shown = reader.Report
		}
	}
	fmt.Fprintf(w, "\nThis is the last movement as it was mailed to %s:\n\n", reader.Seat)
	if err := printLetter(w, shown); err != nil {
		return err
	}
	var scores []string
	for _, seat := range table.Position.Standing().Seats {
		scores = append(scores, fmt.Sprintf("%s %d", seat.Seat, seat.Score))
	}
	_, err := fmt.Fprintf(w, "\nPlayed %s by mail in %.1f s. Centres: %s.\nTo play yourself, run \"judge serve\".\n",
		counted(phases, "phase"), time.Since(began).Seconds(), strings.Join(scores, ", "))
	return err
}
