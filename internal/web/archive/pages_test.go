package archive_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/html"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
)

// says fails unless the document at a path has the words, or lacks them.
func (l *library) says(path, words string, want bool) {
	l.t.Helper()
	if status, body := l.get(path); status != 200 || strings.Contains(html.UnescapeString(body), words) != want {
		l.t.Errorf("%s (%d): having %q is %t", path, status, words, !want)
	}
}

func TestTheLastTurnSaysHowTheGameEnded(t *testing.T) {
	l := newLibrary(t)
	g := l.vienna()
	l.says("/games/vienna/F1901M", "The game is over", false)
	for words, outcome := range map[string]record.Outcome{
		"Drawn between France and Italy.": {Ending: record.Draw, Winners: []movemaker.SeatName{"France", "Italy"}},
		"Conceded to Austria in 1901.":    {Ending: record.Concession, Winners: []movemaker.SeatName{"Austria"}},
		"Ended without a result.":         {Ending: record.Terminated},
	} {
		g.game.Stage, g.game.Outcome = record.Over, &outcome
		g.save()
		for _, format := range []string{"", ".txt", ".json"} {
			l.says("/games/vienna/F1901M"+format, words, true)
			l.says("/games/vienna/S1901M"+format, words, false)
		}
		l.says("/games/vienna/F1901M.json", `"winner": true`, outcome.Winners != nil)
	}
}

func TestPagesJumpToAYear(t *testing.T) {
	l := newLibrary(t)
	g := l.vienna()
	l.says("/games/vienna", "Go to a year", false)
	g.play().play().play().save()
	l.says("/games/vienna", `<a href="../games/vienna/S1902M">1902</a>`, true)
	l.says("/games/vienna/F1902M", `vienna/S1901M">1901</a><a href="../../games/vienna/S1902M" aria-current="true">1902</a>`, true)
}

func TestADeadlineThatHasPassedIsSaidToHave(t *testing.T) {
	l := newLibrary(t)
	g := l.vienna()
	for ahead, passed := range map[time.Duration]bool{time.Minute: false, -time.Minute: true} {
		g.game.Timing.Deadline = noon().Add(ahead)
		g.save()
		for path, words := range map[string]string{"/": "Deadline passed", "/games/vienna": "Deadline passed", "/games/vienna.txt": "(passed)", "/index.json": `"overdue": true`} {
			l.says(path, words, passed)
		}
	}
}

func TestPagesGiveTheJudgesAddress(t *testing.T) {
	l := newLibrary(t)
	l.says("/", "judge@club.test", true)
	l.vienna()
	for _, path := range []string{"/index.txt", "/index.json", "/games/vienna", "/games/vienna.txt", "/games/vienna/S1901M"} {
		l.says(path, "judge@club.test", true)
	}
}

func TestASearchPagesThroughEveryMatch(t *testing.T) {
	l := newLibrary(t)
	l.start("pond", "mancala").save().copyAs(numbered(130))
	next, name := regexp.MustCompile(`rel="next" href="[./]*([^"]*)"`), regexp.MustCompile(`<h2>(\w+)</h2>`)
	var listed []string
	for link := []string{"", "?name=Game001"}; link != nil; {
		_, body := l.get("/" + html.UnescapeString(link[1]))
		for _, m := range name.FindAllStringSubmatch(body, -1) {
			listed = append(listed, m[1])
		}
		link = next.FindStringSubmatch(body)
	}
	if !slices.Equal(listed, numbered(130)[100:]) {
		t.Errorf("listed %q", listed)
	}
	for _, page := range []string{"4", "0", "-1", "two"} {
		if status, _ := l.get("/?name=game001&page=" + page); status != 404 {
			t.Errorf("page %s gave %d", page, status)
		}
	}
}

func TestOnlyWhatWasWrittenIsQuoted(t *testing.T) {
	l := newLibrary(t)
	g := l.start("vienna", "standard").play("", "", "F Bre - Mos")
	g.save()
	l.says("/games/vienna/S1901M", "<q>F Bre - Mos</q>", true)
	g.play("", "", "F Bre - Atlantis").save()
	l.says("/games/vienna/F1901M", `class="failed"`, true)
	l.says("/games/vienna/F1901M", " ?", false)
	l.says("/games/vienna/F1901M.txt", " ?", false)
	l.says("/games/vienna/F1901M.json", `"written"`, false)
}

func TestTheTermsReadAsEnglish(t *testing.T) {
	l := newLibrary(t)
	l.vienna()
	pond := l.start("pond", "mancala")
	for next, words := range map[time.Duration]string{time.Hour: "every hour.", 2 * time.Hour: "every 2 hours.", 90 * time.Minute: "every 90 minutes.", time.Minute: "every minute."} {
		pond.game.Settings.Move.Next = record.Duration(next)
		pond.save()
		l.says("/games/pond", words, true)
	}
	l.says("/games/pond", "A draw", false)
	l.says("/games/vienna", "A draw includes all survivors.", true)
}
