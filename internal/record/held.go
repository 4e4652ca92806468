package record

import (
	"slices"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/parser/command"
)

// Held is a doubtful mail that waits for a confirmation. Its text is kept apart,
// as a [HeldMail].
type Held struct {
	ID     int      `json:"id"`
	Member MemberID `json:"member"`
	// Seconded mail is confirmed by someone other than Member.
	Seconded bool      `json:"seconded,omitempty"`
	Arrived  time.Time `json:"arrived"`
	// Turn is the serial of the only turn in which it can be carried out, or 0.
	Turn int `json:"turn,omitempty"`
	// Mail is a digest of the very mail. A confirmation must carry it, since a restore
	// gives the same ID to other mail.
	Mail uint32 `json:"mail,omitempty"`
	// OnTrust is set for mail that carried no secret, which displaces no other.
	OnTrust bool `json:"on_trust,omitempty"`
	// From is where the mail came from, if that is not known as the member's.
	From Address `json:"from,omitempty"`
	// Guessed commands are the judge's reading of plain words, and nobody is reminded of them.
	Guessed bool `json:"guessed,omitempty"`
	// Serial is the turn in which it was held, whether or not it lapses with that.
	Serial int `json:"serial,omitempty"`
	// Players has the player of each seat, as its writer last knew them.
	Players []MemberID `json:"players,omitempty"`
}

// HeldMail is the text of a [Held]. Statements are what it is as orders and
// commands. Press and AsPress together are what it is as text for other people.
type HeldMail struct {
	Statements []command.Statement `json:"statements,omitempty"`
	Press      *PressReply         `json:"press,omitempty"`
	AsPress    []command.Statement `json:"as_press,omitempty"`
	// Vouches is set if it came under the member's doubted password, which a confirmation restores.
	Vouches bool `json:"vouches,omitempty"`
	// Commandless is set if the first command among the Statements only ends the mail.
	Commandless bool `json:"commandless,omitempty"`
	// Parts is set if that text is a message with something else below it.
	Parts *HeldParts `json:"parts,omitempty"`
	// Readers says who would get that text.
	Readers string `json:"readers,omitempty"`
	// Cut is what may have been a signature or a quotation.
	Cut []string `json:"cut,omitempty"`
	// OnFile are its writer's orders as it was held, if it has orders. Later changes outrank it.
	OnFile *OrdersThen `json:"on_file,omitempty"`
}

// HeldParts are the message that opens a held text, and the rest of that.
type HeldParts struct {
	Message string              `json:"message"`
	Rest    []command.Statement `json:"rest"`
}

// OrdersThen are a seat's orders at some time, which may be none.
type OrdersThen struct {
	Orders movemaker.Orders `json:"orders,omitzero"`
	// Later are those among them that were given after the mail all the same.
	Later []string `json:"later,omitempty"`
}

// HasPress reports whether it has a text for other people.
func (h HeldMail) HasPress() bool { return h.Press != nil || h.AsPress != nil }

// OnlyOrders reports whether it has orders, and no press or command.
func (h HeldMail) OnlyOrders() bool {
	return h.OnFile != nil && !h.HasPress() && !slices.ContainsFunc(h.Statements, func(s command.Statement) bool { return s.Name != "" })
}

// Ambiguous reports whether its writer must choose between press and orders.
func (h HeldMail) Ambiguous() bool {
	return h.HasPress() && h.Statements != nil
}

// A PressReply answers a piece of press.
type PressReply struct {
	To     MemberID `json:"to"`
	Thread uint32   `json:"thread"`
	Own    Signing  `json:"own,omitempty"`
	Peer   Signing  `json:"peer,omitempty"`
	Text   string   `json:"text"`
	// Audience gets the reply in the place of To, if it is a group or All is set.
	Audience Audience `json:"audience,omitzero"`
	All      bool     `json:"all,omitempty"`
}

// An Audience is all who are shown as writing and reading in a thread of press.
type Audience struct {
	// Letters are those of its seats, with M for the master and O for the observers.
	Letters string `json:"letters,omitempty"`
	// Guest is a writer whom no letter names, such as one of grey press.
	Guest        MemberID `json:"guest,omitempty"`
	GuestSigning Signing  `json:"guest_signing,omitempty"`
	// In a Group, every reply goes to all.
	Group bool `json:"group,omitempty"`
}

// Signing is how someone appears in a thread of press.
type Signing uint8

// The ways to sign. Keys in people's mailboxes hold these numbers.
const (
	Signed Signing = iota
	Anonymous
	AsMaster
)
