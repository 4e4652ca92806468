package conformance

import (
	"slices"
	"strings"
	"testing"

	"pbem.example/judge/internal/movemaker"
)

// Start opens a movemaker's first variant after a master's commands, such as
// "SET PITS 3".
func Start(t testing.TB, maker movemaker.Movemaker, setup ...string) movemaker.Position {
	t.Helper()
	rules := must(maker.Rules(maker.Variants()[0].Name, movemaker.Rules{}))(t)
	for _, line := range setup {
		rules = must(Command(t, maker, rules, line))(t).Rules
	}
	return must(maker.Open(rules, movemaker.State{}))(t)
}

// Command runs a line as one of a movemaker's own commands.
func Command(t testing.TB, maker movemaker.Movemaker, rules movemaker.Rules, line string) (movemaker.Answer, error) {
	t.Helper()
	commands := maker.Commands()
	i := slices.IndexFunc(commands, func(c movemaker.Command) bool { return strings.HasPrefix(line, c.Names[0]) })
	if i < 0 {
		t.Fatalf("%s has no command for %q", maker.Kind(), line)
	}
	name := commands[i].Names[0]
	return commands[i].Run(movemaker.Request{Name: name, Args: strings.TrimPrefix(line, name), Rules: rules})
}

// Play plays a phase with one mail from each seat, in the order of the seats.
func Play(t testing.TB, p movemaker.Position, mails ...string) movemaker.Played {
	t.Helper()
	orders := map[movemaker.SeatName]movemaker.Orders{}
	for i, mail := range mails {
		seat := p.Seats()[i].Name
		orders[seat] = must(p.Read(seat, movemaker.Orders{}, strings.Split(mail, "\n")))(t).Orders
	}
	return must(p.Play(movemaker.Label{Game: "trial"}, orders))(t)
}
