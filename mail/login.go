package mail

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

// A Mechanism is a way to log in (RFC 4422).
type Mechanism string

// The mechanisms, of which the last two take a token and the others a password.
const (
	AuthPlain       Mechanism = "PLAIN"
	AuthLogin       Mechanism = "LOGIN"
	AuthOAuthBearer Mechanism = "OAUTHBEARER"
	AuthXOAuth2     Mechanism = "XOAUTH2"
)

// A Login is a user with a password or a source of tokens. Without a User
// there is no login.
type Login struct {
	User     string
	Password string
	// Token gives an OAuth access token. After a server has refused one, it is
	// called once more with renew set, and should not answer from a cache.
	Token func(ctx context.Context, renew bool) (string, error)
	// Mechanism, if empty, is the best that the server offers.
	Mechanism Mechanism
}

// String names the user alone, so that printing a Login shows no secret.
func (l Login) String() string { return l.User }

var errLogin = errors.New("login failed")

// attempt calls connect with the password or token, and again with a new token
// if one is refused: tokens can be withdrawn before they expire.
func (l Login) attempt(ctx context.Context, connect func(secret string) error) (err error) {
	if l.Token == nil {
		return connect(l.Password)
	}
	for _, renew := range []bool{false, true} {
		var token string
		if token, err = l.Token(ctx, renew); err != nil {
			return fmt.Errorf("no access token: %w", err)
		}
		if err = connect(token); !errors.Is(err, errLogin) || loginDeferred(err) {
			break
		}
	}
	return err
}

// loginDeferred reports whether a server put a login off without judging its
// secret, as Gmail does after too many. A second try at once would count as one
// more.
func loginDeferred(err error) bool {
	if reply, ok := errors.AsType[*smtp.SMTPError](err); ok {
		return reply.Temporary() // RFC 4954 §6
	}
	reply, ok := errors.AsType[*imap.Error](err)
	return ok && slices.Contains([]imap.ResponseCode{imap.ResponseCodeUnavailable, imap.ResponseCodeLimit, imap.ResponseCodeInUse}, reply.Code) // RFC 5530 §3
}

func (l Login) failed(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w for %s: %w", errLogin, l.User, err)
}

// choose picks a mechanism among those that a server offers.
func (l Login) choose(offered []string, secret string) (sasl.Client, error) {
	wanted := []Mechanism{AuthPlain, AuthLogin}
	if l.Mechanism != "" {
		wanted = []Mechanism{l.Mechanism}
	} else if l.Token != nil {
		wanted = []Mechanism{AuthOAuthBearer, AuthXOAuth2}
	}
	for _, mechanism := range wanted {
		if !slices.ContainsFunc(offered, func(name string) bool { return strings.EqualFold(name, string(mechanism)) }) {
			continue
		}
		switch mechanism {
		case AuthPlain:
			return sasl.NewPlainClient("", l.User, secret), nil
		case AuthLogin:
			// go-sasl's client insists on one spelling of the prompts.
			return &scriptedLogin{mechanism: mechanism, answers: []string{l.User, secret}}, nil
		case AuthOAuthBearer:
			return sasl.NewOAuthBearerClient(&sasl.OAuthBearerOptions{Username: l.User, Token: secret}), nil
		case AuthXOAuth2:
			return &scriptedLogin{mechanism: mechanism, opening: []byte("user=" + l.User + "\x01auth=Bearer " + secret + "\x01\x01")}, nil
		}
	}
	if len(offered) == 0 {
		return nil, errors.New("the server offers no login; many do so only after STARTTLS")
	}
	return nil, fmt.Errorf("the server offers the logins %v, and none of %v", offered, wanted)
}

// A scriptedLogin is a SASL exchange in which the client's lines are fixed.
type scriptedLogin struct {
	mechanism Mechanism
	opening   []byte
	answers   []string
}

func (r *scriptedLogin) Start() (string, []byte, error) { return string(r.mechanism), r.opening, nil }

func (r *scriptedLogin) Next(challenge []byte) ([]byte, error) {
	if len(r.answers) == 0 {
		// XOAUTH2 gives its reason for a refusal as a challenge.
		return nil, fmt.Errorf("the server says %q", challenge)
	}
	answer := r.answers[0]
	r.answers = r.answers[1:]
	return []byte(answer), nil
}
