// Package roster words who is in a game, and its summary. It changes nothing.
package roster

import (
	"strings"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
)

// Sight is how much of the people in a game a reader may see.
type Sight int

// What a reader may see, from the least.
const (
	SeeNobody Sight = iota
	SeeNames
	SeeAddresses
)

// A Roster is the people of a game as one reader may see them.
type Roster struct {
	Game  *record.Game
	Words wording.Words
	Sight Sight
}

// Name names a member as far as the reader may see them.
func (r Roster) Name(m *record.Member) string {
	var f wording.Facts
	// Some mail programs give the address as the name.
	if r.Sight >= SeeNames && !strings.Contains(m.Name, "@") {
		f.Who = m.Name
	}
	if r.Sight == SeeAddresses && !m.Addresses[0].IsAlias() {
		f.Names = slice.Strings(m.Addresses)
	}
	return r.Words.Word("person", f)
}

// Holder says who has a seat. With quiet, it does not say whether that is abandoned.
func (r Roster) Holder(seat *record.Seat, quiet bool) string {
	var f wording.Facts
	if m := r.Game.Member(seat.Player); m != nil {
		f.Who = r.Name(m)
	}
	switch {
	case seat.Bot:
		return r.Words.Word("holder.computer", wording.Facts{Text: string(seat.Style)})
	case seat.Dummy:
		return r.Words.Word("holder.dummy", f)
	case r.Game.Computer(seat):
		return r.Words.Word("holder.standin", f)
	case r.Sight == SeeNobody && r.Game.HidesSeats():
		return r.Words.Text(wording.Of("holder.hidden", struct{}{}))
	case quiet && r.Game.Stage == record.Running && f.Who == "":
		return r.Words.Word("person", f)
	case seat.Vacant() || seat.Abandoned && !quiet:
		f.Yes = seat.Disorder
		return r.Words.Word("holder.open", f)
	}
	return f.Who
}

// Seats says who holds each seat.
func (r Roster) Seats() (lines []string) {
	for _, seat := range r.Game.Seats {
		lines = append(lines, r.Words.Word("roster", wording.Facts{Seat: seat.Name, Who: r.Holder(seat, r.Game.Settings.Quiet)}))
	}
	return lines
}

// Bystanders names the people without a seat. A master who plays is hidden
// wherever players are.
func (r Roster) Bystanders(observers bool) (lines []string) {
	for _, m := range r.Game.Present() {
		switch {
		case r.Sight == SeeNobody && m.Impartial() && m.Since == "":
			lines = append(lines, r.Words.Word("bystander.master", wording.Facts{Who: Roster{r.Game, r.Words, SeeNames}.Name(m)}))
		case m.Master:
			plays := m.Playing
			if r.Sight == SeeNobody { // it must not change as a seat does, nor tell a director's board
				plays = r.Game.BoardOf == "" && m.HasStake()
			}
			lines = append(lines, r.Words.Word("bystander.master", wording.Facts{Who: r.Name(m), Yes: plays}))
		}
		switch {
		case m.Playing && m.Seat == "" && r.Game.League == nil:
			lines = append(lines, r.Words.Word("bystander.waiting", wording.Facts{Who: r.Name(m)}))
		case observers && m.Observer():
			lines = append(lines, r.Words.Word("bystander.observer", wording.Facts{Who: r.Name(m)}))
		}
	}
	return lines
}
