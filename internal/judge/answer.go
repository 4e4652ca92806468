package judge

import (
	"slices"

	"pbem.example/judge/internal/judge/secret"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
	"pbem.example/judge/templates"
)

// An answer is what a visit has to tell.
type answer struct {
	// opening stands before all else, and alerts next.
	opening string
	alerts  []string
	said    []string // one paragraph for each command
	notes   []string // on single lines of orders
	stray   []string // lines that were neither orders nor commands
	news    []string // for everyone else in the game
	// preview shows what the visit did, in case it is taken back and held.
	preview []string
	// showOrders opens the answer with the seat's orders on file.
	showOrders bool
	refused    bool
	// deferred counts the commands whose real answer follows in a mail of its own.
	deferred int
	topic    wording
	picture  *pictureRef
	// replyKey says what a reply to the answer is, where that is not orders.
	replyKey secret.Key
	footer   string
	// copies go to addresses that the visit took off file.
	copies []record.Address
}

// confirmation is the data of the wording "mail.confirmation".
type confirmation struct {
	Orders    []string
	Attention []string
	Wait      bool
	Unsure    bool
	Owes      bool
}

// finish ends a visit: it sends the answer and the news, and lets the game
// start or end if the visit has brought it there.
func (v *visit) finish() {
	if v.member == nil {
		v.answerStranger()
		return
	}
	g := v.g
	v.answerMember()
	if len(v.news) > 0 {
		g.announce(v.member, g.word("topic.notice", facts{}), v.news...)
	}
	g.startIfFull()
	g.countVotes()
}

// onlyDeferred reports whether other mails give the whole answer.
func (v *visit) onlyDeferred() bool {
	return v.deferred > 0 && v.deferred == len(v.said) && !v.showOrders && len(v.alerts)+len(v.notes) == 0
}

func (v *visit) answerStranger() {
	if v.onlyDeferred() {
		return
	}
	text := slices.Concat(v.said, v.remarks())
	if !v.understood {
		text = append(text, v.word("nothing_understood.stranger", facts{Names: v.playedGames()}), v.helpPage())
	}
	q := v.openLetter(v.headline(), text...).answering(v.in.thread)
	q.Picture = v.picture
	v.send(store.Answers, v.in.from, q)
}

// playedGames names the running games in which the sender's address has a seat.
func (v *visit) playedGames() []string {
	return keepIf(v.ownGames(), func(name string) bool {
		g := v.peek(name)
		m := g.memberAt(v.in.from)
		return g.Stage == record.Running && m != nil && m.Playing
	})
}

func (v *visit) answerMember() {
	g, m := v.g, v.member
	if v.onlyDeferred() && m.Has(v.in.from) {
		return
	}
	v.showOrders = v.seat != nil && g.Stage == record.Running && (v.showOrders || !v.understood)
	var text []string
	if !v.understood && len(v.notes)+len(v.said) == 0 {
		text = append(text, v.whyNothing())
	}
	topic := v.headline()
	if v.showOrders {
		var sheet string
		if topic, sheet = g.confirm(v.seat, v.notes); v.refused {
			topic = g.word("topic.but_refused", facts{Text: topic})
		}
		text = slices.Concat([]string{v.opening, g.deadlineLine(m)}, v.alerts, text, []string{sheet}, v.said)
	} else {
		text = slices.Concat(v.alerts, text, v.notes, v.said)
	}
	text = slices.Concat(text, v.remarks(), []string{g.heldLine(m)})

	q := g.letter(m, topic, text...).answering(v.in.thread)
	q.Picture, q.Footer = v.picture, v.footer
	if v.actor != m {
		q.Heading = g.word("heading", facts{Who: string(v.became), Text: topic, Yes: true})
		v.tellActor(topic)
	}
	v.deliver(q)
}

// deliver sends an answer to the addresses on file. One that signed on from
// elsewhere gets it too, without a key.
func (v *visit) deliver(q queued) {
	g, m := v.g, v.member
	elsewhere := !m.Has(v.in.from)
	for _, address := range v.copies {
		if !m.Has(address) && address != v.in.from {
			v.send(store.Answers, address, q)
		}
	}
	if elsewhere {
		plain := q
		plain.Footer = g.word("footer.elsewhere", facts{})
		if slices.Contains(v.copies, v.in.from) { // it was on file until this mail
			plain.Footer = g.word("footer.open", facts{})
		} else {
			q.Text = paragraphs(g.word("copy", facts{Text: string(v.in.from)}), q.Text)
		}
		v.send(store.Answers, v.in.from, plain)
	}
	if m.Left {
		q.Footer = g.word("footer.open", facts{})
	}
	g.mail(store.Answers, m, v.replyKey, q)
}

// tellActor shows a player what the master did in their name.
func (v *visit) tellActor(topic string) {
	if v.actor == nil {
		return
	}
	text := append([]string{v.word("become.told", facts{Seat: v.became})}, v.preview[v.becameAt:]...)
	q := v.g.letter(v.actor, topic, append(text, v.g.deadlineLine(v.actor))...)
	v.g.mail(store.Answers, v.actor, secret.Key{}, q)
	for _, address := range v.copies {
		if !v.actor.Has(address) {
			v.send(store.Answers, address, q)
		}
	}
	v.copies = nil
}

func (v *visit) headline() string {
	switch {
	case v.refused:
		return v.word("topic.partly", facts{})
	case !v.understood:
		return v.word("topic.nothing", facts{})
	case v.topic != "":
		return v.word(v.topic, facts{})
	}
	return v.word("topic.answer", facts{})
}

// whyNothing explains a member's mail in which nothing was understood.
func (v *visit) whyNothing() string {
	if len(v.stray) > 0 && (v.seat == nil || v.g.Stage != record.Running) {
		return v.word("nothing_understood.no_orders", facts{Text: string(v.g.Stage), Yes: v.member.Playing})
	}
	return v.word("nothing_understood", facts{Text: v.example()})
}

// example is an order that the visitor could write, if they owe any.
func (v *visit) example() string {
	if v.seat == nil || !v.g.owes(v.seat) {
		return ""
	}
	return v.g.sheet(v.seat).Example
}

// confirm words a seat's orders on file, judged by the board alone.
func (g *game) confirm(seat *record.Seat, notes []string) (topic, text string) {
	sheet := g.sheet(seat)
	name := wording("topic.incomplete")
	switch {
	case !g.owes(seat):
		name = "topic.not_due"
	case sheet.Complete:
		name = "topic.complete"
	case len(sheet.Orders) == 0:
		name = "topic.no_orders"
	}
	return g.word(name, facts{}), g.w.words.Text(templates.Name("mail.confirmation"), confirmation{
		Orders: sheet.Orders, Attention: slices.Concat(notes, sheet.Attention),
		Wait: seat.Desk.Wait, Unsure: seat.Desk.Unsure && sheet.Complete, Owes: g.owes(seat),
	})
}
