package cli

import (
	"net"
	"net/http"
	"time"

	"pbem.example/judge/internal/judge"
	"pbem.example/judge/internal/web/archive"
	"pbem.example/judge/internal/web/play"
	"pbem.example/judge/store"
)

// pages serves the archive and, if mail can link to them, the pages to play on.
func (s *setup) pages(j *judge.Judge, db *store.DB, listening string) func(changed func()) http.Handler {
	url, options := s.config.Web.URL, s.archiveOptions()
	if url == "" && s.config.Embedded() {
		host, port, _ := net.SplitHostPort(listening) // A TCP listener's address has both.
		if net.ParseIP(host).IsUnspecified() {
			host = "localhost"
		}
		url = "http://" + net.JoinHostPort(host, port)
	}
	if url == "" {
		return func(func()) http.Handler { return archive.New(db, s.shelf, s.words, options) }
	}
	service := j.PlayAt(url)
	options.IsMember = play.IsMember(service, time.Now)
	return func(changed func()) http.Handler {
		return play.New(play.Options{Service: service, Archive: archive.New(db, s.shelf, s.words, options), Now: time.Now, Changed: changed})
	}
}
