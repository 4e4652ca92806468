package play_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"pbem.example/judge/internal/web/browsertest"
)

// A tab is a headless Chromium. A narrow one is tapped with a finger, and a wide one with a mouse.
type tab struct {
	t     *testing.T
	ctx   context.Context
	width int64
}

func newTab(t *testing.T, width, height int64) *tab {
	t.Helper()
	if testing.Short() {
		t.Skip("a browser is not short")
	}
	b := &tab{t, browsertest.Start(t, 3*time.Minute), width}
	if b.narrow() {
		b.do(chromedp.EmulateViewport(width, height, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulatePortrait))
	} else {
		b.do(chromedp.EmulateViewport(width, height))
	}
	return b
}

func (b *tab) narrow() bool { return b.width < 600 }

func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.t.Fatal(err)
	}
}

// await returns the first value of an expression that is not null. It goes on across
// page loads, in which an expression may fail.
func await[T any](b *tab, expression string) T {
	b.t.Helper()
	// Each look costs the browser work, so a long wait has fewer.
	for began := time.Now(); ; time.Sleep(min(10*time.Millisecond+time.Since(began)/4, 200*time.Millisecond)) {
		value, err := chromedp.Run(b.ctx, chromedp.Evaluate[*T](`document.readyState == "complete" ? (`+expression+`) ?? null : null`))
		if err == nil && value != nil {
			return *value
		}
		if time.Since(began) > 20*time.Second {
			text, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string](`[...document.querySelectorAll("h1, [role=status], [role=alert]")].map(e => e.innerText).join("\n")`))
			b.picture("failure")
			b.t.Fatalf("no value for %s (%v) on:\n%s", expression, err, text)
		}
	}
}

// see waits until an element holds a text, on a page no wider than the screen.
func (b *tab) see(selector, text string) {
	b.t.Helper()
	await[bool](b, fmt.Sprintf(`[...document.querySelectorAll(%q)].some(e => e.textContent.includes(%q)) && document.documentElement.scrollWidth <= %d || null`, selector, text, b.width))
}

func (b *tab) touch(at [2]float64) {
	b.t.Helper()
	if !b.narrow() {
		b.do(chromedp.MouseClickXY(at[0], at[1]))
		return
	}
	// The click follows the finger's release by a moment.
	b.do(chromedp.Evaluate[chromedp.Void](`self.touching = true; addEventListener("click", () => self.touching = false, {once: true})`))
	for _, event := range []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: at[0], Y: at[1]}}}, {Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
	} {
		if _, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, event); err != nil {
			b.t.Fatal(err)
		}
	}
	await[bool](b, `!self.touching || null`)
}

// press taps the button or link that begins with a text, once nothing covers it.
func (b *tab) press(text string) {
	b.t.Helper()
	b.touch(await[[2]float64](b, fmt.Sprintf(`(() => {
		const button = [...document.querySelectorAll("button, a")].find(e => e.innerText.startsWith(%q));
		const middle = () => { const box = button.getBoundingClientRect(); return [box.x + box.width / 2, box.y + box.height / 2] };
		if (button.contains(document.elementFromPoint(...middle()))) return middle();
		button.scrollIntoView({block: "center"});
	})()`, text)))
}

// tap taps where a unit stands in a province, after panning to it if it is out of sight.
func (b *tab) tap(code string) {
	b.t.Helper()
	b.tapBeside(code, 0, 0)
}

// tapBeside taps some way from there, in the map's units.
func (b *tab) tapBeside(code string, right, down int) {
	b.t.Helper()
	b.touch(await[[2]float64](b, fmt.Sprintf(`(() => {
		const area = document.querySelector("zoom-map [data-province='%s']");
		const {x, y} = new DOMPoint(+area.dataset.x + %d, +area.dataset.y + %d).matrixTransform(area.getScreenCTM());
		if ([-25, 25].every(d => document.elementFromPoint(x + d, y + d)?.closest(".pane"))) return [x, y];
		scrollTo(0, 0);
		area.closest("zoom-map").centreOn(area.dataset.province);
	})()`, code, right, down)))
}

// picture saves the screen in the folder $JUDGE_PICTURES, for people to look at.
func (b *tab) picture(name string) {
	if folder := os.Getenv("JUDGE_PICTURES"); folder != "" {
		png, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, fmt.Sprintf("%d-%s.png", b.width, name)), png, 0o644)
		}
		if err != nil {
			b.t.Error(err)
		}
	}
}
