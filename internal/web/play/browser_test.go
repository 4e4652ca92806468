package play_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// give taps out orders, parted by ";". A word in capitals is a province, and any other
// text, between commas, a button.
func (b *tab) give(orders string) {
	b.t.Helper()
	for _, step := range strings.FieldsFunc(orders, func(r rune) bool { return r == ';' || r == ',' }) {
		if step = strings.TrimSpace(step); step == strings.ToUpper(step) {
			b.tap(step)
		} else {
			b.press(step)
		}
	}
}

func (b *tab) signIn(r *rig, who string) {
	b.t.Helper()
	b.do(chromedp.Navigate(r.url+ordersPage), chromedp.SendKeys(chromedp.CSS("#address"), who+"@example.org"))
	b.picture("signin")
	b.press("Mail me a link")
	b.see("h1", "Check your mail")
	b.do(chromedp.Navigate(r.link(who)))
	b.press("Sign in")
	b.see("#saved", "No orders yet")
}

func TestTwoYearsByTaps(t *testing.T) {
	t.Parallel()
	for width, height := range map[int64]int64{390: 844, 1280: 800} {
		t.Run(fmt.Sprint(width), func(t *testing.T) {
			t.Parallel()
			b, r := newTab(t, width, height), newRig(t)
			r.start("", "france", "germany")
			b.signIn(r, "france")
			for _, turn := range []struct{ phase, taps, filed, byMail string }{
				{"Spring 1901", "BRE, MAO; PAR, BUR; MAR, Support, PAR, BUR", "F BRE - MAO, A PAR - BUR, A MAR S A PAR - BUR", "A MUN - RUH\nA BER - MUN\nF KIE - HOL"},
				{"Fall 1901", "MAO, SPA, moves to Spain (north; BUR, Hold; MAR, Hold", "F MAO - SPA/NC, A BUR H, A MAR H", "A MUN - BUR\nA RUH S A MUN - BUR\nF HOL H"},
				{"Fall 1901 retreats", "BUR, GAS", "A BUR R GAS", ""},
				{"Winter 1901", "Waive a build; PAR, Build army; BRE, Build fleet", "F BRE B", "Build an army in Kiel"},
				{"Spring 1902", "BRE, ENG; SPA, MAO; GAS, Hold; MAR, Support, GAS, GAS", "F BRE - ENG, F SPA/NC - MAO, A GAS H, A MAR S A GAS", "A BUR H\nA RUH H\nF HOL H\nA KIE H"},
				{
					"Fall 1902", "GAS, WAL; MAO, Convoy, GAS, WAL; ENG, Convoy, GAS, WAL; MAR, Hold",
					"A GAS - WAL, F MAO C A GAS - WAL, F ENG C A GAS - WAL, A MAR H", "A BUR H\nA RUH H\nF HOL H\nA KIE H",
				},
			} {
				b.see("h1", "France, "+turn.phase)
				b.picture(turn.phase + " before")
				b.give(turn.taps)
				b.see("#saved", "Saved, not ready")
				for order := range strings.SplitSeq(turn.filed, ", ") {
					b.see(fmt.Sprintf(".marks [data-order=%q] path", order), "")
					if filed := r.onFile("France"); !strings.Contains(filed, order) || len(filed) != len(turn.filed) {
						t.Fatalf("%s: France has %q on file, want %q", turn.phase, filed, turn.filed)
					}
				}
				b.picture(turn.phase)
				b.press("Ready")
				b.see("#saved", "Saved and ready")
				// The page finds the next phase by itself.
				if r.pass(time.Hour); turn.byMail != "" {
					r.reply("germany", turn.byMail)
				}
				r.settle()
			}
			b.see("h1", "France, Spring 1903")
			b.see("#orders label", "Army Wales")
			b.press("vienna")
			b.see("h1", "vienna")
			b.do(chromedp.Navigate(r.url + "/my"))
			b.see(".mine", "You owe")
			b.picture("my")
			b.press("Sign out")
			b.see("h1", "Sign in")
		})
	}
}

func TestThePageSaysWhenOrdersAreNotSaved(t *testing.T) {
	t.Parallel()
	b, r := newTab(t, 390, 844), newRig(t)
	r.start("", "france", "germany")
	b.signIn(r, "france")

	// By keyboard, the panel's buttons and the selects do all that taps do.
	b.do(chromedp.Focus(chromedp.CSS("#places button:last-child")), chromedp.KeyEvent(kb.Enter))
	b.see("#prompt[role=status]:focus", "Army Paris: tap where it goes")
	b.see(".lit", "Gascony")
	b.picture("lit")
	b.do(chromedp.KeyEvent(kb.Tab + kb.Enter))
	b.see("#prompt", "Army Paris: holds")
	// Changes that wait behind a request travel together, and are filed in the order of the form.
	b.see("#saved", "Saved, not complete")
	r.expectOnFile("A PAR H")
	b.do(chromedp.Focus(chromedp.CSS("[name=order0]")), chromedp.KeyEvent(kb.ArrowDown))
	b.see("#attention", "Marseilles")
	b.see("#saved", "Saved, not complete")
	r.expectOnFile("A PAR H, F BRE H")

	r.down.Store(true)
	b.give("PAR, GAS")
	b.see("#saved", "NOT saved")
	b.picture("offline")
	r.down.Store(false)
	b.give("BRE, No order")
	b.see("#saved", "Saved, not complete")
	r.expectOnFile("A PAR - GAS")

	// An order is taken, its answer is lost, and the player goes back to the first.
	r.mute.Store(true)
	b.give("PAR, PIC")
	for r.onFile("France") != "A PAR - PIC" && b.ctx.Err() == nil {
		time.Sleep(10 * time.Millisecond)
	}
	b.see("#saved", "NOT saved")
	r.mute.Store(false)
	b.give("PAR, GAS")
	b.see("#saved", "Saved, not complete")
	r.expectOnFile("A PAR - GAS")

	// The page says so when it finds orders on file that it has not shown.
	r.polls.Lock()
	r.pass(time.Minute)
	r.reply("france", "A PAR - BUR")
	b.do(chromedp.Focus(chromedp.CSS("#orders .primary")), chromedp.KeyEvent(kb.Enter))
	b.see("#problem", "changed by mail or on another page")
	b.see(`.marks [data-order="A PAR - BUR"] path`, "")
	r.polls.Unlock()

	r.down.Store(true)
	b.give("MAR, SPA")
	b.see("#saved", "NOT saved")
	r.write("gm", "SIGNON Mvienna gmword\nPROCESS")
	r.down.Store(false)
	b.see("#problem", "The game is now in Fall 1901")
	b.see("#saved", "NOT saved")
	r.expectOnFile("")
}

func TestTheSandboxInABrowser(t *testing.T) {
	t.Parallel()
	b, r := newTab(t, 1280, 800), newRig(t)
	r.start("", "france")
	b.do(chromedp.Navigate(r.url + "/games/vienna"))
	b.press("Try orders")
	for _, turn := range [][2]string{
		{"Spring 1901", "VEN, TYR; ROM, VEN; STP, BOT"}, {"Fall 1901", "TYR, TRI; VEN, Support, TYR, TRI; BOT, SWE"}, {"Fall 1901 retreats", "ALB"},
		{"Winter 1901", "BUD, Disband; STP, Build fleet, Build a fleet in St Petersburg (north"},
	} {
		b.see("h1", turn[0])
		if turn[0] == "Fall 1901 retreats" { // A dislodged unit may be drawn over the border.
			b.tapBeside("TRI", -10, -60)
		}
		b.give(turn[1])
		b.see(`.marks [data-order^="A "] path, .marks [data-order^="F "] path`, "")
		b.picture("sandbox " + turn[0])
		b.press("Adjudicate")
	}
	b.see("#orders label", "Fleet St Petersburg (north")
	b.press("← Back")
	b.see("h1", "Winter 1901")
	b.give("VIE, Disband")
	b.do(chromedp.Reload())
	b.see(`.marks [data-order="A VIE D"] path`, "")

	// A move that could also go by convoy goes by land unless the player says so.
	b.do(chromedp.Navigate(r.url + "/games/vienna/sandbox?play=T:F+ANK+-+BLA"))
	b.give("CON, BUL")
	b.see(`.marks [data-order="A CON - BUL"] path`, "")
	b.press("Instead:")
	b.see("#prompt", "convoy")
}
