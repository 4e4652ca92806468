package judge

import (
	"errors"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
)

func (v *visit) planner() (movemaker.Planner, error) {
	if planner, ok := v.g.position().(movemaker.Planner); ok {
		return planner, nil
	}
	return nil, v.refuse("plans.unsupported", facts{})
}

// planAhead takes the statements up to the next PHASE as orders for a phase.
// Other commands among them are left to be carried out now.
func planAhead(v *visit, s command.Statement) error {
	lines, err := v.takePlan()
	if err != nil {
		return err
	}
	planner, err := v.planner()
	if err != nil {
		return err
	}
	phase, err := planner.Find(s.Args)
	if refusal, ok := errors.AsType[movemaker.Refusal](err); ok {
		return v.refuse("plans.bad_phase", facts{Text: string(refusal)})
	}
	check(err)
	plan := record.Plan{Phase: phase, Lines: lines}
	if err := v.checkPlan(planner, plan); err != nil {
		return err
	}
	if planner.Compare(phase.ID) == 0 {
		// Naming the open phase settles any doubt about an earlier turn's key.
		turn, effects := v.key.Turn, v.effects
		v.key.Turn = v.firstTurn
		v.lines = v.g.follow(v.seat, plan)
		v.fileOrders()
		v.key.Turn, v.effects = turn, effects
		return nil
	}
	v.seat.Plans = append(v.seat.Plans, plan)
	echo := v.g.echoPlan(v.seat, plan)
	v.said, v.preview = append(v.said, echo), append(v.preview, echo)
	return nil
}

// planned finds the row of a statement under PHASE, or nil for an order or chat.
// An IF is a condition here, and English is an order although it fits no unit now.
func (v *visit) planned(s command.Statement) *row {
	switch r := v.table.row(s); {
	case r == nil, r.english && s.Args != "" && !v.namesGame(s.Args):
		return nil
	case r.keyword == "" && r.only != nil && !r.only(v, s):
		return nil
	default:
		return r
	}
}

// closesPlan reports whether a statement ends the lines under a PHASE or an IF.
func (v *visit) closesPlan(s command.Statement) bool {
	if r := v.planned(s); r != nil {
		return r.endsPlan || r.enters != nil && r.enters(s)
	}
	_, slip := v.slip(s.Line)
	return slip != nil
}

func (v *visit) takePlan() (lines []record.PlanLine, err error) {
	var now []command.Statement
	depth := 0
	for len(v.pending) > 0 && !v.closesPlan(v.pending[0]) {
		s := v.pending[0]
		r := v.planned(s)
		v.pending = v.pending[1:]
		switch {
		case r == nil:
			if isWritten(s) {
				lines = append(lines, record.PlanLine{Text: excerpt(v.withoutPasswords([]string{s.Line})[0], maxPlanLine)})
			}
			if len(s.Body) > 0 {
				v.pending = append(v.table.grammar.Split(strings.Join(s.Body, "\n")), v.pending...)
			}
		case r.keyword != "":
			lines = append(lines, record.PlanLine{Keyword: r.keyword, Text: excerpt(s.Args, maxPlanLine)})
			depth += nesting(r.keyword)
		case depth > 0:
			err = v.refuse("plans.command_in_if", facts{Command: s.Name})
		default:
			now = append(now, s)
		}
	}
	v.pending = append(now, v.pending...)
	return lines, err
}

func nesting(k record.Keyword) int {
	switch k {
	case record.If:
		return 1
	case record.EndIf:
		return -1
	}
	return 0
}

// skipPlan passes over the orders under a PHASE that may not be given.
func skipPlan(v *visit) { _, _ = v.takePlan() }

func (v *visit) checkPlan(planner movemaker.Planner, plan record.Plan) error {
	stored := len(plan.Lines)
	for _, p := range v.seat.Plans {
		stored += len(p.Lines)
	}
	f := facts{Text: plan.Phase.Name}
	switch {
	case planner.Compare(plan.Phase.ID) < 0:
		return v.refuse("plans.past", f)
	case plan.Phase.Year > v.g.Phase.Year+maxPlanYears:
		return v.refuse("plans.too_far", facts{Limit: maxPlanYears})
	case stored > maxPlanLines:
		return v.refuse("plans.too_long", facts{Limit: maxPlanLines})
	case len(plan.Lines) == 0:
		return v.refuse("plans.empty", f)
	}
	depth := 0
	for _, line := range plan.Lines {
		if depth == 0 && slices.Contains([]record.Keyword{record.ElseIf, record.Else, record.EndIf}, line.Keyword) {
			return v.refuse("plans.no_if", facts{Command: string(line.Keyword), Yes: true})
		}
		if depth += nesting(line.Keyword); depth > maxNesting {
			return v.refuse("plans.too_deep", facts{Limit: maxNesting})
		}
		if line.Keyword == record.If || line.Keyword == record.ElseIf {
			if _, err := holds(planner, line.Text); err != nil {
				return v.badCondition(line.Text, err)
			}
		}
	}
	return nil
}

func (v *visit) badCondition(text string, err error) error {
	if refusal, ok := errors.AsType[movemaker.Refusal](err); ok {
		return v.refuse("plans.bad_term", facts{Command: text, Text: string(refusal)})
	}
	return v.refuse("plans.bad_condition", facts{Command: text})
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
func (g *game) follow(seat *record.Seat, plan record.Plan) []string {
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
			top.live = !top.decided && (line.Keyword == record.Else || must(holds(g.position().(movemaker.Planner), line.Text)))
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
func (g *game) followPlans(seat *record.Seat) (told []string) {
	planner, ok := g.position().(movemaker.Planner)
	if !ok {
		return nil
	}
	var notes []string
	followed := false
	seat.Plans = slices.DeleteFunc(seat.Plans, func(plan record.Plan) bool {
		when := planner.Compare(plan.Phase.ID)
		if when < 0 {
			told = append(told, g.word("plans.skipped", facts{Text: plan.Phase.Name}))
		}
		if when == 0 {
			reading := g.read(seat, g.follow(seat, plan))
			seat.Desk.Unsure = seat.Desk.Unsure || reading.Doubtful
			notes, followed = append(notes, reading.Notes...), true
		}
		return when <= 0
	})
	if followed {
		_, sheet := g.confirm(seat, notes)
		told = append(told, g.word("plans.followed", facts{}), sheet)
	}
	return told
}

// echoPlan shows a stored plan as the judge has read it.
func (g *game) echoPlan(seat *record.Seat, plan record.Plan) string {
	planner := g.position().(movemaker.Planner)
	var shown, notes []string
	depth := 0
	add := func(depth int, line string) { shown = append(shown, strings.Repeat("  ", max(depth, 0))+line) }
	for _, line := range plan.Lines {
		switch keyword := strings.TrimSpace(string(line.Keyword) + " " + line.Text); line.Keyword {
		case "":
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
		depth += nesting(line.Keyword)
	}
	return g.word("plans.stored", facts{Text: plan.Phase.Name, Names: shown, Others: notes})
}

// isConditional tells an IF that a veteran meant from an English sentence: it has
// an ELSE or ENDIF of its own, or its condition can be read.
func isConditional(v *visit, s command.Statement) bool {
	depth := 0
	for _, below := range v.pending[:min(len(v.pending), maxPlanLines)] {
		r := v.table.row(below)
		if r == nil {
			continue
		}
		if r.endsPlan {
			break
		}
		if depth == 1 && (r.keyword == record.EndIf || r.keyword == record.Else) {
			return true
		}
		depth += nesting(r.keyword)
	}
	if !v.mayOrder() {
		return false
	}
	planner, err := v.planner()
	if err == nil {
		_, err = holds(planner, s.Args)
	}
	return err == nil
}

// strayIf refuses a condition that stands under no PHASE, with all its branches.
func strayIf(v *visit, _ command.Statement) error {
	for depth := 1; depth > 0 && len(v.pending) > 0 && !v.closesPlan(v.pending[0]); v.pending = v.pending[1:] {
		if r := v.table.row(v.pending[0]); r != nil {
			depth += nesting(r.keyword)
		}
	}
	var f facts
	if v.mayOrder() {
		v.unsure, v.seat.Desk.Unsure, f.Text = true, true, string(v.g.Phase.ID)
	}
	return v.refuse("plans.no_phase", f)
}

func strayBranch(v *visit, s command.Statement) error {
	return v.refuse("plans.no_if", facts{Command: s.Name})
}
