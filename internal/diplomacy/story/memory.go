package story

import (
	"hash/crc32"
	"maps"
	"slices"

	adj "pbem.example/judge/adjudicator"
)

// Memory is what the stories of one game remember. The zero value begins a
// game. Its size depends on the board and the wording, not on the years played.
// Powers are stored by name and provinces by abbreviation.
type Memory struct {
	Seed uint32           `json:"seed,omitempty"` // from the first orders told
	Used map[string][]int `json:"used,omitempty"` // by kind of event, then by phrasing

	// Of the last movement phase.
	Supported map[string][]string `json:"supported,omitempty"` // whom each power supported
	Standoffs map[string]int      `json:"standoffs,omitempty"` // for how many turns running

	// Of the whole war.
	Since     adj.Phase         `json:"since,omitzero"` // the first phase told
	Careers   map[string]Career `json:"careers,omitempty"`
	Leaders   []Lead            `json:"leaders,omitempty"`   // the first, and the latest few
	Conquests map[string]int    `json:"conquests,omitempty"` // times each centre was taken from a power
	Battles   int               `json:"battles,omitempty"`   // dislodgements
	Betrayals int               `json:"betrayals,omitempty"`
	Betrayal  Betrayal          `json:"betrayal,omitzero"` // the first
}

// Career is the rise and fall of one power.
type Career struct {
	Peak     int    `json:"peak"` // its most centres, first held in PeakYear
	PeakYear int    `json:"peak_year"`
	Fell     int    `json:"fell,omitempty"` // the year it lost its last centre
	FellTo   string `json:"fell_to,omitempty"`
}

// Lead is a power's coming to own more centres than any other.
type Lead struct {
	Power string `json:"power"`
	Year  int    `json:"year"`
}

// Betrayal is an attack by Power on a Victim that it supported the turn before.
type Betrayal struct {
	Power  string `json:"power"`
	Victim string `json:"victim"`
	Place  string `json:"place"`
	Year   int    `json:"year"`
}

const maxLeaders = 5

// clone copies whatever a story writes to.
func (m Memory) clone() Memory {
	used := make(map[string][]int, len(m.Used))
	for kind, counts := range m.Used {
		used[kind] = slices.Clone(counts)
	}
	m.Used, m.Leaders = used, slices.Clone(m.Leaders)
	m.Careers, m.Conquests = writable(m.Careers), writable(m.Conquests)
	return m
}

func writable[V any](m map[string]V) map[string]V {
	clone := make(map[string]V, len(m))
	maps.Copy(clone, m)
	return clone
}

// begin starts the memory if the turn is the first to be told.
func (m *Memory) begin(turn Turn) {
	if m.Since != (adj.Phase{}) {
		return
	}
	m.Since = turn.Before.Phase
	var orders []string
	for _, r := range turn.Result.Rulings {
		if r.Stands {
			orders = append(orders, turn.Before.Board.FormatOrder(r.Played))
		}
	}
	slices.Sort(orders)
	for _, order := range orders {
		m.Seed = crc32.Update(m.Seed, crc32.IEEETable, []byte(order))
	}
	m.notePeaks(turn.Before, turn.Before.Phase.Year)
}

func (m *Memory) firstPhrasing(kind string) int {
	return int(crc32.Update(m.Seed, crc32.IEEETable, []byte(kind)) >> 16)
}

func (m *Memory) notePeaks(p *adj.Position, year int) {
	for _, power := range p.Board.Powers() {
		name := p.Board.PowerName(power)
		if n := len(p.CentersOf(power)); n > m.Careers[name].Peak {
			m.Careers[name] = Career{Peak: n, PeakYear: year}
		}
	}
}

// noteLeader reports whether another power was the last to lead.
func (m *Memory) noteLeader(name string, year int) (overtook bool) {
	n := len(m.Leaders)
	if n > 0 && m.Leaders[n-1].Power == name {
		return false
	}
	m.Leaders = append(m.Leaders, Lead{name, year})
	if len(m.Leaders) > maxLeaders {
		m.Leaders = slices.Delete(m.Leaders, 1, 2)
	}
	return n > 0
}
