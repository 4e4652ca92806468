package inbound

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
	"pbem.example/judge/store"
)

// A command by which a player could gain waits for the word of another person in the game.

// awaitSecond holds the command in hand. One that needs a warning is asked about alone,
// and the mail's settings together, at its end.
func (r *Request) awaitSecond() {
	r.Say("second.asked", wording.Facts{Command: r.Table().Lexicon.Quote(r.statement)})
	if row := r.Table().Row(r.statement.Name); row.Warning == "" && intent.SaysSet(r.statement) && row.Effect&Seats == 0 {
		r.unseconded = append(r.unseconded, r.statement)
	} else {
		r.askSeconds([]command.Statement{r.statement})
	}
}

// askSeconds holds commands, if there are any, and asks the other people in the game.
func (r *Request) askSeconds(commands []command.Statement) {
	if len(commands) == 0 {
		return
	}
	g, m, row := r.Game(), r.Member(), r.Table().Row(commands[0].Name)
	// A master is not tied to a seat.
	f := wording.Facts{Command: r.quoteAll(commands), Who: r.Word("role.master", wording.Facts{})}
	if !m.Master {
		f.Who = g.Role(m)
	}
	held := record.Held{Member: m.ID, Seconded: true, Turn: g.Record.Serial, Mail: r.handling.holdDigest(g, row.Effect)}
	key := g.Hold(held, record.HeldMail{Statements: commands}, false)
	var warning string
	if row.Warning != "" {
		warning = r.words().Text(wording.Of(row.Warning, struct{}{}))
	}
	for _, second := range r.Actor.Seconds() {
		q := g.Draft(second, g.Word("topic.second", wording.Facts{}), g.Word("second.ask", f), warning, r.warnOfOwnOrders(row, second))
		g.Ask(store.Reports, second, key, q)
	}
}

// warnOfOwnOrders tells somebody who is asked to have the phase played that their own orders are not settled.
func (r *Request) warnOfOwnOrders(row *Row, second *record.Member) string {
	g := r.Game().Record
	seat := g.SeatOf(second)
	if row.Warning != "second.process" || seat == nil || !g.Owes(seat) || seat.Desk.Complete && !seat.Desk.Asked {
		return ""
	}
	return r.words().Text(wording.Of("second.own_orders", struct{ Asked bool }{seat.Desk.Asked}))
}

func (r *Request) quoteAll(commands []command.Statement) string {
	return strings.Join(slice.Map(commands, r.Table().Lexicon.Quote), "; ")
}

func (r *Request) carryOutSeconded(held record.Held, commands []command.Statement) {
	if g := r.Game(); slices.Contains(g.Record.Present(), g.Record.Member(held.Member)) {
		theirs := r.handling.requestFor(g.As(g.Record.Member(held.Member)), byPassword)
		theirs.Actor.Seconded = true
		theirs.Tell(theirs.Actor.Publish(g.Message("second.given", wording.Facts{Command: r.quoteAll(commands)})))
		theirs.run(commands)
		if theirs.finish(); theirs.Answer.refused {
			outcome := wording.Name("second.in_vain")
			if len(commands) > 1 {
				outcome = "second.in_part"
			}
			r.Tell(game.Report{wording.Of(outcome, struct{}{})})
			return
		}
	}
	r.Say("second.thanks", wording.Facts{})
}
