package inbound

import (
	"cmp"
	"slices"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
	"pbem.example/judge/store"
)

// An Answer is what a request has to tell.
type Answer struct {
	Topic   wording.Name
	Picture *record.PictureRef
	// ShowOrders opens the answer with the seat's orders on file.
	ShowOrders bool
	// Copies go to addresses that the request took off file.
	Copies []record.Address

	// questions stand before all else, then opening, then alerts.
	questions []heldQuestion
	size      int // of said, as it is sent
	opening   string
	alerts    []string
	said      []string // one paragraph for each command
	notes     []string // on single lines of orders
	stray     []string // lines that were neither orders nor commands
	mention   string   // the command that they may want
	refused   bool
	// deferred counts the paragraphs whose real answer follows in a mail of its own.
	deferred int
	// replyKey says what a reply to the answer is, where that is not orders.
	replyKey secret.Key
	// pressReaders are those of the request's new press, if it had just one piece.
	pressReaders record.Audience
	// footer and replyName tell who gets such a reply.
	footer, replyName string
}

// A heldQuestion asks about a part of the mail that is held.
type heldQuestion struct {
	text string
	key  secret.Key
}

// Add adds paragraphs.
func (a *Answer) Add(text ...string) {
	for _, paragraph := range text {
		a.said, a.size = append(a.said, paragraph), a.size+SentSize(paragraph)
	}
}

// Alert adds a paragraph, unless it is empty, above the others.
func (a *Answer) Alert(text string) {
	if text != "" {
		a.alerts = append(a.alerts, text)
	}
}

// NotePress makes the answer the receipt for new press, with the key that such has.
func (a *Answer) NotePress(receipt secret.Key) {
	if a.pressReaders = receipt.Audience; a.Topic == "topic.press_sent" {
		a.pressReaders = record.Audience{}
	}
	a.Topic = "topic.press_sent"
}

// Defer marks the last paragraph as one that another mail makes needless.
func (a *Answer) Defer() { a.deferred++ }

// ForgetOrders leaves out the orders of a phase that is not open any more.
func (a *Answer) ForgetOrders() { a.ShowOrders, a.notes = false, nil }

// onlyDeferred reports whether other mails give the whole answer.
func (a *Answer) onlyDeferred() bool {
	return a.deferred > 0 && a.deferred == len(a.said) && !a.ShowOrders && len(a.alerts)+len(a.notes)+len(a.questions) == 0
}

// onlySolvesLesson reports whether a course's next lesson is the whole answer.
func (r *Request) onlySolvesLesson() bool {
	a := &r.Answer
	return r.Game().LessonSolved() && a.ShowOrders && !r.unsure && len(a.said)+len(a.alerts)+len(a.questions) == 0
}

func (r *Request) words() wording.Words {
	if r.Actor == nil {
		return r.Games.Service.Words
	}
	return r.Game().Words()
}

// Word words something, as about the request's game unless f names another.
func (r *Request) Word(name wording.Name, f wording.Facts) string { return r.words().Word(name, f) }

// Say adds a paragraph to the answer.
func (r *Request) Say(name wording.Name, f wording.Facts) { r.Answer.Add(r.Word(name, f)) }

// Tell adds what an operation reported to the answer.
func (r *Request) Tell(report game.Report) {
	for _, m := range report {
		r.Answer.Add(r.words().Text(m))
	}
}

// Report is [Request.Tell] for an operation that may have been refused.
func (r *Request) Report(report game.Report, err error) error {
	if err == nil {
		r.Tell(report)
	}
	return err
}

// Show adds a paragraph to the answer, and to the preview if the mail is held.
func (r *Request) Show(text string) {
	r.Answer.Add(text)
	r.preview = append(r.preview, text)
}

// Became notes that what follows is done as another seat, whose player is shown it.
func (r *Request) Became() { r.becameAt, r.Answer.ShowOrders = len(r.preview), true }

// Refuse says why a command cannot be carried out.
func (*Request) Refuse(reason wording.Reason, f wording.Facts) error {
	return wording.Refuse(reason, f)
}

// Misused refuses a command by showing how it is written.
func (r *Request) Misused(s command.Statement) error {
	return r.Refuse("usage", wording.Facts{Text: r.Table().usage(s.Name)})
}

// Why words a refusal. Any other error is a fault.
func (r *Request) Why(err error) string {
	why, ok := r.words().Why(err)
	if !ok {
		txn.Check(err)
	}
	return why
}

func (r *Request) sayRefused(name string, err error) {
	r.Answer.refused = true
	r.Say("refused", wording.Facts{Command: name, Text: r.Why(err)})
}

// finish ends a request with its answer.
func (r *Request) finish() {
	r.handling.unclear, r.handling.turn = r.idle(), r.firstTurn
	if r.Actor != nil {
		r.settleQuestion()
		r.askSeconds(r.unseconded)
	}
	if r.answerGist(); r.Actor == nil {
		r.answerStranger()
		return
	}
	r.askAboutHint()
	r.understood = r.understood || r.dropped
	r.askAgain()
	r.answerMember()
	r.Actor.Finish()
}

// tellPlayer shows a player what the master did in their name.
func (r *Request) tellPlayer(topic string) {
	g, player := r.Game(), r.Actor.For
	if player == nil {
		return
	}
	text := append([]string{r.Word("become.told", wording.Facts{Seat: r.Seat().Name})}, r.preview[r.becameAt:]...)
	q := g.Draft(player, topic, append(text, g.DeadlineLine(player))...)
	g.Mail(store.Answers, player, secret.Key{}, q)
	for _, address := range r.Answer.Copies {
		if !player.Has(address) {
			r.Games.Send(store.Answers, address, q)
		}
	}
	r.Answer.Copies = nil
}

func (r *Request) headline() string {
	switch {
	case r.Answer.refused:
		return r.Word("topic.partly", wording.Facts{})
	case !r.understood:
		return r.Word("topic.nothing", wording.Facts{})
	}
	return r.Word(cmp.Or(r.Answer.Topic, "topic.answer"), wording.Facts{})
}

func (r *Request) answerStranger() {
	if r.Answer.onlyDeferred() {
		return
	}
	text, remarks := r.Answer.said, r.remarks()
	if !r.understood {
		own := r.Games.Of(r.From)
		if !r.mayAnswerUnclear() {
			r.Games.TurnAway(game.UnclearMail)
			return
		}
		played := slice.Filter(own, func(name string) bool {
			g := r.Games.Peek(name)
			return g.Record.Stage == record.Running && g.Record.SeatOf(g.MemberOf(r.From)) != nil
		})
		text = append(text, r.Word("nothing_understood.stranger", wording.Facts{Names: played}))
		if len(own) == 0 {
			remarks = append(remarks, r.words().Text(wording.Of("sender.unknown", struct{}{})))
		}
		remarks = append(remarks, r.Table().FirstPage)
	}
	text = slices.Concat(text, remarks, r.rereadLine())
	q := r.Games.Draft(r.headline(), r.handling.fit(text)...).Answering(r.sender.Thread)
	q.Picture = r.Answer.Picture
	r.Games.Reply(r.From, q)
}

func (r *Request) answerMember() {
	g, m, a := r.Game(), r.Member(), &r.Answer
	if (a.onlyDeferred() || r.onlySolvesLesson()) && m.Has(r.From) {
		return
	}
	var text []string
	remarks := r.remarks()
	a.Alert(r.unrelayedLine())
	if r.OnlyToSender() && r.MayBeForged() {
		a.Alert(g.TwinLine(m))
	}
	if r.OnlyToSender() && g.WatchesOwnGame(m, r.From) {
		a.Alert(r.words().Text(wording.Of("observing.plays", struct{}{})))
	}
	if !r.understood && len(a.said) == 0 {
		text, remarks = slices.Insert(remarks, 0, r.whyNothing()), nil
	}
	topic, heldLine := r.headline(), g.HeldLine(m)
	if r.Actor.MayOrder() && (a.ShowOrders || !r.understood) {
		var sheet string
		if topic, sheet = g.Confirmation(r.Seat(), a.notes); a.refused {
			topic = g.Word("topic.but_refused", wording.Facts{Text: topic})
		}
		text = slices.Concat([]string{a.opening, g.DeadlineLine(m)}, a.alerts, text, []string{sheet}, a.said)
	} else {
		text = slices.Concat(a.alerts, text, a.notes, a.said)
	}
	if len(a.questions) > 0 || a.Topic == "topic.held" {
		topic, heldLine = g.Word("topic.held", wording.Facts{}), ""
	}
	if heldLine != "" && a.replyKey.Kind == secret.Press {
		heldLine = r.words().Text(wording.Of("held.elsewhere_open", struct{}{}))
	}
	question, more := r.firstQuestion()
	r.keepVoteOpen()
	text = slices.Concat([]string{question}, text, remarks, []string{heldLine}, r.rereadLine())

	thread := r.sender.Thread
	if r.key.Game != g.Record.Name {
		thread = g.OwnThread(thread)
	}
	q := g.Draft(m, topic, r.handling.fit(text)...).Answering(thread)
	q.Picture, q.Footer, q.ReplyName = a.Picture, a.footer, a.replyName
	if r.Actor.For != m {
		q.Heading = g.Word("heading", wording.Facts{Who: string(r.Seat().Name), Text: topic, Yes: true})
		r.tellPlayer(topic)
	}
	r.deliver(q)
	for _, each := range more {
		g.Mail(store.Answers, m, each.key, g.Draft(m, g.Word("topic.held", wording.Facts{}), each.text, g.DeadlineLine(m)))
	}
}

// rereadLine tells why a mail may get a second answer, unlike the first.
func (r *Request) rereadLine() []string {
	if !r.Games.Rereading() {
		return nil
	}
	return []string{r.words().Text(wording.Of("restored.answer", struct{}{}))}
}

// firstQuestion returns the question that opens the answer, and makes a reply answer
// it. A reply can mean one thing only, so any more go in mails of their own.
func (r *Request) firstQuestion() (first string, more []heldQuestion) {
	a := &r.Answer
	more = a.questions
	if text, key := r.Game().Question(r.Seat()); text != "" && r.Actor.For == r.Member() && (len(r.offers) > 0 || a.replyKey.Kind == secret.Plain && len(more) == 0) {
		more = append(more, heldQuestion{text, key})
	}
	if len(more) == 0 || a.replyKey.Kind != secret.Plain {
		return "", more
	}
	a.replyKey = more[0].key
	return more[0].text, more[1:]
}

// deliver sends an answer to the addresses on file. One that signed on from
// elsewhere gets it too, without a key.
func (r *Request) deliver(q record.Queued) {
	g, m, copies := r.Game(), r.Member(), r.Answer.Copies
	for _, address := range copies {
		if !m.Has(address) {
			plain := q
			plain.Footer = g.Word("footer.open", wording.Facts{})
			r.Games.Send(store.Strangers, address, plain)
		}
	}
	if !r.keyed && !m.Has(r.From) && !slices.Contains(copies, r.From) {
		plain := q
		plain.Footer = g.Word("footer.elsewhere", wording.Facts{})
		r.Games.Send(store.Strangers, r.From, plain)
		if !g.WritesFrom(m, r.From) {
			q.Text = wording.Paragraphs(g.Word("copy", wording.Facts{Text: string(r.From)}), q.Text)
		}
	}
	if m.Left {
		q.Footer = g.Word("footer.open", wording.Facts{})
	}
	key := r.Answer.replyKey
	if key.Kind == secret.Plain && r.Answer.Topic == "topic.press_sent" {
		key.Kind, key.Audience = secret.PressSent, r.Answer.pressReaders
	}
	g.Answer(store.Answers, m, key, q)
}
