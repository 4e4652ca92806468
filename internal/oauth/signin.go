package oauth

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/oauth2"
)

// signInTime is how long the operator has in the browser.
const signInTime = 15 * time.Minute

// A Terminal is where the operator reads what to do, and may paste an address.
type Terminal struct {
	In  io.Reader
	Out io.Writer
}

// A Grant is what signing in yields.
type Grant struct{ AccessToken, RefreshToken string }

// SignIn has the operator grant access to an account, in a browser that may be
// on another machine.
func (a Application) SignIn(ctx context.Context, account string, terminal Terminal) (Grant, error) {
	ctx, cancel := context.WithTimeout(a.withClient(ctx), signInTime)
	defer cancel()
	flow := a.byRedirect
	if a.DeviceURL != "" {
		flow = a.byDevice
	}
	token, err := flow(ctx, account, terminal)
	switch {
	case err != nil:
		return Grant{}, err
	case token.RefreshToken == "":
		return Grant{}, errors.New(`the provider gave no refresh token; oauth.scopes may need "offline_access"`)
	}
	return Grant{AccessToken: token.AccessToken, RefreshToken: token.RefreshToken}, nil
}

var errTooLate = errors.New(`nobody signed in in time; run "judge login" again`)

// byDevice is RFC 8628.
func (a Application) byDevice(ctx context.Context, account string, terminal Terminal) (*oauth2.Token, error) {
	device, err := a.config().DeviceAuth(ctx)
	if err != nil {
		return nil, fmt.Errorf("oauth.device_url %s: %w", a.DeviceURL, a.describe(err))
	}
	fmt.Fprintf(terminal.Out, "In a browser on any machine, open\n\n  %s\n\nenter the code %s and sign in as %s.\n",
		device.VerificationURI, device.UserCode, account)
	token, err := a.config().DeviceAccessToken(ctx, device)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, errTooLate
	}
	return token, a.describe(err, device.DeviceCode)
}

// byRedirect is RFC 8252 §7.3, with PKCE (RFC 7636).
func (a Application) byRedirect(ctx context.Context, account string, terminal Terminal) (*oauth2.Token, error) {
	port, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	back := redirect{state: rand.Text(), answers: make(chan url.Values, 1)}
	server := &http.Server{Handler: back, ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(port) }() // returns when closed
	defer server.Close()

	config, verifier := a.config(), oauth2.GenerateVerifier()
	config.RedirectURL = "http://" + port.Addr().String() + "/"
	// Google gives a refresh token only for offline access, and only when it has asked for consent.
	link := config.AuthCodeURL(back.state, oauth2.S256ChallengeOption(verifier),
		oauth2.AccessTypeOffline, oauth2.ApprovalForce, oauth2.SetAuthURLParam("login_hint", account))
	fmt.Fprintf(terminal.Out, "In a browser on any machine, sign in as %s at\n\n  %s\n\n"+
		"A browser on another machine ends at a page that does not load.\n"+
		"Copy that page's address, which begins %s, and paste it here.\n", account, link, config.RedirectURL)

	answer, err := back.await(ctx, terminal)
	if err != nil {
		return nil, err
	}
	if answer.Has("error") {
		return nil, &refusal{code: answer.Get("error"), description: answer.Get("error_description")}
	}
	token, err := config.Exchange(ctx, answer.Get("code"), oauth2.VerifierOption(verifier))
	return token, a.describe(err, answer.Get("code"), verifier)
}

// A redirect is the provider's answer on its way back, through the browser or
// the operator's clipboard.
type redirect struct {
	state   string
	answers chan url.Values
}

// fits tells the answer to this sign-in from anything else (RFC 6749 §10.12).
func (r redirect) fits(answer url.Values) bool {
	return answer.Get("state") == r.state && (answer.Has("code") || answer.Has("error"))
}

func (r redirect) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	answer := request.URL.Query()
	if !r.fits(answer) {
		http.Error(w, `This is not the sign-in that "judge login" is waiting for.`, http.StatusBadRequest)
		return
	}
	// The page leaves whole before the answer can close the server.
	const page = "You can close this page. The terminal shows how the sign-in went.\n"
	w.Header().Set("Content-Length", fmt.Sprint(len(page)))
	fmt.Fprint(w, page)
	_ = http.NewResponseController(w).Flush() // the answer counts even if the browser has gone
	select {
	case r.answers <- answer:
	default:
	}
}

func (r redirect) await(ctx context.Context, terminal Terminal) (url.Values, error) {
	pasted := make(chan string)
	go func() {
		for lines := bufio.NewScanner(terminal.In); lines.Scan(); {
			select {
			case pasted <- strings.Trim(lines.Text(), " \t\"'<>"):
			case <-ctx.Done():
				return
			}
		}
	}()
	for {
		select {
		case answer := <-r.answers:
			return answer, nil
		case line := <-pasted:
			_, query, _ := strings.Cut(line, "?")
			query, _, _ = strings.Cut(query, "#")
			if answer, _ := url.ParseQuery(query); r.fits(answer) {
				return answer, nil
			}
			if line != "" {
				fmt.Fprintln(terminal.Out, "That is not where this sign-in ended. Paste the whole address, with its state= and code=.")
			}
		case <-ctx.Done():
			if errors.Is(ctx.Err(), context.DeadlineExceeded) {
				return nil, errTooLate
			}
			return nil, ctx.Err()
		}
	}
}
