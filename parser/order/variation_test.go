package order_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order"
)

// varyWordings changes each one-line wording that gives orders, and hands check
// what the wording and its variation are read as.
func varyWordings(vary func(text string) []string, check func(text string, before, after []string)) {
	r := standardReader()
	for _, w := range wordings() {
		before := taken(w.pos.Board, must(r.Read(w.pos, w.writer, []string{w.text})))
		if len(before) == 0 || strings.Contains(w.text, "\n") {
			continue
		}
		for _, text := range vary(w.text) {
			check(text, before, taken(w.pos.Board, must(r.Read(w.pos, w.writer, strings.Split(text, "\n")))))
		}
	}
}

func frame(frames ...string) func(string) []string {
	return func(text string) (texts []string) {
		for _, f := range frames {
			texts = append(texts, fmt.Sprintf(f, text))
		}
		return texts
	}
}

func TestDressingChangesNoOrder(t *testing.T) {
	dress := frame("\ufeff%s\r", "  %s \t", "Hi all,\n\n%s\n\nBest wishes,\nAnna", "Orders\n%s\nThanks\nSent from my iPhone", "• %s")
	varyWordings(func(text string) []string {
		return append(dress(text), strings.ToUpper(text), strings.ToLower(text), strings.ReplaceAll(text, " ", "\u00a0"))
	}, func(text string, before, after []string) {
		// Outlook's arrows and bullets are letters, of one case only.
		if !slices.Equal(before, after) && !strings.ContainsAny(text, "À") && !strings.HasPrefix(text, "O\t") {
			t.Errorf("%q: got %q, want %q", text, after, before)
		}
	})
}

func TestDoubtUndoesAnyOrder(t *testing.T) {
	doubt := frame("Should it be %s?", "Do not play %s", "If Italy agrees, %s", "Italy suggested %s", "Maybe %s", "Last turn: %s")
	varyWordings(func(text string) []string {
		if strings.ContainsAny(text, ".!;?") {
			return nil // another sentence is not under the doubt
		}
		return doubt(text)
	}, func(text string, _, after []string) {
		if len(after) > 0 {
			t.Errorf("%q gave %q", text, after)
		}
	})
}

func TestWrappingInventsNoOrder(t *testing.T) {
	varyWordings(func(text string) (texts []string) {
		for i, c := range text {
			if c == ' ' && i >= 30 {
				texts = append(texts, text[:i]+"\n"+text[i+1:])
			}
		}
		return texts
	}, func(text string, before, after []string) {
		if slices.ContainsFunc(after, func(o string) bool { return !slices.Contains(before, o) }) {
			t.Errorf("%q: got %q, want %q", text, after, before)
		}
	})
}

func TestOneSlipInAFullNameIsMendedOrRefused(t *testing.T) {
	b, rng := adjudicator.Standard(), rand.New(rand.NewPCG(3, 4))
	mended, total := 0, 0
	for range 20 {
		pos := randomPosition(rng, b, adjudicator.Movement)
		for _, u := range pos.Units {
			o := pos.AsRead(u.Move(pick(rng, b.Moves(u.Type, u.Place))))
			name := b.ProvinceName(o.To.Province)
			i := 1 + rng.IntN(len(name)-2)
			slip := pick(rng, []string{name[:i] + name[i+1:], name[:i+1] + name[i:], name[:i] + name[i+1:i+2] + name[i:i+1] + name[i+2:], name[:i] + "e" + name[i+1:]})
			text := strings.Replace(order.Words(b, o), "to "+name, "to "+slip, 1)
			got := taken(b, must(standardReader().Read(pos, u.Power, []string{text})))
			if total++; slices.Equal(got, []string{b.FormatOrder(o)}) {
				mended++
			} else if len(got) > 0 {
				t.Errorf("%q was read as %q", text, got)
			} else {
				t.Logf("%q was refused", text)
			}
		}
	}
	if mended < total*97/100 {
		t.Errorf("mended only %d of %d", mended, total)
	}
}

func TestSplicedWordingsAreWellFormed(t *testing.T) {
	all, rng := wordings(), rand.New(rand.NewPCG(5, 6))
	for range 3000 {
		var text strings.Builder
		for range 1 + rng.IntN(4) {
			words := strings.SplitAfter(pick(rng, all).text, " ")
			from := rng.IntN(len(words))
			text.WriteString(strings.Join(words[from:from+1+rng.IntN(len(words)-from)], ""))
			text.WriteString(pick(rng, []string{"", " ", " ", "\n", ", ", " (", " - ", "? "}))
		}
		checkAnyText(t, text.String())
	}
}
