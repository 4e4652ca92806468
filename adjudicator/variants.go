package adjudicator

import (
	"slices"
	"strings"
	"sync"
)

// Boards never change, so each is made once.
var (
	standard = sync.OnceValue(func() *Board { return mustBoard(standardSpec()) })
	variants = sync.OnceValue(func() []*Board {
		boards := []*Board{standard()}
		for _, vary := range []func(*BoardSpec){fleetRome, year1898, franceAustria, germanyItaly, buildAnywhere, chaos, pure} {
			spec := standardSpec()
			vary(&spec)
			boards = append(boards, mustBoard(spec))
		}
		return boards
	})
)

// Standard returns the standard board.
func Standard() *Board { return standard() }

// Boards lists the built-in boards: standard, fleet_rome, 1898, france_austria,
// germany_italy, build_anywhere, chaos and pure. All but the last number their
// provinces as the standard board does.
func Boards() []*Board { return slices.Clone(variants()) }

// FindBoard looks a built-in board up by its name or title, whatever the letter
// case and the separators.
func FindBoard(name string) (*Board, bool) {
	for _, b := range variants() {
		if sameName(name, b.Name()) || sameName(name, b.Title()) {
			return b, true
		}
	}
	return nil, false
}

// sameName compares names as people type them: "Fleet Rome" is "fleet_rome".
func sameName(a, b string) bool {
	dropSeparator := func(r rune) rune {
		if strings.ContainsRune(" \t_-", r) {
			return -1
		}
		return r
	}
	return strings.EqualFold(strings.Map(dropSeparator, a), strings.Map(dropSeparator, b))
}

func mustBoard(spec BoardSpec) *Board {
	b, err := NewBoard(spec)
	if err != nil {
		panic("adjudicator: built-in board " + spec.Name + ": " + err.Error())
	}
	return b
}

func fleetRome(s *BoardSpec) {
	s.Name, s.Title = "fleet_rome", "Fleet Rome"
	s.Description = "The standard game, but Italy starts with a fleet in Rome."
	s.Units[slices.IndexFunc(s.Units, func(u UnitSpec) bool { return u.Place == "ROM" })].Type = Fleet
}

func year1898(s *BoardSpec) {
	s.Name, s.Title = "1898", "1898"
	s.Description = "Each power starts with one unit and one centre, and must take its other home centres before it can build in them."
	s.Start.Year = 1899
	s.Units = []UnitSpec{
		{"Austria", Army, "TRI"}, {"England", Fleet, "EDI"}, {"France", Army, "BRE"}, {"Germany", Army, "KIE"},
		{"Italy", Army, "NAP"}, {"Russia", Army, "STP"}, {"Turkey", Army, "SMY"},
	}
	for i, p := range s.Provinces {
		if !slices.ContainsFunc(s.Units, func(u UnitSpec) bool { return u.Place == p.Abbr }) {
			s.Provinces[i].Owner = ""
		}
	}
}

func franceAustria(s *BoardSpec) { twoPowers(s, "France", "Austria") }
func germanyItaly(s *BoardSpec)  { twoPowers(s, "Germany", "Italy") }

func twoPowers(s *BoardSpec, one, other string) {
	s.Name, s.Title = strings.ToLower(one+"_"+other), one+" v "+other
	s.Description = "Two players on the standard map; the centres of the other five powers are neutral and empty."
	absent := func(power string) bool { return power != one && power != other }
	s.Powers = slices.DeleteFunc(s.Powers, func(p PowerSpec) bool { return absent(p.Name) })
	s.Units = slices.DeleteFunc(s.Units, func(u UnitSpec) bool { return absent(u.Power) })
	for i := range s.Provinces {
		if p := &s.Provinces[i]; absent(p.Home) {
			p.Home, p.Owner = "", ""
		}
	}
}

func buildAnywhere(s *BoardSpec) {
	s.Name, s.Title = "build_anywhere", "Build Anywhere"
	s.Description = "The standard game, but a power may build in any centre it owns."
	s.BuildAnywhere = true
}

func chaos(s *BoardSpec) {
	s.Name, s.Title = "chaos", "Chaos"
	s.Description = "Thirty-four powers of one centre each open with a build, and may build in any centre they own."
	s.Start, s.BuildAnywhere = Phase{1900, Winter, Adjustments}, true
	s.Powers, s.Units = nil, nil
	// The classic judges keep M for the master and O for observers.
	const letters = "ABCDEFGHIJKLNPQRSTUVWXYZ0123456789"
	adjectives := strings.Fields(`Ankaran Belgian Berliner Brestois Budapester Bulgarian Constantinopolitan
		Danish Edinburgher Greek Dutch Kieler Liverpudlian Londoner Marseillais Muscovite Municher Neapolitan
		Norwegian Parisian Portuguese Roman Rumanian Serbian Sevastopolitan Smyrniot Spanish Petersburger
		Swedish Triestine Tunisian Venetian Viennese Varsovian`)
	var centers []*ProvinceSpec
	for i := range s.Provinces {
		if s.Provinces[i].Center {
			centers = append(centers, &s.Provinces[i])
		}
	}
	slices.SortFunc(centers, func(a, b *ProvinceSpec) int { return strings.Compare(a.Name, b.Name) })
	for i, p := range centers {
		name := strings.ReplaceAll(p.Name, " ", "")
		p.Home, p.Owner = name, name
		s.Powers = append(s.Powers, PowerSpec{name, adjectives[i], letters[i : i+1]})
	}
}

func pure(s *BoardSpec) {
	s.Name, s.Title = "pure", "Pure"
	s.Description = "Seven capitals that all border one another, with an army in each; four centres win."
	s.Victory = 4
	capitals := []string{"BER", "CON", "LON", "MOS", "PAR", "ROM", "VIE"}
	s.Provinces = slices.DeleteFunc(s.Provinces, func(p ProvinceSpec) bool { return !slices.Contains(capitals, p.Abbr) })
	s.Borders, s.Units = nil, nil
	for i := range s.Provinces {
		p := &s.Provinces[i]
		p.Terrain = Inland
		others := slices.DeleteFunc(slices.Clone(capitals), func(abbr string) bool { return abbr == p.Abbr })
		s.Borders = append(s.Borders, BorderSpec{Army, p.Abbr, others})
		s.Units = append(s.Units, UnitSpec{p.Home, Army, p.Abbr})
	}
}
