package record

import (
	"slices"
	"time"

	"pbem.example/judge/internal/movemaker"
)

// MemberID numbers the members of a game from 1, in the order they came.
type MemberID int

// An Address is a bare mail address in lower case.
type Address string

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
	// Epoch is part of every reply key; raising it voids them all.
	Epoch int `json:"epoch,omitempty"`

	Master  bool `json:"master,omitempty"`
	Playing bool `json:"playing,omitempty"`
	Monitor bool `json:"monitor,omitempty"` // an observer who gets no press
	Invited bool `json:"invited,omitempty"` // and has not answered
	Left    bool `json:"left,omitempty"`
	// Sighted members have seen other people's secrets, and may not play.
	Sighted  bool `json:"sighted,omitempty"`
	AllPress bool `json:"all_press,omitempty"`

	// Seat is the one that the member plays or played, from Since to Until.
	Seat  movemaker.SeatName `json:"seat,omitempty"`
	Since movemaker.PhaseID  `json:"since,omitempty"`
	Until movemaker.PhaseID  `json:"until,omitempty"`
	// Preference ranks seats, best first; those in one group tie.
	Preference [][]movemaker.SeatName `json:"preference,omitempty"`
	Random     bool                   `json:"random,omitempty"`

	Zone     Zone   `json:"zone,omitempty"`
	TextOnly bool   `json:"text_only,omitempty"`
	Absences []Span `json:"absences,omitempty"`
	Diary    []int  `json:"diary,omitempty"` // serials of entries
	// Bounced is when the master was last told that mail does not reach them.
	Bounced time.Time `json:"bounced,omitzero"`
}

// Present reports whether the member is in the game now.
func (m *Member) Present() bool { return !m.Left && !m.Invited }

// Observer reports whether the member neither plays nor is a master.
func (m *Member) Observer() bool { return !m.Master && !m.Playing }

// Impartial reports whether the member, who may be nil, is a master who does not
// play, and so may see what players cannot.
func (m *Member) Impartial() bool { return m != nil && m.Master && !m.Playing }

// Has reports whether an address is on file for the member.
func (m *Member) Has(a Address) bool { return slices.Contains(m.Addresses, a) }

// Had reports whether an address is or ever was on file for the member.
func (m *Member) Had(a Address) bool { return m.Has(a) || slices.Contains(m.Former, a) }

// A Registration is what an address has said of itself outside any game.
type Registration struct {
	Name     string `json:"name,omitempty"`
	Zone     Zone   `json:"zone,omitempty"`
	TextOnly bool   `json:"text_only,omitempty"`
}
