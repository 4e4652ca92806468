package play_test

import (
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
)

const sandboxPage = "/games/vienna/sandbox"

func adjudicate(b *reader, page response, orders ...string) response {
	b.rig.t.Helper()
	return b.get(sandboxPage + "?adjudicate&" + page.form(b.rig.t, "orders", orders...).Encode())
}

func TestSandbox(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("", "england", "france")
	b := r.stranger()
	page := adjudicate(b, b.get(sandboxPage), "A PAR - BUR", "A MUN - BUR", "A VEN - TYR", "A ROM - VEN")
	page.expect(t, http.StatusOK, "<h1>Fall 1901", `class="failed"><code>A PAR - BUR`)
	page = adjudicate(b, page, "A TYR - TRI", "A VEN S A TYR - TRI").expect(t, http.StatusOK, "Fall 1901 retreats")
	page = adjudicate(b, page, "F TRI R ALB")
	page = adjudicate(b, page, "A VIE D", "WAIVE").expect(t, http.StatusOK, "<h1>Spring 1902", "Fleet Albania")
	if strings.Contains(page.body, "Army Vienna</span>") || r.changes.Load() > 0 {
		t.Error("the removal did not count, or the sandbox wrote to the database")
	}

	r.write("gm", "SIGNON Mvienna gmword\nPROCESS")
	if r.stranger().get(page.url.String()).body != page.body {
		t.Error("the link shows something else once the game has gone on")
	}
	back := html.UnescapeString(regexp.MustCompile(`rel="prev" href="([^"]*)"`).FindStringSubmatch(page.body)[1])
	to, _ := page.url.Parse(back)
	b.get(to.String()).expect(t, http.StatusOK, "<h1>Winter 1901", `value="A VIE D" data-action="disband" selected`)

	for _, play := range []string{"F:A MUN - BUR", "X:A PAR H", "F:<script>", "nonsense", "F:"} {
		b.get(sandboxPage+"?play="+url.QueryEscape(play)).expect(t, http.StatusBadRequest, "cannot be played")
	}
	b.get(sandboxPage+"?from=S1950M").expect(t, http.StatusNotFound)
	b.get(sandboxPage+"?"+strings.Repeat("play=&", 12)).expect(t, http.StatusOK, "no further")
	b.get(sandboxPage+"?"+strings.Repeat("play=&", 13)).expect(t, http.StatusRequestURITooLong, "12 phases")
}

func TestEveryPlaceOfEveryBoardIsOnItsMap(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	for _, variant := range shelf()[0].Variants() {
		r.write("gm", "CREATE g"+variant.Name+" gmword\nSET VARIANT "+variant.Name)
		page := r.stranger().get("/games/g"+variant.Name+"/sandbox").expect(t, http.StatusOK, "<select")
		for _, place := range regexp.MustCompile(`data-(?:place|target|to)=("[^"]+")`).FindAllStringSubmatch(page.body, -1) {
			if !strings.Contains(page.body, "data-province="+place[1]) {
				t.Fatalf("%s has no %s", variant.Name, place[1])
			}
		}
	}
}

func TestAScriptIsFetchedOnce(t *testing.T) {
	t.Parallel()
	b := newRig(t).stranger()
	b.header.Set("If-None-Match", b.get("/play/taps.js").expect(t, http.StatusOK, "class Taps").header.Get("ETag"))
	b.get("/play/taps.js").expect(t, http.StatusNotModified)
	b.get("/play/orders.js").expect(t, http.StatusOK)
}
