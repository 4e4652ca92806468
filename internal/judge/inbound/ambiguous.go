package inbound

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/press"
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
	case r.textsAsked:
		return false
	case !r.confirmed && r.Game().MayBeDisplaced(seats):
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

// names lists what the writer is known by.
func (r *Request) names() []string {
	if r.Actor == nil {
		return []string{r.sender.Name}
	}
	return []string{r.sender.Name, r.Member().Name}
}

// List words a list of names.
func (r *Request) List(names []string) string {
	return r.words().Text(wording.Of("names", struct{ Names []string }{names}))
}
