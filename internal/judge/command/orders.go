package command

import (
	"cmp"
	"time"

	"pbem.example/judge/internal/judge/inbound"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
)

// setNoWait also says that the orders on file are meant as they stand.
func setNoWait(r *request, _ statement) error {
	r.TrustOrders()
	return r.Report(r.Actor.SetWait(false))
}

func clearOrders(r *request, _ statement) error {
	if !r.Seat().Desk.Orders.Empty() {
		r.Did(inbound.ReplacesOrders)
	}
	r.Answer.ShowOrders = true
	return r.Report(r.Actor.ClearOrders())
}

// status shows a seat its orders, and anyone else the game.
func status(r *request, s statement) error {
	switch {
	case s.Args != "":
		return summary(r, s)
	case !r.Proven():
		return statusByAddress(r, s)
	case !r.MayOrder():
		return list(r, s)
	}
	g, seat := r.Game(), r.Seat()
	r.Answer.ShowOrders = true
	r.Answer.Add(g.Sheet(seat).Holdings)
	for _, plan := range seat.Plans {
		r.Answer.Add(g.EchoPlan(seat, plan))
	}
	zone := g.Record.ZoneOf(r.Member())
	for _, away := range cmp.Or(r.Actor.For, &record.Member{}).Absences {
		if away.To.After(r.Now()) {
			r.Say("absence.pending", wording.Facts{When: wording.Time(away.From, zone), Until: wording.Time(away.To.Truncate(time.Minute), zone)})
		}
	}
	if seat.Desk.Draw != nil {
		r.Say("vote.draw", wording.Facts{Names: slice.Strings(seat.Desk.Draw), Yes: !g.Record.Settings.NoDIAS})
	}
	if seat.Desk.Concede != "" {
		r.Say("vote.concede", wording.Facts{Seat: seat.Desk.Concede})
	}
	return nil
}

// statusByAddress needs no secret, because its answers go only to the addresses
// on file. It is how a player who has lost every mail gets a key again.
func statusByAddress(r *request, s statement) error {
	const most = 10
	names := r.Games.Of(r.From)
	if len(names) == 0 {
		return r.Refuse("status.no_games", wording.Facts{})
	}
	names = names[:min(len(names), most)]
	for _, name := range names {
		g := r.Games.Open(name)
		if m := g.MemberOf(r.From); m != nil {
			r.ReportTo(g.As(m), s)
		}
	}
	r.Say("status.sent", wording.Facts{Names: names})
	r.Answer.Defer()
	return nil
}

func suggest(r *request, _ statement) error {
	err := r.Report(r.Actor.Suggest(r.Sender().Thread))
	if err == nil {
		r.Answer.Defer()
	}
	return err
}

func voteDraw(r *request, s statement) error {
	switch movemaker.Fold(s.Args) {
	case "", "ALL", "YES", "DIAS":
		return r.Report(r.Actor.VoteDraw(r.Game().Record.SurvivorNames()))
	case "NO":
		return r.Report(r.Actor.WithdrawDraw())
	}
	draw, err := seatsOf(r.Game()).List(s.Args)
	if err != nil {
		return err
	}
	return r.Report(r.Actor.VoteDraw(draw))
}
