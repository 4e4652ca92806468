// Package ahead works out what a plan says: the orders sent for a later phase, with
// their IF and ELSE. It changes nothing.
package ahead

import (
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/parser/command"
)

// Holds tests a condition on the position now.
func Holds(planner movemaker.Planner, text string) (bool, error) {
	condition, err := command.ParseCondition(text)
	if err != nil {
		return false, err
	}
	return condition.Holds(planner.Holds)
}

// Follow decides the conditions of a sound plan on the position now. It returns the lines
// of orders that apply, and whether its seat now waits, given whether it did.
func Follow(planner movemaker.Planner, plan record.Plan, waited bool) (lines []string, waits bool) {
	type branch struct{ live, decided bool }
	waits = waited
	stack := []branch{{live: true}}
	for _, line := range plan.Lines {
		if line.Keyword == record.If {
			stack = append(stack, branch{decided: !stack[len(stack)-1].live})
		}
		top := &stack[len(stack)-1]
		switch line.Keyword {
		case record.If, record.ElseIf, record.Else:
			top.live = !top.decided && (line.Keyword == record.Else || txn.Must(Holds(planner, line.Text)))
			top.decided = top.decided || top.live
		case record.EndIf:
			stack = stack[:len(stack)-1]
		case record.Wait, record.NoWait:
			if top.live {
				waits = line.Keyword == record.Wait
			}
		default:
			if top.live {
				lines = append(lines, line.Text)
			}
		}
	}
	return lines, waits
}

// Echo lays a plan out with its orders as they are read, and gives the remarks on them.
func Echo(planner movemaker.Planner, seat movemaker.SeatName, plan record.Plan) (shown, notes []string) {
	depth := 0
	add := func(depth int, line string) { shown = append(shown, strings.Repeat("  ", max(depth, 0))+line) }
	for _, line := range plan.Lines {
		switch keyword := strings.TrimSpace(string(line.Keyword) + " " + line.Text); line.Keyword {
		case "":
			orders, remarks := planner.Echo(seat, plan.Phase.ID, []string{line.Text})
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
	return shown, notes
}
