package inbound

import (
	"slices"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/wording"
)

// No list of phrases knows every mail. One in which nothing was understood changes nothing,
// closes no question, and is told what its writer can do now.

// whyNothing opens the answer to a member's mail in which nothing was understood.
func (r *Request) whyNothing() string {
	g := r.Game()
	if g.Record.Settings.Course {
		return r.Word("course.no_order", wording.Facts{})
	}
	if g.Record.League != nil {
		return r.Word("league.nothing_understood", wording.Facts{})
	}
	if len(r.Answer.stray) > 0 && !r.Actor.MayOrder() {
		return r.Word("nothing_understood.no_orders", wording.Facts{Text: string(g.Record.Stage), Yes: r.Member().Playing})
	}
	f := wording.Facts{Yes: len(r.Answer.stray)+len(r.unfiled) > 0}
	if seat := r.Seat(); seat != nil && g.Record.Owes(seat) {
		f.Text = g.Example(seat)
	}
	return r.Word("nothing_understood", f)
}

// prospects is the data of the wording "mail.unclear.next".
type prospects struct {
	Game, Phase, Example                        string
	Forming, Over, Lesson, Master, Advice       bool
	Seated, Owes, Complete, Asked, Held, Letter bool
}

// whatNext tells a member what is open for them, and what they can write.
func (r *Request) whatNext() []string {
	g, m := r.Game(), r.Member()
	if g == nil || g.Record.League != nil {
		return nil
	}
	p, holdings := prospects{
		Game: g.Record.Name, Phase: g.Record.Phase.Name, Forming: g.Record.Stage == record.Forming, Over: g.Record.Stage == record.Over,
		Lesson: g.Record.Settings.Course, Master: m.Master, Advice: g.Record.Settings.Suggest,
		Seated: r.MayOrder(), Held: g.HeldLine(m) != "", Letter: len(r.heldLetters()) > 0,
	}, ""
	if seat := r.Seat(); p.Seated {
		sheet := g.Sheet(seat)
		holdings, p.Owes, p.Complete, p.Asked = sheet.Holdings, g.Record.Owes(seat), sheet.Complete, seat.Desk.Asked && len(seat.Desk.Offers) > 0
		if p.Owes {
			p.Example = g.Example(seat)
		}
	}
	next := []string{holdings, r.words().Text(wording.Of("unclear.next", p))}
	if p.Forming {
		next = slices.Insert(next, 1, r.words().Text(wording.Of("plain.to_start", struct{}{})))
	}
	return next
}
