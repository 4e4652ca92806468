package config

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strings"
	"time"

	"pbem.example/judge/mail"
)

// DefaultPoll is how often the mailbox is read if the file does not say.
const DefaultPoll = 30 * time.Second

func (c *Config) settleServers(dir string) error {
	err := errors.Join(
		postOfficeAddress("post_office.imap", c.PostOffice.IMAP, defaultIMAP),
		postOfficeAddress("post_office.smtp", c.PostOffice.SMTP, defaultSMTP),
	)
	if c.OAuth != nil {
		err = errors.Join(err, c.OAuth.settle(dir))
	}
	switch {
	case c.IMAP == nil && c.SMTP == nil:
		return err
	case c.IMAP == nil || c.SMTP == nil:
		return errors.Join(err, errors.New("[imap] and [smtp] go together: give both, or neither to use the embedded post office"))
	}
	c.IMAP.Poll.Duration = cmp.Or(c.IMAP.Poll.Duration, DefaultPoll)
	for i, folder := range c.IMAP.Folders {
		if strings.EqualFold(folder, "INBOX") { // the one name without letter case (RFC 3501 §5.1)
			c.IMAP.Folders[i] = "INBOX"
		}
		if slices.Contains(c.IMAP.Folders[:i], c.IMAP.Folders[i]) {
			err = errors.Join(err, fmt.Errorf("imap.folders: %q is listed twice", folder))
		}
	}
	return errors.Join(err,
		required("imap.user", c.IMAP.User),
		c.IMAP.Poll.check("imap.poll"), c.IMAP.Timeout.check("imap.timeout"), c.SMTP.Timeout.check("smtp.timeout"),
		settleServer(&c.IMAP.Server, "imap", dir, "imap.example.org:993", c.OAuth != nil),
		settleServer(c.SMTP, "smtp", dir, "smtp.example.org:465", c.OAuth != nil),
	)
}

func postOfficeAddress(key, address, example string) error {
	if err := hostAndPort(key, address, example); err != nil {
		return err
	}
	if !isLoopback(address) {
		return fmt.Errorf("%s: the post office asks for no password, so it listens on loopback only, such as %q", key, example)
	}
	return nil
}

// isLoopback asks the mail package, which allows cleartext to no other host.
func isLoopback(hostAndPort string) bool {
	return mail.Server{Address: hostAndPort, Security: mail.Cleartext}.Validate() == nil
}

func settleServer(s *Server, table, dir, example string, hasOAuth bool) error {
	resolve(dir, &s.CAFile, &s.PasswordFile)
	s.Server, s.User = strings.TrimSpace(s.Server), strings.TrimSpace(s.User)
	if err := hostAndPort(table+".server", s.Server, example); err != nil {
		return err
	}
	s.Security, s.Auth = cmp.Or(s.Security, usualSecurity(s.Server)), cmp.Or(s.Auth, "auto")
	if err := errors.Join(
		oneOf(table+".security", &s.Security, "tls", "starttls", "none"),
		oneOf(table+".auth", &s.Auth, "auto", "plain", "login", "oauthbearer", "xoauth2"),
	); err != nil {
		return err
	}
	if err := withoutSecrets(s).Validate(); err != nil {
		return fmt.Errorf("%s.security: %w", table, err)
	}
	if fault := loginFault(s, hasOAuth); fault != "" {
		return fmt.Errorf("[%s]: %s", table, fault)
	}
	return nil
}

// usualSecurity is what a port is registered for (RFC 8314 §7).
func usualSecurity(address string) string {
	if slices.Contains([]string{"25", "143", "587"}, address[strings.LastIndexByte(address, ':')+1:]) {
		return "starttls"
	}
	return "tls"
}

func hasPassword(s *Server) bool { return s.PasswordEnv != "" || s.PasswordFile != "" }

func loginFault(s *Server, hasOAuth bool) string {
	switch {
	case s.PasswordEnv != "" && s.PasswordFile != "":
		return "give password_env or password_file, not both"
	case s.User == "" && (hasPassword(s) || s.Auth != "auto"):
		return "a login needs a user"
	case s.User == "":
		return ""
	case hasPassword(s) && (s.Auth == "oauthbearer" || s.Auth == "xoauth2"):
		return "auth = \"" + s.Auth + "\" logs in with a token from [oauth]; take the password out"
	case !hasPassword(s) && (s.Auth == "plain" || s.Auth == "login"):
		return "auth = \"" + s.Auth + "\" needs password_env or password_file"
	case !hasPassword(s) && !hasOAuth:
		return "the user needs password_env, password_file or an [oauth] table"
	}
	return ""
}

func withoutSecrets(s *Server) mail.Server {
	server := mail.Server{
		Address:  s.Server,
		Security: map[string]mail.Security{"tls": mail.TLS, "starttls": mail.StartTLS, "none": mail.Cleartext}[s.Security],
		Timeout:  s.Timeout.Duration,
		Login:    mail.Login{User: s.User},
	}
	if s.Auth != "auto" {
		server.Login.Mechanism = mail.Mechanism(strings.ToUpper(s.Auth))
	}
	return server
}

func (o *OAuth) settle(dir string) error {
	resolve(dir, &o.CAFile, &o.ClientSecretFile, &o.RefreshTokenFile)
	err := privateURL("oauth.token_url", o.TokenURL)
	if o.AuthURL != "" {
		err = errors.Join(err, privateURL("oauth.auth_url", o.AuthURL))
	}
	if o.DeviceURL != "" {
		err = errors.Join(err, privateURL("oauth.device_url", o.DeviceURL))
	}
	if o.AuthURL != "" && o.DeviceURL != "" {
		err = errors.Join(err, errors.New("[oauth]: give auth_url or device_url, not both"))
	}
	if o.ClientSecretEnv != "" && o.ClientSecretFile != "" {
		err = errors.Join(err, errors.New("[oauth]: give client_secret_env or client_secret_file, not both"))
	}
	if cmp.Or(o.RefreshTokenFile, o.ClientSecretEnv, o.ClientSecretFile) == "" {
		err = errors.Join(err, errors.New("[oauth]: give refresh_token_file or, for client credentials, a client secret"))
	}
	return err
}

// privateURL accepts an address if nobody can listen in on a request to it.
func privateURL(key, address string) error {
	if u, err := url.Parse(address); err == nil {
		if u.Scheme == "https" && u.Host != "" || u.Scheme == "http" && isLoopback(net.JoinHostPort(u.Hostname(), "80")) {
			return nil
		}
	}
	return fmt.Errorf("%s: %q is not an https address", key, address)
}
