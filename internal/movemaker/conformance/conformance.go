// Package conformance tests that a movemaker keeps the promises that the judge
// relies on. A test calls [Run] for each movemaker.
package conformance

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pbem.example/judge/internal/movemaker"
)

var (
	variantName = regexp.MustCompile(`^[a-z0-9_]+$`)
	seatLetter  = regexp.MustCompile(`^[A-LNP-Z0-9]$`)
	colour      = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)
	phaseID     = regexp.MustCompile(`^[A-Z0-9]+$`)
	commandName = regexp.MustCompile(`^[A-Z]+( [A-Z]+)*$`)
)

// Run plays the opening phases of every variant, and checks each position.
func Run(t *testing.T, maker movemaker.Movemaker) {
	t.Helper()
	if maker.Kind() == "" || len(maker.Variants()) == 0 {
		t.Fatal("a movemaker needs a kind and a variant")
	}
	if _, err := maker.Rules("no such variant", movemaker.Rules{}); err == nil {
		t.Error("an unknown variant has rules")
	}
	for i, variant := range maker.Variants() {
		t.Run(variant.Name, func(t *testing.T) {
			if !variantName.MatchString(variant.Name) || variant.Title == "" || variant.About == "" {
				t.Errorf("the variant is badly named: %+v", variant)
			}
			g := game{t: t, maker: maker, variant: variant.Name}
			g.rules = must(maker.Rules(variant.Name, movemaker.Rules{}))(t)
			g.checkOpening()
			// Computer players are slow, so only the default variant goes far.
			phases := 2
			if i == 0 {
				phases = 8
			}
			g.playOut(phases)
		})
	}
}

// must stops the test at an error.
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

type game struct {
	t       *testing.T
	maker   movemaker.Movemaker
	variant string
	rules   movemaker.Rules
	turns   history
}

type history []movemaker.Turn

func (h history) Phases() []movemaker.PhaseID {
	var ids []movemaker.PhaseID
	for _, turn := range h {
		ids = append(ids, turn.Phase.ID)
	}
	return ids
}

func (h history) Turn(id movemaker.PhaseID) (movemaker.Turn, error) {
	if i := slices.Index(h.Phases(), id); i >= 0 {
		return h[i], nil
	}
	return movemaker.Turn{}, errors.New("no such turn")
}

func (g *game) open(state movemaker.State) movemaker.Position {
	g.t.Helper()
	return must(g.maker.Open(g.rules, state))(g.t)
}

func (g *game) label() movemaker.Label {
	return movemaker.Label{Game: "trial", Serial: len(g.turns) + 1}
}

func (g *game) checkOpening() {
	t := g.t
	p := g.open(movemaker.State{})
	taken := map[string]bool{}
	for _, seat := range p.Seats() {
		name := "name " + strings.ToLower(string(seat.Name))
		if seat.Name == "" || !seatLetter.MatchString(seat.Letter) || !colour.MatchString(seat.Colour) || taken[name] || taken[seat.Letter] {
			t.Errorf("seat %+v needs a name and a letter of its own, and a colour", seat)
		}
		taken[name], taken[seat.Letter] = true, true
	}
	if len(p.Seats()) < 2 || p.Standing().Over {
		t.Error("a game opens with at least two seats, and is not over")
	}
	if _, err := g.maker.Open(g.rules, movemaker.State{RawMessage: []byte(`[1]`)}); err == nil {
		t.Error("a damaged state was opened")
	}
	if _, err := p.Read("Nobody", movemaker.Orders{}, []string{"hello"}); err == nil {
		t.Error("lines were read for a seat that does not exist")
	}
	if _, err := p.Consider("Nobody", movemaker.Orders{}, []string{"hello"}); err == nil {
		t.Error("lines were considered for a seat that does not exist")
	}
	// SET VARIANT hands over the rules of whatever game was chosen before.
	foreign := movemaker.Rules{RawMessage: []byte(`{"game":"chess","options":{"clock":"5"}}`)}
	for _, previous := range []movemaker.Rules{g.rules, foreign} {
		must(g.maker.Open(must(g.maker.Rules(g.variant, previous))(t), movemaker.State{}))(t)
	}
}

// checkCommands wants an answer or a refusal to any arguments, never a fault.
func (g *game) checkCommands(p movemaker.Position) {
	t := g.t
	for _, command := range g.maker.Commands() {
		if len(command.Names) == 0 || !commandName.MatchString(command.Names[0]) || command.Usage == "" || command.Help == "" {
			t.Fatalf("command %q needs names in capitals, a usage and help", command.Names)
		}
		for _, args := range []string{"", "3", "-1", "no such thing", "\x00é<b>"} {
			answer, err := command.Run(movemaker.Request{
				Name: command.Names[0], Args: args, Game: "trial", Rules: g.rules, Position: p, History: g.turns,
			})
			if refusal, ok := errors.AsType[movemaker.Refusal](err); ok && refusal != "" {
				continue
			}
			if err != nil || answer.Text == "" || command.Use == movemaker.Question && !answer.Rules.Empty() {
				t.Errorf("%s %q gave %+v, %v", command.Names[0], args, answer, err)
			}
			if !answer.Rules.Empty() {
				must(g.maker.Open(answer.Rules, movemaker.State{}))(t)
			}
		}
	}
}
