package archive_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/sharedtest"
	"pbem.example/judge/internal/web/archive"
	"pbem.example/judge/store"
)

// crawl follows every link from a page, and returns the documents by path.
func crawl(t *testing.T, start string, fetch func(path string) (string, bool)) map[string]string {
	t.Helper()
	link := regexp.MustCompile(`(?:href|src)="([^"#][^"]*)"`)
	found := map[string]string{}
	for queue := []string{start}; len(queue) > 0; queue = queue[1:] {
		at := &url.URL{Path: queue[0]}
		if _, seen := found[at.Path]; seen {
			continue
		}
		body, ok := fetch(at.Path)
		if found[at.Path] = body; !ok {
			t.Errorf("a link leads to %s, which is missing", at.Path)
		}
		if !strings.HasPrefix(body, "<!DOCTYPE html>") {
			continue
		}
		for _, m := range link.FindAllStringSubmatch(body, -1) {
			to, err := at.Parse(html.UnescapeString(m[1]))
			if strings.HasPrefix(m[1], "mailto:judge@club.test") {
				continue
			}
			if err != nil || to.Host != "" || to.Scheme != "" {
				t.Fatalf("%s links to %q", at.Path, m[1])
			}
			queue = append(queue, to.Path)
		}
	}
	return found
}

func (l *library) crawlServed(t *testing.T) map[string]string {
	return crawl(t, "/club/", func(path string) (string, bool) {
		path, inside := strings.CutPrefix(path, "/club")
		status, body := l.get(path)
		return body, inside && status == http.StatusOK
	})
}

func (l *library) crawlWritten(t *testing.T, dir string) map[string]string {
	_, err := archive.Write(t.Context(), dir, l.db, l.shelf, l.words, l.options)
	l.check(err)
	return crawl(t, filepath.ToSlash(dir)+"/index.html", func(path string) (string, bool) {
		body, err := os.ReadFile(path)
		return string(body), err == nil
	})
}

func TestPages(t *testing.T) {
	l := newLibrary(t)
	l.vienna()
	l.start("pond", "mancala").play("3").play("6").play("", "1").play("5").play("", "6").save()
	fight := l.start("dawn", "duel").play("high slash", "big swipe")
	fight.game.Stage, fight.game.Outcome = record.Over, &record.Outcome{Ending: record.Victory, Winners: []movemaker.SeatName{"Red"}}
	fight.save()
	crowd := l.start("crowd", "chaos")
	crowd.game.Stage, crowd.game.Members = record.Forming, []*record.Member{{Playing: true}, {Master: true}}
	crowd.save()
	for path, wants := range map[string][]string{
		"/":                        {"vienna", "pond", "Red won in round 1.", "Waiting for 33 players."},
		"/lists/over/1.txt":        {"dawn (Duel)"},
		"/?name=VIE":               {"vienna", "1 game<"},
		"/games/vienna":            {"Tue 5 Jan 2027, 12:00 UTC", "18 to win", "Centres by year", "The deadline has moved", "every 72 hours", "vienna.svg"},
		"/games/Vienna/":           {`href="../../style.css"`},
		"/games/vienna/S1901M":     {"A PAR - BUR", "Burgundy", `class="failed"`, "Peace in our time", `rel="next" href="../../games/vienna/F1901M"`},
		"/games/vienna/f1901m":     {"Unsigned", "Beware of Italy", "&#43;1", `rel="prev" href="../../games/vienna/S1901M"`},
		"/games/vienna/S1901M.txt": {"Movement results for Spring of 1901.", "(*bounce*)", "  Peace in our time"},
		"/games/vienna/S1901M.svg": {"<svg", "Spring 1901"},
		"/games/vienna.png":        {"\x89PNG"},
		"/games/crowd":             {"JOIN crowd"},
		"/games/pond":              {"Seeds by turn", "South to move."},
		"/games/pond/MOVE1":        {"South plays pit 3 and moves again", "Stores: North 0, South 1."},
		"/games/dawn":              {"100.0"},
		"/games/dawn/ROUND1":       {"high slash hit Blue first"},
	} {
		status, body := l.get(path)
		for _, want := range wants {
			if status != http.StatusOK || !strings.Contains(body, want) {
				t.Errorf("%s (%d) lacks %q", path, status, want)
			}
		}
	}
	for _, path := range []string{
		"/nowhere", "/games/nobody", "/games/vienna/W1901A", "/games/vienna/S1901M/more", "/games/pond.svg", "/games/vienna.css",
		"/lists/all/2", "/lists/all/0", "/lists/secret/1", "/index.png", "/games/%00", "/games/../style.css",
	} {
		if status, _ := l.get(path); status != http.StatusNotFound {
			t.Errorf("%s gave %d", path, status)
		}
	}
	if served, written := len(l.crawlServed(t)), len(l.crawlWritten(t, t.TempDir())); served < 40 || written < 40 {
		t.Errorf("links lead to %d served documents and %d files", served, written)
	}
}

func TestEveryTurnOfASavedGameHasAPage(t *testing.T) {
	l := newLibrary(t)
	g := l.imported("classic", sharedtest.Path(t, "cases/saved-games/game_433761.json")).save()
	_, contents := l.get("/games/classic")
	for _, step := range g.line.Steps {
		path := "/games/classic/" + string(step.Phase.ID)
		if _, body := l.get(path); !strings.Contains(contents, path) || !strings.Contains(html.UnescapeString(body), "<h1>"+step.Headline) {
			t.Errorf("%s is not listed, or lacks its headline", path)
		}
	}
}

func TestJSONOfATurn(t *testing.T) {
	l := newLibrary(t)
	l.vienna()
	var turn struct {
		Phase    movemaker.Phase
		Orders   []movemaker.Ruling
		Press    []struct{ From, Text string }
		Next     struct{ Phase movemaker.Phase }
		Standing struct{ Seats []struct{ Seat string } }
		Record   json.RawMessage
	}
	_, body := l.get("/games/vienna/S1901M.json")
	l.check(json.Unmarshal([]byte(body), &turn))
	bounced := slices.ContainsFunc(turn.Orders, func(r movemaker.Ruling) bool { return r.Order == "A PAR - BUR" && r.Failed && r.Why != "" })
	if !bounced || turn.Phase.Year != 1901 || turn.Next.Phase.ID != "F1901M" || len(turn.Press) != 1 || len(turn.Standing.Seats) != 7 || turn.Record == nil {
		t.Errorf("got %s", body)
	}
}

func TestNoSecretIsShown(t *testing.T) {
	l := newLibrary(t)
	g := l.vienna()
	g.game.Settings.Gunboat, g.game.Settings.Word, g.game.Settings.Allow = true, "secret-word", []record.Address{"secret@example.org"}
	g.game.Members = []*record.Member{{ID: 1, Name: "Secret Name", Addresses: []record.Address{"secret@example.org"}, Password: "secret-hash", Seat: "Austria"}}
	g.say(record.Private, "Austria", "secret diary").say(record.Broadcast, "secret@example.org", "Write to secret.agent@example.org")
	g.game.Settings.Comment = "Ask secret@example.org"
	public := g.save().library.crawlServed(t)

	// Whatever is on file for the open phase changes no byte of the archive.
	g.game.Seats[0].Desk = record.Desk{Orders: g.orders("Austria", "Build A Bud"), Complete: true, Wait: true, Draw: []movemaker.SeatName{"Austria"}}
	g.game.Seats[0].Plans = []record.Plan{{Lines: []record.PlanLine{{Text: "secret plan"}}}}
	g.save()
	hidden := l.start("secret", "mancala").play("3")
	hidden.game.Settings.Private = true
	hidden.save()
	served := l.crawlServed(t)
	for path, body := range served {
		if body != public[path] {
			t.Errorf("%s changed with the orders on file", path)
		}
	}
	for _, documents := range []map[string]string{served, l.crawlWritten(t, t.TempDir())} {
		for path, body := range documents {
			if strings.Contains(strings.ToLower(body), "secret") || strings.Contains(body, "example.org") {
				t.Errorf("%s gives a secret away", path)
			}
		}
	}
	if !strings.Contains(served["/club/games/vienna"], "Write to …@…") {
		t.Error("the public press is missing")
	}
	for _, suffix := range []string{"", ".txt", ".json", "/MOVE1", "/MOVE1.json"} {
		_, absent := l.get("/games/absent" + suffix)
		if status, body := l.get("/games/secret" + suffix); status != http.StatusNotFound || body != absent {
			t.Errorf("a private game's %q gave %d", suffix, status)
		}
	}
}

func TestPeoplesTextStaysText(t *testing.T) {
	const text = `"><script>alert(1)</script><img src=x onerror=alert(1)>`
	l := newLibrary(t)
	g := l.start("pond", "mancala").say(record.Broadcast, text, text).play("3").say(record.Diary, text, text)
	g.game.Settings.Comment = text
	g.save()
	for _, path := range []string{"/", "/?name=" + url.QueryEscape(text), "/games/pond", "/games/pond/MOVE1"} {
		if _, body := l.get(path); strings.Contains(body, "<script>alert") || !strings.Contains(body, "&lt;script&gt;") {
			t.Errorf("%s: %s", path, body)
		}
	}
}

func TestHeaders(t *testing.T) {
	l := newLibrary(t)
	ask := func(method, tag string) *httptest.ResponseRecorder {
		w, r := httptest.NewRecorder(), httptest.NewRequest(method, "/index.txt", nil)
		r.Header.Set("If-None-Match", tag)
		l.handler.ServeHTTP(w, r)
		return w
	}
	header := ask(http.MethodGet, "").Header()
	if policy := header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") ||
		header.Get("X-Content-Type-Options") != "nosniff" || header.Get("Content-Type") != "text/plain; charset=utf-8" {
		t.Errorf("got %v", header)
	}
	if again, post := ask(http.MethodGet, header.Get("ETag")), ask(http.MethodPost, ""); again.Code != http.StatusNotModified || post.Code != http.StatusMethodNotAllowed {
		t.Errorf("asking again gave %d, and posting %d", again.Code, post.Code)
	}
}

func numbered(n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprintf("game%05d", i)
	}
	return names
}

func TestTheListPagesThroughEveryGame(t *testing.T) {
	l := newLibrary(t)
	l.start("pond", "mancala").save().copyAs(numbered(200))
	next, name := regexp.MustCompile(`rel="next" href="[./]*([^"]*)"`), regexp.MustCompile(`<h2>(\w+)</h2>`)
	var listed []string
	for link := []string{"", ""}; link != nil; {
		_, body := l.get("/" + link[1])
		for _, m := range name.FindAllStringSubmatch(body, -1) {
			listed = append(listed, m[1])
		}
		link = next.FindStringSubmatch(body)
	}
	if !slices.Equal(listed, append(numbered(200), "pond")) {
		t.Errorf("listed %q", listed)
	}
}

func TestAFloodOfPressIsCutOnThePageOnly(t *testing.T) {
	l := newLibrary(t)
	g := l.start("pond", "mancala")
	for _, text := range numbered(250) {
		g.say(record.Broadcast, "South", text)
	}
	g.save()
	_, page := l.get("/games/pond")
	_, text := l.get("/games/pond.txt")
	if strings.Count(page, "game00") != 200 || !strings.Contains(page, "Earlier entries") || strings.Count(text, "game00") != 250 {
		t.Errorf("the page has %d entries and the text %d", strings.Count(page, "game00"), strings.Count(text, "game00"))
	}
}

func TestADamagedGameHidesNoOther(t *testing.T) {
	l := newLibrary(t)
	head := l.start("pond", "mancala").save().head()
	l.check(l.db.Update(func(tx *store.Tx) error { return tx.PutGame("broken", head, []byte("{")) }))
	_, list := l.get("/")
	status, _ := l.get("/games/broken")
	tally, err := archive.Write(t.Context(), t.TempDir(), l.db, l.shelf, l.words, l.options)
	if !strings.Contains(list, "pond") || status != http.StatusInternalServerError || tally.Games != 1 || !strings.Contains(fmt.Sprint(err), "game broken") {
		t.Errorf("its page gave %d, and writing %+v, %v", status, tally, err)
	}
}

func TestWritingAgainDeletesWhatIsNoLongerPublic(t *testing.T) {
	l, dir := newLibrary(t), t.TempDir()
	pond, lake := l.start("pond", "mancala").play("3").play("1").save(), l.start("lake", "mancala").play("3").save()
	l.check(os.WriteFile(filepath.Join(dir, "robots.txt"), nil, 0o644))
	l.crawlWritten(t, dir)
	pond.line.Steps, lake.game.Settings.Private = pond.line.Steps[:1], true
	pond.save()
	lake.save()
	l.crawlWritten(t, dir)
	for file, kept := range map[string]bool{
		"robots.txt": true, "games/pond/MOVE1.html": true, "games/pond/MOVE2.html": false, "games/lake": false, "games/lake.json": false,
	} {
		if _, err := os.Stat(filepath.Join(dir, file)); (err == nil) != kept {
			t.Errorf("%s: %v", file, err)
		}
	}
}

func TestWritingSparesAStrangersFiles(t *testing.T) {
	l, dir := newLibrary(t), t.TempDir()
	l.check(os.Mkdir(filepath.Join(dir, "games"), 0o755))
	if _, err := archive.Write(t.Context(), dir, l.db, l.shelf, l.words, l.options); !strings.Contains(fmt.Sprint(err), "already holds games") {
		t.Errorf("got %v", err)
	}
}

// BenchmarkPages shows a twenty-year game between computers, among 10,000 others.
func BenchmarkPages(b *testing.B) {
	l := newLibrary(b)
	g := l.computersPlay(1920)
	g.save().copyAs(numbered(10_000))
	b.Log("turns:", len(g.line.Steps))
	for _, page := range [][2]string{{"list", "/lists/all/400"}, {"game", "/games/vienna"}, {"turn", "/games/vienna/F1906M"}, {"map", "/games/vienna/F1906M.svg"}} {
		b.Run(page[0], func(b *testing.B) {
			for b.Loop() {
				if status, _ := l.get(page[1]); status != http.StatusOK {
					b.Fatal(status)
				}
			}
		})
	}
}
