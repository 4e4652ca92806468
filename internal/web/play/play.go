// Package play is the web's door to the judge: signing in, giving orders and trying
// them out. It holds no rule. A page shows what a position lists, and a form calls
// the operations that mail does.
package play

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/person"
	"pbem.example/judge/internal/txn"
)

const (
	policy = "default-src 'none'; img-src 'self'; style-src 'self'; script-src 'self'; connect-src 'self'; " +
		"base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
	maxBody = 128 << 10
	// maxSandboxes is how many are played at once, which leaves a core for the mail.
	maxSandboxes = 1
)

// Options join the pages to a judge.
type Options struct {
	// Service has a PlayURL.
	Service *game.Service
	// Archive serves every other path.
	Archive http.Handler
	Now     func() time.Time
	// Changed is called after each commit, which may have queued mail or moved a clock.
	Changed func()
}

type site struct {
	options   Options
	public    *url.URL
	origins   *http.CrossOriginProtection
	limiter   limiter
	sandboxes chan struct{}
}

// A route is a handler with its cost against the rate limit.
type route struct {
	pattern string
	cost    int
	handle  func(*visit) error
}

func routes() []route {
	return []route{
		{"GET /signin", 1, signInForm},
		{"POST /signin", 30, mailLink},
		{"GET /signin/{token}", 1, signInButton},
		{"POST /signin/{token}", 10, signIn},
		{"POST /signout", 10, signOut},
		{"GET /my", 2, myGames},
		{"GET /games/{game}/orders", 1, showOrders},
		{"POST /games/{game}/orders", 2, acting(choose)},
		{"POST /games/{game}/wait", 2, acting(setWait)},
		{"POST /games/{game}/draw", 2, acting(voteDraw)},
		{"POST /games/{game}/press", 2, acting(sendPress)},
		{"GET /games/{game}/sandbox", 10, showSandbox},
		{"GET /play/{file}", 0, asset},
		// The scripts import the archive's by its path among the templates.
		{"GET /archive/{file}", 0, asset},
	}
}

// New returns the handler of the pages. Its links are relative, so it works under
// the path of the PlayURL if that is stripped before it.
func New(options Options) http.Handler {
	s := &site{options: options, origins: http.NewCrossOriginProtection(), sandboxes: make(chan struct{}, maxSandboxes)}
	// The configuration has checked the URL. A proxy may change the Host.
	s.public = txn.Must(url.Parse(options.Service.Config.PlayURL))
	txn.Check(s.origins.AddTrustedOrigin(s.public.Scheme + "://" + s.public.Host))
	mux := http.NewServeMux()
	for _, r := range routes() {
		mux.Handle(r.pattern, s.handler(r))
	}
	mux.Handle("/", options.Archive)
	return mux
}

func (s *site) handler(at route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		// With no-referrer, a browser would withhold the Origin of our own forms.
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		header.Set("X-Robots-Tag", "noindex, nofollow")
		v := s.visit(w, r)
		if err := v.admit(at); err != nil && r.Context().Err() == nil {
			s.options.Service.Jobs.Log.Error("a page could not be made", "route", at.pattern, "error", err)
			_ = v.apologise(http.StatusInternalServerError) // The status has told the reader enough.
		}
	}
}

// admit handles a request that is within the limits.
func (v *visit) admit(at route) error {
	v.r.Body = http.MaxBytesReader(v.w, v.r.Body, maxBody)
	switch {
	case v.site.origins.Check(v.r) != nil:
		return v.apologise(http.StatusForbidden)
	case !v.site.limiter.allow(clientOf(v.r), at.cost, v.now):
		v.w.Header().Set("Retry-After", "60")
		return v.apologise(http.StatusTooManyRequests)
	}
	if err := v.r.ParseForm(); err != nil {
		return v.apologise(statusOfBadForm(err))
	}
	return at.handle(v)
}

// IsMember tells the archive who reads it. A fault makes nobody a member.
func IsMember(service *game.Service, now func() time.Time) func(r *http.Request, game string) bool {
	return func(r *http.Request, name string) (member bool) {
		cookie, err := r.Cookie(cookieName)
		return err == nil && service.ViewAt(now(), func(gs *game.Games) {
			g := gs.Peek(name)
			member = g != nil && g.Visitor(person.SignedIn(gs, cookie.Value)) != nil
		}) == nil && member
	}
}

func asset(v *visit) error {
	file := strings.TrimPrefix(v.r.URL.Path, "/")
	body, ok := v.site.options.Service.Words.Set.Asset(file)
	kind := map[string]string{".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}[path.Ext(file)]
	if !ok || kind == "" {
		return v.apologise(http.StatusNotFound)
	}
	tag := fmt.Sprintf(`W/"%.12x"`, sha256.Sum256(body))
	v.w.Header().Set("Cache-Control", "no-cache")
	if v.w.Header().Set("ETag", tag); v.r.Header.Get("If-None-Match") == tag {
		v.w.WriteHeader(http.StatusNotModified)
		return nil
	}
	return v.send(http.StatusOK, kind, body)
}
