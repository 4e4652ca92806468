// Package browsertest starts the browser in which tests look at the pages.
package browsertest

import (
	"context"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// Start starts a headless Chromium that talks to nobody on its own account, and ends it
// with the test or after a time. Without Chromium it skips the test.
func Start(t *testing.T, limit time.Duration) context.Context {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("there is no chromium on the PATH")
	}
	options := []chromedp.ExecAllocatorOption{chromedp.ExecPath(program), chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun}
	for _, flag := range []string{"disable-quic", "disable-background-networking", "disable-component-update", "disable-sync", "disable-dev-shm-usage"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	// Much of a short test's CPU would go to what no page sees: the browser's own toolbar,
	// which is drawn by a renderer, and processes that are started to be on hand.
	options = append(options,
		chromedp.Flag("disable-features", "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,"+
			"InitialWebUI,WebUIReloadButton,SpareRendererForSitePerProcess,RenderDocument"),
		chromedp.Flag("enable-features", "NetworkServiceInProcess2"),
		chromedp.Flag("in-process-gpu", true), chromedp.Flag("disable-software-rasterizer", true), chromedp.Flag("disable-extensions", true),
	)
	if os.Geteuid() == 0 { // Chromium's sandbox refuses to run as root.
		options = append(options, chromedp.NoSandbox)
	}
	ctx, giveUp := context.WithTimeout(context.Background(), limit)
	t.Cleanup(giveUp)
	ctx, quit := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(quit)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	return ctx
}
