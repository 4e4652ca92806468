package order_test

import (
	"slices"
	"strings"
	"testing"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order"
)

func FuzzRead(f *testing.F) {
	for i, w := range wordings() {
		if i%8 == 0 {
			f.Add(w.text)
		}
	}
	f.Fuzz(checkAnyText)
}

// FuzzWords spells its text with one word or mark for each two bytes, and so
// reaches deeper into the grammar than changes to single letters do.
func FuzzWords(f *testing.F) {
	var words []string
	for _, w := range wordings() {
		words = append(words, strings.Fields(w.text)...)
	}
	slices.Sort(words)
	words = slices.Compact(words)
	common := strings.Split("A F a the Par Mar Bur Bre Mao Spa Nor Liv - - S C H B D R to via and or , . ? : ( ) / \n \n with that it nc army", " ")
	f.Add([]byte{0, 0, 0, 4, 0, 12, 0, 6})
	f.Fuzz(func(t *testing.T, picks []byte) {
		var text []string
		for pair := range slices.Chunk(picks, 2) {
			if n := int(pair[len(pair)-1]); pair[0] < 128 {
				text = append(text, common[n%len(common)])
			} else {
				text = append(text, words[(int(pair[0])<<8|n)%len(words)])
			}
		}
		checkAnyText(t, strings.Join(text, " "))
	})
}

// checkAnyText holds for every text: nothing panics, entries are well formed,
// the adjudicator takes the orders, and an order's notation reads as that order.
func checkAnyText(t *testing.T, text string) {
	r, lines := standardReader(), strings.Split(text, "\n")
	for _, setting := range []string{spring, retreat, winter} {
		pos, france := setUp(setting)
		_, _ = r.ReadAhead(pos.Phase.Kind, france, lines)
		_, _ = r.Province(pos, text)
		for _, writer := range []adjudicator.Power{france, adjudicator.NoPower} {
			entries, _ := r.Read(pos, writer, lines)
			var orders []adjudicator.Order
			for _, e := range entries {
				checkEntry(t, e, len(lines))
				if e.Order.Kind != adjudicator.NoOrder {
					orders = append(orders, e.Order)
				}
				if e.Kind == order.Understood && e.Read.Unit.Power == france && !strings.Contains(strings.ToUpper(text), "TYR") {
					notation := pos.Board.FormatOrder(e.Read)
					if again := taken(pos.Board, must(r.Read(pos, france, []string{notation}))); !slices.Equal(again, []string{notation}) {
						t.Errorf("%q gave %s, which reads as %q", text, notation, again)
					}
				}
			}
			if _, err := adjudicator.Adjudicate(pos, adjudicator.Rules{}, orders); err != nil {
				t.Errorf("%q: %v", text, err)
			}
		}
	}
}

func checkEntry(t *testing.T, e order.Entry, lines int) {
	understood := e.Kind == order.Understood
	if e.Text == "" || e.FirstLine < 0 || e.FirstLine > e.LastLine || e.LastLine >= lines ||
		(e.Read.Kind != adjudicator.NoOrder) != understood ||
		(e.Order.Kind != adjudicator.NoOrder) != (understood || e.Kind == order.Nonsense) ||
		(e.Problem == order.NoProblem) != (understood || e.Kind == order.Chat) {
		t.Errorf("malformed entry %+v", e)
	}
}
