package inbound

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/judge/verdict"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/press"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
)

// A heldLetter is a text of the writer's that waits to be sent as press.
type heldLetter struct {
	held    record.Held
	readers string
}

func (r *Request) heldLetters() (letters []heldLetter) {
	if !r.Proven() {
		return nil
	}
	for _, h := range r.Game().Record.Held {
		if h.Member != r.Member().ID || h.Seconded || h.Guessed {
			continue
		}
		if _, text := r.Actor.HeldMail(secret.Key{Kind: secret.Question, Ref: h.ID, Thread: h.Mail}); text != nil && text.Ambiguous() {
			letters = append(letters, heldLetter{h, text.Readers})
		}
	}
	return letters
}

// hasStrayLetter reports whether a letter of the writer's from this turn is still held, and not
// for its orders. Whatever made that go astray may have done so again.
func (r *Request) hasStrayLetter() bool {
	return slices.ContainsFunc(r.heldLetters(), func(l heldLetter) bool { return l.held.Serial == r.firstTurn && l.held.Turn == 0 })
}

// mayBeVerdict reports whether a reply to press may be meant for the question about a letter
// of this turn that is still held: people reply to whichever mail is on top.
func (r *Request) mayBeVerdict(text string) bool {
	first, _, _ := strings.Cut(text, "\n")
	words := phrase.Words(first)
	return phrase.Says(strings.Join(words[:min(len(words), 2)], " "), "SEND ORDERS CONFIRM") &&
		slices.ContainsFunc(r.heldLetters(), func(l heldLetter) bool { return l.held.Serial == r.firstTurn }) &&
		verdict.Read(r.Reader(), []command.Statement{{Line: first}}, verdict.Asking{Which: true, Parted: true, Press: true}).Tries
}

// dropLetter takes "forget that letter to Italy" in a reply to any mail, if it fits just one
// held letter. It returns what is left of the line.
func (r *Request) dropLetter(line string) string {
	if r.Actor == nil || len(r.Game().Record.Held) == 0 {
		return line
	}
	reader, rest, drops := intent.CutDroppedLetter(line)
	if !drops {
		return line
	}
	letters := slice.Filter(r.heldLetters(), func(l heldLetter) bool { return reader == "" || phrase.Says(l.readers, movemaker.Fold(reader)) })
	if len(letters) != 1 {
		return line
	}
	r.Game().Release(letters[0].held)
	r.Tell(game.Report{wording.Of("held.letter_dropped", ambiguity{Readers: letters[0].readers})})
	r.effects, r.dropped = r.effects|Changes, true
	if letters[0].held.Turn != 0 { // its orders kept the phase waiting
		r.instructed, r.toJudge = true, true
	}
	r.preview = append(r.preview, line)
	r.achieve()
	return rest
}

// readersOf lists the seats that a held text would go to, where its writer can know them.
func (r *Request) readersOf(text record.HeldMail) []movemaker.SeatName {
	if text.Press != nil {
		return slice.Filter(press.ReplySeats(r.Game(), *text.Press), func(seat movemaker.SeatName) bool { return seat != r.Member().Seat })
	}
	if asked, _, err := r.Addressees().PressLine(text.AsPress[0], nil); err == nil {
		return asked.To.In(r.Game())
	}
	return nil
}

// readdress makes a held text press to the readers that a reply names. It returns that press if it can
// go at once, and otherwise holds it anew and asks again.
func (r *Request) readdress(held record.Held, text record.HeldMail, reply verdict.Reply) []command.Statement {
	seats := reply.Readers
	var letter []string
	if text.Press != nil {
		letter = strings.Split(text.Press.Text, "\n")
	} else {
		_, inline, _ := r.Addressees().PressLine(text.AsPress[0], &press.Recipients{})
		letter, text.AsPress = slices.Concat([]string{inline}, text.AsPress[0].Body), text.AsPress[1:]
	}
	send, readers := r.pressTo(seats, letter)
	r.Game().Release(held)
	// Nothing more need be asked where no orders, second letter or disguise can be given away.
	if reply.Outright && held.Turn == 0 && held.From == "" && text.Parts == nil && len(text.AsPress) == 0 &&
		r.Game().Record.Settings.Press.Colours == record.White && r.Reader().Block(letter, seats) < 0 {
		return []command.Statement{send}
	}
	statements := text.Statements
	if statements == nil {
		statements = r.Table().Lexicon.Split(strings.Join(letter, "\n"))
	} else if r.Table().Lexicon.Is(intent.Press, statements[0]) { // the message above the orders
		message, _ := r.pressTo(seats, statements[0].Body)
		statements = slices.Concat([]command.Statement{message}, statements[1:])
	}
	r.askWhich("doubt.readdressed", record.HeldMail{AsPress: slices.Insert(text.AsPress, 0, send), Readers: readers, Statements: statements}, letter)
	return nil
}

// pressTo makes closed press to some seats, or with none to all, and words who would get it.
func (r *Request) pressTo(seats []movemaker.SeatName, letter []string) (send command.Statement, readers string) {
	names, heading := slice.Strings(seats), "BROADCAST"
	if len(seats) > 0 {
		heading = "PRESS TO " + strings.Join(names, ", ")
	} else {
		names = press.Readers(r.Game(), press.Options{To: press.Recipients{AllBut: true}})
	}
	send = r.Table().Lexicon.Split(heading)[0]
	send.Body, send.End = letter, intent.PressEnds()[0]
	return send, r.List(names)
}

// mayReach reports whether any press in a held mail may go to a seat.
func (r *Request) mayReach(text record.HeldMail, seat movemaker.SeatName) bool {
	if text.Press != nil {
		if readers := r.readersOf(text); len(readers) == 0 || slices.Contains(readers, seat) {
			return true
		}
	}
	return slices.ContainsFunc(slices.Concat(text.Statements, text.AsPress), func(s command.Statement) bool {
		if !r.Table().Lexicon.Is(intent.Press, s) {
			return false
		}
		asked, _, err := r.Addressees().PressLine(s, nil)
		return err != nil || slices.Contains(asked.To.In(r.Game()), seat)
	})
}
