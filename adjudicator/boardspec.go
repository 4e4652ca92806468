package adjudicator

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// BoardSpec describes a board by names. [NewBoard] checks it and numbers the
// powers and provinces in the order given.
type BoardSpec struct {
	Name           string // one word, such as "fleet_rome"
	Title          string // the Name, if empty
	Description    string
	Start          Phase
	Victory        int // more than half the centres, if 0
	BuildAnywhere  bool
	BuildsNeedHome bool // a power that owns none of its home centres cannot build
	Powers         []PowerSpec
	Provinces      []ProvinceSpec
	Borders        []BorderSpec
	Units          []UnitSpec
}

// PowerSpec describes a power.
type PowerSpec struct {
	Name      string
	Adjective string // the Name, if empty
	Letter    string // one letter or digit; the Name's initial, if empty
}

// ProvinceSpec describes a province. It has split coasts if its borders name them.
type ProvinceSpec struct {
	Abbr    string
	Name    string
	Aliases []string
	Terrain Terrain
	Center  bool
	Home    string // the power whose home centre it is, if any
	Owner   string // the power that owns it at the start, if any
	Convoys bool   // a fleet here may convoy although the province is coastal
}

// BorderSpec lists where one type of unit can go from one place, such as
// "SPA/NC". Every border must be listed from both of its sides.
type BorderSpec struct {
	Type UnitType
	From string
	To   []string
}

// UnitSpec describes a unit of the opening position.
type UnitSpec struct {
	Power string
	Type  UnitType
	Place string
}

// SpecPart names a part of a [BoardSpec].
type SpecPart uint8

// The parts in which a [SpecError] can lie.
const (
	InName SpecPart = iota
	InStart
	InVictory
	InPowers
	InProvinces
	InBorders
	InUnits
)

// SpecError is one fault of a [BoardSpec].
type SpecError struct {
	Part  SpecPart
	Index int // into the part, if that is a list; -1 for the part as a whole
	Cause string
}

// SpecErrors is the error of [NewBoard]: every fault that it found.
type SpecErrors []SpecError

// Error gives the causes, one a line.
func (e SpecErrors) Error() string {
	causes := make([]string, len(e))
	for i, fault := range e {
		causes[i] = fault.Cause
	}
	return strings.Join(causes, "\n")
}

// NewBoard makes the board that spec describes. Its error is a [SpecErrors].
func NewBoard(spec BoardSpec) (*Board, error) {
	m := boardMaker{board: &Board{spec: spec.clone(), byName: map[string]Province{}}}
	if m.checkSize(); len(m.faults) > 0 {
		return nil, m.faults
	}
	m.addPowers()
	m.addProvinces()
	m.addBorders()
	m.addStart()
	if len(m.faults) > 0 {
		return nil, m.faults
	}
	return m.board, nil
}

// Spec describes the board, with every default filled in. The caller may change
// the copy and make a variant of it.
func (b *Board) Spec() BoardSpec { return b.spec.clone() }

func (s BoardSpec) clone() BoardSpec {
	s.Powers, s.Units = slices.Clone(s.Powers), slices.Clone(s.Units)
	s.Provinces, s.Borders = slices.Clone(s.Provinces), slices.Clone(s.Borders)
	for i := range s.Provinces {
		s.Provinces[i].Aliases = slices.Clone(s.Provinces[i].Aliases)
	}
	for i := range s.Borders {
		s.Borders[i].To = slices.Clone(s.Borders[i].To)
	}
	return s
}

type boardMaker struct {
	board  *Board
	faults SpecErrors
}

func (m *boardMaker) fault(part SpecPart, index int, format string, args ...any) {
	m.faults = append(m.faults, SpecError{part, index, fmt.Sprintf(format, args...)})
}

func (m *boardMaker) checkSize() {
	if n := len(m.board.spec.Powers); n < 2 || n > MaxPowers {
		m.fault(InPowers, -1, "a board needs 2 to %d powers, and this one has %d", MaxPowers, n)
	}
	if n := len(m.board.spec.Provinces); n < 2 || n > MaxProvinces {
		m.fault(InProvinces, -1, "a board needs 2 to %d provinces, and this one has %d", MaxProvinces, n)
	}
}

// maxName bounds every name, in bytes.
const maxName = 64

// isName reports whether s can name a province in orders and in lists.
func isName(s string) bool { return isWord(s, " -'’.&") && s == strings.TrimSpace(s) }

// isWord reports whether s is letters, digits and the extra characters only.
func isWord(s, extra string) bool {
	return s != "" && len(s) <= maxName && !strings.ContainsFunc(s, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(extra, r)
	})
}

func (m *boardMaker) addPowers() {
	m.board.powers = make([]PowerSpec, 1)
	for i := range m.board.spec.Powers {
		p := &m.board.spec.Powers[i]
		if p.Adjective == "" {
			p.Adjective = p.Name
		}
		if initial, size := utf8.DecodeRuneInString(p.Name); p.Letter == "" && size > 0 {
			p.Letter = string(initial)
		}
		p.Letter = strings.ToUpper(p.Letter)
		switch {
		case !isWord(p.Name, "_-"):
			m.fault(InPowers, i, "the name of a power must be one word, and %q is not", p.Name)
		case !isName(p.Adjective):
			m.fault(InPowers, i, "%q cannot be the adjective of %s", p.Adjective, p.Name)
		case utf8.RuneCountInString(p.Letter) != 1 || !isWord(p.Letter, ""):
			m.fault(InPowers, i, "the letter of %s must be one letter or digit, and %q is not", p.Name, p.Letter)
		}
		for _, earlier := range m.board.powers[1:] {
			m.checkDistinct(i, *p, earlier)
		}
		m.board.powers = append(m.board.powers, *p)
		m.board.everyone = append(m.board.everyone, Power(i+1))
	}
	m.board.homes = make([][]Province, len(m.board.powers))
}

func (m *boardMaker) checkDistinct(index int, p, earlier PowerSpec) {
	const clash = "%s is both the name of one power and the letter of another"
	switch {
	case strings.EqualFold(earlier.Name, p.Name):
		m.fault(InPowers, index, "there are two powers called %s", p.Name)
	case earlier.Letter == p.Letter:
		m.fault(InPowers, index, "%s and %s both have the letter %s", earlier.Name, p.Name, p.Letter)
	case strings.EqualFold(earlier.Letter, p.Name):
		m.fault(InPowers, index, clash, p.Name)
	case strings.EqualFold(earlier.Name, p.Letter):
		m.fault(InPowers, index, clash, p.Letter)
	}
}

// power looks up a name that may be empty, and puts the power's own name for it.
func (m *boardMaker) power(part SpecPart, index int, name *string) Power {
	p, ok := m.board.FindPower(*name)
	if !ok && *name != "" {
		m.fault(part, index, "unknown power %q", *name)
	}
	*name = m.board.PowerName(p)
	return p
}

func (m *boardMaker) addProvinces() {
	m.board.provinces = make([]province, len(m.board.spec.Provinces)+1)
	m.board.start.Owners = make([]Power, len(m.board.provinces))
	for i := range m.board.spec.Provinces {
		id, s := Province(i+1), &m.board.spec.Provinces[i]
		s.Abbr = nameKey(s.Abbr)
		home := m.power(InProvinces, i, &s.Home)
		m.board.start.Owners[id] = m.power(InProvinces, i, &s.Owner)
		m.board.provinces[id] = province{ProvinceSpec: *s, home: home}
		m.board.every = append(m.board.every, id)
		if err := s.check(); err != nil {
			m.fault(InProvinces, i, "%v", err)
		}
		m.addNames(id)
		if s.Center {
			m.board.centers = append(m.board.centers, id)
		}
		if home != NoPower {
			m.board.homes[home] = append(m.board.homes[home], id)
		}
		if s.Terrain == Sea || s.Convoys {
			m.board.convoying.add(id)
		}
	}
}

func (s *ProvinceSpec) check() error {
	switch {
	case !isWord(s.Abbr, ""):
		return fmt.Errorf("the abbreviation of %s must be letters and digits, and %q is not", s.Name, s.Abbr)
	case nameKey(s.Name) == "":
		return errors.New(s.Abbr + " has no name")
	case s.Terrain > Sea:
		return errors.New(s.Name + " is neither inland, coast nor sea")
	case !s.Center && (s.Home != "" || s.Owner != ""):
		return errors.New(s.Name + " belongs to a power but is no supply centre")
	case s.Convoys && s.Terrain == Inland:
		return errors.New(s.Name + " is inland, so no fleet can convoy there")
	}
	return nil
}

func (m *boardMaker) addNames(id Province) {
	p := &m.board.provinces[id]
	for _, name := range append([]string{p.Abbr, p.Name}, p.Aliases...) {
		if other, taken := m.board.FindProvince(name); name != "" && !isName(name) {
			m.fault(InProvinces, int(id)-1, "%q cannot name a province: use up to %d letters, digits, spaces and - ' . &", name, maxName)
		} else if taken && other != id {
			m.fault(InProvinces, int(id)-1, "%q stands for both %s and %s", name, m.board.ProvinceName(other), p.Name)
		} else if key := nameKey(name); key != "" {
			m.board.byName[key] = id
		}
	}
}

// border is one direction of a border, and where the spec lists it.
type border struct {
	unit     UnitType
	from, to Place
}

func (m *boardMaker) addBorders() {
	for _, s := range m.board.spec.Borders {
		if at, err := m.board.ParsePlace(s.From); err == nil && s.Type == Fleet && at.Coast != NoCoast && !m.board.hasCoast(at) {
			p := &m.board.provinces[at.Province]
			p.coasts = append(p.coasts, at.Coast)
			slices.Sort(p.coasts)
		}
	}
	var borders []border
	listedAt := map[border]int{}
	for i, s := range m.board.spec.Borders {
		from, ok := m.place(InBorders, i, s.Type, s.From)
		if !ok {
			continue
		}
		for _, name := range s.To {
			to, ok := m.place(InBorders, i, s.Type, name)
			link := border{s.Type, from, to}
			if ok && to.Province == from.Province {
				m.fault(InBorders, i, "%s cannot border itself", m.board.Abbr(to.Province))
			} else if _, listed := listedAt[link]; ok && !listed {
				listedAt[link] = i
				borders = append(borders, link)
			}
		}
	}
	for _, link := range borders {
		if _, ok := listedAt[border{link.unit, link.to, link.from}]; !ok {
			from, to := m.board.FormatPlace(link.from), m.board.FormatPlace(link.to)
			m.fault(InBorders, listedAt[link], "one-way %s border: %s lists %s, but %s does not list %s",
				link.unit.Name(), from, to, to, from)
		}
		m.addBorder(link)
	}
}

func (m *boardMaker) addBorder(link border) {
	p, to := &m.board.provinces[link.from.Province], link.to.Province
	if !slices.Contains(p.neighbors, to) {
		p.neighbors = append(p.neighbors, to)
	}
	if link.unit == Army {
		p.armyMoves = append(p.armyMoves, link.to)
		p.byLand.add(to)
		return
	}
	p.fleetMoves[link.from.Coast] = append(p.fleetMoves[link.from.Coast], link.to)
	p.byWater[link.from.Coast].add(to)
	if m.board.convoying.has(to) {
		p.waters.add(to)
	}
}

// place reads a place where a unit of the type must be able to stand.
func (m *boardMaker) place(part SpecPart, index int, t UnitType, name string) (Place, bool) {
	at, err := m.board.ParsePlace(name)
	if err != nil {
		m.fault(part, index, "%v", err)
		return at, false
	}
	if why := m.board.misfit(t, at); why != "" {
		m.fault(part, index, "%s: %s", m.board.FormatPlace(at), why)
		return at, false
	}
	return at, true
}

func (m *boardMaker) addStart() {
	s := &m.board.spec
	if !isWord(s.Name, "_-") {
		m.fault(InName, -1, "the name of a board must be one word, and %q is not", s.Name)
	}
	if s.Title == "" {
		s.Title = s.Name
	}
	if strings.ContainsFunc(s.Title+s.Description, unicode.IsControl) {
		m.fault(InName, -1, "the title and the description must each be one plain line")
	}
	if s.Victory == 0 {
		s.Victory = len(m.board.centers)/2 + 1
	}
	if s.Victory < 1 || s.Victory > len(m.board.centers) {
		m.fault(InVictory, -1, "victory takes %d centres, but the board has %d", s.Victory, len(m.board.centers))
	}
	if !s.Start.valid() || s.Start.Kind == Retreats {
		m.fault(InStart, -1, "a game cannot open in %s: start with moves or adjustments", s.Start)
	}
	m.board.start.Board, m.board.start.Phase = m.board, s.Start
	for i := range s.Units {
		u := &s.Units[i]
		if u.Power == "" {
			m.fault(InUnits, i, "the unit in %s belongs to no power", u.Place)
		}
		power := m.power(InUnits, i, &u.Power)
		at, ok := m.place(InUnits, i, u.Type, u.Place)
		if _, taken := m.board.start.UnitAt(at.Province); ok && taken {
			m.fault(InUnits, i, "two units stand in %s", m.board.ProvinceName(at.Province))
		}
		m.board.start.Units = append(m.board.start.Units, Unit{power, u.Type, at})
	}
}
