package inbound

import (
	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/wording"
)

// takeMastersOrders finds the lines of a master's mail that are nothing but orders
// for just one seat, and returns the others. Under a password, as on njudge, they
// count as under BECOME. In a reply they may be pasted results, and would displace
// the player's own, so the master is only told how to give them.
func (r *Request) takeMastersOrders(lines []string) (others []string) {
	const mostRead = 200
	if len(lines) == 0 || len(lines) > mostRead || !r.Proven() || r.Seat() != nil || r.Actor.Lacks(game.Overseers|game.WhileRunning) != "" {
		return lines
	}
	g := r.Game()
	seatsOf := make([][]*record.Seat, len(lines))
	for _, seat := range g.Record.Seats {
		if g.Record.Owes(seat) && !r.Games.Tx.Spent() {
			for _, i := range g.TryReading(seat, movemaker.Orders{}, lines).Bare {
				seatsOf[i] = append(seatsOf[i], seat)
			}
		}
	}
	orders := map[*record.Seat][]string{}
	for i, line := range lines {
		if len(seatsOf[i]) == 1 {
			orders[seatsOf[i][0]] = append(orders[seatsOf[i][0]], line)
		} else {
			others = append(others, line)
		}
	}
	for _, seat := range g.Record.Seats {
		if orders[seat] != nil {
			r.orderFor(seat, orders[seat])
		}
	}
	return others
}

func (r *Request) orderFor(seat *record.Seat, orders []string) {
	named := struct{ Seat movemaker.SeatName }{seat.Name}
	if r.understood = true; r.proof != byPassword || r.keyed {
		r.Tell(game.Report{wording.Of("master.orders_how", named)})
		return
	}
	theirs := r.handling.requestFor(r.Game().As(r.Member()), byPassword)
	theirs.run(r.Table().Lexicon.Split("BECOME " + string(seat.Name)))
	if theirs.Seat() == seat {
		theirs.lines = orders
		theirs.fileOrders()
		r.Tell(game.Report{wording.Of("master.orders_taken", named)})
	}
	theirs.finish()
}
