// Package archive shows public games as read-only web pages, served or written
// to a folder.
//
// A stored game is full of secrets, so no page is given one. Templates and JSON
// get only the views of this package, whose fields are copied one by one.
package archive

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
	"pbem.example/judge/templates"
)

// policy is also in each page, for the sake of static files.
const policy = "default-src 'none'; img-src 'self'; style-src 'self'; script-src 'self'; base-uri 'none'; form-action 'self'"

// Options are what the pages need to know of the judge.
type Options struct {
	// Address is where players write. Pages leave it out if it is empty.
	Address string
	// Now is the clock by which a deadline has passed.
	Now func() time.Time
	// IsMember says whether a request is that of a game's member, to whom it opens even
	// if it is private. It is set if the judge has pages to play on.
	IsMember func(r *http.Request, game string) bool
}

type site struct {
	db       *store.DB
	shelf    movemaker.Shelf
	words    *templates.Set
	static   bool
	options  Options
	pictures *pictureCache
}

func newSite(db *store.DB, shelf movemaker.Shelf, words *templates.Set, options Options) *site {
	return &site{db: db, shelf: shelf, words: words, options: options, pictures: newPictureCache(maxCached)}
}

// New returns the archive's handler. Its links are relative, so it works under
// any prefix that is stripped before it. Faults go to its server's ErrorLog.
func New(db *store.DB, shelf movemaker.Shelf, words *templates.Set, options Options) http.Handler {
	return newSite(db, shelf, words, options)
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", policy+"; frame-ancestors 'none'")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	// A rollback or SET PRIVATE can change any page, so a cache must always ask.
	header.Set("Cache-Control", "no-cache")
	at := parseRoute(r.URL)
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		header.Set("Allow", "GET, HEAD")
		s.apologise(w, at, http.StatusMethodNotAllowed)
		return
	}
	name := cmp.Or(at.game, at.league)
	if at.member = name != "" && s.options.IsMember != nil && s.options.IsMember(r, name); at.member {
		header.Set("Cache-Control", "private, no-store")
	}
	body, err := s.render(r.Context(), at)
	switch {
	case errors.Is(err, record.ErrMissing):
		s.apologise(w, at, http.StatusNotFound)
	case err != nil:
		if server, ok := r.Context().Value(http.ServerContextKey).(*http.Server); ok && server.ErrorLog != nil && r.Context().Err() == nil {
			server.ErrorLog.Printf("archive page %q: %v", r.URL.Path, err)
		}
		s.apologise(w, at, http.StatusInternalServerError)
	default:
		sum := sha256.Sum256(body)
		header.Set("Content-Type", at.format.contentType())
		header.Set("ETag", fmt.Sprintf(`"%x"`, sum[:12]))
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
	}
}

// apologise never repeats the path, and says the same of a private game as of
// one that does not exist.
func (s *site) apologise(w http.ResponseWriter, at route, status int) {
	w.Header().Set("Content-Type", asHTML.contentType())
	w.WriteHeader(status)
	_ = s.words.HTML(w, "archive.sorry", struct { // The status has told the reader enough.
		frame
		Missing bool
	}{s.frame(at), status != http.StatusInternalServerError})
}
