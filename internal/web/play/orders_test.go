package play_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
)

const ordersPage = "/games/vienna/orders"

// expectOnFile checks France's orders.
func (r *rig) expectOnFile(want string) {
	r.t.Helper()
	if got := r.onFile("France"); got != want {
		r.t.Fatalf("France has %q on file, want %q", got, want)
	}
}

func (r *rig) expectPhase(want movemaker.PhaseID) {
	r.t.Helper()
	if got := r.vienna().Phase.ID; got != want {
		r.t.Fatalf("the game is in %s, want %s", got, want)
	}
}

func TestOrderingByTheForm(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("", "england", "france")
	b := r.signIn("france")
	b.get(ordersPage).expect(t, http.StatusOK, "No orders yet")
	woken := r.changes.Load()
	page := b.order("A PAR - BUR").expect(t, http.StatusOK, "Saved, not complete")
	if r.newest("france", "A PAR - BUR (Army Paris moves to Burgundy)"); r.changes.Load() == woken {
		t.Error("the daemon was not woken")
	}

	// A mail comes while the page is open. What the player leaves alone stays.
	r.reply("france", "A MAR - SPA\nF BRE - NTH")
	b.post(ordersPage, page.form(t, "orders", "A PAR - PIC")).expect(t, http.StatusOK, `value="F BRE - NTH"`)
	r.expectOnFile("A PAR - PIC, A MAR - SPA, F BRE - NTH")
	form := b.get(ordersPage).form(t, "orders", "F BRE - MAO")
	form.Set("order1", "")
	b.post(ordersPage, form)
	r.expectOnFile("F BRE - MAO, A PAR - PIC")

	for _, bad := range []string{"A MUN - BUR", "A PAR - BUR", "A MAR - MOS", "A MAR H\nA PAR H", "<b>"} {
		form := b.get(ordersPage).form(t, "orders", "F BRE H")
		form.Set("order1", bad)
		if page := b.post(ordersPage, form).expect(t, http.StatusBadRequest, "is not a legal order"); strings.Contains(page.body, `"<b>`) {
			t.Error("an order became markup")
		}
	}
	form.Del("order2")
	b.post(ordersPage, form).expect(t, http.StatusBadRequest, "does not fit")
	r.expectOnFile("F BRE - MAO, A PAR - PIC")
}

func TestBuildsAndWaivers(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("", "france")
	b := r.signIn("france")
	for _, orders := range [][]string{{"F BRE - MAO", "A MAR - SPA", "A PAR - PIC"}, {"F MAO - POR", "A SPA H", "A PIC - BEL"}} {
		b.order(orders...)
		r.settle()
	}
	b.order("WAIVE", "WAIVE").expect(t, http.StatusOK, "give 3", "Saved, not complete")
	r.expectOnFile("WAIVE, WAIVE")
	b.order("F BRE B", "A PAR B").expect(t, http.StatusBadRequest, "only 3 orders")
	form := b.get(ordersPage).form(t, "orders", "F BRE B", "A PAR B")
	form.Set("order3", "")
	b.post(ordersPage, form).expect(t, http.StatusOK, "Saved and ready")
	r.expectOnFile("F BRE B, A PAR B, WAIVE")
}

func TestAPageNeverPlaysAPhaseNorOrdersForAnother(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("", "england", "france")
	b := r.signIn("france")
	r.reply("england", "F LON H\nF EDI H\nA LVP H")
	spring := b.order("A PAR H", "A MAR H", "F BRE H").form(t, "orders", "A PAR - BUR")
	b.post(ordersPage, spring).expect(t, http.StatusConflict, "about to be played")
	b.post("/games/vienna/press", url.Values{"to": {"England"}, "text": {"Good luck"}}).expect(t, http.StatusOK)
	r.expectPhase("S1901M")
	r.settle()
	b.post(ordersPage, spring).expect(t, http.StatusConflict, "The game is now in Fall 1901")
	b.post("/games/vienna/wait", spring).expect(t, http.StatusConflict)
	r.expectOnFile("")

	r.write("gm", "SIGNON Mvienna gmword\nROLLBACK")
	r.expectPhase("S1901M")
	b.post(ordersPage, spring).expect(t, http.StatusConflict, "another turn")
}

func TestOrdersAfterTheDeadline(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("SET GRACE +1000h", "england", "france")
	b, timing := r.signIn("france"), r.vienna().Timing
	r.pass(timing.Deadline.Sub(r.now()))
	b.order("A PAR H").expect(t, http.StatusOK)
	r.pass(timing.Grace.Sub(r.now()))
	b.order("A MAR H").expect(t, http.StatusConflict, "closed")
	r.expectOnFile("A PAR H")
}

func TestDraftsShareAReceiptAndDoNotHurryThePhase(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("", "france")
	b := r.signIn("france")
	receipts := func() int { r.settle(); return len(r.mailsTo("france", "what you did on the web")) }
	for _, order := range []string{"A PAR H", "A MAR H", "F BRE H", "A PAR - GAS"} {
		form := b.get(ordersPage).form(t, "orders", order)
		form.Set("draft", "")
		b.post(ordersPage, form)
		if r.pass(time.Minute); receipts() != 0 {
			t.Fatal("a draft got a receipt at once")
		}
	}
	if r.pass(time.Minute); receipts() != 1 {
		t.Fatalf("the drafts got %d receipts", receipts())
	}
	r.newest("france", "A PAR - GAS")
	b.get(ordersPage).expect(t, http.StatusOK, "Spring 1901", "Saved, not ready")

	b.post("/games/vienna/wait", b.get(ordersPage).form(t, "wait", "on")).expect(t, http.StatusOK, "Stop waiting")
	for range 20 {
		b.order("A PAR - BUR")
	}
	b.order("A PAR - PIC")
	if r.pass(time.Hour); receipts() != 1+6+1 {
		t.Errorf("there are %d receipts", receipts())
	}
	r.newest("france", "A PAR - PIC")
	b.post("/games/vienna/wait", b.get(ordersPage).form(t, "wait", "off"))
	r.settle()
	r.expectPhase("F1901M")
}

func TestWebOrdersCloseAQuestion(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("", "france")
	r.reply("france", "A PAR H\nA MAR H\nF BRE H\nShould I move Paris to Gascony?")
	b := r.signIn("france")
	b.get(ordersPage).expect(t, http.StatusOK, "Spring 1901", "The judge asked by mail", "Saved, not ready")
	b.order("A PAR - BUR")
	r.settle()
	r.expectPhase("F1901M")
}

func TestAMailThatWebOrdersOvertookIsHeld(t *testing.T) {
	t.Parallel()
	for name, mail := range map[string]struct{ who, body string }{
		"reply":    {"france", "A PAR - GAS"},
		"clearing": {"france", "CLEAR ORDERS\nA PAR - GAS"},
		"password": {"france", "SIGNON Fvienna franceword\nA PAR - GAS\nSIGNOFF"},
		"master":   {"gm", "SIGNON Mvienna gmword\nBECOME France\nA PAR - GAS"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			r.start("", "england", "france")
			b := r.signIn("france")
			slow, press := r.answer(mail.who, "key to", mail.body), r.answer("france", "key to", "PRESS TO England\nHello there\nENDPRESS")
			r.pass(time.Minute)
			b.order("A PAR - BUR")
			r.deliver(slow)
			r.deliver(press)
			r.expectOnFile("A PAR - BUR")
			r.newest("england", "Hello there")
			r.deliver(r.answer(mail.who, "You gave orders on the web after", "YES"))
			r.expectOnFile("A PAR - GAS")
		})
	}
}

func TestPressAndDraws(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("SET NO PARTIAL", "england", "france", "italy")
	b := r.signIn("france")
	note := url.Values{"to": {"England"}, "text": {"A PAR - BUR\r\n</textarea>\x00"}}
	b.post("/games/vienna/press", note).expect(t, http.StatusBadRequest, "A PAR - BUR\r\n</textarea>")
	r.write("gm", "SIGNON Mvienna gmword\nSET PARTIAL")
	b.post("/games/vienna/press", note).expect(t, http.StatusOK, "Sent.")
	r.newest("france", "press sent")
	r.deliver(r.answer("england", "</textarea>", "Agreed, gladly."))
	r.newest("france", "Agreed, gladly.")
	for _, line := range []string{"PRESS TO Italy", "end press", "// a note to myself"} {
		two := url.Values{"to": {"England"}, "text": {"Peace?\r\n" + line + "\r\nLet us both attack."}}
		b.post("/games/vienna/press", two).expect(t, http.StatusBadRequest, "works only in a mail", "Let us both attack.")
	}
	b.post("/games/vienna/press", url.Values{"to": {"England"}, "text": {"Hi Italy, let us both attack."}}).expect(t, http.StatusBadRequest, "greets Italy", "both attack")
	r.deliver(r.answer("italy", "has begun", "SET MY NAME Emma"))
	for _, text := range []string{"Emma, let us both attack.", "Thanks Emma! Let us both attack."} {
		b.post("/games/vienna/press", url.Values{"to": {"England"}, "text": {text}}).expect(t, http.StatusBadRequest, "greets Emma")
	}
	b.post("/games/vienna/press", url.Values{"to": {"*"}, "text": {"Emma, shall we both attack?"}}).expect(t, http.StatusBadRequest, "would go to EVERYONE")
	if b.post("/games/vienna/press", url.Values{"to": {"*"}, "text": {"Everyone: Emma, you traitor!"}}); len(r.mailsTo("england", "you traitor")) == 0 {
		t.Error("a call in public was not sent")
	}
	if len(r.mailsTo("england", "both attack")) > 0 {
		t.Error("England read what was typed for another reader")
	}
	for _, text := range []string{"Peace?\r\nalso my orders: paris to gascony", "Peace?\r\nPar - Gas\r\nMar - Spa"} {
		own := url.Values{"to": {"Italy"}, "text": {text}}
		before := len(r.mailsTo("italy", "Peace?"))
		b.post("/games/vienna/press", own).expect(t, http.StatusBadRequest, "your own orders in it", "Send it with my orders in it")
		own.Set("knowingly", "on")
		if b.post("/games/vienna/press", own).expect(t, http.StatusOK, "Sent."); len(r.mailsTo("italy", "Peace?")) != before+1 {
			t.Errorf("Italy did not get %q just once", text)
		}
	}
	note.Set("to", "Atlantis")
	b.post("/games/vienna/press", note).expect(t, http.StatusBadRequest)
	if r.expectOnFile(""); len(r.mailsTo("italy", "</textarea>")) > 0 {
		t.Error("Italy read press to England")
	}

	vote := func(how string) response { return b.post("/games/vienna/draw", b.get(ordersPage).form(t, "draw", how)) }
	vote("draw").expect(t, http.StatusOK, "You have voted for a draw")
	vote("no").expect(t, http.StatusOK, "Vote for a draw")
	r.deliver(r.answer("england", "the game begins", "SET DRAW"))
	r.deliver(r.answer("italy", "the game begins", "SET DRAW"))
	if vote("draw").expect(t, http.StatusOK); r.vienna().Stage != record.Over {
		t.Error("the game goes on")
	}
	b.get(ordersPage).expect(t, http.StatusForbidden, "vienna is over")
	b.get("/my").expect(t, http.StatusOK, "vienna")
}

func TestSmallGamesGetButtons(t *testing.T) {
	t.Parallel()
	for variant, move := range map[string]string{"mancala": "pit 2", "duel": "high slash"} {
		r := newRig(t)
		r.write("gm", "CREATE vienna gmword\nSET VARIANT "+variant)
		seats := r.vienna().Seats
		r.write("ann", "JOIN vienna AS "+string(seats[0].Name))
		r.write("bob", "JOIN vienna AS "+string(seats[1].Name))
		b := r.signIn("ann")
		b.order(move).expect(t, http.StatusOK, `value="`+move+`" aria-current`)
		r.newest("ann", move+" (")
		tried := b.get("/games/vienna/sandbox").form(t, "orders", move)
		b.get("/games/vienna/sandbox?adjudicate&"+tried.Encode()).expect(t, http.StatusOK, "<code>"+move)
	}
}

func TestAPageClosesOnlyAQuestionThatItShowed(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("", "france")
	b := r.signIn("france")
	before := b.get(ordersPage).form(t, "orders", "A PAR - BUR", "A MAR H", "F BRE H")
	r.reply("france", "Should Brest go to Picardy?")
	r.pass(time.Minute)
	b.post(ordersPage, before).expect(t, http.StatusOK, "has asked about them", "Picardy")
	r.pass(time.Minute)
	if r.settle(); r.vienna().Serial != 1 {
		t.Fatal("the phase ran over a question that was not shown")
	}
	b.order()
	r.pass(time.Hour)
	if r.settle(); r.vienna().Serial == 1 {
		t.Error("the question stayed open after it was shown")
	}
}
