package inbound

import (
	"cmp"
	"slices"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

// IsOrder reports whether a line, read alone, is an order of the request's seat.
func (r *Request) IsOrder(line string) bool {
	if !r.MayOrder() {
		return false
	}
	if revision := r.Game().Record.Revision; r.isOrder == nil || r.revision != revision {
		r.isOrder, r.revision = map[string]bool{}, revision
	}
	is, known := r.isOrder[line]
	if !known && !r.Games.Tx.Spent() {
		is = r.Game().TryReading(r.Seat(), movemaker.Orders{}, []string{line}).Taken > 0
		r.isOrder[line] = is
	}
	return is
}

// hasOrders reports whether a text has anything that the seat may mean as an order.
// Of one that is too long to read, it is assumed.
func (r *Request) hasOrders(lines []string) bool {
	if !r.MayOrder() || len(strings.Join(lines, "")) > mostConsidered {
		return r.MayOrder()
	}
	return slices.ContainsFunc([]movemaker.Orders{{}, r.onFile}, func(onFile movemaker.Orders) bool {
		reading := r.Game().TryReading(r.Seat(), onFile, lines)
		return reading.Taken+len(reading.Offers) > 0 || reading.Doubtful
	})
}

// Completes reports whether lines, laid over some orders, make a full set.
func (r *Request) Completes(onFile movemaker.Orders, lines []string) bool {
	reading := r.Game().TryReading(r.Seat(), onFile, lines)
	return reading.Taken > 0 && txn.Must(r.Game().Position().Review(r.Seat().Name, reading.Orders)).Complete
}

// fileOrders gives the lines read so far to the movemaker, as one set of orders.
func (r *Request) fileOrders() {
	lines, answer := r.lines, &r.Answer
	r.lines = nil
	written := slice.Filter(lines, func(line string) bool { return line != "" })
	if len(written) == 0 || !r.MayOrder() {
		answer.stray = append(answer.stray, r.takeMastersOrders(written)...)
		return
	}
	g, desk := r.Game(), r.Seat().Desk
	lines = slice.Map(lines, r.withoutNamesakes)
	reading := txn.Must(r.Actor.FileOrders(lines, !r.unsure && !r.stale()))
	r.hint = cmp.Or(r.hint, reading.Hint)
	r.mentionLaterTurn(written)
	if reading.Taken == 0 {
		r.unfiled = append(r.unfiled, written...)
		if r.stale() && (reading.Doubtful || len(reading.Offers) > 0 || reading.Hint.Question != "") && r.turnStands() {
			answer.opening = g.Word("orders.too_late", wording.Facts{})
		}
		if !reading.Doubtful && intent.Inquires(written) && !slices.ContainsFunc(reading.Offers, givesOrder) {
			answer.stray = append(answer.stray, written...)
			return
		}
	}
	for _, i := range reading.Stray {
		answer.stray = append(answer.stray, lines[i])
	}
	answer.notes = append(answer.notes, reading.Notes...)
	r.offer(reading.Offers)
	if reading.Taken == 0 && !reading.Doubtful {
		return
	}
	answer.ShowOrders, r.understood, r.toJudge, r.unsure = true, true, true, r.Seat().Desk.Unsure
	if reading.Taken == 0 {
		if r.Games.Rereading() {
			answer.opening = r.words().Text(wording.Of("restored.unfit", struct{ Phase string }{g.Record.Phase.Name}))
		}
		return
	}
	r.achieve()
	if slices.ContainsFunc(written[:min(len(written), strayQuoted)], r.Addressees().SpeaksToAPlayer) {
		r.Tell(game.Report{wording.Of("plain.to_player", struct{}{})})
	}
	r.instructed = true
	if r.effects |= FilesOrders; !desk.Orders.Empty() && !desk.Computed {
		r.effects |= ReplacesOrders
	}
	if r.stale() {
		answer.opening = g.Word("orders.stale", wording.Facts{})
	} else if r.Games.Rereading() && !r.confirmed && r.effects&ReplacesOrders != 0 {
		answer.opening = r.words().Text(wording.Of("restored.filed", struct{ Phase string }{g.Record.Phase.Name}))
	}
	if g.Record.Serial == r.firstTurn { // a preview must not show a position that was only tried out
		_, sheet := g.Confirmation(r.Seat(), reading.Notes)
		r.preview = append(r.preview, g.Word("held.orders", wording.Facts{Text: sheet}))
	}
}

// withoutNamesakes puts a seat in the place of its player's name, where a line would take that
// for a province: "Denmark supports Pia into Sweden". One that is spelt right and gives a legal order stays.
func (r *Request) withoutNamesakes(line string) string {
	if len(line) > mostConsidered || r.Games.Tx.Spent() {
		return line
	}
	g, none, seated := r.Game(), movemaker.Orders{}, r.Addressees().WithSeats(line)
	if seated == line {
		return line
	}
	written := g.TryReading(r.Seat(), none, []string{line})
	if written.Taken == 0 {
		return line
	}
	mended := slices.ContainsFunc(written.Notes, func(note string) bool { return r.Addressees().WithSeats(note) != note })
	other := g.TryReading(r.Seat(), none, []string{seated}).Orders
	if len(g.OrderedUnits(r.Seat(), written.Orders, other)) == 0 || !mended && g.DiffersLegally(r.Seat(), written.Orders, other) {
		return line
	}
	return seated
}

// achieve keeps a mail that bears on orders, under a secret, from any cap.
func (r *Request) achieve() {
	r.handling.achieved = r.handling.achieved || r.handling.proven != "" && r.proof >= byKey
}

// FileNamed files orders under the open phase's name, which settles any doubt
// about an earlier turn's key.
func (r *Request) FileNamed(lines []string) {
	turn, effects := r.key.Turn, r.effects
	r.key.Turn, r.lines = r.firstTurn, lines
	r.fileOrders()
	r.key.Turn, r.effects = turn, effects
}

// DoubtOrders keeps the phase from running early on this mail's orders.
func (r *Request) DoubtOrders() {
	r.unsure = true
	r.Actor.SetSure(false)
}

// TrustOrders says that the orders on file are meant as they stand, unless this
// mail has put them in doubt.
func (r *Request) TrustOrders() { r.Actor.SetSure(!r.unsure) }

// turnStands reports whether the turn of the mail that is being answered has been played, and not rolled back.
func (r *Request) turnStands() bool {
	return slices.ContainsFunc(r.Game().Line().Steps, func(step record.Step) bool { return step.Serial == r.key.Turn })
}
