package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/url"

	"pbem.example/judge/internal/oauth"
	"pbem.example/judge/internal/tempfile"
	"pbem.example/judge/mail"
)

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
		host := mail.Server{Address: net.JoinHostPort(u.Hostname(), "80"), Security: mail.Cleartext}
		if u.Scheme == "https" && u.Host != "" || u.Scheme == "http" && host.Validate() == nil {
			return nil
		}
	}
	return fmt.Errorf("%s: %q is not an https address", key, address)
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
