package inbound

import (
	"slices"
	"strings"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/press/addressee"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/parser/command"
)

// A Request is the part of a mail that acts as one person in one game, or as a
// stranger. It ends with one answer. A command's handler gets it.
type Request struct {
	Games *game.Games
	From  record.Address
	// Actor is nil for a stranger.
	Actor *game.Actor
	// Pending is what is still to be read.
	Pending []command.Statement
	Answer  Answer

	handling *handling
	sender   Sender
	proof    proof
	key      secret.Key
	keyed    bool // the request began under a key
	// wasCurrent is set if the key is of a turn that a restore undid, and was open when the mail arrived.
	wasCurrent bool
	// unchecked is set if it has a key's proof, and cannot be held for a confirmation.
	unchecked bool
	// only, if set, is the one address on file that is asked about the request.
	only record.Address
	// firstTurn and lastMove are the game's as the request began.
	firstTurn, lastMove int

	// statement is the command in hand, as it would be held for a second's word.
	statement command.Statement
	// textsAsked is set while texts are sent whose writer has been asked about their readers.
	textsAsked bool
	// written are the statements being run, with their signature.
	written []command.Statement
	// unrun are the commands that were refused or passed over.
	unrun []command.Statement
	// unseconded are the settings that wait to be asked about.
	unseconded []command.Statement
	lines      []string // read, and waiting to be filed as orders
	// cut and unread may hold orders: what may be a signature or a quotation, and what
	// was passed over. offers are the orders that the mail may have meant.
	cut, unread []string
	// onFile are the seat's orders as the request began.
	onFile movemaker.Orders
	offers []movemaker.Offer
	// hint is asked if nothing else is.
	hint movemaker.Offer
	// unfiled are lines that were read as orders and gave none. declined is set if the mail
	// says no to an offer.
	unfiled  []string
	declined bool
	// turnedDown are the offers that its NO has dropped.
	turnedDown []movemaker.Offer
	// instructed is set if the mail has a verdict, an order or a command of the writer's own.
	// Nothing less closes a question. amended is the unit whose offer the mail replaces.
	instructed bool
	amended    string
	// passedOver are the offers that a reply with orders neither takes, refuses nor replaces.
	passedOver []movemaker.Offer
	// displaced are the builds and removals that gave way to an offer which the mail took.
	displaced []string
	// confirmed is set while held statements run, on their writer's word.
	confirmed bool
	// dropped is set if the mail took back a held letter.
	dropped bool
	// votedOn is the proposal that the mail, or the one before it, answers with a yes or a no.
	votedOn *record.Proposal
	// answered are lines that are neither orders nor commands, and have had their answer.
	answered []string
	// granted are the commands that plain questions were read as, of wishesTried lines.
	granted     []string
	wishesTried int
	// isOrder remembers what [Request.IsOrder] found in the position's revision.
	isOrder  map[string]bool
	revision int
	// knownNames are looked up once, since each word of a text is tried as a name.
	knownNames addressee.Names
	effects    Effect
	// checked is the seat for which [Request.holdOvertaken] has read the rest.
	checked *record.Seat
	// preview shows what the request did, in case it is taken back and held. What
	// was done as another seat begins at becameAt.
	preview  []string
	becameAt int
	// asks is set if the answer asks about a held text, and toJudge if the mail has more
	// in it than text for other people.
	asks, toJudge bool
	place         addressee.Place // of the next line
	understood    bool            // a command or an order was found
	unsure        bool            // the orders of this mail should not let the phase run early
}

func (h *handling) request() *Request {
	return &Request{Games: h.games, From: h.mail.sender.Address, handling: h, sender: h.mail.sender, place: addressee.OpensText, cut: strings.Split(h.mail.message.Cut, "\n")}
}

// requestFor acts for a member who is not the mail's sender. Its answer goes to
// their address on file, and tells nothing of that mail.
func (h *handling) requestFor(a *game.Actor, how proof) *Request {
	r := h.request()
	r.From = a.Member.Addresses[0]
	r.sender, r.cut = Sender{Address: r.From}, nil
	r.enter(a, how)
	return r
}

// Enter makes the rest of the request that of someone who has just come into a
// game. What a stranger was told so far goes into the same answer, if only the
// sender's address gets that.
func (r *Request) Enter(a *game.Actor) { r.enter(a, byPassword) }

// EnterUnproven is [Request.Enter] for a member of whom only the address is known.
// One who was proven further up in the mail stays so while the game forms: a master who joins it.
func (r *Request) EnterUnproven(a *game.Actor) {
	how := byAddress
	if earlier := r.handling.entered; earlier.member == memberName(a) && a.Game.Record.Stage == record.Forming {
		how, r.unchecked = earlier.how, earlier.how == byKey
	}
	r.enter(a, how)
}

func (r *Request) enter(a *game.Actor, how proof) {
	g := a.Game
	if r.Actor == nil && len(r.Answer.said) > 0 && !slices.Equal(a.Member.Addresses, []record.Address{r.From}) {
		r.answerStranger()
		r.Answer = Answer{}
	}
	r.Actor, r.proof, r.isOrder, r.knownNames = a, how, nil, nil
	r.firstTurn, r.lastMove = g.Record.Serial, g.Record.LastMove
	r.key = secret.Key{Turn: g.Record.Serial}
	if seat := a.Seat(); seat != nil {
		r.onFile = seat.Desk.Orders
	}
	if g.PlayedSince(r.Games.Tx.At) {
		r.key.Turn--
	}
	if how >= byKey {
		if r.sender == r.handling.mail.sender {
			r.handling.entered.member, r.handling.entered.how = memberName(a), how
		}
		if how == byKey {
			r.handling.prove(a)
		}
		r.Tell(a.Return())
	}
}

// Game is the actor's game, or nil.
func (r *Request) Game() *game.Game {
	if r.Actor == nil {
		return nil
	}
	return r.Actor.Game
}

// Member is who is writing, or nil.
func (r *Request) Member() *record.Member {
	if r.Actor == nil {
		return nil
	}
	return r.Actor.Member
}

// Seat is the seat that commands act for, or nil.
func (r *Request) Seat() *record.Seat {
	if r.Actor == nil {
		return nil
	}
	return r.Actor.Seat()
}

// Sender is who sent the mail, as far as it says.
func (r *Request) Sender() Sender { return r.sender }

// Table holds every command.
func (r *Request) Table() *Table { return r.handling.table }

// Now is the time.
func (r *Request) Now() time.Time { return r.Games.Tx.Now }

// Proven reports whether the request is a member's by more than a From line.
func (r *Request) Proven() bool { return r.proof > byAddress }

// ProvesSender reports whether the mail returns a key that went to its sender's address.
func (r *Request) ProvesSender() bool {
	key, _ := r.handling.key()
	return key.To == r.Games.Service.Keys.Digest(string(r.From))
}

// MayBeForged reports whether a player or observer has returned no key, and has come in by this very
// mail. For an observer a password proves no more than that.
func (r *Request) MayBeForged() bool {
	m := r.Member()
	return m.Unproven && !m.Master && (m.Observer() || r.handling.proven != memberName(r.Actor))
}

// MayOrder reports whether the request is that of a seat in a game under way.
func (r *Request) MayOrder() bool { return r.Proven() && r.Actor.MayOrder() }

// OnlyToSender reports whether the answer goes to the sender's address alone.
func (r *Request) OnlyToSender() bool {
	return r.Actor == nil || slices.Equal(r.Member().Addresses, []record.Address{r.From}) && r.Actor.For == r.Member()
}

// Did notes an effect that a command's row does not name.
func (r *Request) Did(effect Effect) { r.effects |= effect }

// Reader reads lines as this request's.
func (r *Request) Reader() intent.Reader {
	return intent.Reader{Lexicon: r.Table().Lexicon, Context: situation{r}}
}

// Addressees reads whom this request's texts are for.
func (r *Request) Addressees() addressee.Reader { return addressee.Reader{Context: situation{r}} }
