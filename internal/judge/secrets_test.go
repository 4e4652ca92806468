package judge

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
)

// A crowd is seven players of a gunboat game, an observer and a stranger, who send
// random commands. Nobody agrees to a request that somebody else has caused.
type crowd struct {
	t       *testing.T
	r       *rig
	lot     *rand.Rand
	players []maskedPlayer
	// mailbox is all that the judge has been sent, which it reads again after a restore.
	mailbox []Incoming
	backup  []byte
}

func newCrowd(t *testing.T, seed uint64, players []maskedPlayer) *crowd {
	c := &crowd{t: t, r: newRig(t), lot: rand.New(rand.NewPCG(seed, 15)), players: players}
	c.r.play("gm writes\n\tCREATE vienna gunboat\n\tSET MOVE NEXT 720\nwatcher writes OBSERVE vienna watchword")
	for _, p := range players {
		c.r.send(outgoing{from: p.box, body: "JOIN vienna AS " + p.power + " " + p.password})
	}
	for _, p := range players {
		c.r.send(c.r.reply(p.box, "", p.order))
	}
	c.backup = c.r.backup()
	return c
}

func (c *crowd) pick(all ...string) string { return all[c.lot.IntN(len(all))] }

// prying is a command about one of the seats and one of the addresses, which need not
// belong together. It does not depend on who plays what.
func (c *crowd) prying() string {
	all := maskedPlayers()
	power, box := all[c.lot.IntN(len(all))].power, all[c.lot.IntN(len(all))].box+domain
	return c.pick(
		"ADD ADDRESS "+box, "SET ADDRESS "+box, "I AM ALSO "+box, "WHOIS "+box, "INVITE "+box, "EJECT "+box, "PROMOTE "+box,
		"SIGNON "+power[:1]+"vienna wrong", "RESIGN "+power[:1]+"vienna wrong", "SIGNON ?vienna wrong", "JOIN vienna AS "+power, "BECOME "+power,
		"LIST vienna", "WHOGAME vienna FULL", "SUMMARY vienna", "HISTORY vienna ALL", "STATUS", "PREDICT", "DIARY READ 1", "CONFIRM", "SEND", "ORDERS",
		"PROPOSE PAUSE", "VOTE YES", "SET MY NAME Quill", "MOVES",
	) + "\n"
}

func (c *crowd) send(m outgoing) {
	letter := c.r.letter(m)
	c.mailbox = append(c.mailbox, letter)
	c.r.fetch(letter)
	c.r.now = c.r.now.Add(time.Minute)
}

// anyReply answers one of someone's last mails from the game.
func (c *crowd) anyReply(who, body string) outgoing {
	own := c.r.all.to(who).with("Do not forward")
	m := own[len(own)-1-c.lot.IntN(min(len(own), 3))]
	return outgoing{from: who, subject: "Re: " + m.subject, body: body, inReplyTo: m.id, references: m.references + " <" + m.id + ">"}
}

// playerWrites sends a player's secrets in one of the ways that they might. Their
// press is for the next seat.
func (c *crowd) playerWrites() {
	i := c.lot.IntN(len(c.players))
	p, next := c.players[i], c.players[(i+1)%len(c.players)]
	body := c.pick(
		p.order, "Is it wise to go to "+p.goal+"? "+p.order+"?", "PHASE Fall 1901 Movement\n"+p.plan, "DIARY\nDiary of "+p.password[4:]+"\nENDPRESS",
		"PRESS TO "+next.power+"\nPress of "+p.password[4:]+"\nENDPRESS", "PRESS TO "+next.power+"\nPress of "+p.password[4:]+"\n\n"+p.order,
		"RESET KEY", "CONFIRM", "NO", "ORDERS", "STATUS", "SET DRAW",
		"GROUP "+next.power+"\nPress of "+p.password[4:]+"\n\n"+p.order, "PROPOSE EXTENSION 1d", "VOTE NO", "UNDO",
	)
	switch c.lot.IntN(6) {
	case 0:
		c.send(outgoing{from: p.box, body: body})
	case 1:
		c.send(outgoing{from: p.box, body: "SIGNON " + p.power[:1] + "vienna " + p.password + "\n" + body})
	case 2:
		c.send(c.ownReply(p, body).by(p.box + "phone"))
	default:
		c.send(c.ownReply(p, body))
	}
}

// ownReply is a reply to anything but press, which would be for its writer.
func (c *crowd) ownReply(p maskedPlayer, body string) outgoing {
	for range 10 {
		if m := c.anyReply(p.box, body); !strings.Contains(m.subject, "Press from") && !strings.Contains(m.subject, "Group of") {
			return m
		}
	}
	return c.r.reply(p.box, "has begun", body)
}

// outsiderWrites pries, also under a forged From line.
func (c *crowd) outsiderWrites() {
	body, forged := c.prying()+c.prying(), maskedPlayers()[c.lot.IntN(len(c.players))].box
	switch c.lot.IntN(5) {
	case 0:
		c.send(outgoing{from: "stranger", body: body})
	case 1:
		c.send(outgoing{from: forged, body: body + c.pick("", "SIGNON Ovienna watchword\n"+c.prying())})
	case 2:
		c.send(c.anyReply("watcher", body).by(forged))
	default:
		c.send(c.anyReply("watcher", body))
	}
}

// restart kills the judge, or puts a backup in its place, and has it read the mailbox again.
func (c *crowd) restart(restore bool) {
	file := c.r.backup()
	if restore {
		file = c.backup
	}
	r := c.r.twin(c.t, file)
	r.now, c.r = c.r.now, r
	// Mail may be lost with the database, so that held mail gets other numbers.
	r.fetch(slice.Filter(c.mailbox, func(Incoming) bool { return c.lot.IntN(4) > 0 })...)
}

func TestRandomCommandsLeakNoSecret(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		c := newCrowd(t, seed, maskedPlayers())
		for step := range 200 {
			switch {
			case step%50 == 49:
				c.restart(step%100 == 49)
			case step == 20:
				c.backup = c.r.backup()
			case c.lot.IntN(3) == 0:
				c.outsiderWrites()
			default:
				c.playerWrites()
			}
		}
		for i, p := range c.players {
			if len(c.r.all.to(p.box).with(p.goal)) == 0 {
				t.Errorf("seed %d: %s never gave an order", seed, p.power)
			}
			next := c.players[(i+1)%len(c.players)].box
			for _, m := range slice.Filter(c.r.all, func(m sentMail) bool { return !strings.HasPrefix(m.to, p.box) }) {
				secrets := []string{p.password, p.order, "to " + p.goal, p.plan, "Diary of " + p.password[4:], p.box + "phone"}
				if m.to != next {
					secrets = append(secrets, "Press of "+p.password[4:])
				}
				for _, secret := range secrets {
					if strings.Contains(m.whole(), strings.ToLower(secret)) {
						t.Errorf("seed %d: %s's %q is in\n%s", seed, p.power, secret, m)
					}
				}
			}
		}
	}
}

func TestNoOutsidersAnswerDependsOnWhoPlaysGunboat(t *testing.T) {
	t.Parallel()
	answers := func(players []maskedPlayer) mailbag {
		c := newCrowd(t, 1, players)
		for range 300 {
			c.outsiderWrites()
		}
		return slices.Concat(c.r.all.to("watcher"), c.r.all.to("stranger"))
	}
	// The addresses change seats, and one of them is not in the game at all.
	others := maskedPlayers()
	for i := range others {
		others[i].box = maskedPlayers()[(i+1)%len(others)].box
	}
	others[0].box = "someone"
	one, other := answers(maskedPlayers()), answers(others)
	if len(one) < 100 || len(one) != len(other) {
		t.Errorf("%d answers, or %d", len(one), len(other))
	}
	for i := range min(len(one), len(other)) {
		if one[i].text != other[i].text {
			t.Fatalf("an outsider reads\n%s\nor\n%s", one[i], other[i])
		}
	}
}

func TestNoMembersAnswerDependsOnWhichGunboatSeatsAreTaken(t *testing.T) {
	t.Parallel()
	// A guest holds the seat that was kept for them, as all players did in earlier releases.
	answers := func(wished, held string) (texts []string) {
		r := newRig(t)
		r.play("gm writes\n\tCREATE vienna gunboat\n\tSET FAKE\n\tINVITE guest@example.org AS " + held + "\nguest replies\n\tYES\nguest gets joined vienna as " + held)
		r.play("friend writes SIGNON " + wished[:1] + "vienna secret\nfriend gets You have joined\nnosy writes JOIN vienna")
		before := len(r.all)
		for _, p := range maskedPlayers() {
			r.now = r.now.Add(time.Hour) // past the caps
			for _, line := range []string{"PRESS TO *", "PRESS TO ALL BUT *", "GROUP *", "BROADCAST FROM *", "BROADCAST", "PRESS TO MASTER FAKE TO *"} {
				r.send(r.reply("nosy", "You have joined", "LIST\nWHOGAME vienna\n"+strings.Replace(line, "*", p.power, 1)+"\nHello\nENDPRESS"))
			}
			for _, line := range []string{"SIGNON " + p.power[:1] + "vienna guess", "JOIN vienna AS " + p.power} {
				r.send(outgoing{from: "nosy", body: line})
				r.send(outgoing{from: "nosy" + p.box, body: line + "\nRESIGN"})
			}
		}
		for _, m := range slice.Filter(r.all[before:], func(m sentMail) bool { return strings.HasPrefix(m.to, "nosy") }) {
			texts = append(texts, m.String())
		}
		return texts
	}
	one, other := answers("France", "Italy"), answers("Russia", "England")
	if len(one) < 70 || len(one) != len(other) {
		t.Errorf("%d answers, or %d", len(one), len(other))
	}
	for i := range min(len(one), len(other)) {
		if one[i] != other[i] {
			t.Fatalf("a member reads\n%s\nor\n%s", one[i], other[i])
		}
	}
}

func TestForwardedPressIsNoReply(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	r.play("france replies\n\tPRESS TO England\n\tOnly armies, I swear.")
	forward := r.reply("england", "I swear", "See below. Do you believe her?")
	forward.subject = "Fwd: Press from France to England"
	r.send(forward)
	r.play("france gets nothing\nengland gets You forwarded press\nengland replies\n\tSend it to Germany\ngermany gets believe her\nfrance gets nothing")
}

func TestRestoreIsAnnouncedOnce(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	restored := restoredRig(t, r.backup())
	txn.Check(record.MarkBackup(restored.db, r.now))
	restored.now = r.now.Add(time.Hour)
	for _, want := range []string{"Spring 1901 is open again...backup made Mon 4 Jan 2027, 12:00", "nothing"} {
		txn.Check(restored.judge.AnnounceRestore(restored.now))
		restored.fetch()
		restored.play("everyone gets " + want)
	}
}

// A password names no turn, a key may be an old one, and the restored judge plays no phase at the time that it did.
func TestMailReadAgainAfterARestoreIsNotTakenForAnEarlierPhase(t *testing.T) {
	t.Parallel()
	signOn := func(who, text string) outgoing {
		return outgoing{from: who, body: "SIGNON " + strings.ToUpper(who[:1]) + "vienna secret\n" + text}
	}
	for name, playSpring := range map[string]func(r *rig, send func(outgoing)){
		"at its deadline": func(r *rig, _ func(outgoing)) { r.wait(73 * time.Hour) },
		"at a deadline that was moved": func(r *rig, send func(outgoing)) {
			send(outgoing{from: "gm", body: "SIGNON Mvienna gmword\nSET DEADLINE +10m"})
			r.wait(11 * time.Minute)
		},
		"by the master": func(_ *rig, send func(outgoing)) { send(outgoing{from: "gm", body: "SIGNON Mvienna gmword\nPROCESS"}) },
		"by something that left no mail": func(r *rig, send func(outgoing)) {
			r.send(outgoing{from: "gm", body: "SIGNON Mvienna gmword\nPROCESS"})
			send(signOn("france", "A Bur - Mun"))
		},
		"at a date that has since passed": func(r *rig, send func(outgoing)) {
			send(outgoing{from: "gm", body: "SIGNON Mvienna gmword\nSET DEADLINE 2027-01-04 13:00"})
			r.wait(2 * time.Hour)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := seatedRig(t)
			r.play("france replies\n\tSET PASSWORD secret\nfrance replies\n\tCONFIRM")
			r.play("russia replies\n\tPRESS TO England\n\tGreetings.")
			restored := r.twin(t, r.backup())
			txn.Check(record.MarkBackup(restored.db, r.now))
			var mailbox []Incoming
			send := func(m outgoing) {
				r.now = r.now.Add(time.Minute)
				mailbox = append(mailbox, r.letter(m))
				r.fetch(mailbox[len(mailbox)-1])
			}
			send(signOn("france", "A Mar - Pie"))
			send(signOn("france", "A Mar H"))
			playSpring(r, send)
			send(signOn("france", "A Mar - Spa"))
			r.play("france gets Fall 1901...A MAR - SPA")
			send(signOn("france", "PRESS TO Russia\nFor whoever is Russia in Fall."))
			send(r.reply("italy", "has begun", "A Rom - Apu\nPRESS TO Russia\nItaly too, for whoever is Russia."))
			send(r.reply("england", "Greetings.", "And England, for whoever is Russia."))

			restored.now, restored.sent = r.now.Add(time.Minute), r.sent
			txn.Check(restored.judge.AnnounceRestore(restored.now))
			restored.fetch(mailbox...)
			restored.play(`france gets written it for a later phase...A MAR - SPA
italy gets written it for a later phase...lapses when Spring 1901...A Rom - Apu...counts in the place of that one
russia lacks whoever is Russia
wait 73h
france gets S1901M Results...Army Marseilles HOLD
france lacks Apulia`)
		})
	}
}

func TestAReplyToAnUndoneTurnIsHeldWhenItsNumberComesAgain(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	backup := r.backup()
	for i, phrase := range []string{"first", "second"} {
		undone := r
		if i > 0 {
			undone = r.twin(t, backup)
			txn.Check(record.MarkBackup(undone.db, r.now))
			txn.Check(undone.judge.AnnounceRestore(undone.now.Add(time.Minute)))
			undone.now = undone.now.Add(time.Minute)
		}
		undone.play("gm writes\n\tSIGNON Mvienna gmword\n\tPROCESS")
		reply := undone.reply("france", "Movement results", "A Par - Bur // the "+phrase+" time")

		restored := undone.twin(t, backup)
		restored.now = undone.now.Add(time.Hour)
		txn.Check(record.MarkBackup(restored.db, undone.now))
		txn.Check(restored.judge.AnnounceRestore(restored.now))
		restored.play("gm writes\n\tSIGNON Mvienna gmword\n\tPROCESS\nitaly replies to Movement results\n\tA Rom - Apu\nitaly lacks NOTHING")
		for range 2 {
			restored.send(reply)
			restored.play("france gets no longer knows...NOTHING HAS BEEN DONE YET...lapses when\nitaly gets nothing")
		}
	}
}

func TestAGameThatBeganAfterTheBackupHearsOfTheRestore(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	txn.Check(record.MarkBackup(r.db, r.now))
	mailbox := []Incoming{r.letter(outgoing{from: "ann", body: "CREATE fresh annword\nJOIN fresh annword AS France\nSET BOTS"})}
	r.now = r.now.Add(time.Hour)
	txn.Check(r.judge.AnnounceRestore(r.now))
	r.fetch(mailbox...)
	r.play("ann gets Spring 1901 is open again...Orders given on the web for Spring 1901 are filed again")
}

func TestConfirmationIsBoundToItsMailAfterARestore(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	backup := r.backup()
	r.play("france writes\n\tA Par - Pic")
	restored := r.twin(t, backup)
	restored.play("germany writes\n\tA Mun - Bur\nfrance writes\n\tA Par - Gas\nfrance replies to A PAR - PIC\n\tCONFIRM\nfrance gets no longer held\nfrance lacks MUN")
}
