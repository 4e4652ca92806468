package play_test

import (
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/txn"
)

func TestReadyOnAnOutdatedPageDoesNotHurryThePhase(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("", "france")
	phone, laptop := r.signIn("france"), r.signIn("france")
	old := phone.order("A PAR - BUR", "F BRE H")
	laptop.order("A PAR - GAS")
	page := phone.post(ordersPage, old.form(t, "orders", "A MAR H")).expect(t, http.StatusOK, `role="alert">Your orders were changed`, "Saved, not ready")
	r.settle()
	r.expectOnFile("F BRE H, A PAR - GAS, A MAR H")
	phone.get("/my").expect(t, http.StatusOK, "saved, not ready")
	phone.post(ordersPage, page.form(t, "orders"))
	r.settle()
	r.expectPhase("F1901M")
}

func TestAButtonOnAnOutdatedPageIsMeant(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.write("gm", "CREATE vienna gmword\nSET VARIANT duel")
	r.write("ann", "JOIN vienna")
	r.write("bob", "JOIN vienna")
	b := r.signIn("ann")
	old := b.order("high slash")
	b.order("parry").expect(t, http.StatusOK, `value="parry" aria-current`)
	b.post(ordersPage, old.form(t, "orders", "high slash")).expect(t, http.StatusOK, `value="high slash" aria-current`)
}

func TestAPageActsOnlyForTheSeatThatItShows(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("", "england", "france", "italy")
	page, england := r.signIn("france").get(ordersPage), r.signIn("england")
	press := page.form(t, "press")
	press.Set("to", "Italy")
	press.Set("text", "Shall we attack England?")
	england.post("/games/vienna/press", press).expect(t, http.StatusConflict, "signed in as England")
	england.post("/games/vienna/draw", page.form(t, "draw", "draw")).expect(t, http.StatusConflict)
	england.post(ordersPage, page.form(t, "orders")).expect(t, http.StatusConflict)
	if len(r.mailsTo("italy", "Shall we")) > 0 || r.vienna().Seat("England").Desk.Draw != nil {
		t.Error("France's page acted for England")
	}
}

func TestThePageTellsOfMovesThatBuildsHaveFollowed(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("PROCESS", "france")
	b := r.signIn("france")
	for _, orders := range [][]string{{"F BRE - PIC", "A PAR - PIC", "A MAR - SPA"}, {"WAIVE"}} {
		b.order(orders...)
		r.settle()
	}
	b.get(ordersPage).expect(t, http.StatusOK, "France, Spring 1902", "<h2>Fall 1901", "<code>A PAR - PIC", "<h2>Winter 1901", "The position in words")
}

// TestWhatIsChosenIsOnFile changes one order at a time, by either door, in phases of moves and of builds.
func TestWhatIsChosenIsOnFile(t *testing.T) {
	t.Parallel()
	r, random := newRig(t), rand.New(rand.NewPCG(1, 8))
	r.start("", "france")
	b := r.signIn("france")
	menu := func() movemaker.Menu {
		g := r.vienna()
		return txn.Must(txn.Must(shelf()[0].Open(g.Rules, g.State)).Menu("France", g.Seat("France").Desk.Orders))
	}
	given := func(orders []string) []string {
		return slices.DeleteFunc(slices.Sorted(slices.Values(orders)), func(order string) bool { return order == "" })
	}
	filed := func() (orders []string) {
		for _, d := range menu().Decisions {
			orders = append(orders, d.Filed.Notation)
		}
		return orders
	}
	for _, last := range [][]string{{"F BRE - MAO", "A MAR - SPA", "A PAR - PIC"}, {"F MAO - POR", "A SPA H", "A PIC - BEL"}, nil} {
		b.post("/games/vienna/wait", b.get(ordersPage).form(t, "wait", "on"))
		for range 15 {
			r.pass(time.Minute)
			m, want := menu(), filed()
			i := random.IntN(len(want))
			if want[i] = ""; random.IntN(3) > 0 {
				want[i] = m.Decisions[i].Orders[random.IntN(len(m.Decisions[i].Orders))].Notation
			}
			if len(given(want)) > m.Due {
				continue
			}
			if strings.Contains(want[i], " ") && random.IntN(3) == 0 {
				r.reply("france", want[i])
			} else {
				form := b.get(ordersPage).form(t, "orders")
				form.Set("order"+string(rune('0'+i)), want[i])
				b.post(ordersPage, form).expect(t, http.StatusOK)
			}
			if got := filed(); !slices.Equal(given(got), given(want)) {
				t.Fatalf("%q is on file, want %q", got, want)
			}
		}
		if last != nil {
			b.order(last...)
			b.post("/games/vienna/wait", b.get(ordersPage).form(t, "wait", "off"))
			r.settle()
		}
	}
	r.expectPhase("W1901A")
}
