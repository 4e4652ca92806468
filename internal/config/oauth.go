package config

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"sync"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"pbem.example/judge/mail"
)

func (o *OAuth) settle(dir string) error {
	resolve(dir, &o.CAFile, &o.ClientSecretFile, &o.RefreshTokenFile)
	err := required("oauth.client_id", o.ClientID)
	if u, bad := url.Parse(o.TokenURL); bad != nil || !isPrivate(u) {
		err = errors.Join(err, fmt.Errorf("oauth.token_url: %q is not an https address", o.TokenURL))
	}
	if o.ClientSecretEnv != "" && o.ClientSecretFile != "" {
		err = errors.Join(err, errors.New("[oauth]: give client_secret_env or client_secret_file, not both"))
	}
	if cmp.Or(o.RefreshTokenFile, o.ClientSecretEnv, o.ClientSecretFile) == "" {
		err = errors.Join(err, errors.New("[oauth]: give refresh_token_file or, for client credentials, a client secret"))
	}
	return err
}

// isPrivate reports whether nobody can listen in on a request to u.
func isPrivate(u *url.URL) bool {
	host := mail.Server{Address: net.JoinHostPort(u.Hostname(), "80"), Security: mail.Cleartext}
	return u.Scheme == "https" && u.Host != "" || u.Scheme == "http" && host.Validate() == nil
}

// tokens fetches access tokens, and shares each between IMAP and SMTP.
type tokens struct {
	settings     *OAuth
	clientSecret string
	client       *http.Client

	mu      sync.Mutex
	current *oauth2.Token
	// unsaved is a new refresh token that the file could not take yet.
	unsaved string
}

func (o *OAuth) tokens() (*tokens, error) {
	roots, rootsErr := certificates("oauth.ca_file", o.CAFile)
	clientSecret, secretErr := secret("oauth.client_secret", o.ClientSecretEnv, o.ClientSecretFile)
	_, refreshErr := secret("oauth.refresh_token", "", o.RefreshTokenFile)
	client := &http.Client{
		Timeout:   time.Minute,
		Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: &tls.Config{RootCAs: roots}, DisableKeepAlives: true},
	}
	return &tokens{settings: o, clientSecret: clientSecret, client: client}, errors.Join(rootsErr, secretErr, refreshErr)
}

func (t *tokens) get(ctx context.Context, renew bool) (string, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if renew || !t.current.Valid() {
		token, err := t.fetch(context.WithValue(ctx, oauth2.HTTPClient, t.client))
		if refused, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
			// The library's message holds the whole response, which may echo a secret.
			err = fmt.Errorf("%s %s", refused.Response.Status, refused.ErrorCode)
		}
		if err != nil {
			return "", fmt.Errorf("oauth.token_url %s: %w", t.settings.TokenURL, err)
		}
		t.current = token
	}
	if t.unsaved != "" {
		if err := replaceFile(t.settings.RefreshTokenFile, t.unsaved+"\n"); err != nil {
			return "", fmt.Errorf("oauth.refresh_token_file: the provider gave a new token, which must be kept: %w", err)
		}
		t.unsaved = ""
	}
	return t.current.AccessToken, nil
}

func (t *tokens) fetch(ctx context.Context) (*oauth2.Token, error) {
	o := t.settings
	if o.RefreshTokenFile == "" {
		grant := clientcredentials.Config{ClientID: o.ClientID, ClientSecret: t.clientSecret, TokenURL: o.TokenURL, Scopes: o.Scopes}
		return grant.Token(ctx)
	}
	// The file is read each time: the operator or "judge check" may have renewed it.
	onFile, err := secret("oauth.refresh_token", "", o.RefreshTokenFile)
	if err != nil {
		return nil, err
	}
	grant := oauth2.Config{ClientID: o.ClientID, ClientSecret: t.clientSecret, Endpoint: oauth2.Endpoint{TokenURL: o.TokenURL}}
	token, err := grant.TokenSource(ctx, &oauth2.Token{RefreshToken: cmp.Or(t.unsaved, onFile)}).Token()
	if err == nil && token.RefreshToken != onFile {
		t.unsaved = token.RefreshToken // RFC 6749 §6: the old one may now be void
	}
	return token, err
}

// replaceFile leaves either the old content or the new, whatever happens.
func replaceFile(path, content string) error {
	file, err := os.OpenFile(path+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
