package diplomacy

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot"
	"pbem.example/judge/internal/diplomacy/bot/field"
	"pbem.example/judge/internal/diplomacy/explain"
	"pbem.example/judge/internal/diplomacy/notation"
	"pbem.example/judge/internal/movemaker"
)

func (p *position) Style(current movemaker.Style, words string) (movemaker.Style, error) {
	stored, silent := cutSilence(string(current), false)
	words, silent = cutSilence(words, silent)
	style, err := bot.Style{}.With(stored)
	if err != nil {
		return current, fmt.Errorf("the stored style: %w", err)
	}
	style, err = style.With(words)
	if bad := (*bot.StyleError)(nil); errors.As(err, &bad) {
		if bad.Part == bot.PartTemperament {
			bad.Valid = append(bad.Valid, movemaker.Silence, talking)
		}
		return current, p.maker.refuse("no_style", bot.StyleError{Part: bad.Part, Word: explain.Excerpt(bad.Word), Valid: bad.Valid})
	}
	var said []string
	if style.String() != (bot.Style{}).String() {
		said = append(said, style.String())
	}
	if silent {
		said = append(said, movemaker.Silence)
	}
	return movemaker.Style(strings.Join(said, " ")), err
}

func (p *position) Decide(seat movemaker.SeatName, style movemaker.Style, seed uint64) (movemaker.Advice, error) {
	request, err := p.request(seat, style, seed)
	if err != nil || p.over() {
		return movemaker.Advice{}, err
	}
	decision, err := bot.Decide(request)
	if err != nil {
		return movemaker.Advice{}, err
	}
	return p.advice(decision)
}

func (m *Movemaker) request(pos *adj.Position, rules adj.Rules, power adj.Power, seed uint64) bot.Request {
	searchMap, _ := m.searchMaps.get(pos.Board, func() (*field.Map, error) { return field.NewMap(pos.Board), nil })
	return bot.Request{Rules: rules, Position: pos, Power: power, Seed: seed, Effort: m.options.Effort, Map: searchMap}
}

func (p *position) request(seat movemaker.SeatName, style movemaker.Style, seed uint64) (bot.Request, error) {
	power, err := p.rulebook.prepared.power(seat)
	if err != nil {
		return bot.Request{}, err
	}
	words, _ := cutSilence(string(style), false)
	request := p.maker.request(p.now, p.rulebook.stored.Options, power, seed)
	request.Victory = p.rulebook.victory()
	if request.Style, err = request.Style.With(words); err != nil {
		return bot.Request{}, fmt.Errorf("the stored style: %w", err)
	}
	kept, err := p.memories()
	if err != nil {
		return bot.Request{}, err
	}
	// A player that cannot read its memory plays on without it.
	if json.Unmarshal(kept.Computers[notation.PowerKey(p.now.Board, power)], &request.Memory) != nil {
		request.Memory = bot.Memory{}
	}
	return request, nil
}

func (p *position) advice(decision bot.Decision) (movemaker.Advice, error) {
	memory, err := json.Marshal(decision.Memory)
	if err != nil {
		return movemaker.Advice{}, err
	}
	set := make(orderSet, len(decision.Orders))
	for i, o := range decision.Orders {
		set[i].Order = plain(o, p.rulebook.stored.Options)
	}
	orders, err := p.toFile(set, memory)
	return movemaker.Advice{Orders: orders, Reasoning: p.reasoning(decision.Reasoning)}, err
}

// plain gives an order as a person would write it under the game's rules.
func plain(o adj.Order, rules adj.Rules) adj.Order {
	o.Unit.Power, o.Target.Power = adj.NoPower, adj.NoPower
	if rules.Value(adj.OptWrittenRoute).Name == "ignored" && rules.Value(adj.OptMissingRoute).Name != "illegal" {
		o.Route = nil
	}
	return o
}

// Suggest gives a computer player's orders in a position outside any game.
func (m *Movemaker) Suggest(pos *adj.Position, rules adj.Rules, power adj.Power, seed uint64) ([]adj.Order, error) {
	decision, err := bot.Decide(m.request(pos, rules, power, seed))
	for i, o := range decision.Orders {
		decision.Orders[i] = plain(o, rules)
	}
	return decision.Orders, err
}

// reasonsGiven is how many of a decision's groups are put into words.
const reasonsGiven = 3

type groupFacts struct {
	Purpose           bot.Purpose
	Type, From        string
	At, Target, Rival string
	Supports, Convoys []string
}

func (p *position) reasoning(r bot.Reasoning) string {
	in := func(b *adj.Board, u adj.Unit) string { return explain.In(b, u.Province) }
	var groups []groupFacts
	for _, g := range r.Groups[:min(len(r.Groups), reasonsGiven)] {
		groups = append(groups, groupFacts{
			g.Purpose, g.Leader.Type.Name(), in(p.now.Board, g.Leader),
			explain.In(p.now.Board, g.At), explain.In(p.now.Board, g.Target), p.now.Board.PowerName(g.Rival),
			explain.Each(p.now.Board, g.Supports, in), explain.Each(p.now.Board, g.Convoys, in),
		})
	}
	return p.maker.say("reasoning", struct {
		Posture string
		Groups  []groupFacts
	}{r.Posture.String(), groups})
}
