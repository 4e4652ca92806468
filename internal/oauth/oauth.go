// Package oauth gets the tokens with which the judge logs in to its mail
// servers: the first from the operator, and later ones by itself.
package oauth

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"time"
	"unicode"

	"golang.org/x/oauth2"
)

// An Application is the judge as it is registered with a provider.
type Application struct {
	ID, Secret string
	Scopes     []string
	// A first token comes by a redirect from AuthURL, or by the device flow at
	// DeviceURL. Both may be empty.
	TokenURL, AuthURL, DeviceURL string
	RootCAs                      *x509.CertPool // nil for the system's
}

func (a Application) config() *oauth2.Config {
	endpoint := oauth2.Endpoint{TokenURL: a.TokenURL, AuthURL: a.AuthURL, DeviceAuthURL: a.DeviceURL}
	if a.DeviceURL != "" && a.Secret == "" {
		// The library would try both styles at each poll, twice as often as is allowed.
		endpoint.AuthStyle = oauth2.AuthStyleInParams
	}
	return &oauth2.Config{ClientID: a.ID, ClientSecret: a.Secret, Scopes: a.Scopes, Endpoint: endpoint}
}

// withClient tells the library how to reach the provider.
func (a Application) withClient(ctx context.Context) context.Context {
	return context.WithValue(ctx, oauth2.HTTPClient, &http.Client{
		Timeout:   time.Minute,
		Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: &tls.Config{RootCAs: a.RootCAs}, DisableKeepAlives: true},
	})
}

// A refusal is a provider's answer to a request that it will not grant (RFC 6749 §5.2).
type refusal struct{ code, description string }

func (r *refusal) Error() string {
	const longest = 1000
	words := strings.FieldsFunc(r.code+": "+r.description, func(c rune) bool { return c == ' ' || !unicode.IsPrint(c) })
	return fmt.Sprintf("the provider says %.*s", longest, strings.Trim(strings.Join(words, " "), ": "))
}

// describe gives the provider's own words for a failure. The library's message
// may hold the whole response, and either may echo a secret.
func (a Application) describe(err error, secrets ...string) error {
	refused, ok := errors.AsType[*oauth2.RetrieveError](err)
	if !ok {
		return err
	}
	if refused.ErrorCode == "" {
		return &refusal{code: refused.Response.Status}
	}
	description := refused.ErrorDescription
	for _, secret := range append(secrets, a.Secret) {
		description = without(description, secret)
	}
	return &refusal{code: refused.ErrorCode, description: description}
}

// without takes a secret out of a text. One that is short enough to be part of a
// word by chance goes only where it stands alone.
func without(text, secret string) string {
	const unmistakable = 8 // bytes
	switch {
	case secret == "":
		return text
	case len(secret) >= unmistakable:
		return strings.ReplaceAll(text, secret, "...")
	}
	alone := regexp.MustCompile(`(^|\W)` + regexp.QuoteMeta(strings.ToValidUTF8(secret, "")) + `($|\W)`)
	return alone.ReplaceAllString(text, "$1...$2")
}
