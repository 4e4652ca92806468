package story

import (
	"cmp"
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/templates"
)

// ForReader tells one power what a phase did to it and who did it, the gravest
// first, and leaves none of that out. Why words the ruling with an index. A power
// that was out of the game already is told nothing.
func ForReader(wording *templates.Set, turn Turn, reader adj.Power, why func(int) string) (news []string) {
	for _, e := range plotForReader(turn, reader, why) {
		news = append(news, asSentences(wording.Text(templates.Name("story."+e.Kind), e.qualified())))
	}
	return news
}

// A readerPlotter is a turn being plotted for one power.
type readerPlotter struct {
	turn   *turnPlotter
	reader adj.Power
	why    func(int) string
}

func plotForReader(turn Turn, reader adj.Power, why func(int) string) []event {
	if !turn.Before.Survives(reader) {
		return nil
	}
	p := readerPlotter{newTurnPlotter(turn, nil), reader, why}
	grave, lesser := p.ownOrders()
	events := slices.Concat(p.centres(), grave, p.attacks(), lesser, p.help(), p.routine())
	if len(events) == 0 {
		events = append(events, p.turn.event("reader-nothing"))
	}
	return events
}

func (p readerPlotter) owns(ruling int) bool {
	return ruling != adj.None && p.turn.rulings[ruling].Written.Power == p.reader
}

func (p readerPlotter) centres() (events []event) {
	s := p.turn
	var lost, gained []event
	for _, c := range s.Result.Captures {
		e := s.event("")
		e.Power, e.Rival, e.Place = s.power(c.To), s.power(c.From), s.place(c.Center)
		switch p.reader {
		case c.From:
			lost = append(lost, e.as("reader-lost"))
		case c.To:
			gained = append(gained, e.as("reader-gained"))
		}
	}
	if events = slices.Concat(gather(lost), gather(gained)); len(events) > 0 {
		e := s.event("reader-centres").listingAll(events)
		e.Total = number(len(s.Result.Next.CentersOf(p.reader)))
		events = []event{e}
	}
	if winner := s.Result.Next.Winner(s.Victory); winner != adj.NoPower && s.endsFall() {
		e := s.event("reader-victory")
		e.Power, e.Own, e.Count = s.power(winner), winner == p.reader, number(len(s.Result.Next.CentersOf(winner)))
		events = slices.Insert(events, 0, e)
	}
	return events
}

// explained reports whether a ruling is told with its reason, and not just listed.
func explained(r *adj.Ruling) bool {
	if r.Illegal() || r.Dislodged() {
		return true
	}
	return r.Stands && (r.Outcome != adj.Succeeded || r.Cause == adj.Prevailed || r.Supplied && r.Played.Kind == adj.Disband)
}

// ownOrders tells of the reader's units that were dislodged, and of its other orders
// that failed or beat another.
func (p readerPlotter) ownOrders() (dislodged, others []event) {
	for i := range p.turn.rulings {
		if r := &p.turn.rulings[i]; p.owns(i) && explained(r) {
			e := p.turn.event("reader-order")
			if e.Why = p.why(i); r.Dislodged() {
				dislodged = append(dislodged, e)
			} else {
				others = append(others, e)
			}
		}
	}
	return dislodged, others
}

// attacks tells of the foreign moves against the reader's units and centres, and of
// each third power that helped one.
func (p readerPlotter) attacks() (events []event) {
	s := p.turn
	for _, i := range s.played(adj.Move, adj.Retreat) {
		r, e := &s.rulings[i], s.about("", i)
		j := slices.IndexFunc(s.rulings, func(own adj.Ruling) bool {
			left := own.Played.Kind == adj.Move && own.Outcome == adj.Succeeded
			return own.Stands && own.Played.Power == p.reader && own.Played.Unit.Province == e.Place.id && !left
		})
		guarded := j >= 0 && r.Played.Kind == adj.Move
		switch {
		case p.owns(i) || !guarded && s.Before.Owners[e.Place.id] != p.reader:
			continue
		case guarded && (s.rulings[j].DislodgedBy == i || s.rulings[j].By == i && explained(&s.rulings[j])):
			// The reason given for the reader's own order names this attacker.
		case guarded:
			e.Other = s.unit(j)
			events = append(events, e.as("reader-attacked"))
		case r.Outcome == adj.Succeeded:
			events = append(events, e.as("reader-entered"))
		default:
			events = append(events, e.as("reader-threatened"))
		}
		if e.Units = p.helpers(i); len(e.Units) > 0 {
			events = append(events, e.as("reader-abetted"))
		}
	}
	return events
}

// helpers lists the units that supported or convoyed a ruling's order, other than its
// own power's and the reader's.
func (p readerPlotter) helpers(i int) (units list[unit]) {
	s := p.turn
	for _, j := range s.played(adj.SupportHold, adj.SupportMove, adj.Convoy) {
		if r := &s.rulings[j]; r.Serves == i && r.Outcome != adj.Void && !p.owns(j) && r.Played.Power != s.rulings[i].Played.Power {
			units = append(units, s.unit(j))
		}
	}
	return units
}

func (p readerPlotter) help() (events []event) {
	for i := range p.turn.rulings {
		if !p.owns(i) || !p.turn.rulings[i].Stands {
			continue
		}
		if units := p.helpers(i); len(units) > 0 {
			e := p.turn.event("reader-helped")
			e.Unit, e.Units = p.turn.unit(i), units
			events = append(events, e)
		}
	}
	return events
}

// routine lists the reader's orders that simply took effect, and its units without one.
func (p readerPlotter) routine() (events []event) {
	s := p.turn
	for _, each := range []struct {
		order adj.OrderKind
		kind  string
	}{{adj.Move, "reader-moved"}, {adj.Retreat, "reader-retreated"}, {adj.Build, "reader-built"}, {adj.Disband, "reader-removed"}, {adj.Hold, "reader-unordered"}} {
		e := s.event(each.kind)
		for _, i := range s.played(each.order) {
			if r := &s.rulings[i]; p.owns(i) && !explained(r) && (each.order != adj.Hold || r.Supplied) {
				e.Forces, e.Places = append(e.Forces, s.unit(i)), append(e.Places, s.place(cmp.Or(r.Played.To.Province, r.Played.Unit.Province)))
			}
		}
		if len(e.Forces) > 0 {
			events = append(events, e)
		}
	}
	return events
}
