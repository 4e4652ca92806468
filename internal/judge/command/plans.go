package command

import (
	"cmp"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/wording"
)

// planAhead takes the statements up to the next PHASE as orders for a phase.
// Other commands among them are left to be carried out now.
func planAhead(r *request, s statement) error {
	lines, err := takePlan(r)
	planner, none := r.Game().Planner()
	if err := cmp.Or(err, none); err != nil {
		return err
	}
	phase, err := planner.Find(s.Args)
	if err != nil {
		return r.Refuse("plans.bad_phase", wording.Facts{Text: r.Why(err)})
	}
	plan := record.Plan{Phase: phase, Lines: lines}
	now, stored, err := r.Actor.Plan(plan)
	switch {
	case err != nil:
	case stored:
		r.Show(r.Game().EchoPlan(r.Seat(), plan))
	default:
		r.FileNamed(now)
	}
	return err
}

func takePlan(r *request) (lines []record.PlanLine, err error) {
	var now []statement
	reader, depth := r.Reader(), 0
	for read := 0; len(r.Pending) > 0 && !reader.ClosesPlan(r.Pending[0]); read++ {
		if read > 5*game.MaxPlanLines {
			r.Pending = nil
			return nil, r.Refuse(game.PlanTooLong, wording.Facts{Limit: game.MaxPlanLines})
		}
		s := r.Pending[0]
		c := reader.Planned(s)
		switch r.Pending = r.Pending[1:]; {
		case c == nil:
			if intent.IsWritten(s) {
				lines = append(lines, record.PlanLine{Text: wording.Excerpt(reader.WithoutPasswords([]string{s.Line})[0], game.MaxPlanLine)})
			}
			r.Unwrap(s)
		case c.Keyword != "":
			lines = append(lines, record.PlanLine{Keyword: c.Keyword, Text: wording.Excerpt(s.Args, game.MaxPlanLine)})
			depth += c.Keyword.Nesting()
		case depth > 0:
			err = r.Refuse("plans.command_in_if", wording.Facts{Command: s.Name})
		default:
			now = append(now, s)
		}
	}
	r.Pending = append(now, r.Pending...)
	return lines, err
}

// skipPlan passes over the orders under a PHASE that may not be given.
func skipPlan(r *request) { _, _ = takePlan(r) }

// strayIf refuses a condition that stands under no PHASE, with all its branches.
func strayIf(r *request, _ statement) error {
	for depth := 1; depth > 0 && len(r.Pending) > 0 && !r.Reader().ClosesPlan(r.Pending[0]); r.Pending = r.Pending[1:] {
		if c := r.Table().Lexicon.Command(r.Pending[0]); c != nil {
			depth += c.Keyword.Nesting()
		}
	}
	var f wording.Facts
	if r.MayOrder() {
		r.DoubtOrders()
		f.Text = string(r.Game().Record.Phase.ID)
	}
	return r.Refuse("plans.no_phase", f)
}

func strayBranch(r *request, s statement) error {
	return r.Refuse("plans.no_if", wording.Facts{Command: s.Name})
}
