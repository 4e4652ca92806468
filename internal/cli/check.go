package cli

import (
	"cmp"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"time"

	"pbem.example/judge/internal/config"
	"pbem.example/judge/internal/tempfile"
	"pbem.example/judge/mail"
)

type checkCommand struct {
	Send bool          `help:"Also mail the judge itself, read the mail back, and report what the servers did to it."`
	Wait time.Duration `default:"2m" help:"How long --send waits for the mail."`
}

func (command *checkCommand) Run(ctx context.Context, env *environment) error {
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
	command.checkMail(ctx, c, &list)
	if len(list.failed) > 0 {
		return fmt.Errorf("the check failed for: %s", strings.Join(list.failed, ", "))
	}
	return nil
}

func (command *checkCommand) checkMail(ctx context.Context, c *config.Config, list *checklist) {
	if c.Embedded() {
		list.note("mail", "the embedded post office; no mail leaves this machine", nil)
		if command.Send {
			list.note("sending", "", errors.New("--send tries the servers of [imap] and [smtp], and there are none"))
		}
		return
	}
	imap, smtp, err := c.Servers()
	if err != nil {
		list.note("logins", "", err)
		return
	}
	for _, address := range c.LoginAddresses() {
		list.warn("login", address+" counts as the judge's own address, so nobody can play from it")
	}
	mailbox, imapErr := mail.OpenMailbox(ctx, imap, c.IMAP.Folders...)
	if imapErr == nil {
		defer mailbox.Close()
	}
	list.note("imap", fmt.Sprintf("%s opens the mailbox of %s", imap.Address, imap.Login.User), imapErr)
	sender := mail.NewSender(smtp, c.Address)
	smtpErr := sender.Check(ctx)
	list.note("smtp", fmt.Sprintf("%s takes mail from %s", smtp.Address, c.Address), smtpErr)
	if command.Send && imapErr == nil && smtpErr == nil {
		newTestMail(c, list).try(ctx, sender, mailbox, command.Wait)
	}
}

func (s *setup) checkDatabase(ctx context.Context) (string, error) {
	path := s.config.Database
	if s.requireDatabase() == nil {
		status, err := s.status(ctx)
		return path + ", with " + counted(len(status.Games), "game"), err
	}
	return path + " will be created", checkWritable(path)
}

func checkWritable(path string) error {
	trial, err := tempfile.New(path)
	if err == nil {
		trial.Discard()
	}
	return err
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
	c.print(verdict, what, found)
}

// warn tells of something that the operator should know, and that fails nothing.
func (c *checklist) warn(what, found string) { c.print("note", what, found) }

func (c *checklist) print(verdict, what, found string) {
	fmt.Fprintf(c.w, "%-7s %-14s %s\n", verdict, what, found)
}
