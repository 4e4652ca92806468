package game

import (
	"cmp"
	"errors"
	"slices"

	"pbem.example/judge/internal/game/ahead"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/store"
)

// Planner returns the position of a game that takes orders ahead.
func (g *Game) Planner() (movemaker.Planner, error) {
	if planner, ok := g.Position().(movemaker.Planner); ok {
		return planner, nil
	}
	return nil, g.Refuse(NoPlans, wording.Facts{})
}

// Plan stores orders for a later phase. For the open one it stores nothing, and
// returns the lines that apply, to be given to [Actor.FileOrders].
func (a *Actor) Plan(plan record.Plan) (now []string, stored bool, err error) {
	planner, none := a.Game.Planner()
	if err := cmp.Or(a.May(Players|WhileRunning), none); err != nil {
		return nil, false, err
	}
	seat := a.Seat()
	if err := a.Game.checkPlan(planner, seat, plan); err != nil {
		return nil, false, err
	}
	if planner.Compare(plan.Phase.ID) == 0 {
		now, seat.Desk.Wait = ahead.Follow(planner, plan, seat.Desk.Wait)
		return now, false, nil
	}
	plan.Restored = a.Game.rereading()
	seat.Plans = append(seat.Plans, plan)
	return nil, true, nil
}

// ClearPlans drops the seat's orders for later phases.
func (a *Actor) ClearPlans() (Report, error) {
	if err := a.May(Players | WhileRunning); err != nil {
		return nil, err
	}
	report := a.report("plans.cleared", wording.Facts{N: len(a.Seat().Plans)})
	a.Seat().Plans = nil
	return report, nil
}

func (g *Game) checkPlan(planner movemaker.Planner, seat *record.Seat, plan record.Plan) error {
	stored := len(plan.Lines)
	for _, p := range seat.Plans {
		stored += len(p.Lines)
	}
	f := wording.Facts{Text: plan.Phase.Name}
	switch {
	case planner.Compare(plan.Phase.ID) < 0:
		return g.Refuse(PhasePassed, f)
	case plan.Phase.Year > g.Record.Phase.Year+maxPlanYears:
		return g.Refuse(PhaseTooFar, wording.Facts{Limit: maxPlanYears})
	case stored > MaxPlanLines:
		return g.Refuse(PlanTooLong, wording.Facts{Limit: MaxPlanLines})
	case len(plan.Lines) == 0:
		return g.Refuse(PlanEmpty, f)
	}
	depth := 0
	for _, line := range plan.Lines {
		if depth == 0 && slices.Contains([]record.Keyword{record.ElseIf, record.Else, record.EndIf}, line.Keyword) {
			return g.Refuse(BranchWithoutIf, wording.Facts{Command: string(line.Keyword), Yes: true})
		}
		if depth += line.Keyword.Nesting(); depth > maxNesting {
			return g.Refuse(PlanTooDeep, wording.Facts{Limit: maxNesting})
		}
		if line.Keyword == record.If || line.Keyword == record.ElseIf {
			if _, err := ahead.Holds(planner, line.Text); err != nil {
				return g.badCondition(line.Text, err)
			}
		}
	}
	return nil
}

func (g *Game) badCondition(text string, err error) error {
	if refusal, ok := errors.AsType[movemaker.Refusal](err); ok {
		return g.Refuse(BadTerm, wording.Facts{Command: text, Text: string(refusal)})
	}
	return g.Refuse(BadCondition, wording.Facts{Command: text})
}

// IsCondition reports whether a text can be tested as a plan's condition.
func (g *Game) IsCondition(text string) bool {
	planner, err := g.Planner()
	if err == nil {
		_, err = ahead.Holds(planner, text)
	}
	return err == nil
}

// followPlans files the orders that were sent ahead for the phase that has just
// opened, and drops those for phases that were skipped. It returns what the
// player should be told.
func (g *Game) followPlans(seat *record.Seat) (told []string) {
	planner, ok := g.Position().(movemaker.Planner)
	if !ok {
		return nil
	}
	var notes []string
	var followed, restored bool
	seat.Plans = slices.DeleteFunc(seat.Plans, func(plan record.Plan) bool {
		when := planner.Compare(plan.Phase.ID)
		if when < 0 {
			told = append(told, g.Word("plans.skipped", wording.Facts{Text: plan.Phase.Name}))
		}
		if when == 0 {
			lines, waits := ahead.Follow(planner, plan, seat.Desk.Wait)
			reading := g.read(seat, lines)
			seat.Desk.Wait = waits
			seat.Desk.Unsure = seat.Desk.Unsure || reading.Doubtful || plan.Restored
			seat.Desk.Offers = append(seat.Desk.Offers, reading.Offers...)
			seat.Desk.Asked = len(seat.Desk.Offers) > 0
			notes, followed, restored = append(notes, reading.Notes...), true, restored || plan.Restored
		}
		return when <= 0
	})
	if restored {
		told = append(told, g.text(wording.Of("restored.plans", struct{}{})))
	}
	if followed {
		_, sheet := g.Confirmation(seat, notes)
		question, _ := g.Question(seat)
		told = append(told, question, g.Word("plans.followed", wording.Facts{}), sheet)
	}
	return told
}

// followPlansAndTell follows the plans for a phase that has opened without results, in which
// their players would have been told.
func (g *Game) followPlansAndTell() {
	for _, seat := range g.Record.Seats {
		if told, m := g.followPlans(seat), g.Record.Member(seat.Player); len(told) > 0 && m != nil {
			_, key := g.Question(seat)
			g.Mail(store.Reports, m, key, g.Draft(m, g.Word("topic.notice", wording.Facts{}), append(told, g.DeadlineLine(m))...))
		}
	}
}

// EchoPlan shows a stored plan as the judge has read it.
func (g *Game) EchoPlan(seat *record.Seat, plan record.Plan) string {
	for _, line := range plan.Lines {
		if line.Keyword == "" {
			g.chargeReading([]string{line.Text})
		}
	}
	shown, notes := ahead.Echo(g.Position().(movemaker.Planner), seat.Name, plan)
	return g.Word("plans.stored", wording.Facts{Text: plan.Phase.Name, Names: shown, Others: notes})
}
