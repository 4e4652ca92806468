package command

import (
	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/inbound"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/wording"
)

func learningRows() []row {
	return under(computersTopic,
		row{ID: "learn", Forms: does("LEARN|LEARN DIPLOMACY|TUTORIAL", learn), Reads: reads{Kind: intent.Practice, Meant: intent.MeantAsEntry}, Stops: true},
	)
}

func learn(r *request, _ statement) error {
	a, resumed, err := r.Games.Learn(applicant(r, "", ""))
	switch {
	case err != nil:
		return err
	case resumed: // on nothing but a From line
		r.EnterUnproven(a)
	default:
		r.Enter(a)
	}
	r.Say("course.follows", wording.Facts{})
	r.Answer.Defer()
	return nil
}

// notInCourse marks rows that are about other players or the clock.
func notInCourse(rows []row) []row {
	for _, each := range rows {
		for i, form := range each.Forms {
			each.Forms[i].Run = outsideCourse(form.Run)
		}
	}
	return rows
}

func outsideCourse(run inbound.Handler) inbound.Handler {
	return func(r *request, s statement) error {
		if g := r.Game(); g != nil && g.Record.Settings.Course {
			return g.Refuse(game.NotInCourse, wording.Facts{})
		}
		return run(r, s)
	}
}
