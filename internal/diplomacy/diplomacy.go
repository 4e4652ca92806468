// Package diplomacy is the movemaker of Diplomacy. It joins the order reader
// and the adjudicator, keeps each seat's orders on file, and reports a phase
// through the packages beneath it.
package diplomacy

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/boardfile"
	"pbem.example/judge/internal/diplomacy/bot/field"
	"pbem.example/judge/internal/diplomacy/picture"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/parser/order"
	"pbem.example/judge/templates"
)

// Options are what an operator may choose. The zero value offers the built-in
// boards under the datc rules.
type Options struct {
	// Rules are those of new games.
	Rules adj.Rules
	// RuleSets are the house rule sets, by name in lower case.
	RuleSets map[string]adj.Rules
	// Boards are offered after the built-in ones.
	Boards []*adj.Board
	// Effort is the number of adjudications for one decision of a computer
	// player, or 0 for the default.
	Effort int
}

// A Movemaker plays Diplomacy on any board.
type Movemaker struct {
	words   *templates.Set
	options Options
	boards  []*adj.Board
	atlas   picture.Atlas
	// Every mail opens its game's rules, and most games share the same few.
	rulebooks  cache[string, *rulebook]
	prepared   cache[boardChoice, *preparedBoard]
	searchMaps cache[*adj.Board, *field.Map]
}

// New returns the movemaker. It fails if two boards have the same name.
func New(words *templates.Set, options Options) (*Movemaker, error) {
	m := &Movemaker{words: words, options: options, boards: slices.Clone(adj.Boards())}
	for _, b := range options.Boards {
		if slices.ContainsFunc(m.boards, func(other *adj.Board) bool { return strings.EqualFold(other.Name(), b.Name()) }) {
			return nil, fmt.Errorf("two boards are called %q", b.Name())
		}
		m.boards = append(m.boards, b)
	}
	return m, nil
}

// Kind is "diplomacy".
func (m *Movemaker) Kind() movemaker.Kind { return "diplomacy" }

// Variants lists the boards.
func (m *Movemaker) Variants() []movemaker.Variant {
	variants := make([]movemaker.Variant, len(m.boards))
	for i, b := range m.boards {
		variants[i] = movemaker.Variant{Name: strings.ToLower(b.Name()), Title: b.Title(), About: b.Description()}
		if variants[i].About == "" {
			variants[i].About = m.say("about", struct{ Powers, Centers int }{b.NumPowers(), len(b.Centers())})
		}
	}
	return variants
}

// Board finds a board by its name or title, with the reader of its orders.
func (m *Movemaker) Board(name string) (*adj.Board, *order.Reader, error) {
	choice, err := m.choose(name)
	if err != nil {
		return nil, nil, err
	}
	t, err := m.prepare(choice)
	if err != nil {
		return nil, nil, err
	}
	return t.board, t.reader(), nil
}

func (m *Movemaker) choose(name string) (boardChoice, error) {
	if b, ok := adj.FindBoard(name); ok {
		return boardChoice{Board: b.Name()}, nil
	}
	var names []string
	for _, called := range []func(*adj.Board) string{(*adj.Board).Name, (*adj.Board).Title} {
		for _, b := range m.options.Boards {
			if strings.EqualFold(called(b), strings.TrimSpace(name)) {
				return boardChoice{Board: b.Name(), File: boardfile.Format(b)}, nil
			}
		}
	}
	for _, b := range m.boards {
		names = append(names, b.Name())
	}
	return boardChoice{}, fmt.Errorf("unknown map %.40q: the maps are %s", name, strings.Join(names, ", "))
}

// RuleSet finds a preset or a house rule set.
func (m *Movemaker) RuleSet(name string) (adj.Rules, error) {
	if rules, ok := m.options.RuleSets[strings.ToLower(strings.TrimSpace(name))]; ok {
		return rules, nil
	}
	rules, err := adj.FindRules(name)
	if err != nil {
		err = fmt.Errorf("unknown rule set %.40q: the rule sets are %s", name, strings.Join(m.ruleSetNames(), ", "))
	}
	return rules, err
}

func (m *Movemaker) ruleSetNames() (names []string) {
	for _, preset := range adj.Presets() {
		names = append(names, preset.Name)
	}
	return append(names, slices.Sorted(maps.Keys(m.options.RuleSets))...)
}

// say words one of templates/diplomacy.
func (m *Movemaker) say(name string, data any) string {
	return m.words.Text(templates.Name("diplomacy."+name), data)
}

func (m *Movemaker) refuse(name string, data any) error {
	return movemaker.Refusal(m.say(name, data))
}
