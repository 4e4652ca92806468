package judge

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	gomail "github.com/emersion/go-message/mail"

	"pbem.example/judge/internal/diplomacy"
	"pbem.example/judge/internal/diplomacy/course"
	"pbem.example/judge/internal/duel"
	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/game/timetable"
	"pbem.example/judge/internal/mancala"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/store"
	"pbem.example/judge/templates"
)

const (
	judgeAddress = "judge@example.org"
	domain       = "@example.org"
)

var (
	realShelf = sync.OnceValue(func() movemaker.Shelf { return shelfIn(templates.Builtin()) })
	powers    = strings.Fields("austria england france germany italy russia turkey")
)

func shelfIn(words *templates.Set) movemaker.Shelf {
	dip := txn.Must(diplomacy.New(words, diplomacy.Options{Effort: 40}))
	return movemaker.Shelf{dip, mancala.New(words), duel.New(words), course.New(words, dip)}
}

// sketcher spares most tests the drawing of maps: its picture names the scene.
type sketcher struct {
	movemaker.Movemaker
	movemaker.Chronicler
	movemaker.Exchanger
	movemaker.Reporter
}

func (sketcher) PNG(s movemaker.Scene) ([]byte, error) {
	return fmt.Appendf(nil, "played=%t", !s.Record.Empty()), nil
}
func (sketcher) SVG(movemaker.Scene) ([]byte, error) { return nil, errors.ErrUnsupported }

func sketchShelf() movemaker.Shelf {
	shelf := append(movemaker.Shelf{}, realShelf()...)
	shelf[0] = sketcher{shelf[0], shelf[0].(movemaker.Chronicler), shelf[0].(movemaker.Exchanger), shelf[0].(movemaker.Reporter)}
	shelf[3] = course.New(templates.Builtin(), shelf[0].(sketcher))
	return shelf
}

// A rig is a judge with a clock, and the mailboxes of its people.
type rig struct {
	t     testing.TB
	db    *store.DB
	judge *Judge
	now   time.Time
	log   bytes.Buffer
	sent  int
	// all is every mail that the judge has sent, and fresh those of the last step.
	all, fresh mailbag
	// mailbox is what [rig.send] has brought.
	mailbox []Incoming
	// faults is set by a test that expects errors in the log.
	faults bool
}

func newRig(t testing.TB, configure ...func(*Config, *movemaker.Shelf)) *rig {
	return openRig(t, filepath.Join(t.TempDir(), "judge.db"), configure...)
}

func openRig(t testing.TB, path string, configure ...func(*Config, *movemaker.Shelf)) *rig {
	r := &rig{t: t, db: txn.Must(record.Open(path)), now: time.Date(2027, 1, 4, 12, 0, 0, 0, time.UTC)}
	config, shelf := Config{Address: judgeAddress, Code: "TEST"}, sketchShelf()
	for _, change := range configure {
		change(&config, &shelf)
	}
	r.judge = txn.Must(New(config, r.db, shelf, templates.Builtin(), slog.New(slog.NewTextHandler(&r.log, nil))))
	r.judge.service.Passwords = secret.NewPasswords(2)
	t.Cleanup(func() {
		if _, isTest := t.(*testing.T); isTest && !r.faults {
			if _, _, err := r.judge.Verify(); err != nil {
				t.Error("verify:", err)
			}
			if _, err := r.judge.VerifyRatings(); err != nil {
				t.Error("verify:", err)
			}
		}
		txn.Check(r.db.Close())
	})
	return r
}

type outgoing struct{ from, cc, subject, body, inReplyTo, references, header string }

func (m outgoing) by(from string) outgoing {
	m.from = from
	return m
}

func (r *rig) letter(m outgoing) Incoming {
	r.sent++
	header := fmt.Sprintf("From: %s%s\nTo: %s\nSubject: %s\nMessage-ID: <%d@%s.example>\n%s", m.from, domain, judgeAddress, m.subject, r.sent, m.from, m.header)
	if m.cc != "" {
		header += "Cc: " + m.cc + domain + "\n"
	}
	if m.inReplyTo != "" {
		header += "In-Reply-To: <" + m.inReplyTo + ">\nReferences: " + m.references + "\n"
	}
	return Incoming{Raw: []byte(header + "Content-Type: text/plain; charset=utf-8\n\n" + m.body + "\n"), Arrived: r.now}
}

// reply answers someone's newest mail that holds a text, and quotes it without
// marks, as Outlook does.
func (r *rig) reply(who, to, body string) outgoing {
	found := r.all.to(who).with(to)
	if to == "" { // a computer's letter is answered only on purpose
		found = slice.Filter(found, func(m sentMail) bool { return !m.fromComputer() })
	}
	if len(found) == 0 {
		r.t.Fatalf("%s has no mail with %q", who, to)
	}
	m := found[len(found)-1]
	return outgoing{
		from: who, subject: "Re: " + m.subject, body: body + "\n\n" + m.text,
		inReplyTo: m.id, references: m.references + " <" + m.id + ">",
	}
}

func (r *rig) send(m outgoing) {
	r.mailbox = append(r.mailbox, r.letter(m))
	r.fetch(r.mailbox[len(r.mailbox)-1])
}

// settle does what the daemon would: computers think, due events are taken, and
// the outbox is sent.
func (r *rig) settle() {
	for {
		for txn.Must(r.judge.Think(r.now)) {
			continue
		}
		if !r.isDue() {
			if r.collect(); !r.isDue() {
				return
			}
		}
		txn.Must(r.judge.Advance(r.now, r.now))
	}
}

func (r *rig) isDue() bool {
	due := txn.Must(r.judge.NextDue())
	return !due.IsZero() && !due.After(r.now)
}

func (r *rig) collect() {
	var queue []store.Outgoing
	txn.Check(r.db.Update(func(tx *store.Tx) error {
		queue = txn.Must(tx.Outbox(r.now, 1_000_000))
		for _, o := range queue {
			txn.Check(tx.Dequeue(o))
		}
		return nil
	}))
	var tags []store.Tag
	for _, o := range queue {
		if o.Tag != "" && !slices.Contains(tags, o.Tag) {
			tags = append(tags, o.Tag)
		}
	}
	txn.Check(r.judge.ResultsSent(r.now, tags))
	for _, o := range queue {
		m := parseSent(o.To, txn.Must(r.judge.Compose(o)))
		r.all, r.fresh = append(r.all, m), append(r.fresh, m)
	}
	if !r.faults && strings.Contains(r.log.String(), "level=ERROR") {
		r.t.Fatal(strings.ReplaceAll(r.log.String(), `\n`, "\n"))
	}
}

func (r *rig) wait(d time.Duration) {
	r.fresh = nil
	end := r.now.Add(d)
	for due := txn.Must(r.judge.NextDue()); !due.IsZero() && !due.After(end); due = txn.Must(r.judge.NextDue()) {
		r.now = timetable.Later(r.now, due)
		r.settle()
	}
	r.now = end
}

func (r *rig) startGame(name, settings string) {
	r.send(outgoing{from: "gm", body: "CREATE " + name + " gmword\n" + settings})
	for _, power := range powers {
		r.send(outgoing{from: power, body: "JOIN " + name + " AS " + power})
	}
}

// A sentMail is a mail of the judge's as its reader sees it.
type sentMail struct {
	to, subject, id, references, header, text, html string
	pictures                                        []string
}

func (m sentMail) fromComputer() bool {
	return strings.Contains(m.references, "<"+game.ComputerThreadID)
}

func (m sentMail) String() string {
	return fmt.Sprintf("To: %s\nSubject: %s\n\n%s%s\n", m.to, m.subject, m.text, strings.Join(m.pictures, "\n"))
}

func parseSent(to string, raw []byte) sentMail {
	reader := txn.Must(gomail.CreateReader(bytes.NewReader(raw)))
	header, _, _ := strings.Cut(string(raw), "\r\n\r\n")
	m := sentMail{
		to: strings.TrimSuffix(to, domain), header: header, subject: txn.Must(reader.Header.Subject()),
		id: txn.Must(reader.Header.MessageID()), references: reader.Header.Get("References"),
	}
	for part, err := reader.NextPart(); !errors.Is(err, io.EOF); part, err = reader.NextPart() {
		body := string(txn.Must(io.ReadAll(txn.Must(part, err).Body)))
		switch kind := part.Header.Get("Content-Type"); {
		case strings.HasPrefix(kind, "text/plain"):
			m.text = strings.ReplaceAll(body, "\r\n", "\n")
		case strings.HasPrefix(kind, "text/html"):
			m.html = body
		default:
			m.pictures = append(m.pictures, "[picture "+body+"]")
		}
	}
	return m
}

type mailbag []sentMail

func (b mailbag) to(who string) mailbag {
	return slice.Filter(b, func(m sentMail) bool { return m.to == who })
}

func (b mailbag) with(text string) mailbag {
	want := pattern(text)
	return slice.Filter(b, func(m sentMail) bool { return want.MatchString(m.String()) })
}
