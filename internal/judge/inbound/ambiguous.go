package inbound

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/press"
	"pbem.example/judge/internal/press/addressee"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
)

// Text goes only where its writer sent it. A part of a mail that may be for other
// people or for the judge is held, while the rest takes effect, and the answer asks
// which it is and names who would get it.

// ambiguity is the data of the wordings about such a text.
type ambiguity struct{ Readers, Text string }

func (r *Request) askWhich(why wording.Name, text record.HeldMail, lines []string) {
	g, reader := r.Game(), r.Reader()
	held, hasOrders := record.Held{Member: r.Member().ID, Mail: r.handling.holdDigest(g, 0)}, r.hasOrders(linesOf(text.Statements))
	var waits string
	if hasOrders {
		held.Turn, r.effects = g.Record.Serial, r.effects|Offers
	}
	if hasOrders && g.Record.Owes(r.Seat()) {
		waits = r.words().Text(wording.Of("held.waits", struct{}{}))
	}
	text.Statements, text.AsPress = reader.Scrub(r.withSender(text.Statements), r.hash), reader.Scrub(text.AsPress, r.hash)
	data := ambiguity{text.Readers, strings.TrimSpace(strings.Join(reader.WithoutPasswords(lines), "\n"))}
	q := g.Draft(r.Member(), r.Word("topic.held", wording.Facts{}), r.words().Text(wording.Of(why, data)), r.maybeSent(text), r.askBoth(text), waits, r.words().Text(wording.Of("held.text", data)))
	r.MentionLeftOut(false)
	r.Answer.questions = append(r.Answer.questions, heldQuestion{q.Text, r.keep(held, text, hasOrders)})
	r.preview = append(r.preview, data.Text)
	r.asks, r.understood, r.effects = true, true, r.effects|Changes
}

// partsOf parts a text at its block, if that is not -1. It is nil if no message stands above
// the block, if that leads up to it, or if the block only says that the message has the orders.
func (r *Request) partsOf(lines []string, block int) *record.HeldParts {
	if block < 0 || !slices.ContainsFunc(lines[:block], phrase.IsMessage) || strings.HasSuffix(strings.TrimSpace(strings.Join(lines[:block], "")), ":") {
		return nil
	}
	rest := strings.Join(lines[block:], "\n")
	if phrase.Says(rest, "ORDERS") && !r.hasOrders(lines[block:]) {
		return nil
	}
	return &record.HeldParts{Message: strings.Join(lines[:block], "\n"), Rest: r.Reader().Scrub(r.withSender(r.Table().Lexicon.Split(rest)), r.hash)}
}

// askBoth says where a text that has parts would be cut, and by which verdict, or that its orders cannot
// be parted from it. It is otherwise empty.
func (r *Request) askBoth(text record.HeldMail) string {
	if i := slices.IndexFunc(text.Statements[min(len(text.Statements), 1):], intent.IsWritten); r.splits(text) && i >= 0 {
		return r.words().Text(wording.Of("held.cut_at", ambiguity{Text: wording.Excerpt(text.Statements[1+i].Line, 60)}))
	}
	if text.Parts == nil && r.hasOrders(linesOf(text.Statements)) {
		return r.words().Text(wording.Of("held.unparted", struct{}{}))
	}
	if text.Parts == nil {
		return ""
	}
	return r.words().Text(wording.Of("held.ask_both", ambiguity{text.Readers, wording.Excerpt(text.Parts.Rest[0].Line, 60)}))
}

// HoldOpenText holds a text for some readers that was left open and has a block of
// orders in it, and reports whether it is one. Seats are those among the readers, if
// it is for certain ones.
func (r *Request) HoldOpenText(s command.Statement, readers string, seats []movemaker.SeatName) bool {
	if s.End != "" {
		return false
	}
	at := r.Reader().Block(s.Body, seats)
	if at < 0 {
		return false
	}
	s.End = intent.PressEnds()[0]
	text := record.HeldMail{AsPress: []command.Statement{s}, Readers: readers, Statements: r.Table().Lexicon.Split(strings.Join(s.Body[at:], "\n"))}
	if message := s; strings.TrimSpace(strings.Join(s.Body[:at], "")) != "" || strings.Contains(strings.TrimRight(s.Args, ": "), ":") {
		message.Body = s.Body[:at]
		text.Statements = slices.Insert(text.Statements, 0, message)
	}
	r.askWhich("doubt.open_text", text, s.Body)
	return true
}

// HoldClosedText holds a closed text that its mail goes on to take back, or that speaks past
// the seats that it is addressed to, and any whose reader is in doubt. It reports
// whether it is one.
func (r *Request) HoldClosedText(s command.Statement, readers string, seats []movemaker.SeatName) bool {
	var why wording.Name
	switch {
	case r.confirmed:
		return false
	case r.Game().MayBeDisplaced(seats):
		why, s.End = "doubt.displaced", intent.PressEnds()[0]
	case r.Addressees().MistakesPerson(s), r.Addressees().ListGoesOn(s.Body, seats):
		why, s.End = "doubt.misaddressed", intent.PressEnds()[0]
	case r.dropsDisguise(s):
		why, s.End = "doubt.signed", intent.PressEnds()[0]
	case r.confidesInRival(s, seats):
		why, s.End = "doubt.rival_master", intent.PressEnds()[0]
	case s.End == "":
		return false
	case intent.Recalls(r.Pending):
		why = "doubt.recalled"
	case r.Reader().Misaddressed(s.Body, seats):
		why = "doubt.misaddressed"
	default:
		return false
	}
	r.askWhich(why, record.HeldMail{AsPress: []command.Statement{s}, Statements: []command.Statement{{}}, Readers: readers}, s.Body)
	return true
}

// confidesInRival reports whether a player's press for the master alone names their orders, where that master plays too.
func (r *Request) confidesInRival(s command.Statement, seats []movemaker.SeatName) bool {
	if !slices.Equal(seats, []movemaker.SeatName{press.Master}) || !r.MayOrder() || !r.Game().HasRivalMaster(r.Member()) {
		return false
	}
	_, inline, _ := r.Addressees().PressLine(s, nil)
	return r.hasOrders(slices.Concat([]string{inline}, s.Body))
}

// dropsDisguise reports whether new press would be signed, unasked, in a thread where its writer has no name.
func (r *Request) dropsDisguise(s command.Statement) bool {
	if r.key.Kind != secret.Press || r.key.Reader != record.Anonymous || r.Game().Record.Settings.Press.Colours != record.WhiteGrey {
		return false
	}
	asked, _, err := r.Addressees().PressLine(s, &press.Recipients{})
	return err == nil && asked.Colour == press.Usual
}

func (r *Request) mayWriteLetters() bool {
	return r.Seat() != nil && r.Proven() && r.Actor.For == r.Member()
}

// holdLetter holds a line that addresses other seats, with what follows up to the
// next command or letter, and reports whether it is one.
func (r *Request) holdLetter(line string) bool {
	if line == "" || !r.mayWriteLetters() {
		return false
	}
	salutation := r.Addressees().Salutation(line, r.place, r.firstNames())
	if !salutation.ToPlayers() {
		return r.holdDictation(line)
	}
	r.holdAsPress(line, salutation.Rest, salutation.Seats, r.letterEnd(salutation.Seats))
	return true
}

// holdDictation holds what a line asks the judge to tell somebody, and reports whether it does.
func (r *Request) holdDictation(line string) bool {
	d, found := r.Addressees().Dictation(line)
	if !found || r.Game().Record.Settings.Course {
		return false
	}
	end := 0
	if strings.HasSuffix(d.Text, ":") && d.Next == "" {
		end = r.letterEnd(d.To)
	}
	r.lines = append(r.lines, d.Before)
	if r.holdAsPress(d.Text, d.Rest, d.To, end); d.Next != "" {
		r.Pending = slices.Insert(r.Pending, 0, command.Statement{Line: d.Next})
	}
	return true
}

// letterEnd is the index in Pending of the next command, or letter to none of some seats.
func (r *Request) letterEnd(seats []movemaker.SeatName) int {
	reader := r.Reader()
	end := slices.IndexFunc(r.Pending, func(s command.Statement) bool {
		next := reader.Addressees().Salutation(s.Line, addressee.OpensParagraph, r.firstNames())
		return reader.Lexicon.SurelyCommand(s) && reader.Command(s) != nil || next.ToPlayers() && next.Excludes(seats)
	})
	if end < 0 {
		return len(r.Pending)
	}
	return end
}

// holdAsPress holds a line and Pending[:end] as a letter to some seats, or with none to all.
// If it turns out to be for the judge, the line is read as rest.
func (r *Request) holdAsPress(line, rest string, seats []movemaker.SeatName, end int) {
	letter := slices.Insert(linesOf(r.Pending[:end]), 0, line)
	signed := slices.Insert(linesOf(r.asWritten()[:end]), 0, line)
	send, readers := r.pressTo(seats, signed)
	text := record.HeldMail{AsPress: []command.Statement{send}, Readers: readers, Statements: slices.Concat([]command.Statement{{Line: rest}}, r.Pending[:end])}
	block := r.Reader().Block(letter, seats)
	if block == 0 { // as "Tell Russia …" is, which here is the message
		block = r.Reader().Block(slices.Concat([]string{rest}, letter[1:]), seats)
	}
	text.Parts = r.partsOf(r.Reader().WithoutPasswords(letter), block)
	r.Pending = slices.Insert(slices.Clone(r.Pending[end:]), 0, command.Statement{})
	r.askWhich("doubt.letter", text, signed)
}

// asWritten is Pending with the signature that was blanked in it. In a gunboat game that stays out.
func (r *Request) asWritten() []command.Statement {
	tail := r.written[max(len(r.written)-len(r.Pending), 0):]
	if r.Game().Record.Masked() || !slices.EqualFunc(tail, r.Pending, func(was, is command.Statement) bool { return strings.HasPrefix(was.Line, is.Line) }) {
		return r.Pending
	}
	return tail
}

// offerAfterthought only offers the orders of a line that tells of the writer's plans, in
// reply to the receipt for their press: it may be more of that letter, and a lie. It
// reports whether the line is one.
func (r *Request) offerAfterthought(line string) bool {
	if r.key.Kind != secret.PressSent || !intent.TellsOfSelf(line) || !r.IsOrder(line) {
		return false
	}
	r.onlyOffer(line, "press.afterthought")
	return true
}

// offerPledge only offers the orders of a promise, where they would replace some on file: it may be a letter
// in the wrong thread, and a lie. It reports whether the line has one.
func (r *Request) offerPledge(line string) bool {
	if r.confirmed || !intent.Pledges(line) || !r.IsOrder(line) || !r.Reader().Context.Replaces(line) {
		return false
	}
	r.onlyOffer(line, "press.pledge")
	return true
}

// onlyOffer has the orders of a line offered, and says why they are not filed.
func (r *Request) onlyOffer(line string, why wording.Name) {
	r.unread, r.understood, r.Answer.ShowOrders = append(r.unread, line), true, true
	r.Answer.notes = append(r.Answer.notes, r.words().Text(wording.Of(why, ambiguity{Text: wording.Excerpt(line, 60)})))
}

// names lists what the writer is known by.
func (r *Request) names() []string {
	if r.Actor == nil {
		return []string{r.sender.Name}
	}
	return []string{r.sender.Name, r.Member().Name}
}

// firstNames lists the players whom the others know by name. A master's is left out,
// since people greet the master above their orders.
func (r *Request) firstNames() (people addressee.Parties) {
	g := r.Game().Record
	for _, m := range g.Players() {
		if name := phrase.FirstWord(m.Name); addressee.IsCallName(name) && m != r.Member() && !m.Master && !g.Masked() {
			people = append(people, movemaker.Seat{Name: m.Seat, Aliases: []string{name}})
		}
	}
	return people
}

// List words a list of names.
func (r *Request) List(names []string) string {
	return r.words().Text(wording.Of("names", struct{ Names []string }{names}))
}
