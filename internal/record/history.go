package record

import (
	"slices"
	"time"

	"pbem.example/judge/internal/movemaker"
)

// A Turn is a played phase. It is written once, and stays after a rollback.
// Its Orders are as they were on file; Record and Report are the public part.
type Turn struct {
	movemaker.Turn
	Played     time.Time    `json:"played"`
	Attendance []Attendance `json:"attendance,omitempty"`
}

// A Line lists the turns that led to a game's position.
type Line struct {
	Steps []Step `json:"steps"`
	// Undone holds what the last rollbacks took back, oldest first, and Shelved
	// the phase that was open before them. Playing a phase clears both.
	Undone  []Step   `json:"undone,omitempty"`
	Shelved *Shelved `json:"shelved,omitempty"`
}

// Shelved is an open phase that a rollback put aside. It is secret.
type Shelved struct {
	State  movemaker.State                         `json:"state"`
	Orders map[movemaker.SeatName]movemaker.Orders `json:"orders,omitempty"`
	// Holders are the players whose orders those are.
	Holders map[movemaker.SeatName]MemberID `json:"holders,omitempty"`
}

// A Step is the outline of a turn, enough for lists and charts.
type Step struct {
	Serial   int             `json:"serial"`
	Phase    movemaker.Phase `json:"phase"`
	Headline string          `json:"headline"`
	Scores   []int           `json:"scores"` // after the turn, in the order of the seats
	// LastEntry is the serial of the last entry of this turn, whose entries
	// begin after those of the step before. Later ones belong to the open phase.
	LastEntry int `json:"last_entry,omitempty"`
	// Played is when. Punctual and Tardy are those who owed orders and had no excuse, and
	// are as secret as the members. Computed is set if a computer gave orders.
	Played   time.Time  `json:"played,omitzero"`
	Punctual []MemberID `json:"punctual,omitempty"`
	Tardy    []MemberID `json:"tardy,omitempty"`
	Computed bool       `json:"computed,omitempty"`
}

// Find returns the index of a phase among the steps, or -1.
func (l *Line) Find(id movemaker.PhaseID) int {
	return slices.IndexFunc(l.Steps, func(s Step) bool { return s.Phase.ID == id })
}

// Years returns the last step of each game year.
func (l *Line) Years() []Step {
	var last []Step
	for i, step := range l.Steps {
		if step.Phase.Year != 0 && (i+1 == len(l.Steps) || l.Steps[i+1].Phase.Year != step.Phase.Year) {
			last = append(last, step)
		}
	}
	return last
}

// EntryKind is what an [Entry] records.
type EntryKind string

// The kinds of entry.
const (
	Results   EntryKind = "results"   // Turn was played
	Notice    EntryKind = "notice"    // from the judge, without anybody's address
	Broadcast EntryKind = "broadcast" // press that observers received
	Diary     EntryKind = "diary"     // published at the end
	Private   EntryKind = "private"   // a diary or postal press before its time
)

// An Entry is an item of a game's log.
type Entry struct {
	Kind  EntryKind         `json:"kind"`
	At    time.Time         `json:"at"`
	Phase movemaker.PhaseID `json:"phase,omitempty"`
	Turn  int               `json:"turn,omitempty"`
	// From is the writer as readers were shown it, and empty for grey press.
	From string `json:"from,omitempty"`
	// Text is plain text. In press and diaries it is people's own.
	Text string `json:"text,omitempty"`
}

// Shows reports whether everyone who may see the game may see an entry. Diaries are
// shown only while the end that published them stands.
func (g *Game) Shows(serial int, e *Entry) bool {
	return e.Kind != Private && (e.Kind != Diary || g.Outcome != nil && serial >= g.Outcome.DiariesFrom)
}
