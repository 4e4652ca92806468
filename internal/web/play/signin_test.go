package play_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"pbem.example/judge/store"
)

func ask(b *reader, address string) response {
	return b.post("/signin", url.Values{"address": {address}})
}

func TestALinkSignsInOnceAndOnlyByItsButton(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("", "england", "france")
	r.newest("england", "Give your orders on the web: "+r.url+"/games/vienna/orders")
	b := r.stranger()
	form := b.get("/games/vienna/orders").expect(t, http.StatusOK, `name="address"`, `name="game" value="vienna"`)
	b.post(form.url.String(), url.Values{"address": {" Eve <England@Example.ORG> "}})
	link := r.link("england")
	if lane := r.newest("england", link).lane; lane != store.Strangers {
		t.Errorf("the link is in lane %d", lane)
	}
	b.get(link).expect(t, http.StatusOK, "england@example.org")
	b.get("/my").expect(t, http.StatusOK, `name="address"`)
	b.post(link+"a", nil).expect(t, http.StatusForbidden, "Ask for a new one")
	b.post(link, nil).expect(t, http.StatusOK, "England, Spring 1901")
	b.get("/my").expect(t, http.StatusOK, "vienna", "You owe orders for", "Deadline")
	r.stranger().post(link, nil).expect(t, http.StatusForbidden)

	ask(b, "france@example.org")
	r.pass(15 * time.Minute)
	b.get(r.link("france")).expect(t, http.StatusForbidden)
	b.post(r.link("france"), nil).expect(t, http.StatusForbidden)

	// Neither kind of token serves as the other.
	ask(b, "france@example.org")
	forger := r.stranger()
	forger.header.Set("Cookie", "judge_session="+strings.TrimPrefix(r.link("france"), r.url+"/signin/"))
	forger.get("/my").expect(t, http.StatusOK, `name="address"`)
}

func TestTheCookie(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.serve("https://example.org/dip")
	ask(r.stranger(), "ann@example.org")
	answer := httptest.NewRecorder()
	r.handler.ServeHTTP(answer, httptest.NewRequest(http.MethodPost, strings.TrimPrefix(r.link("ann"), "https://example.org/dip"), nil))
	if c := answer.Result().Cookies()[0]; !c.Secure || !c.HttpOnly || c.SameSite != http.SameSiteLaxMode || c.Path != "/dip/" {
		t.Errorf("the cookie is %v", c)
	}
}

func TestThePageAnswersTheSameForAnyAddress(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("", "england", "france")
	r.write("sam", "STOP")
	b := r.stranger()
	want := ask(b, "england@example.org").expect(t, http.StatusOK, "Check your mail").body
	for who, links := range map[string]int{"england": 3, "nobody": 3, "sam": 0} {
		for range 5 {
			if ask(b, who+"@example.org").body != want {
				t.Errorf("%s gets another page", who)
			}
		}
		if got := len(r.mailsTo(who, "/signin/")); got != links {
			t.Errorf("%s got %d links, want %d", who, got, links)
		}
	}
	for _, bad := range []string{"", "england", "judge@example.org", "a@b\r\nBcc: c@d", strings.Repeat("a", 300) + "@example.org"} {
		ask(b, bad).expect(t, http.StatusBadRequest, "not an address")
	}
	if len(r.mailsTo("nobody", "")) != 3 || len(r.vienna().Members) != 3 {
		t.Error("asking for a link changed something")
	}
}

func TestLinksToUnknownAddressesShareABudget(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("", "england", "france")
	before := len(r.mails)
	for i := range 25 {
		ask(r.stranger(), fmt.Sprint("someone", i, "@example.org"))
	}
	if r.collect(); len(r.mails)-before != 20 {
		t.Errorf("%d links went out", len(r.mails)-before)
	}
	r.signIn("england")
}

func TestWhatEndsASession(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("", "england", "france")
	phone, laptop, france := r.signIn("england"), r.signIn("england"), r.signIn("france")
	thief := r.stranger()
	thief.header.Set("Cookie", phone.client.Jar.Cookies(phone.get("/my").url)[0].String())
	thief.get("/my").expect(t, http.StatusOK, "Signed in as")
	phone.post("/signout", nil)
	thief.get("/my").expect(t, http.StatusOK, `name="address"`)
	laptop.get("/my").expect(t, http.StatusOK, "Signed in as")

	ask(phone, "england@example.org")
	r.write("england", "SIGNON Evienna englandword\nRESET KEY")
	laptop.get("/my").expect(t, http.StatusOK, `name="address"`)
	phone.post(r.link("england"), nil).expect(t, http.StatusForbidden)
	france.get("/my").expect(t, http.StatusOK, "Signed in as")
	r.pass(401 * 24 * time.Hour)
	france.get("/my").expect(t, http.StatusOK, `name="address"`)
}

func TestOnlyAProvenAddressActs(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("", "england", "france")
	r.write("england", "SIGNON Evienna englandword\nADD ADDRESS work@example.org")
	request := r.answer("work", "", "YES")
	work := r.signIn("work")
	work.get("/games/vienna/orders").expect(t, http.StatusForbidden)
	r.deliver(request)
	work.get("/games/vienna/orders").expect(t, http.StatusOK, "England, Spring 1901")

	// An address from which replies are taken was never asked whether it is the player's.
	forwarded := r.answer("france", "key to", "A PAR H")
	forwarded.Raw = []byte(strings.Replace(string(forwarded.Raw), "From: france", "From: alias", 1))
	r.deliver(forwarded)
	r.deliver(r.answer("france", "please confirm", "YES"))
	r.newest("france", "alias@example.org")
	r.signIn("alias").get("/games/vienna/orders").expect(t, http.StatusForbidden)
}

func TestLimits(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	b := r.stranger()
	ask(b, strings.Repeat("a", 200_000)).expect(t, http.StatusRequestEntityTooLarge, "128 KB")
	b.get("/signin?%zz").expect(t, http.StatusBadRequest)
	for range 30 {
		ask(b, "ann@example.org")
	}
	ask(b, "ann@example.org").expect(t, http.StatusTooManyRequests)
	other := r.stranger()
	other.header.Set("X-Forwarded-For", "127.0.0.1, 192.0.2.7")
	ask(other, "ann@example.org").expect(t, http.StatusOK)
	r.pass(time.Minute)
	ask(b, "ann@example.org").expect(t, http.StatusOK)
}
