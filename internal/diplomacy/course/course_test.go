package course

import (
	"bytes"
	"image/png"
	"strings"
	"testing"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/movemaker/conformance"
	"pbem.example/judge/templates"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// newCourse runs under house rules that would leave the retreat lesson no retreat.
func newCourse() *maker {
	words, house := templates.Builtin(), must(adj.Rules{}.With("dislodged", "disband"))
	return New(words, must(diplomacy.New(words, diplomacy.Options{Rules: house}))).(*maker)
}

func TestConformance(t *testing.T) { conformance.Run(t, newCourse()) }

func TestMapIsACloseUp(t *testing.T) {
	m := newCourse()
	width := func(painter movemaker.Painter) int {
		return must(png.DecodeConfig(bytes.NewReader(must(painter.PNG(movemaker.Scene{Rules: usualRules()}))))).Width
	}
	if part, whole := width(m), width(m.diplomacy); part > whole/2 || part < whole/4 {
		t.Errorf("a lesson's map is %d pixels wide, of %d", part, whole)
	}
}

func TestAnswers(t *testing.T) {
	m := newCourse()
	for _, c := range []struct{ lesson, orders, why string }{
		{"move", "A Par-Bur", ""},
		{"move", "Paris to Picardy", "Army Paris moves to Picardy"},
		{"move", "Paris to Munich", "Munich"},
		{"bounce", "Marseilles holds", "enters Burgundy"},
		{"support", "Mar - Bur; Par S Mar - Bur", ""},
		{"support", "Par - Bur; Mar - Bur", "1 against 1"},
		{"support", "Par - Bur", "Marseilles had no order"},
		{"cut", "Mar - Bur; Par S Mar - Bur; Eng - Bel", ""},
		{"cut", "Par - Bur; Mar S Par - Bur", "2 against 2"},
		{"convoy", "Brest to London", "convoy"},
		{"convoy", "Eng - Lon", "not in London"},
		{"retreat", "Burgundy to Belgium", ""},
		{"retreat", "Burgundy to Paris", "no centre"},
		{"build", "Build F Mar", ""},
		{"build", "Build an army in Brest", "no new fleet"},
		{"build", "Build a fleet in Paris", "Paris"},
	} {
		task := must(m.task(storedState{Lesson: c.lesson}))
		reading := must(task.Read(learner, movemaker.Orders{}, strings.Split(c.orders, "; ")))
		sheet := must(task.Review(learner, reading.Orders))
		if said := strings.Join(sheet.Attention, "\n"); sheet.Complete != (c.why == "") || !strings.Contains(said, c.why) {
			t.Errorf("%s, %q: complete is %t, with %q", c.lesson, c.orders, sheet.Complete, said)
		}
	}
}
