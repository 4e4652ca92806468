package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"pbem.example/judge/internal/daemon"
	"pbem.example/judge/internal/daemon/outbox"
	"pbem.example/judge/store"
)

type outboxCommand struct {
	Serials []uint64 `arg:"" optional:"" name:"serial" help:"The mails to send again or give up, by the serial in the list."`
	Resend  bool     `xor:"job" help:"Send these mails again at once; with no serial, all that were deferred, bounced or given up."`
	GiveUp  bool     `xor:"job" help:"Stop trying to send these mails."`
	JSON    bool     `xor:"job" name:"json" help:"Print the list as JSON."`
}

// Validate is called when the command line is parsed.
func (c *outboxCommand) Validate() error {
	switch {
	case c.GiveUp && len(c.Serials) == 0:
		return errors.New("--give-up needs the serials of the mails")
	case len(c.Serials) > 0 && !c.GiveUp && !c.Resend:
		return errors.New("serials go with --resend or --give-up")
	}
	return nil
}

func (c *outboxCommand) Run(ctx context.Context, env *environment) error {
	s, err := env.load()
	if err == nil {
		err = s.requireDatabase()
	}
	if err != nil {
		return err
	}
	if c.Resend || c.GiveUp {
		return s.changeOutbox(ctx, env.stdout, outbox.Request{Serials: c.Serials, GiveUp: c.GiveUp})
	}
	var entries []outbox.Entry
	err = s.reach(func(running daemon.Remote) (err error) {
		entries, err = running.Outbox(ctx)
		return err
	}, unchanged(func(db *store.DB) (err error) {
		entries, err = outbox.List(db)
		return err
	}))
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(env.stdout).Encode(entries)
	}
	return printOutbox(env.stdout, entries, s.config.Zone)
}

func (s *setup) changeOutbox(ctx context.Context, w io.Writer, request outbox.Request) error {
	mails, done := 0, "Queued again"
	err := s.reach(func(running daemon.Remote) (err error) {
		mails, err = running.ChangeOutbox(ctx, request)
		return err
	}, s.upgraded(func(db *store.DB) (err error) {
		done = "Queued again, to leave when the judge runs"
		mails, err = outbox.Apply(db, time.Now(), request)
		return err
	}))
	if err != nil {
		return err
	}
	if request.GiveUp {
		done = "Given up"
	}
	_, err = fmt.Fprintf(w, "%s: %d\n", done, mails)
	return err
}

func printOutbox(w io.Writer, entries []outbox.Entry, zone *time.Location) error {
	if len(entries) == 0 {
		_, err := fmt.Fprintln(w, "No mail is waiting, and none has been given up in the last week.")
		return err
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "SERIAL\tSTATE\tKIND\tQUEUED\tGAME\tTO\tREASON")
	for _, e := range entries {
		fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\t%s\t%s\n", e.Serial, e.State, e.Kind, e.Queued.In(zone).Format("2006-01-02 15:04"),
			e.Game, printable(e.To), printable(e.Reason))
	}
	return table.Flush()
}
