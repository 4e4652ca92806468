package record

import (
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/mail"
)

// A MemberID names a member of a game, and is never 0. In press, one below 0 names a computer.
type MemberID int

// An Address is a bare mail address, as [AddressOf] spells it.
type Address string

// AddressOf gives the one spelling of an address.
func AddressOf(written string) Address { return Address(mail.Normal(written)) }

// A Hash is a salted password hash, with its method and cost.
type Hash string

// A Member is a person in a game, or one who was. With no role set, a member
// is an observer.
type Member struct {
	ID        MemberID  `json:"id"`
	Addresses []Address `json:"addresses"`
	// Former addresses still count as having been in the game.
	Former   []Address `json:"former,omitempty"`
	Name     string    `json:"name,omitempty"`
	Password Hash      `json:"password,omitempty"`
	// Doubted is a password that a forged JOIN may have set. Mail under it is held.
	Doubted Hash `json:"doubted,omitempty"`
	// Epoch is part of every reply key; raising it voids them all.
	Epoch int `json:"epoch,omitempty"`

	Master  bool `json:"master,omitempty"`
	Playing bool `json:"playing,omitempty"`
	Monitor bool `json:"monitor,omitempty"` // an observer who gets no press
	Invited bool `json:"invited,omitempty"` // and has not answered
	Left    bool `json:"left,omitempty"`
	// Unproven members have never returned a key, so their From line may be forged.
	Unproven   bool       `json:"unproven,omitempty"`
	Invitation Invitation `json:"invitation,omitzero"`
	// Sighted members have seen other people's secrets, and may not play.
	Sighted  bool `json:"sighted,omitempty"`
	AllPress bool `json:"all_press,omitempty"`
	// Confirmed members have accepted an invitation, or given orders after returning a key.
	// Anyone could have made up all that the others did.
	Confirmed bool `json:"confirmed,omitempty"`
	// Named is set if Name is one that they chose, and not that of a From line.
	Named bool `json:"named,omitempty"`
	// Unannounced is set if they came in after the start, and the others have not been told their Name.
	Unannounced bool `json:"unannounced,omitempty"`
	// FormerNames are the first few that they have gone by since the start.
	FormerNames []string `json:"former_names,omitempty"`
	// Number is an entrant's in a league, whose Since is their first round.
	Number int `json:"number,omitempty"`
	// A Rival is a master with a stake in the game: one who plays in its league, or who gave
	// up a seat and has not been promoted since.
	Rival bool `json:"rival,omitempty"`

	// Seat is the one that the member plays or played, from Since to Until.
	Seat  movemaker.SeatName `json:"seat,omitempty"`
	Since movemaker.PhaseID  `json:"since,omitempty"`
	Until movemaker.PhaseID  `json:"until,omitempty"`
	// Replacement is set if they took the seat over, and Departure says why they left it.
	Replacement bool `json:"replacement,omitempty"`
	Departure   Fate `json:"departure,omitempty"`
	// Preference ranks seats, best first; those in one group tie.
	Preference [][]movemaker.SeatName `json:"preference,omitempty"`
	Random     bool                   `json:"random,omitempty"`

	Zone      Zone   `json:"zone,omitempty"`
	TextOnly  bool   `json:"text_only,omitempty"`
	Absences  []Span `json:"absences,omitempty"`
	Diary     []int  `json:"diary,omitempty"`      // serials of entries
	DiarySize int    `json:"diary_size,omitempty"` // in bytes
	// Answers counts the answers that they have had.
	Answers int `json:"answers,omitempty"`
	// Bounced is when the master was last told that mail does not reach them.
	Bounced time.Time `json:"bounced,omitzero"`
}

// An Invitation is what an invited member has been offered.
type Invitation struct {
	// Until is how long a place is kept, and the zero time if none is.
	Until time.Time `json:"until,omitzero"`
	// Seat is the seat that is kept, if it is a certain one.
	Seat movemaker.SeatName `json:"seat,omitempty"`
	// By is the address of the master who made it.
	By Address `json:"by,omitempty"`
	// Sent is set while a mail is out that has not been declined.
	Sent bool `json:"sent,omitempty"`
}

// Present reports whether the member is in the game now.
func (m *Member) Present() bool { return !m.Left && !m.Invited }

// Observer reports whether the member neither plays nor is a master.
func (m *Member) Observer() bool { return !m.Master && !m.Playing }

// Impartial reports whether the member, who may be nil, is a master who does not
// play, and so may see what players cannot.
func (m *Member) Impartial() bool { return m != nil && m.Master && !m.Playing && !m.Rival }

// Has reports whether an address is on file for the member.
func (m *Member) Has(a Address) bool { return slices.Contains(m.Addresses, a) }

// Had reports whether an address is or ever was on file for the member.
func (m *Member) Had(a Address) bool { return m.Has(a) || slices.Contains(m.Former, a) }

// FoldName is the same for names that differ only in case, accents and punctuation.
func FoldName(name string) string { return movemaker.Fold(norm.NFKD.String(name)) }

// SharesMailbox reports whether two addresses differ at most in a "+tag" (RFC 5233).
// That proves nothing about a person, and serves only to withhold trust.
func (a Address) SharesMailbox(other Address) bool { return a.untagged() == other.untagged() }

func (a Address) untagged() string {
	local, domain, _ := strings.Cut(string(a), "@")
	user, _, _ := strings.Cut(local, "+")
	return user + "@" + domain
}

// HasStake reports whether the member plays, or is a [Member.Rival].
func (m *Member) HasStake() bool { return m.Playing || m.Rival }
