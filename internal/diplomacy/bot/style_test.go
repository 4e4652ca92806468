package bot

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
)

func styled(tb testing.TB, words string) Style {
	tb.Helper()
	s, err := Style{}.With(words)
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func TestStyleWordsAreLaidOverTheCurrentStyle(t *testing.T) {
	for _, c := range []struct{ current, words, want string }{
		{"", "", "neutral aggressiveness 50"},
		{"", "Audacious AGGRESSIVENESS 70", "audacious aggressiveness 70"},
		{"", "aggressiveness=0%,\tcautious.\r\n", "cautious aggressiveness 0"},
		{"", "temperament: shifting,posture desperate", "shifting aggressiveness 50 posture desperate"},
		{"cautious aggressiveness 9", "posture defensive", "cautious aggressiveness 9 posture defensive"},
		{"", "weight fleets 0 weight attack 1,5", "neutral aggressiveness 50 weight attack 1.5 weight fleets 0"},
		{"posture expanding weight homes 2", "posture auto weight homes auto", "neutral aggressiveness 50"},
	} {
		got, err := styled(t, c.current).With(c.words)
		if err != nil || got.String() != c.want || got != styled(t, c.want) {
			t.Errorf("%q over %q gives %q, %v; want %q", c.words, c.current, got, err, c.want)
		}
		var back Style
		if text, _ := json.Marshal(got); json.Unmarshal(text, &back) != nil || back != got {
			t.Errorf("%s comes back from JSON as %q", text, back)
		}
	}
}

func TestBadStyleIsRefusedWithTheValidWords(t *testing.T) {
	current := styled(t, "cautious")
	for _, c := range []struct {
		words string
		part  StylePart
		word  string
		valid string
	}{
		{"reckless", PartTemperament, "reckless", "audacious"},
		{"audacious posture smug", PartPosture, "smug", "defensive"},
		{"posture", PartPosture, "", "auto"},
		{"weight luck 2", PartWeight, "luck", "garrison"},
		{"weight attack 3.5", PartWeightValue, "3.5", "0 to 3"},
		{"weight attack NaN", PartWeightValue, "nan", "0 to 3"},
		{"aggressiveness 101", PartAggressiveness, "101", "0 to 100"},
		{"aggressiveness -1", PartAggressiveness, "-1", "0 to 100"},
	} {
		got, err := current.With(c.words)
		bad, ok := errors.AsType[*StyleError](err)
		if !ok || bad.Part != c.part || bad.Word != c.word || !slices.Contains(bad.Valid, c.valid) || !strings.Contains(err.Error(), c.valid) {
			t.Errorf("%q gives %#v", c.words, err)
		}
		if got != current {
			t.Errorf("%q changed the style to %q", c.words, got)
		}
	}
}

func TestPinnedPostureAndOverriddenWeightStand(t *testing.T) {
	m := Memory{Posture: Aggressive, Mood: Audacious, Mix: 1}
	got := styled(t, "audacious aggressiveness 100 posture defensive weight attack 0.25").weigh(m, false)
	for i, row := range Weights() {
		want := row.Values[Defensive] + row.Step
		if i == wAttack {
			want = 0.25
		}
		if got[i] != want {
			t.Errorf("%s is %v, want %v", row.Name, got[i], want)
		}
	}
}
