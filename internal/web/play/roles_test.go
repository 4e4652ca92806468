package play_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/web/play"
)

// TestEveryRouteInEveryRole sends France's own forms as everyone else. Nothing that
// France has on file may change, or change any answer.
func TestEveryRouteInEveryRole(t *testing.T) {
	t.Parallel()
	for _, privacy := range []string{"SET PRIVATE", "SET PUBLIC"} {
		t.Run(privacy, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			r.start("PROCESS", "england", "france", "italy")
			r.write("olga", "OBSERVE vienna")
			replaced := r.signIn("france")
			r.write("gm", "SIGNON Mvienna gmword\nEJECT France")
			r.write("fred", "JOIN vienna AS France")
			r.write("gm", "SIGNON Mvienna gmword\nINVITE guest@example.org\n"+privacy)
			private := privacy == "SET PRIVATE"
			if r.expectPhase("F1901M"); r.vienna().Settings.Private != private {
				t.Fatal("the privacy was not set")
			}
			france := r.signIn("fred")
			replaced.get("/my").expect(t, http.StatusOK, `name="address"`)
			roles := []role{
				{"stranger", r.stranger(), false, false}, {"replaced", replaced, false, false},
				{"signed-in stranger", r.signIn("sam"), false, false}, {"replaced, signed in again", r.signIn("france"), false, false},
				{"invited", r.signIn("guest"), false, false}, {"observer", r.signIn("olga"), true, false},
				{"master", r.signIn("gm"), true, false}, {"rival", r.signIn("england"), true, true},
			}
			before := readEverything(r, roles, private)
			france.order("A PAR - GAS", "A MAR - PIE")
			draft := france.get(ordersPage).form(t, "orders", "F BRE - ENG")
			draft.Set("draft", "")
			france.post(ordersPage, draft).expect(t, http.StatusOK, "Saved, not ready")
			france.post("/games/vienna/wait", france.get(ordersPage).form(t, "wait", "off")).expect(t, http.StatusOK, "Wait for the deadline")
			france.post("/games/vienna/draw", france.get(ordersPage).form(t, "draw", "draw"))
			for page, body := range readEverything(r, roles, private) {
				if body != before[page] {
					t.Errorf("%s depends on France's desk", page)
				}
			}
			sendForms(r, roles, france)
		})
	}
}

type role struct {
	name           string
	reader         *reader
	member, player bool
}

func paths(method, game string) (all []string) {
	fill := strings.NewReplacer("{game}", game, "{token}", "forged", "play/{file}", "play/taps.js", "{file}", "map.js")
	for _, pattern := range play.Patterns() {
		if path, ok := strings.CutPrefix(pattern, method+" "); ok {
			all = append(all, fill.Replace(path))
		}
	}
	if method == http.MethodGet {
		for _, tail := range []string{"", ".json", ".txt", ".svg", "/S1901M", "/S1901M.json", "/S1901M.svg", "/sandbox?from=S1901M"} {
			all = append(all, "/games/"+game+tail)
		}
	}
	return append(all, "/")
}

func readEverything(r *rig, roles []role, private bool) map[string]string {
	t, bodies := r.t, map[string]string{}
	for i, who := range roles {
		who.reader.header.Set("X-Forwarded-For", "192.0.2."+string(rune('1'+i)))
		for _, path := range paths(http.MethodGet, "vienna") {
			page := who.reader.get(path)
			bodies[path+" for the "+who.name] = page.body
			ofGame := strings.HasPrefix(path, "/games/")
			switch {
			case page.status >= http.StatusInternalServerError:
				t.Errorf("%s gave the %s %d", path, who.name, page.status)
			case strings.Contains(page.body+fmt.Sprint(page.header), "fred"):
				t.Errorf("%s tells the %s who plays France", path, who.name)
			case private && !who.member && ofGame:
				missing := who.reader.get(strings.ReplaceAll(path, "vienna", "prague"))
				if page.status != missing.status || page.body != strings.ReplaceAll(missing.body, "prague", "vienna") {
					t.Errorf("%s tells the %s of a private game", path, who.name)
				}
			case private && !who.member && strings.Contains(page.body, "vienna"):
				t.Errorf("%s names a private game to the %s", path, who.name)
			case path == ordersPage && strings.Contains(page.body, "<select") != who.player:
				t.Errorf("%s gave the %s %d", path, who.name, page.status)
			case ofGame && path != ordersPage && page.status != http.StatusOK:
				t.Errorf("%s is closed to the %s", path, who.name)
			case who.member && (ofGame || path == "/my") && !strings.Contains(page.header.Get("Cache-Control"), "no-store"):
				t.Errorf("%s of the %s may be cached", path, who.name)
			}
		}
	}
	return bodies
}

func sendForms(r *rig, roles []role, france *reader) {
	t := r.t
	form := france.get(ordersPage).form(t, "orders", "A PAR - BUR")
	form.Del("as") // which would only get a rival refused
	maps.Copy(form, map[string][]string{"wait": {"off"}, "vote": {"no"}, "to": {"Italy"}, "text": {"A forged word"}, "seat": {"France"}})
	desk := func() string { return string(txn.Must(json.Marshal(r.vienna().Seat("France")))) }
	want := desk()
	// A page of another site gets France's cookie sent along.
	france.header.Set("Sec-Fetch-Site", "cross-site")
	for _, who := range append(roles, role{name: "other site", reader: france}) {
		r.pass(time.Second)
		// Signing out comes last.
		for _, path := range append(paths(http.MethodPost, "vienna")[3:], paths(http.MethodPost, "vienna")[:3]...) {
			page := who.reader.post(path, form)
			if page.status >= http.StatusInternalServerError || strings.HasPrefix(path, "/games/") && !who.player && page.status < http.StatusBadRequest {
				t.Errorf("%s gave the %s %d", path, who.name, page.status)
			}
			if desk() != want {
				t.Fatalf("the %s changed France's seat at %s", who.name, path)
			}
		}
	}
	if got := r.mailsTo("italy", "A forged word"); len(got) != 1 || !strings.Contains(got[0].text, "press from England") {
		t.Errorf("Italy got %v", got)
	}
	france.get("/my").expect(t, http.StatusOK, "Signed in as")
}
