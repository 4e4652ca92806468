package judge

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/store"
)

func seatedRig(t testing.TB, configure ...func(*Config, *movemaker.Shelf)) *rig {
	r := newRig(t, configure...)
	r.startGame("vienna", "")
	return r
}

// play runs steps of a conversation.
func (r *rig) play(steps string) { r.converse(r.t.Name(), steps) }

// fetch gives the judge letters as one batch.
func (r *rig) fetch(letters ...Incoming) {
	r.fresh = nil
	txn.Check(r.judge.Handle(r.now, letters))
	r.settle()
}

// orders is a reply to the opening position.
func (r *rig) orders(who, text string) outgoing { return r.reply(who, "has begun", text) }

func (r *rig) wantNoFrenchOrders() {
	r.send(r.orders("france", "STATUS"))
	r.play("france gets You have no orders on file")
}

func edited(l Incoming, old, with string) Incoming {
	l.Raw = bytes.Replace(l.Raw, []byte(old), []byte(with), 1)
	return l
}

func TestAutomaticMailIsNeitherObeyedNorAnswered(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	for _, field := range []string{
		"Auto-Submitted: auto-replied", "Return-Path: <>", "Precedence: bulk", "List-Id: <dip.example.org>",
		"X-Autoreply: yes", "X-Failed-Recipients: a@example.org",
	} {
		m := r.orders("france", "A Par - Bur")
		m.header = field + "\n"
		if r.send(m); len(r.fresh.to("france")) > 0 {
			t.Errorf("%s was answered: %s", field, r.fresh)
		}
	}
	for _, from := range []string{"judge", "judge+tag", "MAILER-DAEMON"} {
		if r.send(outgoing{from: from, body: "HELP"}); len(r.fresh) > 0 {
			t.Errorf("%s was answered", from)
		}
	}
	r.wantNoFrenchOrders()
}

func TestMailThatFailsDMARCIsNotObeyed(t *testing.T) {
	t.Parallel()
	r := seatedRig(t, func(c *Config, _ *movemaker.Shelf) { c.AuthservID = "mx.example.org" })
	m := r.orders("france", "A Par - Bur")
	m.header = "Authentication-Results: mx.example.org; dmarc=fail\nAuthentication-Results: mx.example.org; dmarc=pass\n"
	r.send(m)
	r.play("france gets failed the DMARC check...Nothing was changed")
	r.wantNoFrenchOrders()
	for _, results := range []string{"mx.example.org; dmarc=pass", "elsewhere.example; dmarc=fail"} {
		m.header = "Authentication-Results: " + results + "\n"
		r.send(m)
		r.play("france gets A PAR - BUR")
	}
}

func TestUnreadableMailIsRefusedWhole(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	order := func() Incoming { return r.letter(r.orders("france", "A Par - Bur")) }
	oversize := order()
	oversize.Oversize = true
	for why, letter := range map[string]Incoming{
		"too large":            oversize,
		"too much text":        r.letter(r.orders("france", "A Par - Bur\n"+strings.Repeat("and so on and on\n", 20_000))),
		"damaged or cut short": edited(order(), "Content-Type:", "Content-Transfer-Encoding: base64\nContent-Type:"),
	} {
		r.fetch(letter)
		r.play("france gets " + why + "...your orders on file stand")
	}
	r.fetch(Incoming{Arrived: r.now}, Incoming{Raw: []byte("\x00\xff"), Arrived: r.now}, edited(order(), "From: ", "From: mallory@example.org, "))
	if len(r.fresh) > 0 {
		t.Errorf("mail without one sender was answered: %s", r.fresh)
	}
	r.wantNoFrenchOrders()
}

func TestMailTakesEffectOnce(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	first := r.letter(r.orders("france", "A Par - Bur\nPRESS TO G\nHello"))
	r.fetch(first, first)
	if len(r.fresh) != 2 {
		t.Errorf("want an answer and one press, got %s", r.fresh)
	}
	r.send(r.orders("france", "A Par - Pic"))
	r.wait(time.Hour)
	redelivered := edited(first, "From:", "Received: from another relay\nFrom:")
	redelivered.Raw, redelivered.Arrived = bytes.ReplaceAll(redelivered.Raw, []byte("\n"), []byte("\r\n")), r.now
	if r.fetch(first, redelivered); len(r.fresh) > 0 {
		t.Errorf("a mail was taken again: %s", r.fresh)
	}
	r.fetch(edited(first, "A Par - Bur", "A Mar - Spa")) // a Message-ID that is used again
	r.play("france gets A PAR - PIC...A MAR - SPA")
}

func TestKeySurvivesARelayThatReplacesTheMessageID(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	relayed := func(m outgoing) outgoing {
		m.references = strings.Replace(m.references, m.inReplyTo, "123@relay.example", 1)
		m.inReplyTo = "123@relay.example"
		return m
	}
	r.send(relayed(r.orders("france", "A Par - Bur\nPRESS TO G\nHello")))
	r.play("france gets Orders on file...A PAR - BUR")
	r.send(relayed(r.reply("germany", "Hello", "Good day")))
	r.play("france gets Press from Germany to France...Good day")
}

func (r *rig) backup() []byte {
	var file bytes.Buffer
	txn.Check(r.db.Backup(&file))
	return file.Bytes()
}

func restoredRig(t *testing.T, backup []byte) *rig {
	path := filepath.Join(t.TempDir(), "judge.db")
	txn.Check(os.WriteFile(path, backup, 0o600))
	return openRig(t, path)
}

func TestKeysFromAfterARestoredBackup(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	backup := r.backup()
	r.startGame("later", "")
	r.play("watcher writes OBSERVE vienna\nwatcher replies\n\tBROADCAST\n\tHello\ngm replies to :: The master in vienna, Spring 1901: the game\n\tPROCESS")

	restored := restoredRig(t, backup)
	restored.all = r.all
	restored.play(`france replies to Movement results
	A Par - Bur
france gets restored from a backup...NOTHING HAS BEEN DONE YET
france replies to later has begun
	A Par - Bur
france gets :: France in vienna...NOTHING HAS BEEN DONE YET
france replies to Broadcast from an observer
	Hello yourself
france gets no longer knows who wrote
watcher replies to You are now watching
	Thanks
watcher gets no longer held`)
	restored.fetch(restored.bounce(r.all.to("watcher")[0]), restored.bounce(r.all.with("later has begun")[0]))
}

// bounce is the report of a far server that refused a mail.
func (r *rig) bounce(m sentMail) Incoming {
	r.sent++
	return Incoming{Arrived: r.now, Raw: fmt.Appendf(nil, `From: MAILER-DAEMON@example.org
Message-ID: <%d@bounce.example>
Content-Type: multipart/report; report-type=delivery-status; boundary=b

--b
Content-Type: message/delivery-status

Reporting-MTA: dns; example.org

Final-Recipient: rfc822; %[2]s
Action: failed
Diagnostic-Code: smtp; 550 %[2]s is unknown
--b
Content-Type: text/rfc822-headers

%s
--b--
`, r.sent, m.to+domain, m.header)}
}

func TestBouncesReachTheMaster(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	opening := r.all.to("france").with("has begun")[0]
	r.fetch(r.bounce(opening))
	r.play("gm gets Mail to France (france@example.org) is not arriving...550\ngermany gets nothing")
	r.fetch(r.bounce(opening))
	r.play("gm gets nothing\nwait 25h")
	r.fetch(edited(r.bounce(opening), opening.id, "123@relay.example"))
	r.play("gm gets Mail to France")
	r.fetch(edited(r.bounce(r.all.to("italy")[0]), "Action: failed", "Action: delayed"), r.bounce(sentMail{to: "italy", header: "Message-ID: <m.forged@example.org>"}))
	r.play("gm gets nothing")
}

func TestABounceThatNamesNoMailIsPassedOnAsHearsay(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	cut := outgoing{from: "postmaster", subject: "Undeliverable", body: "Delivery to italy@example.org failed: buy watches\n\nMessage-ID: <m.cut"}
	r.send(cut)
	r.play("gm gets mail to italy@example.org is not arriving...cannot tell\ngm lacks watches\npostmaster gets nothing")
	r.send(cut)
	r.play("gm gets nothing")

	r = newRig(t)
	r.startGame("fog", "SET GUNBOAT")
	r.send(cut)
	r.play("gm gets nothing")
}

func TestUndeliverableMailNamesNoPlayerToAMasterWhoPlaysGunboat(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.play("gm writes\n\tCREATE vienna gunboat\ngm writes JOIN vienna AS Italy")
	txn.Check(r.judge.Handle(r.now, []Incoming{r.letter(outgoing{from: "hidden", body: "JOIN vienna AS France"})}))
	var queue []store.Outgoing
	txn.Check(r.db.View(func(tx *store.Tx) (err error) {
		queue, err = tx.Outbox(r.now, 10)
		return err
	}))
	queue = slice.Filter(queue, func(o store.Outgoing) bool { return o.To == "hidden"+domain })
	txn.Check(r.judge.Undeliverable(r.now, queue[0], "550 hidden@example.org is unknown"))
	r.settle()
	r.play("gm gets Mail to a player is not arriving\ngm lacks hidden\ngm lacks France")
}

func TestCapOnAnswersNeverDropsAPlayersOrders(t *testing.T) {
	t.Parallel()
	r := seatedRig(t, func(c *Config, _ *movemaker.Shelf) { c.Limits.AnswersPerHour = 5 })
	r.play("france replies\n\tSET PASSWORD croissant\nfrance replies\n\tCONFIRM\nwait 1h")
	for name, flood := range map[string]outgoing{"forged": {from: "france", body: "HELP"}, "looping": r.orders("france", "I am away")} {
		before := len(r.all)
		for range 12 {
			r.send(flood)
		}
		if got := r.all[before:]; len(got) != 6 || len(got.with("ignores further such mail")) != 1 {
			t.Errorf("%s: want five answers and one notice, got %d", name, len(got))
		}
	}
	r.play(`france replies to has begun
	A Par - Bur
france gets A PAR - BUR
france writes
	SIGNON Fvienna croissant
	A Mar - Spa
france gets A MAR - SPA
germany writes HELP
germany gets help
wait 1h
france writes HELP
france gets help`)
}

func TestCapOnWrongPasswords(t *testing.T) {
	t.Parallel()
	r := seatedRig(t, func(c *Config, _ *movemaker.Shelf) { c.Limits = Limits{WrongPasswordsPerHour: 3, AnswersPerHour: 8} })
	r.play(`france replies
	SET PASSWORD croissant
france replies
	CONFIRM
second writes OBSERVE vienna otherword
gm replies
	PROMOTE second@example.org`)
	guess := func(seat string, times int) {
		for i := range times {
			r.send(outgoing{from: "mallory", body: fmt.Sprintf("SIGNON %svienna guess%d", seat, i)})
		}
	}
	guess("F", 3)
	guess("M", 3)
	r.play(`# Past the cap a right password is held, and answered like a wrong one.
mallory writes
	SIGNON Mvienna gmword
	TERMINATE
mallory gets too many wrong passwords
gm gets may be a lucky guess...TERMINATE
france gets nothing
# The player's own address is counted apart.
france writes
	SIGNON Fvienna croissant
	A Par - Bur
france gets Orders on file...A PAR - BUR`)
	guess("F", 4)
	r.play(`# Nor does an answer give it away once wrong ones get none.
mallory writes
	SIGNON Fvienna croissant
	A Par - Gas
mallory gets nothing
france gets may be a lucky guess...A Par - Gas
france replies
	CONFIRM
france gets A PAR - GAS
wait 1h
cafe writes
	SIGNON Fvienna croissant
	A Par - Pic
cafe gets A PAR - PIC`)
}

func TestWhoMayCreateAndHowOften(t *testing.T) {
	t.Parallel()
	r := newRig(t, func(c *Config, _ *movemaker.Shelf) { c.Creators, c.Limits.GamesPerDay = []string{"Ann" + domain}, 2 })
	r.play(`bob writes CREATE one
bob gets has not allowed your address
ann writes CREATE one
ann writes CREATE two
ann gets two is created
ann writes CREATE three
ann gets may create 2 games a day
wait 24h
ann writes CREATE three
ann gets three is created`)
}
