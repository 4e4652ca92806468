package inbound

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/press/addressee"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
)

// A letter with no PRESS line above it is held, and offered to the readers that it names.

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

// asWritten is Pending with the signature that was blanked in it. Where press may hide its writer, that stays out.
func (r *Request) asWritten() []command.Statement {
	tail := r.written[max(len(r.written)-len(r.Pending), 0):]
	if g := r.Game().Record; g.Masked() || g.Settings.Press.Colours != record.White || !slices.EqualFunc(tail, r.Pending, func(was, is command.Statement) bool { return strings.HasPrefix(was.Line, is.Line) }) {
		return r.Pending
	}
	return tail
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
