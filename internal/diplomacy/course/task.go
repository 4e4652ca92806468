package course

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"pbem.example/judge/internal/diplomacy/notation"
	"pbem.example/judge/internal/movemaker"
)

// A task is a lesson as a [movemaker.Position] and a [movemaker.Computer].
type task struct {
	maker    *maker
	lesson   lesson
	number   int // from 1
	passed   bool
	state    movemaker.State
	position movemaker.Position // Diplomacy's
}

func (t *task) say(part string) string { return t.maker.say(t.lesson.name+"."+part, nil) }

func (t *task) State() movemaker.State { return t.state }

func (t *task) Seats() []movemaker.Seat {
	return slices.DeleteFunc(t.position.Seats(), func(s movemaker.Seat) bool { return s.Name != learner && s.Name != rival })
}

func (t *task) Phase() movemaker.Phase {
	return movemaker.Phase{
		ID: movemaker.PhaseID(fmt.Sprintf("L%d", t.number)), Clock: movemaker.Move, Brisk: true,
		Name: t.maker.say("phase", struct{ Number, Lessons int }{t.number, len(t.maker.lessons)}),
	}
}

func (t *task) Standing() movemaker.Standing {
	own := movemaker.SeatStanding{Seat: learner, Score: t.number - 1, Alive: true, Owes: !t.passed}
	standing := movemaker.Standing{Measure: t.maker.say("measure", nil), Goal: len(t.maker.lessons), Over: t.passed}
	if t.passed {
		own.Score, standing.Winners = t.number, []movemaker.SeatName{learner}
	}
	standing.Seats = []movemaker.SeatStanding{own, {Seat: rival, Alive: true}}
	return standing
}

func (t *task) Describe(movemaker.Label) movemaker.Description {
	return movemaker.Description{Listing: t.say("text"), Premise: t.maker.say("about", nil), Primer: t.say("task")}
}

func (t *task) Read(seat movemaker.SeatName, onFile movemaker.Orders, lines []string) (movemaker.Reading, error) {
	return t.position.Read(seat, onFile, lines)
}

func (t *task) Consider(seat movemaker.SeatName, onFile movemaker.Orders, lines []string) ([]movemaker.Offer, error) {
	return t.position.Consider(seat, onFile, lines)
}

func (t *task) Guide(seat movemaker.SeatName, onFile movemaker.Orders, text string, lately []string, asked []movemaker.Offer) (movemaker.Guidance, error) {
	return t.position.(movemaker.Guide).Guide(seat, onFile, text, lately, asked)
}

func (t *task) Menu(seat movemaker.SeatName, onFile movemaker.Orders) (movemaker.Menu, error) {
	menu, err := t.position.Menu(seat, onFile)
	if !t.Standing().Of(seat).Owes {
		return movemaker.Menu{}, err
	}
	return menu, err
}

// Review tries the orders out. Unless they solve the lesson, Attention says what
// came of each, and gives a hint.
func (t *task) Review(seat movemaker.SeatName, onFile movemaker.Orders) (movemaker.Sheet, error) {
	sheet, err := t.position.Review(seat, onFile)
	if err != nil || seat != learner || t.passed {
		return movemaker.Sheet{Complete: true}, err
	}
	played, solved, err := t.try(onFile)
	if err != nil {
		return movemaker.Sheet{}, err
	}
	sheet.Complete, sheet.Holdings, sheet.Attention, sheet.Owed = solved, t.say("task"), nil, ""
	if solved {
		return sheet, nil
	}
	if sheet.Owed = t.maker.say("owed", nil); !onFile.Empty() {
		sheet.Attention = []string{t.maker.say("wrong", t.outcome(played, "miss"))}
	}
	sheet.Attention = append(sheet.Attention, t.say("hint"))
	return sheet, nil
}

// try plays the learner's orders against the rival's.
func (t *task) try(orders movemaker.Orders) (played movemaker.Played, solved bool, err error) {
	theirs, err := t.position.Read(rival, movemaker.Orders{}, t.lesson.rival)
	if err != nil {
		return played, false, err
	}
	played, err = t.position.Play(movemaker.Label{}, map[movemaker.SeatName]movemaker.Orders{learner: orders, rival: theirs.Orders})
	if err != nil {
		return played, false, err
	}
	var after notation.Position
	err = json.Unmarshal(played.Next.State().RawMessage, &after)
	return played, t.lesson.solved(after), err
}

// An outcome is the data of the wordings "course.wrong" and "course.right".
type outcome struct {
	Rulings []movemaker.Ruling
	Verdict string
}

func (t *task) outcome(played movemaker.Played, verdict string) outcome {
	own := slices.DeleteFunc(slices.Clone(played.Report.Rulings), func(r movemaker.Ruling) bool { return r.Seat != learner })
	return outcome{own, t.say(verdict)}
}

// Play plays the lesson's own answer in place of orders that do not solve it.
func (t *task) Play(_ movemaker.Label, orders map[movemaker.SeatName]movemaker.Orders) (movemaker.Played, error) {
	if t.passed {
		return movemaker.Played{}, errors.New("the course is over")
	}
	played, solved, err := t.try(orders[learner])
	if err == nil && !solved {
		var advice movemaker.Advice
		if advice, err = t.Decide(learner, "", 0); err == nil {
			played, _, err = t.try(advice.Orders)
		}
	}
	if err != nil {
		return movemaker.Played{}, err
	}
	next := storedState{Lesson: t.lesson.name, Passed: true}
	played.Report.Story = []string{t.maker.say("right", t.outcome(played, "done"))}
	if t.number < len(t.maker.lessons) {
		next = storedState{Lesson: t.maker.lessons[t.number].name}
	} else {
		played.Report.Story = append(played.Report.Story, t.maker.say("passed", nil))
	}
	played.Next, err = t.maker.task(next)
	return played, err
}

func (t *task) Style(movemaker.Style, string) (movemaker.Style, error) {
	return "", movemaker.Refusal(t.maker.say("no_style", nil))
}

// Decide gives the lesson's answer.
func (t *task) Decide(movemaker.SeatName, movemaker.Style, uint64) (movemaker.Advice, error) {
	reading, err := t.position.Read(learner, movemaker.Orders{}, t.lesson.answer)
	return movemaker.Advice{Orders: reading.Orders, Reasoning: t.say("hint")}, err
}
