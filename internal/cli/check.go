package cli

import (
	"cmp"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"

	"pbem.example/judge/mail"
)

type checkCommand struct{}

func (checkCommand) Run(ctx context.Context, env *environment) error {
	s, err := env.load()
	if err != nil {
		return err
	}
	c, list := s.config, checklist{w: env.stdout}
	list.note("configuration", cmp.Or(c.File, "built-in defaults")+", for "+c.Address, nil)
	var variants []string
	for _, variant := range s.shelf.Variants() {
		variants = append(variants, variant.Name)
	}
	list.note("games", strings.Join(variants, ", "), nil)
	found, err := s.checkDatabase(ctx)
	list.note("database", found, err)
	if c.Web.Listen != "" {
		list.note("web", c.Web.Listen, s.checkWeb(ctx))
	}
	if c.Embedded() {
		list.note("mail", "the embedded post office; no mail leaves this machine", nil)
	} else if imap, smtp, err := c.Servers(); err != nil {
		list.note("logins", "", err)
	} else {
		mailbox, err := mail.OpenMailbox(ctx, imap, c.IMAP.Folders...)
		if err == nil {
			mailbox.Close()
		}
		list.note("imap", fmt.Sprintf("%s opens the mailbox of %s", imap.Address, imap.Login.User), err)
		list.note("smtp", fmt.Sprintf("%s takes mail from %s", smtp.Address, c.Address), mail.NewSender(smtp, c.Address).Check(ctx))
	}
	if len(list.failed) > 0 {
		return fmt.Errorf("the check failed for: %s", strings.Join(list.failed, ", "))
	}
	return nil
}

func (s *setup) checkDatabase(ctx context.Context) (string, error) {
	path := s.config.Database
	if !errors.Is(s.requireDatabase(), errNoDatabase) {
		status, err := s.status(ctx)
		return path + ", with " + counted(len(status.Games), "game"), err
	}
	trial, err := os.CreateTemp(filepath.Dir(path), ".check")
	if err != nil {
		return "", fmt.Errorf("%s cannot be created: %w", path, errors.Unwrap(err))
	}
	return path + " will be created", errors.Join(trial.Close(), os.Remove(trial.Name()))
}

// checkWeb tries the port, unless the daemon has it.
func (s *setup) checkWeb(ctx context.Context) error {
	if status, _ := s.status(ctx); status.Running {
		return nil
	}
	port, err := net.Listen("tcp", s.config.Web.Listen)
	if err != nil {
		return fmt.Errorf("web.listen: %w", err)
	}
	return port.Close()
}

type checklist struct {
	w      io.Writer
	failed []string
}

func (c *checklist) note(what, found string, err error) {
	verdict := "ok"
	if err != nil {
		verdict, found = "FAILED", strings.ReplaceAll(err.Error(), "\n", "; ")
		if _, untrusted := errors.AsType[x509.UnknownAuthorityError](err); untrusted {
			found += "; for a private CA, name its certificate in ca_file"
		}
		c.failed = append(c.failed, what)
	}
	fmt.Fprintf(c.w, "%-7s %-14s %s\n", verdict, what, found)
}
