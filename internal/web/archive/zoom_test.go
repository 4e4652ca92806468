package archive_test

import (
	"context"
	"fmt"
	"net/http/httptest"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"pbem.example/judge/internal/web/archive"
	"pbem.example/judge/internal/web/browsertest"
)

// What the tests read off a page with a map.
const (
	pane       = `document.querySelector(".pane")`
	zoom       = `(` + pane + `.scrollWidth / ` + pane + `.clientWidth)`
	panel      = `document.querySelector(".province div").innerText`
	namePixels = `Math.min(...[...document.querySelectorAll(".pane text")].filter(text => text.textContent.length > 1)
		.map(text => text.getAttribute("font-size"))) *
		document.querySelector(".provinces use").getScreenCTM().a`
)

// noDelta stands for zero, which the client leaves out although Chromium demands it.
const noDelta = 0.001

type point struct{ X, Y float64 }

// A mapReader works a map in a browser.
type mapReader struct {
	library *library
	ctx     context.Context
}

func (r mapReader) do(actions ...chromedp.Action[chromedp.Void]) {
	r.library.t.Helper()
	r.library.check(chromedp.Do(r.ctx, actions...))
}

// expect waits for a condition to hold.
func (r mapReader) expect(condition string) {
	r.library.t.Helper()
	if _, err := chromedp.Run(r.ctx, chromedp.Poll[bool](condition, chromedp.WithPollingTimeout(15*time.Second))); err != nil {
		r.library.t.Fatalf("%s: %v", condition, err)
	}
}

// find pans to a province, and returns where on the screen its unit stands.
func (r mapReader) find(code string) point {
	at, err := chromedp.Run(r.ctx, chromedp.Evaluate[point](fmt.Sprintf(`{
		document.querySelector("zoom-map").centreOn(%[1]q);
		const province = document.querySelector('[data-province=%[1]q]');
		const {x, y} = new DOMPoint(province.dataset.x, province.dataset.y).matrixTransform(province.getScreenCTM());
		({x, y})
	}`, code)))
	r.library.check(err)
	return at
}

// touch puts fingers down, moves them through the later places, and lifts them.
func (r mapReader) touch(places ...[]point) {
	for i, fingers := range append(places, nil) {
		event := input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchMove, TouchPoints: []*input.TouchPoint{}}
		if i == 0 {
			event.Type = input.DispatchTouchEventTypeTouchStart
		} else if fingers == nil {
			event.Type = input.DispatchTouchEventTypeTouchEnd
		}
		for id, at := range fingers {
			event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: at.X, Y: at.Y, ID: new(float64(id))})
		}
		_, err := chromedp.Call(r.ctx, input.DispatchTouchEvent, event)
		r.library.check(err)
	}
}

func (r mapReader) mouse(events ...input.DispatchMouseEventParams) {
	for _, event := range events {
		_, err := chromedp.Call(r.ctx, input.DispatchMouseEvent, event)
		r.library.check(err)
	}
}

func TestReadingAMapOnAPhoneFromDisk(t *testing.T) {
	l, dir := newLibrary(t), t.TempDir()
	l.vienna()
	_, err := archive.Write(t.Context(), dir, l.db, l.shelf, l.words, l.options)
	l.check(err)
	r := mapReader{l, browsertest.Start(t, 90*time.Second)}
	r.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateTouch), chromedp.Navigate("file://"+filepath.ToSlash(dir)+"/games/vienna/S1901M.html"))
	r.expect(namePixels + ` >= 11.9 && ` + soundPage)

	r.touch([]point{r.find("BUR")})
	r.expect(`/^Burgundy BUR.*A PAR - BUR.*Munich.*A MUN - BUR/s.test(` + panel + `)`)
	r.touch([]point{r.find("STP/NC")})
	r.expect(panel + `.startsWith("St Petersburg (north coast) STP/NC")`)
	r.do(chromedp.Click(chromedp.CSS(".province button")))
	r.expect(panel + ` == ""`)

	at := r.find("MUN")
	apart := func(gap float64) []point { return []point{{at.X - gap, at.Y}, {at.X + gap, at.Y}} }
	r.touch(apart(40), apart(60), apart(80))
	r.expect(namePixels + ` > 20 && visualViewport.scale == 1`)
	r.touch(apart(120), apart(60), apart(20))
	r.expect(zoom + ` == 1`)

	r.touch([]point{at}, []point{{at.X, at.Y - 60}}, []point{{at.X, at.Y - 120}})
	r.expect(`scrollY > 0`)
}

func TestReadingAMapWithMouseAndKeyboard(t *testing.T) {
	l := newLibrary(t)
	l.vienna()
	server := httptest.NewServer(l.handler)
	t.Cleanup(server.Close)
	r := mapReader{l, browsertest.Start(t, 90*time.Second)}
	r.do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate(server.URL+"/games/vienna/S1901M"))
	r.expect(zoom + ` == 1 && ` + namePixels + ` >= 10`)

	at := r.find("SER")
	r.do(chromedp.MouseClickXY(at.X, at.Y))
	r.expect(`/^Serbia SER.*A BUD - SER/s.test(` + panel + `)`)
	r.do(chromedp.Click(chromedp.CSS("[data-zoom=in]")))
	r.expect(zoom + ` > 1.4`)

	at = r.find("MUN")
	r.mouse(input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseWheel, X: at.X, Y: at.Y, DeltaX: noDelta, DeltaY: -100, Modifiers: 2}) // Ctrl
	r.expect(zoom + ` > 2`)
	r.expect(fmt.Sprintf(`document.elementFromPoint(%f, %f).dataset.province == "MUN"`, at.X, at.Y))

	// A drag takes the map along, and is no tap.
	r.mouse(
		input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMousePressed, X: at.X, Y: at.Y, Button: input.MouseButtonLeft, ClickCount: 1},
		input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseMoved, X: at.X + 150, Y: at.Y, Button: input.MouseButtonLeft},
		input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseReleased, X: at.X + 150, Y: at.Y, Button: input.MouseButtonLeft, ClickCount: 1},
	)
	r.expect(fmt.Sprintf(`document.elementFromPoint(%f, %f).dataset.province == "MUN" && %s.startsWith("Serbia")`, at.X+150, at.Y, panel))

	r.expect(`(window.before = ` + pane + `.scrollLeft) > 0`)
	r.do(chromedp.KeyEvent(kb.ArrowRight))
	r.expect(pane + `.scrollLeft > before`)
	r.do(chromedp.KeyEvent("0"))
	r.expect(zoom + ` == 1`)
	r.mouse(input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseWheel, X: at.X, Y: at.Y, DeltaX: noDelta, DeltaY: 100})
	r.expect(`scrollY > 0 && ` + zoom + ` == 1`)

	// With the whole map in view, the arrow keys step through the game.
	_, err := chromedp.RunResponse(r.ctx, chromedp.KeyEvent(kb.ArrowRight))
	l.check(err)
	r.expect(`document.title.includes("Fall 1901")`)
}
