package diplomacy

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/templates"
)

var (
	_ movemaker.Painter    = (*Movemaker)(nil)
	_ movemaker.Chronicler = (*Movemaker)(nil)
	_ movemaker.Exchanger  = (*Movemaker)(nil)
	_ movemaker.Planner    = (*position)(nil)
	_ movemaker.Computer   = (*position)(nil)
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A game stands in for the judge: it keeps the documents, and opens them afresh each time.
type game struct {
	testing.TB
	maker  *Movemaker
	rules  movemaker.Rules
	state  movemaker.State
	onFile map[movemaker.SeatName]movemaker.Orders
	turns  []movemaker.Turn
}

// newGame starts a standard game from a state in JSON, or the opening one, after a master's commands.
func newGame(tb testing.TB, state string, settings ...string) *game {
	maker := must(New(templates.Builtin(), Options{Effort: 40}))
	g := &game{
		TB: tb, maker: maker, rules: must(maker.Rules("standard", movemaker.Rules{})),
		state: movemaker.State{RawMessage: json.RawMessage(state)}, onFile: map[movemaker.SeatName]movemaker.Orders{},
	}
	for _, line := range settings {
		must(g.command("", line))
	}
	return g
}

func (g *game) position() *position { return must(g.maker.open(g.rules, g.state)) }

func (g *game) mail(seat movemaker.SeatName, text string) movemaker.Reading {
	reading := must(g.position().Read(seat, g.onFile[seat], strings.Split(text, "\n")))
	g.onFile[seat] = reading.Orders
	return reading
}

func (g *game) sheet(seat movemaker.SeatName) movemaker.Sheet {
	return must(g.position().Review(seat, g.onFile[seat]))
}

// filed gives the notation of a seat's orders on file.
func (g *game) filed(seat movemaker.SeatName) string {
	var orders []string
	for _, line := range g.sheet(seat).Orders {
		order, _, _ := strings.Cut(line, " (")
		orders = append(orders, order)
	}
	return strings.Join(orders, ", ")
}

// play files mails such as "France: A Par - Bur", and plays the phase.
func (g *game) play(mails ...string) movemaker.Report {
	for _, mail := range mails {
		seat, text, _ := strings.Cut(mail, ": ")
		g.mail(movemaker.SeatName(seat), text)
	}
	p, serial := g.position(), len(g.turns)+1
	played := must(p.Play(movemaker.Label{Game: "demo", Serial: serial}, g.onFile))
	g.turns = append(g.turns, movemaker.Turn{
		Serial: serial, Phase: p.Phase(), Rules: g.rules, Before: g.state, Orders: g.onFile,
		Record: played.Record, Report: played.Report, After: played.Next.State(), Standing: played.Next.Standing(),
	})
	g.state, g.onFile = played.Next.State(), map[movemaker.SeatName]movemaker.Orders{}
	return played.Report
}

// playComputers plays phases between computer players.
func (g *game) playComputers(phases int) {
	for p := g.position(); phases > 0 && !p.over(); p, phases = g.position(), phases-1 {
		for _, seat := range p.Standing().Seats {
			if seat.Owes {
				g.onFile[seat.Seat] = must(p.Decide(seat.Seat, "", 7)).Orders
				if sheet := g.sheet(seat.Seat); !sheet.Complete {
					g.Errorf("%s, %s: the computer's orders are incomplete: %v", p.now.Phase, seat.Seat, sheet.Attention)
				}
			}
		}
		g.play()
	}
}

func (g *game) Phases() (ids []movemaker.PhaseID) {
	for _, turn := range g.turns {
		ids = append(ids, turn.Phase.ID)
	}
	return ids
}

func (g *game) Turn(id movemaker.PhaseID) (movemaker.Turn, error) {
	return g.turns[slices.Index(g.Phases(), id)], nil
}

func (g *game) command(seat movemaker.SeatName, text string) (string, error) {
	lines := strings.Split(text, "\n")
	for _, command := range g.maker.Commands() {
		for _, name := range command.Names {
			args, ok := strings.CutPrefix(lines[0]+" ", name+" ")
			if !ok {
				continue
			}
			answer, err := command.Run(movemaker.Request{
				Name: name, Args: args, Body: lines[1:], Game: "demo", Seat: seat, Rules: g.rules, Position: g.position(), History: g,
			})
			if !answer.Rules.Empty() {
				g.rules = answer.Rules
			}
			return answer.Text, err
		}
	}
	panic("no command " + text)
}

func wantText(tb testing.TB, got string, parts ...string) {
	tb.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			tb.Errorf("want %q in:\n%s", part, got)
		}
	}
}

func wantRefusal(tb testing.TB, err error, parts ...string) {
	tb.Helper()
	if !errors.As(err, new(movemaker.Refusal)) {
		tb.Fatalf("got %v, want a refusal with %q", err, parts)
	}
	wantText(tb, err.Error(), parts...)
}

func wantEqual[T comparable](tb testing.TB, got, want T) {
	tb.Helper()
	if got != want {
		tb.Errorf("got:\n%v\nwant:\n%v", got, want)
	}
}
