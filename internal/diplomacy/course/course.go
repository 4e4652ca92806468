// Package course is the movemaker behind LEARN: a few small Diplomacy positions,
// each with one thing to do.
//
// It has no rules of its own. The Diplomacy movemaker reads each answer, plays it
// against the rival's fixed orders, and says why an order failed; a lesson only
// looks at the position that comes of it. So any answer that works is right.
package course

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/templates"
)

const (
	variant = "course"
	board   = "standard"

	learner movemaker.SeatName = "France"
	rival   movemaker.SeatName = "Germany"
)

// Diplomacy is what the course needs of the game that it teaches.
type Diplomacy interface {
	movemaker.Movemaker
	movemaker.Painter
}

type maker struct {
	words     *templates.Set
	diplomacy Diplomacy
	lessons   []lesson
}

// New returns the movemaker, which is also a [movemaker.Painter].
func New(words *templates.Set, diplomacy Diplomacy) movemaker.Teacher {
	return &maker{words, diplomacy, lessons()}
}

// storedState is the document [movemaker.State].
type storedState struct {
	Lesson string `json:"lesson"`
	// Passed is set once the last lesson is solved.
	Passed bool `json:"passed,omitempty"`
}

// usualRules are Diplomacy's defaults. An operator's house rules could make a lesson
// false, or skip its phase.
func usualRules() movemaker.Rules {
	return movemaker.Rules{RawMessage: []byte(`{"board":"` + board + `"}`)}
}

func (*maker) Kind() movemaker.Kind { return "course" }

func (m *maker) Variants() []movemaker.Variant {
	return []movemaker.Variant{{Name: variant, Title: m.say("title", nil), About: m.say("about", nil)}}
}

func (*maker) Sequel() (string, movemaker.SeatName) { return board, learner }

func (*maker) Rules(name string, _ movemaker.Rules) (movemaker.Rules, error) {
	if name != variant {
		return movemaker.Rules{}, fmt.Errorf("the course has no variant %q", name)
	}
	return usualRules(), nil
}

func (m *maker) Open(_ movemaker.Rules, state movemaker.State) (movemaker.Position, error) {
	t, err := m.open(state)
	if err != nil {
		return nil, err
	}
	return t, nil
}

func (m *maker) open(state movemaker.State) (*task, error) {
	stored := storedState{Lesson: m.lessons[0].name}
	if !state.Empty() {
		if err := json.Unmarshal(state.RawMessage, &stored); err != nil {
			return nil, fmt.Errorf("the course's state: %w", err)
		}
	}
	return m.task(stored)
}

func (m *maker) task(stored storedState) (*task, error) {
	i := slices.IndexFunc(m.lessons, func(l lesson) bool { return l.name == stored.Lesson })
	if i < 0 {
		return nil, fmt.Errorf("the course has no lesson %q", stored.Lesson)
	}
	state, errState := json.Marshal(stored)
	start, errStart := json.Marshal(m.lessons[i].start)
	position, err := m.diplomacy.Open(usualRules(), movemaker.State{RawMessage: start})
	return &task{m, m.lessons[i], i + 1, stored.Passed, movemaker.State{RawMessage: state}, position}, cmp.Or(errState, errStart, err)
}

func (m *maker) Lesson(state movemaker.State) (movemaker.Lesson, error) {
	t, err := m.open(state)
	if err != nil {
		return movemaker.Lesson{}, err
	}
	return movemaker.Lesson{Title: t.say("title"), Text: t.say("text") + "\n\n" + t.say("task")}, nil
}

// Commands are Diplomacy's questions, asked of the lesson's position. WHY is left
// out: no lesson follows from the one before.
func (m *maker) Commands() (commands []movemaker.Command) {
	for _, c := range m.diplomacy.Commands() {
		if run := c.Run; c.Use == movemaker.Question && c.Names[0] != "WHY" {
			c.Run = func(r movemaker.Request) (movemaker.Answer, error) {
				r.Position, r.History = r.Position.(*task).position, noHistory{}
				return run(r)
			}
			commands = append(commands, c)
		}
	}
	return commands
}

type noHistory struct{}

func (noHistory) Phases() []movemaker.PhaseID { return nil }

func (noHistory) Turn(movemaker.PhaseID) (movemaker.Turn, error) {
	return movemaker.Turn{}, errors.New("a lesson has no earlier turn")
}

func (m *maker) SamePosition(_ movemaker.Rules, a, b movemaker.State) (bool, error) {
	s, errA := m.open(a)
	t, errB := m.open(b)
	if err := cmp.Or(errA, errB); err != nil {
		return false, err
	}
	return s.number == t.number && s.passed == t.passed, nil
}

func (m *maker) SameOutcomes(a, b movemaker.Record) (bool, error) {
	return m.diplomacy.SameOutcomes(a, b)
}

func (m *maker) PNG(scene movemaker.Scene) ([]byte, error) { return m.draw(scene, m.diplomacy.PNG) }

func (m *maker) SVG(scene movemaker.Scene) ([]byte, error) { return m.draw(scene, m.diplomacy.SVG) }

func (m *maker) draw(scene movemaker.Scene, paint func(movemaker.Scene) ([]byte, error)) ([]byte, error) {
	t, err := m.open(scene.State)
	if err != nil {
		return nil, err
	}
	scene.Game, scene.State = t.Phase().Name, t.position.State()
	scene.Focus = []string{"LON", "ENG", "BRE", "MAR", "MUN"} // every lesson lies between these
	return paint(scene)
}

// say words one of templates/course.
func (m *maker) say(name string, data any) string {
	return m.words.Text(templates.Name("course."+name), data)
}
