// Package command is the table of mail commands. A handler reads its arguments,
// calls an operation, and words the answer.
package command

import (
	"slices"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/club"
	"pbem.example/judge/internal/judge/inbound"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/league"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
	syntax "pbem.example/judge/parser/command"
	"pbem.example/judge/templates"
)

type (
	request   = inbound.Request
	statement = syntax.Statement
	row       = inbound.Row
	reads     = intent.Command
)

const anyArgs = syntax.AnyArgs

// NewTable makes the table of the judge's commands and those of its movemakers.
func NewTable(shelf movemaker.Shelf, words *templates.Set) *inbound.Table {
	table := inbound.NewTable(club.Fit(withClassicSpellings(slices.Concat(
		enteringRows(), orderRows(), choiceRows(), askingRows(), notInCourse(pressRows()), notInCourse(deadlineRows()),
		notInCourse(proposalRows()), notInCourse(endingRows()),
		learningRows(), computerRows(), masterRows(), settingRows(), unsupportedRows(), movemakerRows(shelf),
		club.Rows(newLeague),
	)), opOn(styleNamed, league.SetFill)), words)
	table.FirstPage = words.Text("help.first", wording.Facts{Names: slice.Strings(Topics())})
	return table
}

// does gives a command its first meaning, with its spellings parted by "|".
func does(names string, run inbound.Handler) inbound.Forms { return inbound.Forms{}.Or(names, run) }

// op is the handler of a command without arguments.
func op(operation func(*game.Actor) (game.Report, error)) inbound.Handler {
	return func(r *request, _ statement) error { return r.Report(operation(r.Actor)) }
}

// opWith is the handler of a command whose spelling gives its one argument.
func opWith[T any](operation func(*game.Actor, T) (game.Report, error), value T) inbound.Handler {
	return func(r *request, _ statement) error { return r.Report(operation(r.Actor, value)) }
}

// opOn is the handler of a command whose arguments read as one value.
func opOn[T any](read func(*request, string) (T, error), operation func(*game.Actor, T) (game.Report, error)) inbound.Handler {
	return func(r *request, s statement) error {
		value, err := read(r, s.Args)
		if err != nil {
			return err
		}
		return r.Report(operation(r.Actor, value))
	}
}

// leavingPhase marks a handler after which another phase is open, or none.
func leavingPhase(run inbound.Handler) inbound.Handler {
	return func(r *request, s statement) error {
		err := run(r, s)
		if err == nil {
			r.Answer.ForgetOrders()
		}
		return err
	}
}

// under puts rows on a page of the help.
func under(page inbound.Topic, rows ...row) []row {
	for i := range rows {
		rows[i].Topic = page
	}
	return rows
}

// refusing is the handler of a classic command that this judge lacks.
func refusing(why wording.Reason) inbound.Handler {
	return func(r *request, s statement) error { return r.Refuse(why, wording.Facts{Command: s.Name}) }
}
