package mailtest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
)

// What a [TokenServer] takes at first.
const (
	ClientSecret      = "the-client-secret"
	FirstRefreshToken = "refresh-token-0"
)

// A TokenServer issues OAuth tokens at /token, and vouches for them at /info.
// Like some real ones, it takes each refresh token only once.
type TokenServer struct {
	URL string

	mu      sync.Mutex
	user    string
	issued  int
	refresh string
	valid   map[string]bool
}

// NewTokenServer starts a server whose tokens stand for one user.
func NewTokenServer(tb testing.TB, user string) *TokenServer {
	p := &TokenServer{user: user, refresh: FirstRefreshToken, valid: map[string]bool{}}
	server := httptest.NewServer(p)
	tb.Cleanup(server.Close)
	p.URL = server.URL
	return p
}

// Revoke withdraws every access token issued so far.
func (p *TokenServer) Revoke() {
	p.mu.Lock()
	defer p.mu.Unlock()
	clear(p.valid)
}

// Issued counts the access tokens given out.
func (p *TokenServer) Issued() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.issued
}

func (p *TokenServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	w.Header().Set("Content-Type", "application/json")
	_, secret, _ := r.BasicAuth()
	switch {
	case r.URL.Path == "/info" && p.valid[r.FormValue("access_token")]:
		fmt.Fprintf(w, `{"email": %q}`, p.user)
	case r.URL.Path == "/token" && (r.FormValue("refresh_token") == p.refresh || r.FormValue("grant_type") == "client_credentials" && secret == ClientSecret):
		p.issued++
		access := fmt.Sprintf("access-token-%d", p.issued)
		p.valid[access], p.refresh = true, fmt.Sprintf("refresh-token-%d", p.issued)
		fmt.Fprintf(w, `{"access_token": %q, "refresh_token": %q, "token_type": "Bearer", "expires_in": 3600}`, access, p.refresh)
	default:
		w.WriteHeader(http.StatusUnauthorized)
		fmt.Fprintf(w, `{"error": "invalid_grant", "error_description": %q}`, "cannot use "+r.FormValue("refresh_token"))
	}
}
