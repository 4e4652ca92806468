package press

import (
	"fmt"
	"slices"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

// A computer that bargains writes by the same operations as a person, under the same
// settings, as a member who is made up for the occasion.

// Why press does not reach a computer, or is not sent.
const (
	Unsigned      wording.Reason = "computer.unsigned"
	ComputerBusy  wording.Reason = "computer.capped"
	ComputerGone  wording.Reason = "computer.gone"
	FakedComputer wording.Reason = "computer.faked"
)

const (
	// firstComputer and those below it stand for the seats' computers, in their order.
	// Keys in people's mailboxes hold these numbers.
	firstComputer record.MemberID = -1
	// maxToComputer caps what one person writes to one computer in a day of one phase.
	maxToComputer = 20
	// longestRead is above what any computer reads, which so can tell that a letter is too long.
	longestRead = 4096
)

// computers is the data of the wordings about them.
type computers struct {
	Seats []movemaker.SeatName
	Limit int
}

// member finds a person or a computer, or is nil.
func member(g *game.Game, id record.MemberID) *record.Member {
	if i := int(firstComputer - id); i >= 0 && i < len(g.Record.Seats) {
		return &record.Member{ID: id, Playing: true, Seat: g.Record.Seats[i].Name}
	}
	return g.Record.Member(id)
}

// computerSeat is the seat whose computer a member, who may be nil, stands for, or nil.
func computerSeat(g *game.Game, m *record.Member) *record.Seat {
	if m == nil || m.ID > firstComputer {
		return nil
	}
	return g.Record.Seat(m.Seat)
}

func (w Writer) isComputer() bool { return computerSeat(w.Actor.Game, w.Actor.For) != nil }

func nameComputer(g *game.Game, seat movemaker.SeatName) string {
	return g.Words().Text(wording.Of("computer.name", struct{ Seat movemaker.SeatName }{seat}))
}

// Holder is who reads a seat's press and gives its orders: a person, a computer that
// talks, or 0.
func Holder(g *game.Game, seat *record.Seat) record.MemberID {
	switch r := g.Record; {
	case r.Talks(seat):
		return firstComputer - record.MemberID(slices.Index(r.Seats, seat))
	case r.Computer(seat) || !r.Alive(seat):
		return 0
	}
	return seat.Player
}

// SendFor sends a computer's letter, as the answer to one unless that is nil. Where the
// game has no private press, everyone gets it.
func SendFor(g *game.Game, out movemaker.Letter, answers *record.Letter) (err error) {
	w := Writer{Actor: g.As(member(g, Holder(g, g.Record.Seat(out.From)))), Occasion: fmt.Sprint(out.From, out.To), meaning: out.Meaning}
	rules := g.Record.Settings.Press
	asked := Options{To: Recipients{Names: []movemaker.SeatName{out.To}}, Colour: White, NoFake: rules.Fakes != record.AlwaysFake}
	switch {
	case rules.NoPartial:
		asked.To = Recipients{AllBut: true}
	case answers != nil:
		_, err = w.Reply(record.PressReply{To: answers.Writer, Thread: answers.Thread, Text: out.Text})
		return err
	}
	_, err = w.Send(asked, out.Text)
	return err
}

// tellComputers hands a message to the computers among its readers. It names those, and
// has a remark on any that do not take it.
func (w Writer) tellComputers(d message) (heard []string, remarks game.Report) {
	g, overheard := w.Actor.Game, broadcast(w.Actor.Game, d.to) || d.audience.Letters != ""
	if overheard && w.isComputer() {
		return nil, nil
	}
	author, signing := w.apparentAuthor(d)
	from := g.Record.SeatOf(author)
	var unsigned, busy []movemaker.SeatName
	for _, seat := range g.Record.Seats {
		quota := txn.Quota{Key: fmt.Sprintf("letters %s %d %d %s", g.Record.Name, g.Record.Serial, w.Actor.Member.ID, seat.Name), Limit: maxToComputer, Period: 24 * time.Hour}
		switch {
		case !g.Record.Talks(seat) || !slices.Contains(d.to, seat.Name):
		case signing != record.Signed || from == nil || !g.Record.Alive(from):
			unsigned = append(unsigned, seat.Name)
		case !w.isComputer() && g.Games.Tx.Spend(quota) > 0:
			busy = append(busy, seat.Name)
		default:
			letter := movemaker.Letter{From: from.Name, To: seat.Name, Text: d.text[:min(len(d.text), longestRead)], Meaning: w.meaning, Overheard: overheard}
			g.Hand(seat, record.Letter{Letter: letter, Writer: author.ID, Thread: d.thread})
			heard = append(heard, nameComputer(g, seat.Name))
		}
	}
	if unsigned != nil && !broadcast(g, d.to) {
		remarks = append(remarks, wording.Of(wording.Name(Unsigned), computers{Seats: unsigned}))
	}
	if busy != nil {
		remarks = append(remarks, wording.Of(wording.Name(ComputerBusy), computers{busy, maxToComputer}))
	}
	if heard != nil && overheard {
		remarks = append(remarks, wording.Of("computer.overheard", struct{}{}))
	}
	return heard, remarks
}
