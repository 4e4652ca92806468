// Package record defines all that the judge stores, and reads and writes it.
// The JSON names here are the stored format: add to them, never change one.
package record

import (
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/store"
)

// Stage is how far a game has come.
type Stage string

// The stages, in order.
const (
	Forming Stage = "forming"
	Running Stage = "running"
	Over    Stage = "over"
)

// A Game is everything that handling a mail needs. What grows as it is played
// is kept apart: its [Line], each [Turn] and each [Entry].
//
// Members, and the Seats' orders and votes, are secret. An archive shows only
// a game that is not Settings.Private.
type Game struct {
	Name    string    `json:"name"`
	Created time.Time `json:"created"`
	Stage   Stage     `json:"stage"`
	Paused  bool      `json:"paused,omitempty"`

	Kind    movemaker.Kind  `json:"kind"`
	Variant string          `json:"variant"`
	Title   string          `json:"title"` // of the variant
	Rules   movemaker.Rules `json:"rules"`
	State   movemaker.State `json:"state"`
	// Revision changes with Rules or State. Work done outside a transaction
	// counts only if it has not.
	Revision int `json:"revision"`

	// Redeals counts the times that seats were taken back, to be dealt by another lot.
	Redeals int `json:"redeals,omitempty"`
	// Restores are those that the game has been through, the earliest first.
	Restores []Restore `json:"restores,omitempty"`
	// Serial numbers the open turn. Phase and Standing are its movemaker's word.
	Serial   int                `json:"serial"`
	Phase    movemaker.Phase    `json:"phase"`
	Standing movemaker.Standing `json:"standing"`
	// LastMove is the serial of the previous movement phase.
	LastMove int `json:"last_move,omitempty"`
	// Attended is set once a person has given orders in this game year.
	Attended bool `json:"attended,omitempty"`

	Settings Settings  `json:"settings"`
	Timing   Timing    `json:"timing,omitzero"`
	Seats    []*Seat   `json:"seats"`
	Members  []*Member `json:"members"`
	Held     []Held    `json:"held,omitempty"`
	Holds    int       `json:"holds,omitempty"`   // how many were ever held
	Entries  int       `json:"entries,omitempty"` // the serial of the last Entry
	Outcome  *Outcome  `json:"outcome,omitempty"`
	// Proposals are those that are open.
	Proposals []*Proposal `json:"proposals,omitempty"`
	// Talk tells this start of the game from any earlier one, if its computers bargain.
	// It is 0 in a game that was running in format 1.
	Talk int `json:"talk,omitempty"`
	// Letters counts those that computers have been sent.
	Letters int `json:"letters,omitempty"`
	// Playing is set while a phase that is to be played waits for its computers.
	Playing *Playing `json:"playing,omitempty"`

	// League is set in a league's lobby, and BoardOf names that in each of its boards.
	League  *League `json:"league,omitempty"`
	BoardOf string  `json:"board_of,omitempty"`
	// Booked is the [Game.Booking] that ratings and standings know.
	Booked Booking `json:"booked,omitzero"`
	// Rematch and RematchOf name the game that follows this one, and the one that it follows.
	Rematch   string `json:"rematch,omitempty"`
	RematchOf string `json:"rematch_of,omitempty"`
}

// Playing is how a phase is to be played.
type Playing struct {
	Since time.Time `json:"since"`
	// Floor is the earliest next deadline, and Notices go out with the results.
	Floor   time.Time `json:"floor,omitzero"`
	Notices []string  `json:"notices,omitempty"`
}

// Timing is the clock of the open phase.
type Timing struct {
	Opened   time.Time `json:"opened"`
	Deadline time.Time `json:"deadline"`
	// Grace is when the judge stops tolerating late orders. It is never before
	// the deadline.
	Grace time.Time `json:"grace"`
	// Min and Delay are those of the timetable as the phase opened.
	Min   Duration `json:"min,omitempty"`
	Delay Duration `json:"delay,omitempty"`
	// Ready is when the last of the needed orders came, while none is missing.
	Ready time.Time `json:"ready,omitzero"`
	// Retimed is set if the timetable changed during the phase, which frees the
	// next deadline to come before this one.
	Retimed  bool `json:"retimed,omitempty"`
	Reminded bool `json:"reminded,omitempty"`
	// Chased is when late players were last told so.
	Chased time.Time `json:"chased,omitzero"`
	// GivenUp is set once late seats have been abandoned.
	GivenUp bool `json:"given_up,omitempty"`
	// Renewed lists the seats whose takeover has given the phase a fresh deadline.
	Renewed []movemaker.SeatName `json:"renewed,omitempty"`
	// Restored is when the players were told that a restore opened this phase again.
	Restored time.Time `json:"restored,omitzero"`
	// Displaced lists the seats that it may have given back to their earlier players, with ""
	// for one that is not known.
	Displaced []movemaker.SeatName `json:"displaced,omitempty"`
	// Outrun is when the game may have gone past this phase, in what a restore undid.
	Outrun time.Time `json:"outrun,omitzero"`
	// Stall is the start of the last stop of all clocks that was made up for.
	Stall time.Time `json:"stall,omitzero"`
	// MadeUp is the time up to which lost time has been given back.
	MadeUp time.Time `json:"made_up,omitzero"`
	// Postponed puts off every event while the results before the phase are unsent.
	Postponed time.Time `json:"postponed,omitzero"`
}

// Ending is how a game ended.
type Ending string

// The endings.
const (
	Victory    Ending = "victory"
	Draw       Ending = "draw"
	Concession Ending = "concession"
	Terminated Ending = "terminated"
)

// An Outcome is the end of a game.
type Outcome struct {
	Ending  Ending               `json:"ending"`
	Winners []movemaker.SeatName `json:"winners,omitempty"`
	At      time.Time            `json:"at"`
	// Chronicle tells the whole game in a few paragraphs.
	Chronicle []string `json:"chronicle,omitempty"`
	// Results are secret in a game that hides its players.
	Results []Result `json:"results,omitempty"`
	// DiariesFrom is the serial of the first entry that this end published.
	DiariesFrom int `json:"diaries_from,omitempty"`
}

// The tags that games are filed under.
const (
	// Public games are all those that are not private; each is also filed under
	// its stage, by [Stage.Tag].
	Public store.Tag = "public"
	// Thinking games wait for a computer player.
	Thinking store.Tag = "thinking"
	// Talking games wait for one that bargains.
	Talking store.Tag = "talking"
)

// Tag files the public games of one stage.
func (s Stage) Tag() store.Tag { return Public + ":" + store.Tag(s) }

// Tag files the games, not yet over, that an address belongs to.
func (a Address) Tag() store.Tag { return "member:" + store.Tag(a) }

// InvitedTag files the games in which an address has an invitation open.
func (a Address) InvitedTag() store.Tag { return "invited:" + store.Tag(a) }

// PlayedTag files the games in which an address has had a seat, and has none now.
func (a Address) PlayedTag() store.Tag { return "played:" + store.Tag(a) }

// Seat returns the seat of that name, or nil.
func (g *Game) Seat(name movemaker.SeatName) *Seat {
	for _, seat := range g.Seats {
		if seat.Name == name {
			return seat
		}
	}
	return nil
}

// Member returns a member, who may have left, or nil. One who left without having
// played may be forgotten.
func (g *Game) Member(id MemberID) *Member {
	for _, m := range g.Members {
		if m.ID == id {
			return m
		}
	}
	return nil
}

// Computer reports whether a computer plays the seat now, as everyone may know.
func (g *Game) Computer(seat *Seat) bool {
	return seat.Bot || g.Settings.StandIn && seat.Abandoned
}

// Zone is the game's time zone.
func (g *Game) Zone() *time.Location { return g.Settings.Zone.Location() }
