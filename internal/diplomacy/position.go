package diplomacy

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/explain"
	"pbem.example/judge/internal/diplomacy/listing"
	"pbem.example/judge/internal/diplomacy/notation"
	"pbem.example/judge/internal/diplomacy/savedgame"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/parser/order"
)

// storedState is the document [movemaker.State]. Its size does not grow with the years.
type storedState struct {
	situation
	memories
}

// The situation is the part of a state that every mail needs.
type situation struct {
	notation.Position
	Ended *ending `json:"ended,omitempty"`
}

// The memories are most of a state's bytes, and are read only to play a phase.
type memories struct {
	Story     json.RawMessage  `json:"story,omitempty"`
	Computers computerMemories `json:"computers,omitempty"`
	// Asides are kept from an imported file, for this position alone.
	Asides []savedgame.Aside `json:"asides,omitempty"`
}

// computerMemories are by power.
type computerMemories map[string]json.RawMessage

// head cuts a state off before its memories, which halves the cost of an order
// mail. Inside a JSON string the key's quotes would be escaped, so it cannot be
// found there. A state that was not written in this order is left whole.
func head(state []byte) []byte {
	if before, _, cut := bytes.Cut(state, []byte(`,"story":`)); cut && bytes.HasPrefix(before, []byte(`{"phase":`)) {
		return append(slices.Clip(before), '}')
	}
	return state
}

// An ending is the end of a game by its position.
type ending struct {
	After   adj.Phase            `json:"after"`
	Winners []movemaker.SeatName `json:"winners"`
}

// A position is a [movemaker.Position], [movemaker.Planner] and [movemaker.Computer].
type position struct {
	maker    *Movemaker
	rulebook *rulebook
	now      *adj.Position
	stored   situation
	doc      movemaker.State
}

// Open reads a position.
func (m *Movemaker) Open(rules movemaker.Rules, state movemaker.State) (movemaker.Position, error) {
	p, err := m.open(rules, state)
	if err != nil {
		return nil, err
	}
	return p, nil
}

func (m *Movemaker) open(rules movemaker.Rules, state movemaker.State) (*position, error) {
	book, err := m.rulebook(rules)
	if err != nil {
		return nil, err
	}
	if state.Empty() {
		return m.newPosition(book, situation{Position: notation.FromPosition(book.prepared.board.Start())}, memories{})
	}
	p := &position{maker: m, rulebook: book, doc: state}
	if err = json.Unmarshal(head(state.RawMessage), &p.stored); err == nil {
		p.now, err = notation.ToPosition(book.prepared.board, p.stored.Position)
	}
	if err != nil {
		return nil, fmt.Errorf("the game's position: %w", err)
	}
	return p, nil
}

// newPosition sets the units up from their names, as open does, so that a
// position plays the same whether or not it has been stored in between.
func (m *Movemaker) newPosition(book *rulebook, stored situation, kept memories) (*position, error) {
	now, err := notation.ToPosition(book.prepared.board, stored.Position)
	if err != nil {
		return nil, err
	}
	doc, err := json.Marshal(storedState{stored, kept})
	return &position{m, book, now, stored, movemaker.State{RawMessage: doc}}, err
}

func (p *position) memories() (kept memories, err error) {
	if err = json.Unmarshal(p.doc.RawMessage, &kept); err != nil {
		err = fmt.Errorf("the game's position: %w", err)
	}
	return kept, err
}

func (p *position) State() movemaker.State { return p.doc }

func (p *position) Seats() []movemaker.Seat { return slices.Clone(p.rulebook.prepared.seats) }

func (p *position) Phase() movemaker.Phase {
	if p.over() {
		return p.maker.phase(p.stored.Ended.After)
	}
	phase := p.maker.phase(p.now.Phase)
	phase.Brisk = !slices.ContainsFunc(p.now.Board.Powers(), p.owes)
	return phase
}

func (m *Movemaker) phase(phase adj.Phase) movemaker.Phase {
	clocks := [...]movemaker.Clock{adj.Movement: movemaker.Move, adj.Retreats: movemaker.Retreat, adj.Adjustments: movemaker.Adjust}
	return movemaker.Phase{
		ID: movemaker.PhaseID(phase.String()), Name: explain.PhaseName(m.words, phase), Clock: clocks[phase.Kind], Year: phase.Year,
	}
}

func (p *position) over() bool { return p.stored.Ended != nil }

func (p *position) Standing() movemaker.Standing {
	standing := movemaker.Standing{Measure: p.maker.say("measure", nil), Goal: p.rulebook.victory(), Over: p.over()}
	if p.over() {
		standing.Winners = slices.Clone(p.stored.Ended.Winners)
	}
	for _, power := range p.now.Board.Powers() {
		standing.Seats = append(standing.Seats, movemaker.SeatStanding{
			Seat: p.rulebook.prepared.seat(power), Score: len(p.now.CentersOf(power)), Alive: alive(p.now, power), Owes: p.owes(power),
		})
	}
	return standing
}

// alive is false already in the Winter in which a power must remove its last units.
func alive(pos *adj.Position, power adj.Power) bool {
	return pos.Survives(power) && (pos.Phase.Season != adj.Winter || slices.Contains(pos.Owners, power))
}

func (p *position) owes(power adj.Power) bool {
	return !p.over() && p.now.CanAct(power) && alive(p.now, power)
}

func (p *position) voice(reader adj.Power) explain.Voice {
	return explain.Voice{Words: p.maker.words, Position: p.now, Rules: p.rulebook.stored.Options, Reader: reader}
}

func (p *position) Describe(label movemaker.Label) movemaker.Description {
	return movemaker.Description{
		Listing:   listing.Status(p.maker.words, p.page(label), p.now),
		Rules:     p.maker.inForce(p.rulebook),
		Primer:    p.primer(),
		Premise:   p.premise(),
		AllClocks: true,
	}
}

func (p *position) page(label movemaker.Label) listing.Page {
	page := listing.Page{Game: label.Game, Serial: label.Serial, Over: p.over()}
	if p.over() {
		for _, seat := range p.stored.Ended.Winners {
			page.Winners = append(page.Winners, string(seat))
		}
	}
	return page
}

func (p *position) premise() string {
	centers, victory := len(p.now.Board.Centers()), p.rulebook.victory()
	return p.maker.say("premise", struct {
		Powers, Centers, Victory, LastYear int
		Tied                               bool
	}{p.now.Board.NumPowers(), centers, victory, p.rulebook.stored.LastYear, 2*victory <= centers})
}

func (p *position) primer() string {
	var example struct{ Notation, Words string }
	if units := p.now.Units; len(units) > 0 {
		o := p.someMove(units[0])
		example.Notation, example.Words = p.now.Board.FormatOrder(o), order.Words(p.now.Board, o)
	}
	return p.maker.say("primer", example)
}

// inForce lists the game's rules, with what each means.
func (m *Movemaker) inForce(book *rulebook) []movemaker.Option {
	builds := book.prepared.buildSites()
	options := []movemaker.Option{
		{Name: "rules", Value: book.stored.Options.String(), Meaning: m.say("option.rules", nil)},
		{Name: "centers", Value: strconv.Itoa(book.victory()), Meaning: m.say("option.centers", number{book.victory()}), Usual: book.victory() == book.prepared.board.Victory()},
		{Name: "builds", Value: string(builds), Meaning: m.say("option.builds."+string(builds), nil), Usual: builds == homeCenters},
	}
	if book.stored.LastYear != 0 {
		options = append(options, movemaker.Option{
			Name: "last_year", Value: strconv.Itoa(book.stored.LastYear), Meaning: m.say("option.last_year", number{book.stored.LastYear}),
		})
	}
	// The first row has named the preset and every option that departs from it.
	for _, option := range adj.Options() {
		options = append(options, m.option(option, book.stored.Options))
	}
	return options
}

func (m *Movemaker) option(option adj.Option, rules adj.Rules) movemaker.Option {
	value := rules.Value(option)
	meaning := m.say("option", struct{ Question, Meaning string }{option.Info().Question, value.Meaning})
	return movemaker.Option{Name: option.String(), Value: value.Name, Meaning: meaning, Usual: true}
}
