package judge

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
)

func replyTo(m sentMail, body string) outgoing {
	return outgoing{from: m.to, subject: "Re: " + m.subject, body: body, inReplyTo: m.id, references: m.references + " <" + m.id + ">"}
}

// TestRepliesReachWhomTheirMailNamed answers random mails of random threads. A reply
// reaches just those whom the mail's footer named, and orders in one reach nobody.
func TestRepliesReachWhomTheirMailNamed(t *testing.T) {
	t.Parallel()
	r, lot := newRig(t), rand.New(rand.NewPCG(17, 0))
	r.startGame("vienna", "SET GUNBOAT\nSET FAKE")
	some := func(n int) (picked []string) {
		for _, i := range lot.Perm(len(powers))[:n] {
			picked = append(picked, powers[i])
		}
		return picked
	}
	private, toAll := regexp.MustCompile(`A reply goes to (.*?) as press`), regexp.MustCompile(`REPLY ALL to answer (.*?)\.`)
	for step := range 150 {
		r.now = r.now.Add(time.Minute)
		threads, text := r.all.with("A reply goes to"), "Note "+strings.Repeat("z", step)+"."
		if step%10 == 0 {
			p := some(6)
			lines := []string{"GROUP %[2]s, %[3]s", "GROUP %[2]s, %[3]s, %[4]s", "PRESS TO %[2]s, %[3]s", "PRESS TO %[2]s, %[3]s FAKE TO %[2]s, %[4]s FROM %[5]s"}
			r.send(r.orders(p[0], fmt.Sprintf(lines[lot.IntN(len(lines))]+"\n%[1]s", text, p[1], p[2], p[3], p[4])))
			continue
		}
		m := threads[len(threads)-1-lot.IntN(min(len(threads), 20))]
		named, opening := private.FindStringSubmatch(m.text)[1], ""
		if lot.IntN(2) == 0 {
			if opening = "REPLY ALL\n"; toAll.MatchString(m.text) {
				named = toAll.FindStringSubmatch(m.text)[1]
			}
		}
		want := slice.Filter(powers, func(power string) bool { return power != m.to && strings.Contains(strings.ToLower(named), power) })
		if lot.IntN(4) == 0 {
			r.send(replyTo(m, opening+text+"\n\n"+openingHolds(m.to)))
			if len(r.fresh) != 1 || len(r.fresh.to(m.to).with("As press it goes to "+named+".")) != 1 {
				t.Fatalf("orders in a reply to\n%scaused\n%s", m, r.fresh)
			}
			r.send(replyTo(r.fresh[0], "SEND"))
		} else {
			r.send(replyTo(m, opening+text))
		}
		var got []string
		for _, sent := range slice.Filter(r.fresh.with(text), func(sent sentMail) bool { return sent.to != m.to }) {
			got = append(got, sent.to)
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Fatalf("%q in reply to\n%sreached %v", opening, m, got)
		}
	}
}

// TestNoReplyToAllTellsWhoWrote has disguised press written by one power or by another,
// and a third power answer it. That one must read the same.
func TestNoReplyToAllTellsWhoWrote(t *testing.T) {
	t.Parallel()
	setup := newRig(t)
	setup.startGame("vienna", "SET WHITE/GREY\nSET FAKE")
	for i, p := range maskedPlayers() {
		setup.send(setup.orders(powers[i], "SET MY NAME Quill"+strings.ToLower(p.goal)))
	}
	backup := setup.backup()
	for _, line := range []string{
		"GROUP Germany, Italy, France GREY", "PRESS TO Germany, Italy, France GREY", "BROADCAST GREY",
		"PRESS TO Germany, Russia FAKE TO Germany, Italy FROM Austria", "PRESS TO Germany FAKE BROADCAST GREY",
	} {
		seen := func(writer string) (all []string) {
			r := setup.twin(t, backup)
			before := len(r.all)
			r.send(r.orders(writer, line+"\nGuess who."))
			r.send(r.reply("germany", "Guess who", "REPLY ALL\nI wonder."))
			r.send(r.reply("italy", "I wonder", "REPLY ALL\nSo do I."))
			r.send(r.reply("germany", "So do I", "REPLY ALL\nA Ber H\nA Mun H"))
			for _, m := range r.all[before:].to("germany") {
				all = append(all, fmt.Sprint(m, len(m.id), regexp.MustCompile(`(?m)^(From|Reply-To): .*`).FindAllString(m.header, -1)))
			}
			return all
		}
		if one, other := seen("france"), seen("turkey"); len(one) != 4 || !slices.Equal(one, other) {
			t.Errorf("after %s, Germany reads\n%s\nor\n%s", line, one, other)
		}
	}
}

func TestPressComesFromItsSeatAndGame(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	r.send(r.orders("france", "SET MY NAME Quill\nPRESS TO Germany\nHello"))
	for who, from := range map[string]string{"germany": `"France (vienna)"`, "france": `"Diplomacy judge TEST"`} {
		if header := r.fresh.to(who)[0].header; !strings.Contains(header, "From: "+from+" <"+judgeAddress+">") || strings.Contains(header, "Quill") {
			t.Errorf("%s gets the header\n%s", who, header)
		}
	}
}

func TestAReplyInAGroupShowsItsReaders(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	r.send(r.orders("france", "GROUP Germany, Italy\nFriends?"))
	r.send(r.reply("italy", "Friends?", "Friends."))
	for _, m := range r.fresh {
		if !strings.Contains(m.header, `Reply-To: "ALL of France, Germany and Italy" <`+judgeAddress+">") {
			t.Errorf("%s gets the header\n%s", m.to, m.header)
		}
	}
	if r.send(r.orders("france", "PRESS TO Germany, Italy\nFriends?")); len(r.fresh) != 3 || strings.Contains(r.fresh.to("italy")[0].header, "\nReply-To:") {
		t.Errorf("press outside a group causes\n%s", r.fresh)
	}
}

func TestAnUnmarkedResponderIsSoonLeftAlone(t *testing.T) {
	t.Parallel()
	for _, cause := range []string{"germany replies\n\tPRESS TO France\n\tPeace?", "france replies\n\tSTATUS"} {
		r := seatedRig(t)
		before := len(r.all)
		r.play(cause)
		for read := before; read < len(r.all) && len(r.all)-before < 15; read++ {
			if m := r.all[read]; m.to == "france" {
				r.send(replyTo(m, "Thank you. I will reply soon."))
			}
		}
		if n := len(r.all) - before; n >= 15 {
			t.Errorf("%q led to %d mails", cause, n)
		}
	}
}

// TestMachinesInAGroupFallSilent has two members answer every mail, never twice alike,
// and too slowly for any limit of an hour.
func TestMachinesInAGroupFallSilent(t *testing.T) {
	t.Parallel()
	r, machines := newRig(t), []string{"england", "germany"}
	r.startGame("vienna", "SET MOVE NEXT 2000")
	read := len(r.all)
	r.send(r.orders("france", "GROUP England, Germany\nHello"))
	heard := 0
	for round := range 12 {
		var letters []Incoming
		for _, m := range r.all[read:] {
			if slices.Contains(machines, m.to) {
				letters = append(letters, r.letter(replyTo(m, "We have your mail, and its ticket is "+strings.Repeat("z", r.sent%200)+".")))
			}
		}
		read = len(r.all)
		r.fetch(letters...)
		r.now = r.now.Add(3 * time.Hour)
		if got := len(r.all[read:].to("france")); round > 6 && got > 0 {
			t.Fatalf("France gets %d mails in round %d", got, round)
		}
		heard += len(r.all[read:].to("france"))
	}
	if heard == 0 || heard > 2*40 || len(r.all.to("gm").with("ticket")) > 0 {
		t.Errorf("France got %d mails, and the master %d", heard, len(r.all.to("gm").with("ticket")))
	}
}

// TestNoMailDependsOnWhoProposedOrVoted lets Turkey hold out while the others propose
// and vote at random.
func TestNoMailDependsOnWhoProposedOrVoted(t *testing.T) {
	t.Parallel()
	setup := seatedRig(t)
	backup := setup.backup()
	for _, terms := range []string{"EXTENSION 2d", "PAUSE", "DRAW"} {
		seen := func(seed uint64) string {
			r, lot := setup.twin(t, backup), rand.New(rand.NewPCG(seed, 17))
			before, voters := len(r.all), powers[:5]
			proposer := voters[lot.IntN(len(voters))]
			r.send(r.orders(proposer, "PROPOSE "+terms))
			for range 12 {
				if voter := voters[lot.IntN(len(voters))]; voter != proposer {
					r.send(r.reply(voter, "Somebody in the game", []string{"yes", "no", "Fine by me", "hmm"}[lot.IntN(4)]))
				}
			}
			r.send(r.reply("russia", "Somebody in the game", "Yes\nSTATUS\nLIST\nHISTORY"))
			r.play("russia gets You vote\ngm replies\n\tLIST\n\tHISTORY")
			return fmt.Sprint(r.all[before:].to("russia"), r.all[before:].to("turkey"), r.all[before:].to("gm"))
		}
		first := seen(0)
		for seed := range uint64(3) {
			if other := seen(seed + 1); other != first {
				t.Errorf("after PROPOSE %s they read\n%s\nor\n%s", terms, first, other)
			}
		}
	}
}

// TestNoProposalRunsTheClockOnUnsentResults carries each proposal that moves the clock while
// the results are still in the outbox.
func TestNoProposalRunsTheClockOnUnsentResults(t *testing.T) {
	t.Parallel()
	for _, terms := range [][]string{{"EXTENSION 1h"}, {"PAUSE", "RESUME"}} {
		r, body := seatedRig(t), "SIGNON Mvienna gmword\nPROCESS"
		for _, each := range terms {
			body += "\nPROPOSE " + each + "\nVOTE YES"
		}
		txn.Check(r.judge.Handle(r.now, []Incoming{r.letter(outgoing{from: "gm", body: body})}))
		for range 10 {
			r.now = r.now.Add(24 * time.Hour)
			txn.Must(r.judge.Advance(r.now, r.now))
		}
		r.settle()
		if got := r.all.to("france"); len(got.with("The proposal is carried")) == 0 || len(got.with("S1901M Results")) != 1 || len(got.with("F1901M Results")) > 0 {
			t.Errorf("after %s France reads\n%s", terms, got)
		}
	}
}

func TestAReplyWhoseSubjectNamesAnotherReaderIsHeld(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	r.play("russia replies\n\tPRESS TO Austria\n\tPeace?")
	reply := r.reply("austria", "Peace?", "Let us hit Warsaw together.")
	reply.subject = "To Turkey"
	r.send(reply)
	r.play("austria gets Your subject names somebody\nrussia gets nothing")
}
