package archive_test

import (
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"pbem.example/judge/internal/web/archive"
	"pbem.example/judge/internal/web/browsertest"
)

// soundPage holds if the style sheet and every picture got past the page's
// policy, and nothing is wider than the screen.
const soundPage = `getComputedStyle(document.querySelector(".top")).position == "sticky" &&
	[...document.images].every(i => i.naturalWidth > 0) && document.documentElement.scrollWidth <= innerWidth`

func TestSteppingThroughAGameInABrowser(t *testing.T) {
	l, dir := newLibrary(t), t.TempDir()
	l.vienna()
	server := httptest.NewServer(l.handler)
	t.Cleanup(server.Close)
	_, err := archive.Write(t.Context(), dir, l.db, l.shelf, l.words, l.options)
	l.check(err)
	ctx := browsertest.Start(t, 90*time.Second)
	l.check(chromedp.Do(ctx, chromedp.EmulateViewport(390, 844)))
	for _, home := range []string{server.URL, "file://" + filepath.ToSlash(dir) + "/index.html"} {
		for _, step := range []struct {
			action chromedp.Action[chromedp.Void]
			title  string
		}{
			{chromedp.Navigate(home), "Games"},
			{chromedp.Click(chromedp.CSS(".games a")), "vienna: Now playing"},
			{chromedp.KeyEvent(kb.ArrowLeft), "vienna, Fall 1901"},
			{chromedp.Click(chromedp.CSS("a[rel=prev]")), "vienna, Spring 1901"},
			{chromedp.KeyEvent(kb.ArrowRight), "vienna, Fall 1901"},
			{chromedp.Click(chromedp.CSS("a[rel=next]")), "vienna: Now playing"},
		} {
			_, err := chromedp.RunResponse(ctx, step.action)
			l.check(err)
			title, err := chromedp.Run(ctx, chromedp.Title())
			l.check(err)
			if sound, err := chromedp.Run(ctx, chromedp.Evaluate[bool](soundPage)); !sound || !strings.HasPrefix(title, step.title) {
				t.Fatalf("from %s: reached %q (sound: %v, %v), want %q", home, title, sound, err, step.title)
			}
		}
	}
}
