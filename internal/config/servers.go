package config

import (
	"cmp"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"pbem.example/judge/mail"
)

// DefaultPoll is how often the mailbox is read if the file does not say.
const DefaultPoll = 30 * time.Second

func (c *Config) settleServers(dir string) error {
	err := errors.Join(
		loopback("post_office.imap", c.PostOffice.IMAP, "127.0.0.1:1143"),
		loopback("post_office.smtp", c.PostOffice.SMTP, "127.0.0.1:1025"),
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

func loopback(key, address, example string) error {
	if err := hostAndPort(key, address, example); err != nil {
		return err
	}
	if (mail.Server{Address: address, Security: mail.Cleartext}).Validate() != nil {
		return fmt.Errorf("%s: the post office asks for no password, so it listens on loopback only, such as %q", key, example)
	}
	return nil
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

// Servers returns [imap] and [smtp] with their secrets and certificates, which
// only the commands that log in need. The configuration must not be Embedded.
func (c *Config) Servers() (imap, smtp mail.Server, err error) {
	if c.OAuth == nil {
		return c.ServersWith(nil)
	}
	source, err := c.OAuth.tokenSource()
	if err != nil {
		return imap, smtp, err
	}
	return c.ServersWith(source.Token)
}

// A TokenFunc gives access tokens, as [mail.Login] asks for them.
type TokenFunc func(ctx context.Context, renew bool) (string, error)

// ServersWith is [Config.Servers] with tokens from elsewhere than [oauth].
func (c *Config) ServersWith(token TokenFunc) (imap, smtp mail.Server, err error) {
	imap, imapErr := withSecrets(&c.IMAP.Server, "imap", token)
	smtp, smtpErr := withSecrets(c.SMTP, "smtp", token)
	return imap, smtp, errors.Join(imapErr, smtpErr)
}

func withSecrets(s *Server, table string, token TokenFunc) (server mail.Server, err error) {
	server = withoutSecrets(s)
	if server.RootCAs, err = certificates(table+".ca_file", s.CAFile); err != nil {
		return server, err
	}
	if s.User != "" && !hasPassword(s) {
		server.Login.Token = token
	}
	server.Login.Password, err = secret(table+".password", s.PasswordEnv, s.PasswordFile)
	return server, err
}

// secret reads the variable or the file that the keys key_env and key_file name.
func secret(key, variable, file string) (string, error) {
	if variable != "" {
		value := os.Getenv(variable)
		if value == "" {
			return "", fmt.Errorf("%s_env: the environment variable %s is not set", key, variable)
		}
		return value, nil
	}
	if file == "" {
		return "", nil
	}
	text, err := readText(file)
	if err != nil {
		return "", fmt.Errorf("%s_file: %w", key, err)
	}
	value := strings.Trim(string(text), "\r\n")
	if value == "" {
		return "", fmt.Errorf("%s_file: %s is empty; put the secret in it", key, file)
	}
	if strings.ContainsAny(value, "\r\n") {
		return "", fmt.Errorf("%s_file: %s must hold the secret alone, on one line", key, file)
	}
	return value, nil
}

// readText reads a file as editors save it, with or without a byte order mark.
func readText(file string) ([]byte, error) {
	text, err := os.ReadFile(file)
	if err == nil {
		text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	}
	return text, err
}

func certificates(key, file string) (*x509.CertPool, error) {
	if file == "" {
		return nil, nil
	}
	text, err := readText(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", key, err)
	}
	pool := x509.NewCertPool()
	if !pool.AppendCertsFromPEM(text) {
		return nil, fmt.Errorf("%s: %s holds no certificate in PEM form", key, file)
	}
	return pool, nil
}
