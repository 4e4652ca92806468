package archive_test

import (
	"net/http"
	"testing"

	"pbem.example/judge/internal/web/archive"
)

func TestACachedMapIsNeverWrongOrSecret(t *testing.T) {
	l := newLibrary(t)
	g := l.start("vienna", "standard")
	opening := g.position
	g.play("A Bud - Ser").save()
	l.start("prague", "standard").play("A Bud - Ser").save()
	paths := []string{
		"/games/vienna/S1901M.svg", "/games/vienna/S1901M.png", "/games/vienna/S1901M", "/games/vienna.svg", "/games/vienna",
		"/games/prague/S1901M.svg", "/games/prague.svg?game=vienna",
	}
	// expect compares each answer with that of an archive that has drawn nothing.
	expect := func(when string, wantOfTurn int) (turn string) {
		t.Helper()
		for _, path := range paths {
			fresh := *l
			fresh.handler = archive.New(l.db, l.shelf, l.words, l.options)
			_, want := fresh.get(path)
			if _, body := l.get(path); body != want {
				t.Errorf("%s, %s is not what it would be without a cache", when, path)
			}
		}
		status, turn := l.get(paths[0])
		if status != wantOfTurn {
			t.Errorf("%s, the turn's map gave %d", when, status)
		}
		return turn
	}
	first := expect("at first", http.StatusOK)
	g.line.Steps, g.position = nil, opening
	g.save()
	expect("after a rollback", http.StatusNotFound)
	g.play("A Bud - Rum").save()
	if expect("played again", http.StatusOK) == first {
		t.Error("other orders gave the same map")
	}
	g.game.Settings.Private = true
	g.save()
	expect("made private", http.StatusNotFound)
}
