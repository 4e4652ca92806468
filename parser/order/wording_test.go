package order_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order"
)

// setUp reads a line such as "S1902R France: A PAR, A BUR > GAS PIC; Germany: A BUR".
// The first power writes, and ">" gives the retreats of a dislodged unit.
func setUp(line string) (*adjudicator.Position, adjudicator.Power) {
	b := adjudicator.Standard()
	phase, rest, _ := strings.Cut(line, " ")
	pos := adjudicator.NewPosition(b, must(adjudicator.ParsePhase(phase)))
	var writer adjudicator.Power
	for part := range strings.SplitSeq(rest, ";") {
		name, units, _ := strings.Cut(part, ":")
		owner := power(b, strings.TrimSpace(name))
		if writer == adjudicator.NoPower {
			writer = owner
		}
		for _, text := range strings.FieldsFunc(units, func(r rune) bool { return r == ',' }) {
			text, retreats, dislodged := strings.Cut(text, ">")
			d := adjudicator.DislodgedUnit{Unit: must(b.ParseUnit(owner, strings.TrimSpace(text)))}
			for at := range strings.FieldsSeq(retreats) {
				d.Retreats = append(d.Retreats, must(b.ParsePlace(at)))
			}
			if dislodged {
				pos.Dislodged = append(pos.Dislodged, d)
			} else {
				pos.Units = append(pos.Units, d.Unit)
			}
		}
	}
	return pos, writer
}

// summary lists what is not chat: orders in notation, the rest as "kind/problem".
func summary(b *adjudicator.Board, entries []order.Entry) []string {
	var list []string
	for _, e := range entries {
		if e.Kind == order.Understood {
			list = append(list, b.FormatOrder(e.Read))
		} else if e.Kind != order.Chat {
			list = append(list, fmt.Sprintf("%v/%v", e.Kind, e.Problem))
		}
	}
	return list
}

// wording is a line of a file in testdata. After a line "@ position" (see setUp),
// each is "text ==> result", where "⏎" breaks the text into lines. The result is
// "none" (no order), "chat" (nothing like one), the orders, or every entry other
// than chat if any is given as "kind/problem".
type wording struct {
	file, text, result string
	pos                *adjudicator.Position
	writer             adjudicator.Power
}

func wordings() (all []wording) {
	for _, file := range must(filepath.Glob("testdata/*.txt")) {
		w := wording{file: filepath.Base(file)}
		for line := range strings.Lines(string(must(os.ReadFile(file)))) {
			if setting, ok := strings.CutPrefix(line, "@ "); ok {
				w.pos, w.writer = setUp(strings.TrimSpace(setting))
			} else if text, result, ok := strings.Cut(line, " ==> "); ok {
				w.text, w.result = strings.ReplaceAll(text, "⏎", "\n"), strings.TrimSpace(result)
				all = append(all, w)
			}
		}
	}
	return all
}

func TestWordings(t *testing.T) {
	for _, w := range wordings() {
		b := w.pos.Board
		entries := must(standardReader().Read(w.pos, w.writer, strings.Split(w.text, "\n")))
		got, want := taken(b, entries), strings.Split(w.result, "; ")
		if w.result != strings.ToUpper(w.result) && w.result != "none" {
			got = summary(b, entries)
		}
		if w.result == "none" || w.result == "chat" {
			want = nil
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: %q\n\tgot %q, want %q", w.file, w.text, summary(b, entries), want)
		}
	}
}
