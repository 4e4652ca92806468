package game

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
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
		return a.Game.follow(seat, plan), false, nil
	}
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
			if _, err := holds(planner, line.Text); err != nil {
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
		_, err = holds(planner, text)
	}
	return err == nil
}

func holds(planner movemaker.Planner, text string) (bool, error) {
	condition, err := command.ParseCondition(text)
	if err != nil {
		return false, err
	}
	return condition.Holds(planner.Holds)
}

// follow decides a plan's conditions on the position now. It sets the seat's
// wait, and returns the lines of orders that apply.
func (g *Game) follow(seat *record.Seat, plan record.Plan) []string {
	type branch struct{ live, decided bool }
	var lines []string
	stack := []branch{{live: true}}
	for _, line := range plan.Lines {
		if line.Keyword == record.If {
			stack = append(stack, branch{decided: !stack[len(stack)-1].live})
		}
		top := &stack[len(stack)-1]
		switch line.Keyword {
		case record.If, record.ElseIf, record.Else:
			top.live = !top.decided && (line.Keyword == record.Else || txn.Must(holds(g.Position().(movemaker.Planner), line.Text)))
			top.decided = top.decided || top.live
		case record.EndIf:
			stack = stack[:len(stack)-1]
		case record.Wait, record.NoWait:
			if top.live {
				seat.Desk.Wait = line.Keyword == record.Wait
			}
		default:
			if top.live {
				lines = append(lines, line.Text)
			}
		}
	}
	return lines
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
	followed := false
	seat.Plans = slices.DeleteFunc(seat.Plans, func(plan record.Plan) bool {
		when := planner.Compare(plan.Phase.ID)
		if when < 0 {
			told = append(told, g.Word("plans.skipped", wording.Facts{Text: plan.Phase.Name}))
		}
		if when == 0 {
			reading := g.read(seat, g.follow(seat, plan))
			seat.Desk.Unsure = seat.Desk.Unsure || reading.Doubtful
			seat.Desk.Offers = append(seat.Desk.Offers, reading.Offers...)
			seat.Desk.Asked = len(seat.Desk.Offers) > 0
			notes, followed = append(notes, reading.Notes...), true
		}
		return when <= 0
	})
	if followed {
		_, sheet := g.Confirmation(seat, notes)
		question, _ := g.Question(seat)
		told = append(told, question, g.Word("plans.followed", wording.Facts{}), sheet)
	}
	return told
}

// EchoPlan shows a stored plan as the judge has read it.
func (g *Game) EchoPlan(seat *record.Seat, plan record.Plan) string {
	planner := g.Position().(movemaker.Planner)
	var shown, notes []string
	depth := 0
	add := func(depth int, line string) { shown = append(shown, strings.Repeat("  ", max(depth, 0))+line) }
	for _, line := range plan.Lines {
		switch keyword := strings.TrimSpace(string(line.Keyword) + " " + line.Text); line.Keyword {
		case "":
			g.chargeReading([]string{line.Text})
			orders, remarks := planner.Echo(seat.Name, plan.Phase.ID, []string{line.Text})
			for _, order := range orders {
				add(depth, order)
			}
			notes = append(notes, remarks...)
		case record.ElseIf, record.Else, record.EndIf:
			add(depth-1, keyword)
		default:
			add(depth, keyword)
		}
		depth += line.Keyword.Nesting()
	}
	return g.Word("plans.stored", wording.Facts{Text: plan.Phase.Name, Names: shown, Others: notes})
}
