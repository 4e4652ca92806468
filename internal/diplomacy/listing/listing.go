// Package listing writes the classic judges' listings of a position and of a
// phase's results. Mapping tools such as jDip import them, so the order lines,
// the tags and the blank lines between blocks are fixed.
package listing

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/explain"
	"pbem.example/judge/templates"
)

// A Page says which game a listing is of, and whether that is over.
type Page struct {
	Game    string
	Serial  int
	Over    bool
	Winners []string
}

// facts is what the wordings of templates/diplomacy/listing.tmpl get.
type facts struct {
	Page
	Phase, Next      phase
	Start            bool
	Lines, Retreats  string
	Dislodged        []dislodged
	Owners, Balances string
}

type phase struct {
	Kind, Season string
	Year         int
}

func phaseOf(p adj.Phase) phase { return phase{p.Kind.String(), p.Season.String(), p.Year} }

type dislodged struct {
	Adjective, Type, In string
	Fate, To            string
	Retreats            []string
}

func dislodgedOf(b *adj.Board, d adj.Dislodgement) dislodged {
	return dislodged{
		b.Adjective(d.Power), typeName(d.Type), explain.At(b, d.Place),
		d.Fate.String(), b.PlaceName(d.To), explain.Each(b, d.Retreats, (*adj.Board).PlaceName),
	}
}

// Status lists a position.
func Status(words *templates.Set, page Page, p *adj.Position) string {
	b := p.Board
	f := facts{Page: page, Phase: phaseOf(p.Phase), Start: p.Phase == b.Start().Phase, Owners: owners(p), Balances: balances(p)}
	lines := newBlock(b, true)
	for _, power := range b.Powers() {
		for _, u := range p.UnitsOf(power) {
			lines.add(power, fmt.Sprintf("%-5s %s.", typeName(u.Type), b.PlaceName(u.Place)))
		}
		for _, d := range p.Dislodged {
			if d.Power == power {
				lines.add(power, fmt.Sprintf("%-5s %s can retreat to %s.", typeName(d.Type), b.PlaceName(d.Place),
					strings.Join(explain.Each(b, d.Retreats, (*adj.Board).PlaceName), " or ")))
			}
		}
	}
	f.Lines = lines.String()
	return words.Text("diplomacy.listing.status", f)
}

// Results lists a played phase, up to the line that names the next.
func Results(words *templates.Set, page Page, before *adj.Position, result *adj.Result) string {
	next := result.Next
	f := facts{Page: page, Phase: phaseOf(before.Phase), Next: phaseOf(next.Phase), Lines: orderLines(before, result)}
	f.Retreats = retreatLines(before.Board, result.Dislodgements)
	for _, d := range result.Dislodgements {
		f.Dislodged = append(f.Dislodged, dislodgedOf(before.Board, d))
	}
	if before.Phase.Season == adj.Fall && next.Phase.Season != adj.Fall {
		f.Owners, f.Balances = owners(next), balances(next)
	}
	return words.Text("diplomacy.listing.results", f)
}

// Unit gives "Army Paris" or "Fleet Spain (south coast)".
func Unit(b *adj.Board, u adj.Unit) string { return typeName(u.Type) + " " + b.PlaceName(u.Place) }

func typeName(t adj.UnitType) string {
	if t == adj.Fleet {
		return "Fleet"
	}
	return "Army"
}

// ByPower lists the indexes of the rulings, power by power.
func ByPower(rulings []adj.Ruling) []int {
	indexes := make([]int, len(rulings))
	for i := range indexes {
		indexes[i] = i
	}
	slices.SortStableFunc(indexes, func(i, j int) int { return int(rulings[i].Written.Power) - int(rulings[j].Written.Power) })
	return indexes
}

// A block is lines that each begin with a power's name.
type block struct {
	board  *adj.Board
	text   strings.Builder
	width  int  // to which "Power:" is padded
	spaced bool // a blank line parts the powers
	last   adj.Power
}

func newBlock(b *adj.Board, spaced bool) *block {
	k := &block{board: b, spaced: spaced}
	for _, power := range b.Powers() {
		k.width = max(k.width, len(b.PowerName(power))+1)
	}
	return k
}

func (k *block) add(power adj.Power, line string) {
	if k.text.Len() > 0 {
		k.text.WriteByte('\n')
		if k.spaced && power != k.last {
			k.text.WriteByte('\n')
		}
	}
	k.last = power
	name := cmp.Or(k.board.PowerName(power), "Unowned")
	k.text.WriteString(name + ": " + strings.Repeat(" ", max(k.width-len(name)-1, 0)) + line)
}

func (k *block) String() string { return k.text.String() }

func owners(p *adj.Position) string {
	lines := newBlock(p.Board, false)
	lines.width += 2
	for _, power := range slices.Concat(p.Board.Powers(), []adj.Power{adj.NoPower}) {
		if names := explain.Each(p.Board, p.CentersOf(power), (*adj.Board).ProvinceName); len(names) > 0 {
			slices.Sort(names)
			lines.add(power, strings.Join(names, ", ")+".")
		}
	}
	return lines.String()
}

func balances(p *adj.Position) string {
	lines := newBlock(p.Board, false)
	lines.width++
	for _, power := range p.Board.Powers() {
		centers, units := len(p.CentersOf(power)), len(p.UnitsOf(power))
		for _, d := range p.Dislodged {
			if d.Power == power {
				units++
			}
		}
		verb, change := "Builds ", centers-units
		if change < 0 {
			verb, change = "Removes", -change
		}
		lines.add(power, fmt.Sprintf("%2d Supply %-8s %2d %-6s  %s %2d %s",
			centers, plural(centers, "center", ","), units, plural(units, "Unit", ":"), verb, change, plural(change, "unit", ".")))
	}
	return lines.String()
}

func plural(n int, noun, mark string) string {
	if n == 1 {
		return noun + mark
	}
	return noun + "s" + mark
}
