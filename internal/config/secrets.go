package config

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"pbem.example/judge/internal/oauth"
	"pbem.example/judge/internal/tempfile"
	"pbem.example/judge/mail"
)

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

// Application returns the table with its secret and certificates. Like those,
// the client's ID may come after the file is written, so it is checked here.
func (o *OAuth) Application() (oauth.Application, error) {
	var idErr error
	if o.ClientID == "" {
		idErr = errors.New("oauth.client_id: register an application with the provider, and write its ID here")
	}
	roots, rootsErr := certificates("oauth.ca_file", o.CAFile)
	clientSecret, secretErr := secret("oauth.client_secret", o.ClientSecretEnv, o.ClientSecretFile)
	return oauth.Application{
		ID: o.ClientID, Secret: clientSecret, Scopes: o.Scopes,
		TokenURL: o.TokenURL, AuthURL: o.AuthURL, DeviceURL: o.DeviceURL, RootCAs: roots,
	}, errors.Join(idErr, rootsErr, secretErr)
}

func (o *OAuth) tokenSource() (*oauth.Source, error) {
	application, err := o.Application()
	if o.RefreshTokenFile == "" {
		return oauth.NewSource(application, nil), err
	}
	file := TokenFile(o.RefreshTokenFile)
	_, loadErr := file.Load()
	return oauth.NewSource(application, file), errors.Join(err, loadErr)
}

// A TokenFile is the path of the file that holds the refresh token.
type TokenFile string

// Load reads the token.
func (f TokenFile) Load() (string, error) {
	token, err := secret("oauth.refresh_token", "", string(f))
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf(`oauth.refresh_token_file: there is no %s; "judge login" writes it`, f)
	}
	return token, err
}

// Save leaves either the old token or the new, whatever happens.
func (f TokenFile) Save(token string) error {
	if err := tempfile.WriteSecret(string(f), token+"\n"); err != nil {
		return fmt.Errorf("oauth.refresh_token_file: %w", err)
	}
	return nil
}
