// Package press decides who may write to whom in a game, and under which name,
// and delivers what they write.
package press

import (
	"slices"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/wording"
)

// The parties to a game that are not seats.
const (
	Master    movemaker.SeatName = "Master"
	Observers movemaker.SeatName = "Observers"
)

// Parties lists all who can be written to: the seats, the master and the observers.
func Parties(g *game.Game) []movemaker.Seat {
	return append(slices.Clone(g.Position().Seats()),
		movemaker.Seat{Name: Master, Letter: "M", Aliases: []string{"GM", "Masters"}},
		movemaker.Seat{Name: Observers, Letter: "O", Aliases: []string{"Observer"}})
}

// Recipients are the parties named, or with AllBut the others.
type Recipients struct {
	Names  []movemaker.SeatName
	AllBut bool
}

// In names the recipients in a game.
func (r Recipients) In(g *game.Game) (names []movemaker.SeatName) {
	// A master who plays may be the one who is left out. They get it in their seat, or not at all.
	noMaster := r.AllBut && len(r.Names) > 0 && slices.ContainsFunc(g.Record.Masters(), func(m *record.Member) bool { return m.Playing || m.Rival && g.Record.Masked() })
	// Anyone can be an observer, the player who is left out too.
	noObservers := r.AllBut && slices.ContainsFunc(r.Names, func(name movemaker.SeatName) bool { return g.Record.Seat(name) != nil })
	for _, party := range Parties(g) {
		if slices.Contains(r.Names, party.Name) != r.AllBut && (party.Name != Master || !noMaster) && (party.Name != Observers || !noObservers) {
			names = append(names, party.Name)
		}
	}
	return names
}

// Colour is whether a writer asks to be named.
type Colour int

// The colours.
const (
	Usual Colour = iota
	White
	Grey
)

// Options are what a writer asks for a piece of press.
type Options struct {
	To Recipients
	// FakeTo and FakeFrom are false recipients and a false sender.
	FakeTo   *Recipients
	FakeFrom movemaker.SeatName
	// FromMaster has a master who also plays sign as the master.
	FromMaster bool
	Colour     Colour
	NoFake     bool
	// Quiet leaves the text out of the writer's receipt.
	Quiet bool
	// Group opens a thread in which every reply goes to all.
	Group bool
}

// A Writer is someone who sends press.
type Writer struct {
	Actor *game.Actor
	// Address is where they write from, which is kept out of press that hides them.
	Address record.Address
	// Occasion differs for each piece of press, and makes its thread.
	Occasion string
	// Completing is set if they complete their orders on the same occasion.
	Completing bool

	meaning movemaker.Meaning // of a computer's letter
}

// A message is one piece of press on its way.
type message struct {
	text    string
	signing record.Signing
	// to are its real recipients, and shown those that it claims. A reply goes to
	// the one member peer instead, signed as they were.
	to, shown   []movemaker.SeatName
	peer        *record.Member
	peerSigning record.Signing
	// from is a false sender.
	from   *record.Seat
	thread uint32
	// audience is that of the press to all of which this replies. In press that opens
	// a thread it has no letters.
	audience record.Audience
}

func (m message) forMaster() bool {
	return slices.Equal(m.to, []movemaker.SeatName{Master}) || m.peer != nil && m.peerSigning == record.AsMaster
}

func (m message) faked() bool { return m.from != nil || !slices.Equal(m.to, m.shown) }

// broadcast reports whether recipients are the whole game.
func broadcast(g *game.Game, to []movemaker.SeatName) bool { return len(to) == len(g.Record.Seats)+2 }

// Send sends a piece of press.
func (w Writer) Send(asked Options, text string) (game.Report, error) {
	if err := w.Actor.May(game.Members); err != nil {
		return nil, err
	}
	m := message{text: text, audience: record.Audience{Group: asked.Group}}
	remarks, err := w.address(&m, asked)
	if err != nil {
		return nil, err
	}
	report, err := w.deliver(m, !asked.Quiet)
	return slices.Concat(remarks, report), err
}

// Reply sends an answer to the writer of a piece of press, or to its audience.
func (w Writer) Reply(reply record.PressReply) (game.Report, error) {
	g, writer := w.Actor.Game, w.Actor.Member
	m := message{text: reply.Text, signing: reply.Own, peer: member(g, reply.To), peerSigning: reply.Peer, thread: reply.Thread}
	if toAll(reply) {
		m.to = partiesOf(g, reply.Audience)
		m.shown, m.audience, m.peer = m.to, reply.Audience, nil
	}
	computer := computerSeat(g, m.peer)
	if computer != nil {
		m.to, m.shown, m.peer = []movemaker.SeatName{computer.Name}, []movemaker.SeatName{computer.Name}, nil
	}
	switch err := w.Actor.May(game.Members); {
	case err != nil:
		return nil, err
	case m.peer == nil && m.to == nil: // they left long ago, or the database was restored from a backup
		return nil, g.Refuse(UnknownWriter, wording.Facts{})
	case computer != nil && !computer.Bot:
		return nil, wording.Refuse(ComputerGone, computers{Seats: m.to})
	case unmasks(g, reply):
		return nil, g.Refuse(BeforeTheSeats, wording.Facts{})
	case m.text == "":
		return nil, g.Refuse(EmptyReply, wording.Facts{})
	case m.signing == record.Anonymous:
	case writer.Impartial():
		m.signing = record.AsMaster
	case m.signing == record.AsMaster && !writer.Master:
		m.signing = record.Signed
	case (computer != nil || w.isComputer()) && g.Record.Settings.Press.Colours == record.GreyWhite: // deals are signed
	case m.signing == record.Signed && !w.exempt(m) && w.usuallyGrey():
		m.signing = record.Anonymous
	}
	return w.deliver(m, true)
}

// Readers names those whom press with some options would go to.
func Readers(g *game.Game, asked Options) []string {
	return nameParties(g, asked.To.In(g), namedByline)
}
