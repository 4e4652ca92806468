// Package story tells a phase of Diplomacy, and in the end the whole war, in a
// headline and a few paragraphs.
//
// It reads the causes that the adjudicator recorded and never works them out
// again. It says nothing of motives, nor of orders that were not played. The
// same game always gets the same stories.
//
// A turn is first plotted as events, each of a kind, and then put into words.
// Every kind has several phrasings in templates/story.
package story

import (
	"cmp"
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/templates"
)

// Story is plain text, not wrapped.
type Story struct {
	Headline   string   `json:"headline"`
	Paragraphs []string `json:"paragraphs"`
}

// Turn is a phase that has been played.
type Turn struct {
	Before  *adj.Position
	Result  *adj.Result
	Victory int // the centres that win this game; 0 for the board's number
}

// Tell tells a phase of any kind, and returns the memory to hand to the next.
// The memory that it is given is not changed.
func Tell(wording *templates.Set, turn Turn, memory Memory) (Story, Memory) {
	memory = memory.clone()
	story := plotTurn(turn, &memory).tell(wording, &memory)
	return story, memory
}

// A plot is a story before it is put into words.
type plot struct {
	paragraphs [][]event
	headline   event
	weight     int // of the headline
}

// What makes a headline, from the least to the most.
const (
	quietNews = iota + 1
	standoffNews
	repulseNews
	landingNews
	inroadNews
	neutralNews
	betrayalNews
	battleNews
	conquestNews
	bloodyBetrayalNews
	leadNews
	eliminationNews
	victoryNews
)

func (p *plot) paragraph(events ...event) {
	if len(events) > 0 {
		p.paragraphs = append(p.paragraphs, events)
	}
}

// offer proposes a headline. Of two with the same weight the first stays.
func (p *plot) offer(weight int, kind string, e event) {
	if weight > p.weight {
		p.weight, p.headline = weight, e.as("headline-"+kind)
	}
}

// turnPlotter is a turn being plotted.
type turnPlotter struct {
	plot plot
	Turn
	board   *adj.Board
	rulings []adj.Ruling
	memory  *Memory
	told    []bool // by ruling

	betrayals [][2]adj.Power // those of this turn: attacker, victim
	held      []adj.Province // where an attack is said to have failed
}

func newTurnPlotter(turn Turn, memory *Memory) *turnPlotter {
	s := &turnPlotter{Turn: turn, board: turn.Before.Board, rulings: turn.Result.Rulings, memory: memory}
	s.told = make([]bool, len(s.rulings))
	if s.Victory == 0 {
		s.Victory = s.board.Victory()
	}
	return s
}

func plotTurn(turn Turn, memory *Memory) plot {
	s := newTurnPlotter(turn, memory)
	memory.begin(turn)
	s.centres()
	switch turn.Before.Phase.Kind {
	case adj.Movement:
		s.movement()
	case adj.Retreats:
		s.retreats()
	case adj.Adjustments:
		s.adjustments()
	}
	return s.plot
}

func (p plot) tell(wording *templates.Set, memory *Memory) Story {
	n := narrator{wording: wording, memory: memory, said: map[templates.Name]bool{}}
	story := Story{Headline: n.say(p.headline)}
	for _, events := range p.paragraphs {
		var sentences []string
		for _, e := range events {
			if text := n.say(e); text != "" {
				sentences = append(sentences, text)
			}
		}
		if len(sentences) > 0 {
			story.Paragraphs = append(story.Paragraphs, strings.Join(sentences, " "))
		}
	}
	return story
}

// A narrator puts the events of one story into words.
type narrator struct {
	wording *templates.Set
	memory  *Memory
	said    map[templates.Name]bool
}

// say takes the phrasing used least in the game. One that comes out empty does
// not fit the event; if none fits, the event is passed over. One that uses a name
// for both a power and a province is the last resort, and then says which is which.
func (n *narrator) say(e event) string {
	phrasings := n.wording.Phrasings(templates.Name("story." + e.Kind))
	used := n.memory.Used[e.Kind]
	used = append(used, make([]int, max(0, len(phrasings)-len(used)))...)

	// Each game breaks ties from a phrasing of its own, so that games do not open alike.
	order, first := make([]int, len(phrasings)), n.memory.firstPhrasing(e.Kind)
	for i := range order {
		order[i] = (first + i) % len(order)
	}
	// One that seldom fits lags far behind, and must still not come twice in a story.
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(count(n.said[phrasings[a]])-count(n.said[phrasings[b]]), used[a]-used[b])
	})
	firstFit := func(e event, names []string) string {
		for _, i := range order {
			if text := asSentences(n.wording.Text(phrasings[i], e)); text != "" && !repeatsName(text, names) {
				used[i]++
				n.memory.Used[e.Kind], n.said[phrasings[i]] = used, true
				return text
			}
		}
		return ""
	}
	names := e.namesakes()
	if text := firstFit(e.withQualifiedParts(), names); text != "" || len(names) == 0 {
		return text
	}
	return firstFit(e.qualified(), nil)
}
