package cli

import (
	"context"
	"errors"
	"fmt"

	"pbem.example/judge/internal/config"
	"pbem.example/judge/internal/oauth"
	"pbem.example/judge/mail"
)

type loginCommand struct{}

func (loginCommand) Run(ctx context.Context, env *environment) error {
	c, err := config.Load(env.configFile)
	if err != nil {
		return err
	}
	if err := canSignIn(c); err != nil {
		return err
	}
	// What can fail here fails before the operator goes to the browser.
	var grant oauth.Grant
	imap, smtp, serversErr := c.ServersWith(func(context.Context, bool) (string, error) { return grant.AccessToken, nil })
	application, applicationErr := c.OAuth.Application()
	if err := errors.Join(serversErr, applicationErr, checkWritable(c.OAuth.RefreshTokenFile)); err != nil {
		return err
	}
	account, try := imap.Login.User, func() error { return openAndClose(ctx, imap) }
	if imap.Login.Token == nil {
		if smtp.Login.Token == nil {
			return errors.New("neither [imap] nor [smtp] uses a token; take their passwords out to use [oauth]")
		}
		account, try = smtp.Login.User, func() error { return mail.NewSender(smtp, c.Address).Check(ctx) }
	}

	if grant, err = application.SignIn(ctx, account, oauth.Terminal{In: env.stdin, Out: env.stdout}); err != nil {
		return fmt.Errorf("the sign-in failed: %w", err)
	}
	// A browser is often signed in to its owner's account, whose token must not
	// take the place of one that works.
	if err := try(); err != nil {
		return fmt.Errorf("the token was not stored: %w\nDid you sign in as %s and grant all that was asked, and may that account use IMAP and SMTP?", err, account)
	}
	if err := config.TokenFile(c.OAuth.RefreshTokenFile).Save(grant.RefreshToken); err != nil {
		return err
	}
	_, err = fmt.Fprintf(env.stdout, "\nSigned in as %s. The token is in %s, where a running judge finds it too.\nNext: %s check --send\n",
		account, c.OAuth.RefreshTokenFile, invocation(c.File))
	return err
}

func canSignIn(c *config.Config) error {
	switch {
	case c.File == "":
		return fmt.Errorf(`there is no %s here; name the configuration with --config, or write one with "judge init --provider"`, config.DefaultFile)
	case c.Embedded() || c.OAuth == nil:
		return fmt.Errorf(`%s does not use OAuth, so there is nothing to sign in to; "judge check" tries its passwords`, c.File)
	case c.OAuth.RefreshTokenFile == "":
		return errors.New("oauth.refresh_token_file: name the file for the token; without one the judge uses client credentials, which need no sign-in")
	case c.OAuth.AuthURL == "" && c.OAuth.DeviceURL == "":
		return errors.New("[oauth]: signing in needs the provider's auth_url (Google) or device_url (Microsoft), and its scopes")
	}
	return nil
}

func openAndClose(ctx context.Context, imap mail.Server) error {
	mailbox, err := mail.OpenMailbox(ctx, imap)
	if err == nil {
		mailbox.Close()
	}
	return err
}
