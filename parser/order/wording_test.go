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

// TestWordings runs the files of testdata. After a line "@ position" (see setUp),
// each line is "text ==> result", where "⏎" breaks the text into lines. The
// result is "none" (no order), "chat" (nothing like one), the orders, or every
// entry other than chat if any is given as "kind/problem".
func TestWordings(t *testing.T) {
	r := order.NewReader(adjudicator.Standard())
	for _, file := range must(filepath.Glob("testdata/*.txt")) {
		t.Run(filepath.Base(file), func(t *testing.T) {
			var pos *adjudicator.Position
			var writer adjudicator.Power
			total, wrong, misread := 0, 0, 0
			for line := range strings.Lines(string(must(os.ReadFile(file)))) {
				if setting, ok := strings.CutPrefix(line, "@ "); ok {
					pos, writer = setUp(strings.TrimSpace(setting))
				}
				text, result, ok := strings.Cut(line, " ==> ")
				if !ok {
					continue
				}
				entries := must(r.Read(pos, writer, strings.Split(text, "⏎")))
				got, want := taken(pos.Board, entries), strings.Split(strings.TrimSpace(result), "; ")
				if slices.ContainsFunc(got, func(o string) bool { return !slices.Contains(want, o) }) {
					misread++
				}
				if result != strings.ToUpper(result) && want[0] != "none" {
					got = summary(pos.Board, entries)
				}
				if want[0] == "none" || want[0] == "chat" {
					want = nil
				}
				if total++; !slices.Equal(got, want) {
					wrong++
					t.Errorf("%s\n\tgot %q, want %q", text, summary(pos.Board, entries), want)
				}
			}
			t.Logf("%d of %d right, %d misread", total-wrong, total, misread)
		})
	}
}
