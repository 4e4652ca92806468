package mailtest

import (
	"crypto/rand"
	"crypto/tls"
	"encoding/json"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/oauth2"
)

// ClientID names the one application that an [OAuthServer] knows.
const ClientID = "the-client-id"

// An oauthStyle is how a provider grants tokens. It offers the flow that it has
// a path for.
type oauthStyle struct {
	authPath, devicePath, tokenPath string
	secret                          string // "" for a public client, which must send none
	scopes                          []string
	rotates                         bool // each refresh token is good once
	tokenLength                     int  // at least
	revoked                         string
}

// An OAuthServer is where the operator of a [Host] signs in.
type OAuthServer struct {
	tb     testing.TB
	url    string
	style  oauthStyle
	client *http.Client

	mu       sync.Mutex
	consents map[string]*consent // by authorization code or device code
	// The owners of the tokens that are good.
	access, refresh map[string]string
	issued          int
}

// A consent is a sign-in that has begun.
type consent struct {
	challenge, redirect, userCode string
	offline                       bool
	user                          string
	decided                       bool
}

func newOAuthServer(tb testing.TB, style oauthStyle, certificate Certificate) *OAuthServer {
	s := &OAuthServer{
		tb: tb, style: style, consents: map[string]*consent{}, access: map[string]string{}, refresh: map[string]string{},
		client: &http.Client{
			Transport:     &http.Transport{TLSClientConfig: &tls.Config{RootCAs: certificate.Roots}, DisableKeepAlives: true},
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}
	server := httptest.NewUnstartedServer(s)
	server.TLS, server.Config.ErrorLog = certificate.Server.Clone(), log.New(io.Discard, "", 0)
	server.StartTLS()
	tb.Cleanup(server.Close)
	s.url = server.URL
	return s
}

// Authorize follows a link as a browser does, and returns the address that the
// browser is sent on to. The user grants access or, if "", declines.
func (s *OAuthServer) Authorize(link, user string) (redirect string) {
	s.tb.Helper()
	if !strings.HasPrefix(link, s.url+"/") {
		s.tb.Fatalf("%s is not this server", link)
	}
	response, err := s.client.Get(link + "&user=" + url.QueryEscape(user))
	Must(s.tb, err)
	defer response.Body.Close()
	if page, _ := io.ReadAll(response.Body); response.StatusCode != http.StatusFound {
		s.tb.Fatalf("the sign-in page says %s", page)
	}
	return response.Header.Get("Location")
}

// EnterCode ends a device flow. The user grants access or, if "", declines.
func (s *OAuthServer) EnterCode(code, user string) {
	s.tb.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, c := range s.consents {
		if c.userCode == code {
			c.user, c.decided = user, true
			return
		}
	}
	s.tb.Fatalf("no sign-in has the code %q", code)
}

// ExpireAccess ends every access token.
func (s *OAuthServer) ExpireAccess() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.access)
}

// Revoke ends every token.
func (s *OAuthServer) Revoke() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.access)
	clear(s.refresh)
}

// Issued counts the access tokens given out.
func (s *OAuthServer) Issued() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.issued
}

func (s *OAuthServer) owner(accessToken string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.access[accessToken]
}

// An oauthReply is the JSON of any answer.
type oauthReply struct {
	Error           string `json:"error,omitempty"`
	Description     string `json:"error_description,omitempty"`
	AccessToken     string `json:"access_token,omitempty"`
	RefreshToken    string `json:"refresh_token,omitempty"`
	TokenType       string `json:"token_type,omitempty"`
	ExpiresIn       int    `json:"expires_in,omitempty"`
	DeviceCode      string `json:"device_code,omitempty"`
	UserCode        string `json:"user_code,omitempty"`
	VerificationURI string `json:"verification_uri,omitempty"`
	Interval        int    `json:"interval,omitempty"`
}

func (s *OAuthServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var reply oauthReply
	scopes := strings.Fields(r.FormValue("scope"))
	switch path := r.URL.Path; {
	case r.FormValue("client_id") != ClientID:
		reply = oauthReply{Error: "invalid_client", Description: "The application was not found."}
	case path == s.style.tokenPath:
		reply = s.grant(r.Form)
	case slices.ContainsFunc(s.style.scopes, func(needed string) bool { return !slices.Contains(scopes, needed) }):
		reply = oauthReply{Error: "invalid_scope", Description: "These scopes open no mailbox."}
	case path == s.style.devicePath:
		reply = oauthReply{DeviceCode: rand.Text(), UserCode: rand.Text()[:9], VerificationURI: s.url + "/devicelogin", ExpiresIn: 900, Interval: 1}
		s.consents[reply.DeviceCode] = &consent{userCode: reply.UserCode, offline: slices.Contains(scopes, "offline_access")}
	case path == s.style.authPath && r.FormValue("code_challenge_method") == "S256" && strings.HasPrefix(r.FormValue("redirect_uri"), "http://127.0.0.1:"):
		http.Redirect(w, r, s.authorize(r.Form), http.StatusFound)
		return
	default:
		reply = oauthReply{Error: "invalid_request", Description: "No such flow is offered here."}
	}
	w.Header().Set("Content-Type", "application/json")
	if reply.Error != "" {
		w.WriteHeader(http.StatusBadRequest)
	}
	_ = json.NewEncoder(w).Encode(reply) // fails if the client has gone
}

func (s *OAuthServer) authorize(form url.Values) (redirect string) {
	answer := url.Values{"state": {form.Get("state")}}
	if form.Get("user") == "" {
		answer.Set("error", "access_denied")
	} else {
		code := "4/" + rand.Text()
		answer.Set("code", code)
		s.consents[code] = &consent{
			challenge: form.Get("code_challenge"), redirect: form.Get("redirect_uri"), user: form.Get("user"), decided: true,
			offline: form.Get("access_type") == "offline" && form.Get("prompt") == "consent",
		}
	}
	return form.Get("redirect_uri") + "?" + answer.Encode()
}

func (s *OAuthServer) grant(form url.Values) oauthReply {
	if form.Get("client_secret") != s.style.secret {
		return oauthReply{Error: "invalid_client", Description: "The client secret is invalid."}
	}
	if form.Get("grant_type") == "refresh_token" {
		token := form.Get("refresh_token")
		user := s.refresh[token]
		if user == "" {
			return oauthReply{Error: "invalid_grant", Description: s.style.revoked}
		}
		if s.style.rotates {
			delete(s.refresh, token)
		}
		return s.issue(user, s.style.rotates)
	}
	code := form.Get("code") + form.Get("device_code")
	c := s.consents[code]
	switch {
	case c == nil:
		return oauthReply{Error: "invalid_grant", Description: "The code is unknown, or has been used."}
	case !c.decided:
		return oauthReply{Error: "authorization_pending"}
	case c.user == "":
		return oauthReply{Error: "authorization_declined", Description: "AADSTS65004: User declined to consent to access the app."}
	case c.challenge != "" && (oauth2.S256ChallengeFromVerifier(form.Get("code_verifier")) != c.challenge || form.Get("redirect_uri") != c.redirect):
		return oauthReply{Error: "invalid_grant", Description: "Invalid code verifier."}
	}
	delete(s.consents, code)
	return s.issue(c.user, c.offline)
}

func (s *OAuthServer) issue(user string, offline bool) oauthReply {
	s.issued++
	reply := oauthReply{AccessToken: rand.Text() + strings.Repeat("a", s.style.tokenLength), TokenType: "Bearer", ExpiresIn: 3599}
	s.access[reply.AccessToken] = user
	if offline {
		reply.RefreshToken = rand.Text()
		s.refresh[reply.RefreshToken] = user
	}
	return reply
}
