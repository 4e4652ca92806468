package oauth

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
)

// A Store keeps the refresh token.
type Store interface {
	Load() (string, error)
	Save(token string) error
}

// A Source fetches access tokens, and shares each between IMAP and SMTP. It is
// safe for concurrent use.
type Source struct {
	application Application
	store       Store

	mu      sync.Mutex
	current *oauth2.Token
	// unsaved is a refresh token that the store could not take yet, and
	// replaced is the stored one that it follows.
	unsaved, replaced string
}

// NewSource returns a source that uses a stored refresh token or, if store is
// nil, the application's own credentials.
func NewSource(application Application, store Store) *Source {
	return &Source{application: application, store: store}
}

// Token gives an access token, and with renew a new one.
func (s *Source) Token(ctx context.Context, renew bool) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if renew || !s.current.Valid() {
		token, err := s.fetch(s.application.withClient(ctx))
		if err != nil {
			return "", fmt.Errorf("oauth.token_url %s: %w", s.application.TokenURL, err)
		}
		s.current = token
	}
	if s.unsaved != "" {
		if err := s.save(); err != nil {
			return "", fmt.Errorf("the provider gave a new refresh token, which must be kept: %w", err)
		}
	}
	return s.current.AccessToken, nil
}

func (s *Source) fetch(ctx context.Context) (*oauth2.Token, error) {
	a := s.application
	if s.store == nil {
		grant := clientcredentials.Config{ClientID: a.ID, ClientSecret: a.Secret, TokenURL: a.TokenURL, Scopes: a.Scopes}
		token, err := grant.Token(ctx)
		return token, a.describe(err)
	}
	// It is loaded each time: "judge login" or "judge check" may have renewed it.
	stored, err := s.store.Load()
	if err != nil {
		return nil, err
	}
	newest := stored
	if s.unsaved != "" && s.replaced == stored {
		newest = s.unsaved
	}
	token, err := a.config().TokenSource(ctx, &oauth2.Token{RefreshToken: newest}).Token()
	if err != nil {
		return nil, a.withRemedy(a.describe(err, newest))
	}
	if token.RefreshToken != stored {
		s.unsaved, s.replaced = token.RefreshToken, stored // RFC 6749 §6: the old one may be void
	}
	return token, nil
}

// save gives way to a token that another process has stored in the meantime.
func (s *Source) save() error {
	if stored, err := s.store.Load(); err != nil || stored == s.replaced {
		if err := s.store.Save(s.unsaved); err != nil {
			return err
		}
	}
	s.unsaved = ""
	return nil
}

func (a Application) withRemedy(err error) error {
	if refused, ok := errors.AsType[*refusal](err); !ok || refused.code != "invalid_grant" {
		return err
	}
	if a.AuthURL != "" {
		return fmt.Errorf(`%w; run "judge login" (Google ends a token after seven days while its app is in "Testing")`, err)
	}
	return fmt.Errorf(`%w; run "judge login"`, err)
}
