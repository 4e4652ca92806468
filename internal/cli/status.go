package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"pbem.example/judge/internal/daemon"
	"pbem.example/judge/internal/judge"
	"pbem.example/judge/store"
)

type statusCommand struct {
	JSON bool `name:"json" help:"Print one JSON object, for monitoring."`
}

// statusTimeout keeps monitoring from hanging on a daemon that is frozen.
const statusTimeout = 30 * time.Second

func (c *statusCommand) Run(ctx context.Context, env *environment) error {
	s, err := env.load()
	if err != nil {
		return err
	}
	status, err := s.status(ctx)
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(env.stdout).Encode(status)
	}
	return printStatus(env.stdout, status, s.config.Zone)
}

func (s *setup) status(ctx context.Context) (status daemon.Status, err error) {
	if err := s.requireDatabase(); errors.Is(err, errNoDatabase) {
		return daemon.Stopped(), nil
	} else if err != nil {
		return status, err
	}
	ctx, cancel := context.WithTimeout(ctx, statusTimeout)
	defer cancel()
	err = s.reach(func(running daemon.Remote) (err error) {
		status, err = running.Status(ctx)
		return err
	}, unchanged(s.withJudge(func(j *judge.Judge, db *store.DB) (err error) {
		status, err = daemon.Inspect(j, db)
		return err
	})))
	return status, err
}

func printStatus(w io.Writer, status daemon.Status, zone *time.Location) error {
	when := func(t time.Time) string {
		if t.IsZero() {
			return "-"
		}
		return t.In(zone).Format("2006-01-02 15:04:05 MST")
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if status.Healthy {
		fmt.Fprintln(table, "Daemon:\trunning, and mail is flowing")
	}
	for _, problem := range status.Problems {
		fmt.Fprintf(table, "Problem:\t%s: %s\n", problem.What, printable(problem.Cause))
	}
	if !status.ClocksStopped.IsZero() {
		fmt.Fprintf(table, "Clocks stopped:\t%s\n", when(status.ClocksStopped))
	}
	fmt.Fprintf(table, "Mailbox read:\t%s\n", when(status.MailboxRead))
	fmt.Fprintf(table, "Outbox:\t%d waiting, %d of them deferred\n", status.Outbox.Queued, status.Outbox.Retrying)
	if q := status.Outbox; q.Bounced+q.GivenUp > 0 {
		fmt.Fprintf(table, "Undelivered:\t%d bounced, %d given up; see \"judge outbox\"\n", q.Bounced, q.GivenUp)
	}
	for _, u := range status.Unfetchable {
		fmt.Fprintf(table, "Not fetched:\tUID %d in folder %q\n", u.UID, u.Folder)
	}
	for _, cause := range slices.Sorted(maps.Keys(status.TurnedAway)) {
		fmt.Fprintf(table, "Turned away:\t%d (%s)\n", status.TurnedAway[cause], strings.ReplaceAll(cause, "_", " "))
	}
	fmt.Fprintf(table, "Next due:\t%s\n", when(status.NextDue))
	fmt.Fprintf(table, "Games:\t%d\n", len(status.Games))
	if len(status.Games) > 0 {
		fmt.Fprintln(table, "\nGAME\tVARIANT\tSTAGE\tPHASE\tDEADLINE")
	}
	for _, g := range status.Games {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", g.Name, g.Variant, g.Stage, g.Phase, when(g.Deadline))
	}
	return table.Flush()
}
