package archive_test

import (
	"context"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"pbem.example/judge/internal/web/archive"
)

// browser starts a headless Chromium that talks to nobody on its own account.
func browser(t *testing.T) context.Context {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("there is no chromium on the PATH")
	}
	options := []chromedp.ExecAllocatorOption{chromedp.ExecPath(program), chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun}
	for _, flag := range []string{"disable-quic", "disable-background-networking", "disable-component-update", "disable-sync", "disable-dev-shm-usage"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	if os.Geteuid() == 0 { // Chromium's sandbox refuses to run as root.
		options = append(options, chromedp.NoSandbox)
	}
	ctx, giveUp := context.WithTimeout(context.Background(), 90*time.Second)
	t.Cleanup(giveUp)
	ctx, quit := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(quit)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	return ctx
}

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
	ctx := browser(t)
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
