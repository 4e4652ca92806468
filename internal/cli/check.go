package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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

func (c *checkCommand) Run(ctx context.Context, env *environment) error {
	s, err := env.load()
	if err != nil {
		return err
	}
	cfg, list := s.config, checklist{w: env.stdout}
	list.result("configuration", cmp.Or(cfg.File, "built-in defaults")+", for "+cfg.Address, nil)
	var variants []string
	for _, variant := range s.shelf.Variants() {
		variants = append(variants, variant.Name)
	}
	list.result("games", strings.Join(variants, ", "), nil)
	found, err := s.checkDatabase(ctx)
	list.result("database", found, err)
	if cfg.Web.Listen != "" {
		list.result("web", cfg.Web.Listen, s.checkWeb(ctx))
	}
	c.checkMail(ctx, cfg, &list)
	if len(list.failed) > 0 {
		return fmt.Errorf("the check failed for: %s", strings.Join(list.failed, ", "))
	}
	return nil
}

func (c *checkCommand) checkMail(ctx context.Context, cfg *config.Config, list *checklist) {
	if cfg.Embedded() {
		list.result("mail", "the embedded post office; no mail leaves this machine", nil)
		if c.Send {
			list.result("sending", "", errors.New("--send tries the servers of [imap] and [smtp], and there are none"))
		}
		return
	}
	imap, smtp, err := cfg.Servers()
	if err != nil {
		list.result("logins", "", err)
		return
	}
	for _, address := range cfg.LoginAddresses() {
		list.note("login", address+" counts as the judge's own address, so nobody can play from it")
	}
	mailbox, imapErr := mail.OpenMailbox(ctx, imap, cfg.IMAP.Folders...)
	if imapErr == nil {
		defer mailbox.Close()
	}
	list.result("imap", fmt.Sprintf("%s opens the mailbox of %s", imap.Address, imap.Login.User), imapErr)
	sender := mail.NewSender(smtp, cfg.Address)
	smtpErr := sender.Check(ctx)
	list.result("smtp", fmt.Sprintf("%s takes mail from %s", smtp.Address, cfg.Address), smtpErr)
	if c.Send && imapErr == nil && smtpErr == nil {
		newTestMail(cfg, list).try(ctx, sender, mailbox, c.Wait)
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
	file, err := tempfile.New(path)
	if err == nil {
		file.Discard()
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
