package inbound

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/slice"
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
	held, hasOrders := record.Held{Member: r.Member().ID, Mail: r.handling.holdDigest(g)}, r.hasOrders(linesOf(text.Statements))
	if hasOrders {
		held.Turn, r.effects = g.Record.Serial, r.effects|Offers
	}
	text.Statements, text.AsPress = reader.Scrub(r.withSender(text.Statements), r.hash), reader.Scrub(text.AsPress, r.hash)
	data := ambiguity{text.Readers, strings.TrimSpace(strings.Join(reader.WithoutPasswords(lines), "\n"))}
	q := g.Draft(r.Member(), r.Word("topic.held", wording.Facts{}), r.words().Text(wording.Of(why, data)), r.words().Text(wording.Of("held.text", data)))
	r.Answer.questions = append(r.Answer.questions, heldQuestion{q.Text, g.Hold(held, text, hasOrders)})
	r.asks, r.understood, r.effects = true, true, r.effects|Changes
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

// holdLetter holds a line that addresses other seats, with what follows up to the
// next command or letter, and reports whether it is one.
func (r *Request) holdLetter(line string) bool {
	if line == "" || r.Seat() == nil || !r.Proven() || r.Actor.For != r.Member() {
		return false
	}
	reader := r.Reader()
	salutation := reader.Salutation(line, r.place, r.firstNames())
	if len(salutation.Seats) == 0 {
		call := reader.Call(line)
		if !call.ToAPlayer() {
			return false
		}
		salutation = intent.Salutation{Seats: []movemaker.SeatName{call.To}, Rest: call.Rest}
	}
	end := slices.IndexFunc(r.Pending, func(s command.Statement) bool {
		return reader.Lexicon.SurelyCommand(s) && reader.Command(s) != nil || r.opensOtherLetter(s.Line, salutation.Seats)
	})
	if end < 0 {
		end = len(r.Pending)
	}
	letter, names := slices.Insert(linesOf(r.Pending[:end]), 0, line), slice.Strings(salutation.Seats)
	send := r.Table().Lexicon.Split("PRESS TO " + strings.Join(names, ", "))[0]
	send.Body, send.End = letter, intent.PressEnds()[0]
	text := record.HeldMail{AsPress: []command.Statement{send}, Readers: r.List(names), Statements: slices.Concat([]command.Statement{{Line: salutation.Rest}}, r.Pending[:end])}
	r.Pending = slices.Insert(slices.Clone(r.Pending[end:]), 0, command.Statement{})
	r.askWhich("doubt.letter", text, letter)
	return true
}

// opensOtherLetter reports whether a line begins a letter to none of some seats. That one
// then opens a paragraph, whatever stands above it.
func (r *Request) opensOtherLetter(line string, seats []movemaker.SeatName) bool {
	s := r.Reader().Salutation(line, intent.OpensParagraph, r.firstNames())
	if call := r.Reader().Call(line); !s.Sure && call.ToAPlayer() {
		s = intent.Salutation{Seats: []movemaker.SeatName{call.To}, Sure: true}
	}
	return s.Sure && len(s.Seats) > 0 && !slices.ContainsFunc(s.Seats, func(seat movemaker.SeatName) bool { return slices.Contains(seats, seat) })
}

// offerAfterthought only offers the orders of a line that tells of the writer's plans, in
// reply to the receipt for their press: it may be more of that letter, and a lie. It
// reports whether the line is one.
func (r *Request) offerAfterthought(line string) bool {
	if r.key.Kind != secret.PressSent || !intent.TellsOfSelf(line) || !r.IsOrder(line) {
		return false
	}
	r.unread, r.understood, r.Answer.ShowOrders = append(r.unread, line), true, true
	r.Answer.notes = append(r.Answer.notes, r.words().Text(wording.Of("press.afterthought", ambiguity{Text: wording.Excerpt(line, 60)})))
	return true
}

// withoutSignature blanks the last written line, if it is the writer's name.
func (r *Request) withoutSignature(statements []command.Statement) []command.Statement {
	var written []int
	for i, s := range statements {
		if intent.IsWritten(s) {
			written = append(written, i)
		}
	}
	if len(written) < 2 {
		return statements
	}
	last, above, names := written[len(written)-1], statements[written[len(written)-2]].Line, []string{r.sender.Name}
	if r.Actor != nil {
		names = append(names, r.Member().Name)
	}
	if intent.IsCommand(statements[last]) || !intent.IsSignature(statements[last].Line, above, names...) {
		return statements
	}
	return slices.Replace(slices.Clone(statements), last, last+1, command.Statement{})
}

// firstNames lists the players whom the others know by name. A master's is left out,
// since people greet the master above their orders.
func (r *Request) firstNames() (people intent.Parties) {
	g := r.Game().Record
	for _, m := range g.Players() {
		if name := intent.FirstWord(m.Name); name != "" && m != r.Member() && !m.Master && !g.Masked() {
			people = append(people, movemaker.Seat{Name: m.Seat, Aliases: []string{name}})
		}
	}
	return people
}

// List words a list of names.
func (r *Request) List(names []string) string {
	return r.words().Text(wording.Of("names", struct{ Names []string }{names}))
}
