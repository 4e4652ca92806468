package play

import (
	"bytes"
	"compress/gzip"
	"errors"
	"net/http"
	"strings"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/templates"
)

const cookieName = "judge_session"

// A visit is one request, on its way to an answer.
type visit struct {
	site *site
	w    http.ResponseWriter
	r    *http.Request
	now  time.Time
	// session is the cookie's token, which may be forged.
	session string
	// root leads from the page to the site's root, and ends in a slash.
	root string
}

func (s *site) visit(w http.ResponseWriter, r *http.Request) *visit {
	v := &visit{site: s, w: w, r: r, now: s.options.Now().Round(0).UTC()}
	v.root = "./" + strings.Repeat("../", max(strings.Count(r.URL.EscapedPath(), "/")-1, 0))
	if cookie, err := r.Cookie(cookieName); err == nil {
		v.session = cookie.Value
	}
	return v
}

func (v *visit) gameName() string { return strings.ToLower(v.r.PathValue("game")) }

func (v *visit) view(do func(*game.Games)) error { return v.site.options.Service.ViewAt(v.now, do) }

func (v *visit) change(do func(*game.Games)) error {
	defer v.site.options.Changed()
	return v.site.options.Service.Update(v.now, do)
}

// A page is what each template gets.
type page[View any] struct {
	Root string
	View View
}

func show[View any](v *visit, status int, name templates.Name, view View) error {
	var out bytes.Buffer
	if err := v.site.options.Service.Words.Set.HTML(&out, name, page[View]{v.root, view}); err != nil {
		return err
	}
	return v.send(status, "text/html; charset=utf-8", out.Bytes())
}

func (v *visit) apologise(status int) error {
	return show(v, status, "play.sorry", struct{ Status int }{status})
}

// redirect leads to a path below the root. [http.Redirect] would make it absolute,
// and so drop a proxy's prefix.
func (v *visit) redirect(to string) error {
	v.w.Header().Set("Location", v.root+to)
	v.w.WriteHeader(http.StatusSeeOther)
	return nil
}

// send reports no error: a write fails only for a reader who has gone.
func (v *visit) send(status int, contentType string, body []byte) error {
	header := v.w.Header()
	header.Set("Content-Type", contentType)
	header.Set("Vary", "Accept-Encoding")
	if strings.Contains(v.r.Header.Get("Accept-Encoding"), "gzip") && len(body) > 1<<10 {
		var packed bytes.Buffer
		packer, err := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
		if err != nil {
			return err
		}
		_, err = packer.Write(body)
		if err = errors.Join(err, packer.Close()); err != nil {
			return err
		}
		header.Set("Content-Encoding", "gzip")
		body = packed.Bytes()
	}
	v.w.WriteHeader(status)
	_, _ = v.w.Write(body)
	return nil
}

func statusOfBadForm(err error) int {
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		return http.StatusRequestEntityTooLarge
	}
	return http.StatusBadRequest
}
