package cli

import (
	"context"
	"errors"
	"fmt"

	"pbem.example/judge/internal/config"
	"pbem.example/judge/internal/postoffice"
)

type postOfficeCommand struct{}

func (postOfficeCommand) Run(ctx context.Context, env *environment) error {
	cfg, err := config.Load(env.configFile)
	if err != nil {
		return err
	}
	ctx, stop := untilSignal(ctx)
	defer stop()
	office, err := openPostOffice(cfg)
	if err != nil {
		return err
	}
	defer office.Close()
	fmt.Fprintf(env.stdout, "The post office is open: IMAP %s, SMTP %s.\n"+
		"Log in with any address and any password. Mail is kept until Ctrl-C.\n", office.Addresses.IMAP, office.Addresses.SMTP)
	<-ctx.Done()
	return nil
}

func openPostOffice(cfg *config.Config) (*postoffice.Office, error) {
	office, err := postoffice.Open(postoffice.Addresses(cfg.PostOffice), cfg.Address)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another port under [post_office]", err)
	}
	return office, nil
}

// visit opens an address's mailbox at the embedded post office, and fetches its mail.
func (env *environment) visit(ctx context.Context, address string) (*postoffice.Person, error) {
	if !config.IsAddress(address) {
		return nil, fmt.Errorf("%q is not a bare mail address, such as ann@example.org", address)
	}
	cfg, err := config.Load(env.configFile)
	if err != nil {
		return nil, err
	}
	office, starter := postoffice.Addresses(cfg.PostOffice), "serve"
	if !cfg.Embedded() {
		if cfg.IMAP.Security != "none" || cfg.SMTP.Security != "none" {
			return nil, errors.New("this judge uses real mail servers, so write to it with your own mail program")
		}
		office, starter = postoffice.Addresses{IMAP: cfg.IMAP.Server.Server, SMTP: cfg.SMTP.Server}, "post-office"
	}
	visitor, err := office.Visit(ctx, address, cfg.Address)
	if err != nil {
		return nil, fmt.Errorf(`the post office is not open; start it with "judge %s" (%w)`, starter, err)
	}
	if err := visitor.Fetch(ctx); err != nil {
		visitor.Close()
		return nil, err
	}
	return visitor, nil
}
