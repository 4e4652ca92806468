package boardfile

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"pbem.example/judge/adjudicator"
)

// Parse reads a board in the judge's own format. The file's name goes into the
// faults, and names a board that does not name itself. The error is a [Faults].
func Parse(file, text string) (*adjudicator.Board, error) {
	base := filepath.Base(file)
	p := parser{draft: newDraft(file, strings.TrimSuffix(base, filepath.Ext(base)))}
	for _, e := range p.draft.entries(lines(file, text)) {
		if !p.draft.readSetting(e) && !p.readMap(e) {
			p.draft.fault(e.line, "unknown key %q: use %s, start, units, province, or under a province %s", e.key, settingKeys, provinceKeys)
		}
	}
	p.closeProvince()
	return p.draft.finish()
}

const (
	settingKeys  = "name, title, description, victory, build, power"
	provinceKeys = "terrain, center, home, owner, aliases, convoys, army, fleet"
)

// keyValue is a line of the form "key: value". A fleet's key may name a coast.
type keyValue struct {
	line
	key, coast, value string
}

// entries splits lines at their colons, and refuses keys that are given twice.
func (d *draft) entries(lines []line) (entries []keyValue) {
	repeatable := []string{"power", "units", "province", "aliases", "army", "fleet"}
	ofProvince := wordList(provinceKeys)
	seen := map[string]int{}
	for _, l := range lines {
		key, value, ok := strings.Cut(l.text, ":")
		e := keyValue{line: l, key: strings.Replace(strings.ToLower(strings.TrimSpace(key)), "centre", "center", 1)}
		e.value = strings.Join(strings.Fields(value), " ")
		if first, coast := firstWord(strings.ReplaceAll(e.key, "/", " ")); first == "fleet" {
			e.key, e.coast = first, coast
		}
		if e.key == "province" {
			for _, key := range ofProvince {
				delete(seen, key)
			}
		}
		if !ok {
			d.fault(l, "%.60q is not of the form \"key: value\"", l.text)
		} else if earlier := seen[e.key]; earlier != 0 && !slices.Contains(repeatable, e.key) {
			d.fault(l, "%s is already given on line %d", e.key, earlier)
		} else {
			seen[e.key] = l.number
			entries = append(entries, e)
		}
	}
	return entries
}

// choose gives the position of an entry's value among the valid ones, or else 0.
func (d *draft) choose(e keyValue, valid ...string) int {
	i := slices.Index(valid, strings.ToLower(e.value))
	if i < 0 {
		d.fault(e.line, "%s cannot be %q: choose from %s", e.key, e.value, strings.Join(valid, ", "))
	}
	return max(i, 0)
}

func (d *draft) yes(e keyValue) bool { return d.choose(e, "no", "yes") == 1 }

// readSetting reads the keys that an njudge board's side file has too.
func (d *draft) readSetting(e keyValue) (known bool) {
	switch e.key {
	case "name":
		d.Name = strings.ToLower(e.value)
		d.note(adjudicator.InName, e.line)
	case "title":
		d.Title = e.value
	case "description":
		d.Description = e.value
	case "victory":
		n, err := strconv.Atoi(e.value)
		if err != nil || n < 1 {
			d.fault(e.line, "victory must be a number of centres, and %q is not", e.value)
			break
		}
		d.Victory = n
		d.note(adjudicator.InVictory, e.line)
	case "build":
		rule := d.choose(e, "home", "anywhere", "anywhere_with_home")
		d.BuildAnywhere, d.BuildsNeedHome = rule > 0, rule == 2
	case "power":
		words := commaList(e.value)
		if len(words) == 0 || len(words) > 3 {
			d.fault(e.line, "write a power as its name, adjective and letter, such as \"France, French, F\"")
			break
		}
		words = append(words, "", "")
		d.addPower(e.line, adjudicator.PowerSpec{Name: words[0], Adjective: words[1], Letter: words[2]})
	default:
		return false
	}
	return true
}

func (d *draft) readStart(at line, text string) {
	phase, err := adjudicator.ParsePhase(text)
	if err != nil {
		d.fault(at, "%v", err)
		return
	}
	d.Start = phase
	d.note(adjudicator.InStart, at)
}

// parser reads the judge's own format.
type parser struct {
	draft                *draft
	opened               line // where the present province began
	hasTerrain, hasOwner bool
}

func (p *parser) readMap(e keyValue) (known bool) {
	switch {
	case e.key == "start":
		p.draft.readStart(e.line, e.value)
	case e.key == "units":
		power, units := firstWord(e.value)
		for _, u := range commaList(units) {
			p.draft.addUnit(e.line, strings.TrimRight(power, ",:"), u)
		}
	case e.key == "province":
		p.closeProvince()
		abbr, name := firstWord(e.value)
		p.draft.addProvince(e.line, adjudicator.ProvinceSpec{Abbr: strings.TrimSuffix(abbr, ","), Name: name})
		p.opened, p.hasTerrain, p.hasOwner = e.line, false, false
	case !slices.Contains(wordList(provinceKeys), e.key):
		return false
	case len(p.draft.Provinces) == 0:
		p.draft.fault(e.line, "%s must follow a line \"province: ABBR Full Name\"", e.key)
	default:
		p.readFact(e, &p.draft.Provinces[len(p.draft.Provinces)-1])
	}
	return true
}

func (p *parser) readFact(e keyValue, province *adjudicator.ProvinceSpec) {
	switch e.key {
	case "terrain":
		province.Terrain, p.hasTerrain = adjudicator.Terrain(p.draft.choose(e, "inland", "coast", "sea")), true
	case "center":
		province.Center = p.draft.yes(e)
	case "home":
		province.Home, province.Center = e.value, true
	case "owner":
		if province.Owner, p.hasOwner = e.value, true; strings.EqualFold(e.value, nobody) {
			province.Owner = ""
		}
	case "aliases":
		province.Aliases = append(province.Aliases, commaList(e.value)...)
	case "convoys":
		province.Convoys = p.draft.yes(e)
	case "army":
		p.draft.addBorder(e.line, adjudicator.BorderSpec{Type: adjudicator.Army, From: province.Abbr, To: wordList(e.value)})
	case "fleet":
		from := strings.TrimSuffix(province.Abbr+"/"+e.coast, "/")
		p.draft.addBorder(e.line, adjudicator.BorderSpec{Type: adjudicator.Fleet, From: from, To: wordList(e.value)})
	}
}

// nobody is the owner of a home centre that starts neutral.
const nobody = "none"

func (p *parser) closeProvince() {
	if len(p.draft.Provinces) == 0 {
		return
	}
	province := &p.draft.Provinces[len(p.draft.Provinces)-1]
	if !p.hasOwner {
		province.Owner = province.Home
	}
	if !p.hasTerrain {
		p.draft.fault(p.opened, "%s needs a line \"terrain:\" with inland, coast or sea", province.Abbr)
		province.Terrain = adjudicator.Coastal // takes both kinds of border, so no false faults follow
	}
}
