package play_test

import (
	"bytes"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	gomail "github.com/emersion/go-message/mail"
	"golang.org/x/net/html"

	"pbem.example/judge/internal/diplomacy"
	"pbem.example/judge/internal/duel"
	"pbem.example/judge/internal/judge"
	"pbem.example/judge/internal/mancala"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/web/archive"
	"pbem.example/judge/internal/web/play"
	"pbem.example/judge/store"
	"pbem.example/judge/templates"
)

var shelf = sync.OnceValue(func() movemaker.Shelf {
	words := templates.Builtin()
	return movemaker.Shelf{txn.Must(diplomacy.New(words, diplomacy.Options{Effort: 20})), mancala.New(words), duel.New(words)}
})

// A rig is a judge behind a proxy that strips /dip, with a clock and its people's mail.
type rig struct {
	t       testing.TB
	db      *store.DB
	judge   *judge.Judge
	url     string
	handler http.Handler
	elapsed atomic.Int64
	changes atomic.Int64
	// down makes the proxy fail, and mute makes it lose the judge's answers.
	down, mute atomic.Bool
	// polls is locked to keep a page from asking, unprompted, what is on file.
	polls   sync.RWMutex
	written int
	mails   []sentMail
	// mailbox is what [rig.deliver] has brought.
	mailbox []judge.Incoming
}

type sentMail struct {
	lane                     store.Lane
	to, id, references, text string
}

func newRig(t testing.TB) *rig { return openRig(t, filepath.Join(t.TempDir(), "judge.db")) }

func openRig(t testing.TB, path string) *rig {
	r := &rig{t: t, db: txn.Must(record.Open(path))}
	t.Cleanup(func() { txn.Check(r.db.Close()) })
	log := slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	r.judge = txn.Must(judge.New(judge.Config{Address: "judge@example.org", Code: "TEST"}, r.db, shelf(), templates.Builtin(), log))
	server := httptest.NewServer(http.StripPrefix("/dip", http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if req.Method == http.MethodGet && req.Header.Get("Accept") == "application/json" {
			if !r.polls.TryRLock() {
				w.WriteHeader(http.StatusBadGateway)
				return
			}
			defer r.polls.RUnlock()
		}
		switch {
		case r.mute.Load():
			r.handler.ServeHTTP(httptest.NewRecorder(), req)
			fallthrough
		case r.down.Load():
			w.WriteHeader(http.StatusBadGateway)
		default:
			r.handler.ServeHTTP(w, req)
		}
	})))
	t.Cleanup(server.Close)
	r.url = server.URL + "/dip"
	r.serve(r.url)
	return r
}

func (r *rig) serve(public string) {
	service := r.judge.PlayAt(public)
	service.Passwords = secret.NewPasswords(2)
	pages := archive.New(r.db, shelf(), templates.Builtin(), archive.Options{Now: r.now, IsMember: play.IsMember(service, r.now)})
	r.handler = play.New(play.Options{Service: service, Archive: pages, Now: r.now, Changed: func() { r.changes.Add(1) }})
}

func (r *rig) now() time.Time {
	return time.Date(2027, 1, 4, 12, 0, 0, 0, time.UTC).Add(time.Duration(r.elapsed.Load()))
}

// pass moves the clock, and lets the judge do nothing.
func (r *rig) pass(d time.Duration) { r.elapsed.Add(int64(d)) }

func (r *rig) letter(from, header, body string) judge.Incoming {
	r.written++
	return judge.Incoming{Arrived: r.now(), Raw: fmt.Appendf(nil, "From: %s@example.org\nTo: judge@example.org\nMessage-ID: <%d@example.org>\n%s\n%s\n", from, r.written, header, body)}
}

// answer writes a reply to someone's newest mail that holds a text.
func (r *rig) answer(from, to, body string) judge.Incoming {
	r.t.Helper()
	m := r.newest(from, to)
	return r.letter(from, fmt.Sprintf("In-Reply-To: <%s>\nReferences: %s <%[1]s>\n", m.id, m.references), body)
}

func (r *rig) deliver(letter judge.Incoming) {
	r.mailbox = append(r.mailbox, letter)
	txn.Check(r.judge.Handle(r.now(), []judge.Incoming{letter}))
	r.settle()
}

func (r *rig) write(from, body string) { r.deliver(r.letter(from, "", body)) }

func (r *rig) reply(from, body string) {
	r.t.Helper()
	r.deliver(r.answer(from, "key to", body))
}

// settle does what the daemon would.
func (r *rig) settle() {
	for {
		for txn.Must(r.judge.Think(r.now())) {
			continue
		}
		r.collect()
		if due := txn.Must(r.judge.NextDue()); due.IsZero() || due.After(r.now()) {
			return
		}
		txn.Must(r.judge.Advance(r.now(), r.now()))
	}
}

// collect sends the outbox, less the maps.
func (r *rig) collect() {
	var queue []store.Outgoing
	txn.Check(r.db.Update(func(tx *store.Tx) error {
		queue = txn.Must(tx.Outbox(r.now(), 1000))
		for _, o := range queue {
			txn.Check(tx.Dequeue(o))
		}
		return nil
	}))
	for _, o := range queue {
		o.Body = regexp.MustCompile(`,"picture":\{.*?\}`).ReplaceAll(o.Body, nil)
		reader := txn.Must(gomail.CreateReader(bytes.NewReader(txn.Must(r.judge.Compose(o)))))
		text := string(txn.Must(io.ReadAll(txn.Must(reader.NextPart()).Body)))
		r.mails = append(r.mails, sentMail{o.Lane, strings.TrimSuffix(o.To, "@example.org"), txn.Must(reader.Header.MessageID()), reader.Header.Get("References"), text})
	}
}

func (r *rig) mailsTo(who, text string) []sentMail {
	r.collect()
	return slices.DeleteFunc(slices.Clone(r.mails), func(m sentMail) bool { return m.to != who || !strings.Contains(m.text, text) })
}

func (r *rig) newest(who, text string) sentMail {
	r.t.Helper()
	found := r.mailsTo(who, text)
	if len(found) == 0 && text == "" {
		r.t.Fatalf("%s has no mail", who)
	} else if len(found) == 0 {
		r.t.Fatalf("%s has no mail with %q, but last got:\n%s", who, text, r.newest(who, "").text)
	}
	return found[len(found)-1]
}

// start begins vienna, a game of Diplomacy in which only the named powers have players.
func (r *rig) start(settings string, powers ...string) {
	const name = "vienna"
	create := []string{"CREATE " + name + " gmword", "SET MOVE DELAY 0", "SET RETREAT DELAY 0", "SET ADJUST DELAY 0"}
	for power := range strings.FieldsSeq("austria england france germany italy russia turkey") {
		if !slices.Contains(powers, power) {
			create = append(create, "DUMMY "+power)
		}
	}
	r.write("gm", strings.Join(create, "\n"))
	for _, power := range powers {
		r.write(power, "JOIN "+name+" AS "+power+"\nSET PASSWORD "+power+"word")
	}
	r.write("gm", "SIGNON M"+name+" gmword\n"+settings)
	r.newest(powers[0], name+", Spring 1901: the game begins")
}

func (r *rig) vienna() (g *record.Game) {
	txn.Check(r.db.View(func(tx *store.Tx) (err error) {
		g, err = record.NewLedger(tx).Game("vienna")
		return err
	}))
	return g
}

func (r *rig) onFile(seat movemaker.SeatName) string {
	return strings.Join(regexp.MustCompile(`[AF] [A-Z]{3}[^"]*|WAIVE`).FindAllString(string(r.vienna().Seat(seat).Desk.Orders.RawMessage), -1), ", ")
}

func (r *rig) link(who string) string {
	r.t.Helper()
	return regexp.MustCompile(`http\S+/signin/\w+`).FindString(r.newest(who, "/signin/").text)
}

// A reader is a browser without JavaScript.
type reader struct {
	rig    *rig
	client *http.Client
	header http.Header
}

type response struct {
	status int
	header http.Header
	url    *url.URL
	body   string
}

func (r *rig) stranger() *reader {
	return &reader{r, &http.Client{Jar: txn.Must(cookiejar.New(nil))}, http.Header{}}
}

func (r *rig) signIn(who string) *reader {
	r.t.Helper()
	b := r.stranger()
	b.post("/signin", url.Values{"address": {who + "@example.org"}})
	b.post(r.link(who), nil).expect(r.t, http.StatusOK, "Signed in as "+who)
	return b
}

func (b *reader) do(method, path string, form url.Values) response {
	if strings.HasPrefix(path, "/") {
		path = b.rig.url + path
	}
	request := txn.Must(http.NewRequest(method, path, strings.NewReader(form.Encode())))
	request.Header = b.header.Clone()
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	got := txn.Must(b.client.Do(request))
	defer got.Body.Close()
	return response{got.StatusCode, got.Header, got.Request.URL, string(txn.Must(io.ReadAll(got.Body)))}
}

func (b *reader) get(path string) response { return b.do(http.MethodGet, path, nil) }

func (b *reader) post(path string, form url.Values) response {
	return b.do(http.MethodPost, path, form)
}

// order loads vienna's page and sends its form with some orders chosen.
func (b *reader) order(orders ...string) response {
	b.rig.t.Helper()
	return b.post(ordersPage, b.get(ordersPage).form(b.rig.t, "orders", orders...))
}

func (p response) expect(t testing.TB, status int, texts ...string) response {
	t.Helper()
	for _, text := range append(texts, "") {
		if p.status != status || !strings.Contains(html.UnescapeString(p.body), text) {
			t.Fatalf("%s gave %d, want %d with %q:\n%s", p.url, p.status, status, text, regexp.MustCompile(`(?s)<svg.*</svg>|<option.*?</option>\s*`).ReplaceAllString(p.body, ""))
		}
	}
	return p
}

func attribute(n *html.Node, name string) (string, bool) {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val, true
		}
	}
	return "", false
}

// form fills a form in as a browser would, with the options and buttons of some values chosen.
func (p response) form(t testing.TB, id string, choices ...string) url.Values {
	t.Helper()
	values, left := url.Values{}, slices.Clone(choices)
	take := func(n *html.Node) bool {
		value, _ := attribute(n, "value")
		i := slices.Index(left, value)
		if i >= 0 {
			left = slices.Delete(left, i, i+1)
		}
		return i >= 0
	}
	for form := range txn.Must(html.Parse(strings.NewReader(p.body))).Descendants() {
		if own, _ := attribute(form, "id"); own != id {
			continue
		}
		for n := range form.Descendants() {
			name, _ := attribute(n, "name")
			value, _ := attribute(n, "value")
			for option := range n.ChildNodes() {
				if _, selected := attribute(option, "selected"); option.Data == "option" && take(option) {
					value, _ = attribute(option, "value")
					break
				} else if selected {
					value, _ = attribute(option, "value")
				}
			}
			if name != "" && (n.Data != "button" || take(n)) {
				values.Add(name, value)
			}
		}
	}
	if len(left) > 0 || len(values) == 0 {
		t.Fatalf("the form %s of %s (%d) does not offer %q", id, p.url, p.status, left)
	}
	return values
}
