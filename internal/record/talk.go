package record

import (
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/store"
)

// The topics of the notes of computers that bargain. Both are as secret as orders.
const (
	LetterTopic store.Topic = "letter" // a Letter
	MindTopic   store.Topic = "mind"   // a movemaker.Mind
)

// A Letter is press that waits for a computer player to read it.
type Letter struct {
	Letter movemaker.Letter `json:"letter"`
	// Writer is who it seems to come from, and gets the answer in Thread.
	Writer MemberID `json:"writer"`
	Thread uint32   `json:"thread"`
}

// Confidential reports whether press can be both private and signed, as proposals must be.
func (p Press) Confidential() bool { return !p.NoPartial && p.Colours != Grey && p.Colours != NoPress }

// Talks reports whether a computer reads and writes the seat's press, as everyone may
// know. One that stands in for a person does neither.
func (g *Game) Talks(seat *Seat) bool {
	return seat.Bot && g.Talk != 0 && g.Stage == Running && g.Settings.Press.Colours != NoPress && !seat.Style.Silent() && g.Alive(seat)
}
