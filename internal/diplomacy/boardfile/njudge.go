package boardfile

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"pbem.example/judge/adjudicator"
)

// njudge reads a board from njudge's files map.x and seed.x, and our info.x.
type njudge struct {
	draft   *draft
	duality bool   // fleets may convoy in the coastal provinces so marked
	areas   []area // in the map's order, by which the seed lists owners
	byName  map[string]*area
}

// area is a line of the map's first part. Home and Owner hold letters.
type area struct {
	adjudicator.ProvinceSpec
	at       line
	bordered bool
}

func loadNjudge(dir, name string) (*adjudicator.Board, error) {
	files := map[string][]line{}
	for _, kind := range []string{"map", "seed", "info", "report"} {
		path := filepath.Join(dir, kind+"."+name)
		text, err := readFile(path)
		switch missing := errors.Is(err, fs.ErrNotExist); {
		case missing && (kind == "map" || kind == "seed"):
			return nil, Faults{{path, 0, "no such file: an njudge board needs both map." + name + " and seed." + name}}
		case err != nil && !missing:
			return nil, err
		}
		files[kind] = lines(path, text)
	}
	n := njudge{draft: newDraft(filepath.Join(dir, "map."+name), name), byName: map[string]*area{}}
	n.takeNamedRules(n.draft.Name)
	if isSideFile(files["info"]) {
		n.readSideFile(files["info"])
	}
	areas, rest := section(files["map"])
	moves, _ := section(rest)
	if len(moves) == 0 {
		n.draft.fault(line{}, "no moves: the areas must end with a line -1, and the moves follow it")
		return nil, n.draft.faults
	}
	n.readAreas(areas)
	n.readMoves(moves)
	n.readSeed(filepath.Join(dir, "seed."+name), files["seed"])
	n.namePowers(files["report"])
	for _, a := range n.areas {
		// What borders nothing is impassable, as Switzerland is, and no province.
		if a.bordered || a.Center {
			n.draft.addProvince(a.at, a.ProvinceSpec)
		}
	}
	return n.draft.finish()
}

// takeNamedRules sets the rules that njudge has in its program, by the name of the variant.
func (n *njudge) takeNamedRules(name string) {
	n.draft.BuildsNeedHome = name == "classical" || name == "aberration"
	n.draft.BuildAnywhere = n.draft.BuildsNeedHome || name == "chaos" || name == "h32"
	n.draft.Victory = map[string]int{"youngstown": 37, "modern": 33, "britain": 19, "pure": 4}[name]
	n.duality = name == "ancient_med"
}

// isSideFile tells our info.x from njudge's file of that name, which is prose: at
// least half the lines of ours begin with one of its keys.
func isSideFile(info []line) bool {
	keyed := 0
	for _, l := range info {
		key, _, found := strings.Cut(strings.ToLower(l.text), ":")
		if found && slices.Contains(wordList(settingKeys+", duality"), strings.TrimSpace(key)) {
			keyed++
		}
	}
	oneWordKeys := !slices.ContainsFunc(info, func(l line) bool {
		key, _, found := strings.Cut(l.text, ":")
		return !found || strings.Contains(strings.TrimSpace(key), " ")
	})
	return 2*keyed >= len(info) || oneWordKeys // so that a mistyped key is still reported
}

// section parts the lines before the first "-1" from those after it.
func section(all []line) (first, rest []line) {
	end := slices.IndexFunc(all, func(l line) bool { return strings.HasPrefix(l.text, "-1") })
	if end < 0 {
		return all, nil
	}
	return all[:end], all[end+1:]
}

func (n *njudge) readSideFile(side []line) {
	for _, e := range n.draft.entries(side) {
		if e.key == "duality" {
			n.duality = n.draft.yes(e)
		} else if !n.draft.readSetting(e) {
			n.draft.fault(e.line, "unknown key %q: use %s, duality", e.key, settingKeys)
		}
	}
}

func (n *njudge) find(name string) *area {
	name, _, _ = strings.Cut(name, "/")
	return n.byName[strings.ToLower(strings.TrimSpace(name))]
}

// readAreas reads lines such as "Denmark, xw den".
func (n *njudge) readAreas(areas []line) {
	for _, l := range areas {
		name, rest, _ := strings.Cut(l.text, ",")
		words := strings.Fields(rest)
		if len(words) < 2 {
			n.draft.fault(l, "%.60q is not an area: write its name, a comma, its type and an abbreviation", l.text)
			continue
		}
		a := area{at: l, ProvinceSpec: adjudicator.ProvinceSpec{Name: strings.TrimSpace(name), Abbr: words[1], Aliases: words[2:]}}
		n.readAreaType(&a, words[0])
		n.areas = append(n.areas, a)
	}
	for i := range slices.Backward(n.areas) {
		a := &n.areas[i]
		for _, name := range append([]string{a.Name, a.Abbr}, a.Aliases...) {
			if later := n.find(name); later != nil && later != a {
				a.bordered, later.bordered = true, true // both stay, so the clash is reported
			}
			n.byName[strings.ToLower(name)] = a
		}
	}
}

func (n *njudge) readAreaType(a *area, word string) {
	const areaTypes = "lwx" + powerLetters
	kind, flag := word[:1], word[1:]
	switch {
	case flag != "" && flag != "w" || !strings.ContainsAny(kind, areaTypes):
		n.draft.fault(a.at, "unknown type %q of %s: use l, w, x or a power's capital letter or digit, and perhaps a w after it", word, a.Name)
	case kind == "w":
		a.Terrain = adjudicator.Sea
	case kind == "x":
		a.Center = true
	case kind != "l":
		a.Center, a.Home, a.Owner = true, kind, kind
	}
	a.Convoys = n.duality && flag == "w" && kind != "w"
}

// readMoves reads lines such as "par-mv: bur gas" and "spa-nc: gas mao por".
func (n *njudge) readMoves(moves []line) {
	for _, l := range moves {
		head, targets, ok := strings.Cut(strings.ToLower(l.text), ":")
		from, by, _ := strings.Cut(strings.TrimSpace(head), "-")
		if !ok || !slices.Contains([]string{"mv", "xc", "nc", "sc", "ec", "wc"}, by) {
			n.draft.fault(l, "%.60q is not a list of moves: begin with an abbreviation and -mv:, -xc:, -nc:, -sc:, -ec: or -wc:", l.text)
			continue
		}
		a := n.find(from)
		b := adjudicator.BorderSpec{Type: adjudicator.Fleet, From: from}
		// A province names itself to say that it has no neighbours.
		b.To = slices.DeleteFunc(wordList(targets), func(to string) bool { return a != nil && n.find(to) == a })
		if len(b.To) == 0 {
			continue
		}
		if by == "mv" {
			b.Type = adjudicator.Army
		} else if by != "xc" {
			b.From += "/" + by
		}
		for _, name := range append([]string{from}, b.To...) {
			n.find(name).touch(b.Type)
		}
		n.draft.addBorder(l, b)
	}
}

// touch notes that a border runs to the area. Land that a fleet reaches is coast.
func (a *area) touch(by adjudicator.UnitType) {
	if a == nil {
		return
	}
	if a.bordered = true; by == adjudicator.Fleet && a.Terrain == adjudicator.Inland {
		a.Terrain = adjudicator.Coastal
	}
}

// readSeed reads the first phase, units such as "R: F St Petersburg/sc", and owners.
func (n *njudge) readSeed(file string, seed []line) {
	units, rest := section(seed)
	if len(units) == 0 {
		n.draft.fault(line{file: file}, "the first line must be the opening phase, such as S1901M")
		return
	}
	phase, _ := firstWord(units[0].text)
	n.draft.readStart(units[0], phase)
	for _, l := range units[1:] {
		letter, unit, _ := strings.Cut(l.text, ":")
		if letter = strings.ToUpper(strings.TrimSpace(letter)); len(letter) != 1 {
			n.draft.fault(l, "%.60q is not a unit: write one like \"F: A Paris\"", l.text)
			continue
		}
		n.draft.addUnit(l, letter, unit)
	}
	if owners, _ := section(rest); len(owners) > 0 {
		n.readOwners(owners)
	}
}

func (n *njudge) readOwners(lines []line) {
	var owners []string
	for _, l := range lines {
		owners = append(owners, strings.Split(l.text, "")...)
	}
	if len(owners) != len(n.areas) {
		n.draft.fault(lines[0], "the owners take %d characters, but the map has %d areas", len(owners), len(n.areas))
		return
	}
	for i, letter := range owners {
		switch a := &n.areas[i]; {
		case letter == "." || !a.Center:
			a.Owner = ""
		case strings.Contains(powerLetters, letter):
			a.Owner = letter
		default:
			n.draft.fault(lines[0], "the owner of %s is %q, which is neither a power's letter nor a dot", a.Name, letter)
		}
	}
}
