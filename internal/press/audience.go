package press

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
)

// An audience is made only of what press shows: its claimed readers and its apparent
// writer. So a reply to all of them tells nothing of who really wrote or read it.

// partiesOf lists the parties of an audience.
func partiesOf(g *game.Game, a record.Audience) (names []movemaker.SeatName) {
	for _, party := range Parties(g) {
		if strings.Contains(a.Letters, party.Letter) {
			names = append(names, party.Name)
		}
	}
	return names
}

// lettersOf spells some parties as an audience has them.
func lettersOf(g *game.Game, names []movemaker.SeatName) (letters string) {
	for _, party := range Parties(g) {
		if slices.Contains(names, party.Name) {
			letters += party.Letter
		}
	}
	return letters
}

// partyOf is the party as which a member signs, or "" if they sign as none.
func partyOf(g *game.Game, m *record.Member, signing record.Signing) movemaker.SeatName {
	switch {
	case signing == record.AsMaster:
		return Master
	case signing == record.Signed && g.Record.SeatOf(m) != nil:
		return m.Seat
	}
	return ""
}

// audienceOf is who gets a reply to all of a message.
func (w Writer) audienceOf(d message) record.Audience {
	if d.peer != nil {
		return record.Audience{}
	}
	g, a := w.Actor.Game, d.audience
	author, signing := w.apparentAuthor(d)
	party := partyOf(g, author, signing)
	// Whoever opens a thread without a party's name is its guest even if they are among
	// its readers, or else the lack of a guest would say that they are.
	opens := a.Letters == ""
	if party == "" && a.Guest == 0 && (opens || !among(g, author, d.shown)) {
		a.Guest, a.GuestSigning = author.ID, signing
	}
	a.Letters = lettersOf(g, append(slices.Clone(d.shown), party))
	return a
}

// among reports whether a member reads the press of some parties.
func among(g *game.Game, m *record.Member, parties []movemaker.SeatName) bool {
	return broadcast(g, parties) || m.Playing && slices.Contains(parties, m.Seat) ||
		m.Master && slices.Contains(parties, Master) || m.Observer() && slices.Contains(parties, Observers)
}

// A naming says how a party or a writer is shown.
type naming func(*game.Game, *record.Member, record.Signing) string

// nameAudience names an audience, less a party that may be "".
func nameAudience(g *game.Game, a record.Audience, less movemaker.SeatName, name naming) []string {
	parties := partiesOf(g, a)
	if broadcast(g, parties) {
		return nameParties(g, parties, name)
	}
	return append(nameParties(g, slice.Filter(parties, func(p movemaker.SeatName) bool { return p != less }), name), nameGuest(g, a, name)...)
}

func nameGuest(g *game.Game, a record.Audience, name naming) []string {
	if guest := g.Record.Member(a.Guest); guest != nil || a.GuestSigning == record.Anonymous {
		return []string{name(g, guest, a.GuestSigning)}
	}
	return nil
}

// others names those whom a member's reply to all would go to.
func others(g *game.Game, a record.Audience, m *record.Member, signing record.Signing) []string {
	if a.Guest == m.ID {
		a.Guest, a.GuestSigning = 0, record.Signed
	}
	return nameAudience(g, a, partyOf(g, m, signing), namedByline)
}

// toAll reports whether a reply goes to an audience, and not to one writer.
func toAll(reply record.PressReply) bool {
	return reply.Audience.Letters != "" && (reply.All || reply.Audience.Group)
}

// ReplyReaders names all who would get a member's reply.
func ReplyReaders(g *game.Game, m *record.Member, reply record.PressReply) []string {
	if unmasks(g, reply) {
		return nil
	}
	if toAll(reply) {
		return others(g, reply.Audience, m, reply.Own)
	}
	if peer := member(g, reply.To); peer != nil {
		return []string{namedByline(g, peer, reply.Peer)}
	}
	return nil
}

// ReplySeats lists the parties that a reply goes to. It is nil where its writer cannot
// know them all.
func ReplySeats(g *game.Game, reply record.PressReply) []movemaker.SeatName {
	switch peer := member(g, reply.To); {
	case unmasks(g, reply):
	case toAll(reply) && reply.Audience.Guest == 0:
		return partiesOf(g, reply.Audience)
	case !toAll(reply) && peer != nil && peer.Seat != "" && reply.Peer == record.Signed:
		return []movemaker.SeatName{peer.Seat}
	}
	return nil
}
