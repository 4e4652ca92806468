package cli

import (
	"context"
	"fmt"
	"io"
	"net"
	"time"

	"pbem.example/judge/internal/build"
	"pbem.example/judge/internal/config"
	"pbem.example/judge/internal/daemon"
	"pbem.example/judge/internal/judge"
	"pbem.example/judge/internal/postoffice"
	"pbem.example/judge/store"
)

type serveCommand struct{}

func (serveCommand) Run(ctx context.Context, env *environment) error {
	s, err := env.load()
	if err != nil {
		return err
	}
	ctx, stop := untilSignal(ctx)
	defer stop()
	return s.serve(ctx, func(at listening) {
		if s.config.Embedded() {
			suggest(env.stdout, s.config, at)
		}
	})
}

// listening says which ports a daemon has opened.
type listening struct {
	office postoffice.Addresses
	web    string
}

// serve runs the daemon until ctx is done. It calls started once every port is open.
func (s *setup) serve(ctx context.Context, started func(listening)) error {
	return s.reach(func(running daemon.Remote) error {
		if _, err := running.Status(ctx); err != nil {
			return err
		}
		return fmt.Errorf("%s: another judge is already serving this database", s.config.Database)
	}, s.upgraded(s.withJudge(func(j *judge.Judge, db *store.DB) error {
		options, at := s.daemonOptions(), listening{}
		var err error
		if s.config.Embedded() {
			office, err := openPostOffice(s.config)
			if err != nil {
				return err
			}
			defer office.Close()
			options.IMAP, options.SMTP, at.office = office.Addresses.Mailbox(s.config.Address), office.Addresses.Submission(), office.Addresses
		} else if options.IMAP, options.SMTP, err = s.config.Servers(); err != nil {
			return err
		}
		if s.config.Web.Listen != "" {
			if options.Web, err = net.Listen("tcp", s.config.Web.Listen); err != nil {
				return fmt.Errorf("web.listen: %w", err)
			}
			defer options.Web.Close()
			at.web = options.Web.Addr().String()
			options.Pages = s.pages(j, db, at.web)
		}
		if options.Control, err = daemon.Listen(s.config.Database); err != nil {
			return err
		}
		defer options.Control.Close()

		s.log.Info("serving", "version", build.Version(), "address", s.config.Address, "database", s.config.Database,
			"imap", options.IMAP.Address, "smtp", options.SMTP.Address, "web", at.web)
		if err := j.AnnounceRestore(time.Now()); err != nil {
			return err
		}
		started(at)
		if err := daemon.Run(ctx, j, db, s.log, options); err != nil {
			return err
		}
		s.log.Info("stopped")
		return nil
	})))
}

func suggest(w io.Writer, c *config.Config, at listening) {
	fmt.Fprintf(w, `
The judge is running as %[1]s, with a post office of its own
(IMAP %[2]s, SMTP %[3]s). In another terminal, try:

  %[4]s send --from ann@example.org "CREATE vienna"
  %[4]s send --from bob@example.org "JOIN vienna AS France"
  %[4]s inbox ann@example.org

`, c.Address, at.office.IMAP, at.office.SMTP, invocation(c.File))
	if at.web != "" {
		fmt.Fprintf(w, "The games are shown at http://%[1]s/, and played at http://%[1]s/signin.\n", at.web)
	}
	fmt.Fprint(w, "Ctrl-C stops the judge.\n\n")
}
