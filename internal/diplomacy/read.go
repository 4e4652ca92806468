package diplomacy

import (
	"errors"
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/explain"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/parser/order"
)

const (
	// maxOrders is the most that one mail may give: one for each province of the largest board.
	maxOrders = adj.MaxProvinces
	// maxNotes keeps the answer to a long letter short.
	maxNotes = 20
	// maxUnread is how many stretches of a mail one note quotes.
	maxUnread = 4
)

func (p *position) Read(seat movemaker.SeatName, onFile movemaker.Orders, lines []string) (movemaker.Reading, error) {
	m, err := p.readMail(seat, onFile, lines)
	if err != nil {
		return movemaker.Reading{}, err
	}
	m.sendConvoyedArmies()
	m.holdBackUnsure()
	if err := m.refit(lines); err != nil {
		return movemaker.Reading{}, err
	}
	if err := m.sort(); err != nil {
		return movemaker.Reading{}, err
	}
	early := m.asMoves(lines)
	if slices.ContainsFunc(early, m.movesStandingUnit) && !p.over() {
		m.note(p.maker.say("moves_too_early", nil))
	}
	reading := movemaker.Reading{
		Orders: onFile, Taken: len(m.taken), Doubtful: m.doubtful, Stray: strayLines(lines, m.entries),
		Bare:    linesWith(slices.Concat(m.entries, early), func(e *order.Entry) bool { return e.Bare }),
		Vacant:  linesWith(m.entries, func(e *order.Entry) bool { return e.Misfit == order.Vacant }),
		Foreign: linesWith(m.entries, func(e *order.Entry) bool { return e.Misfit == order.Foreign }),
	}
	set := m.earlier
	if len(m.taken) > 0 {
		if set, err = m.overlay(lines); err != nil {
			return movemaker.Reading{}, err
		}
		if reading.Orders, err = p.toFile(set, nil); err != nil {
			return movemaker.Reading{}, err
		}
	}
	if len(m.unread) > 0 && !p.over() && p.owes(m.power) {
		m.note(p.maker.say("unread", struct{ Texts []string }{slice.Map(m.unread[:min(len(m.unread), maxUnread)], func(text string) string { return `"` + explain.Excerpt(text) + `"` })}))
	}
	reading.Notes = p.maker.shorten(m.notes)
	reading.Hint = m.hint(set)
	reading.Offers, err = m.ask(slices.Concat(m.crowdedOut, m.strandedPartners(set), m.questions(set)), set)
	return reading, err
}

// An orderMail is one mail's entries, on their way to orders, notes and offers.
type orderMail struct {
	at      *position
	power   adj.Power
	entries []order.Entry
	hints   []order.Hint
	unread  []string
	earlier orderSet
	taken   orderSet
	// crowdedOut offers back the adjustments that gave way by the judge's choice.
	crowdedOut []question
	notes      []string
	doubtful   bool
}

func (p *position) readMail(seat movemaker.SeatName, onFile movemaker.Orders, lines []string) (*orderMail, error) {
	power, err := p.rulebook.prepared.power(seat)
	if err != nil {
		return nil, err
	}
	earlier, _, err := p.fromFile(power, onFile)
	if err != nil {
		return nil, err
	}
	entries, err := p.rulebook.prepared.reader().Read(p.now, power, p.spellOut(power, lines))
	if errors.Is(err, order.ErrTooLong) || len(ordersOf(entries)) > maxOrders {
		return nil, p.maker.tooLong()
	}
	m := &orderMail{at: p, power: power, entries: entries, earlier: earlier}
	for i := range entries {
		m.hints = append(m.hints, unsettled(&entries[i]).Hints...)
		m.unread = append(m.unread, unsettled(&entries[i]).Unread...)
	}
	return m, err
}

// asMoves reads lines of a retreat or adjustment phase as the next phase of moves would. People
// send their moves early, and those are as secret.
func (m *orderMail) asMoves(lines []string) []order.Entry {
	next := *m.at.now
	if next.Phase.Kind == adj.Movement {
		return nil
	}
	next.Phase, next.Dislodged = adj.Phase{Year: next.Phase.Year, Season: adj.Spring, Kind: adj.Movement}, nil
	entries, _ := m.at.rulebook.prepared.reader().Read(&next, m.power, lines) // they were not too long before
	return entries
}

// movesStandingUnit reports whether an entry may move one of the writer's units that is not dislodged.
func (m *orderMail) movesStandingUnit(e order.Entry) bool {
	return slices.ContainsFunc(append(slices.Clone(unsettled(&e).Offers), e.Read), func(o adj.Order) bool {
		unit, stands := m.at.now.UnitAt(o.Unit.Province)
		return stands && unit.Power == m.power && (o.Kind == adj.Move || o.Kind == adj.SupportMove || o.Kind == adj.Convoy)
	})
}

func (m *Movemaker) tooLong() error {
	return m.refuse("too_long", struct{ Orders, Kilobytes int }{maxOrders, order.MaxText >> 10})
}

func isOrder(e *order.Entry) bool { return e.Kind == order.Understood || e.Kind == order.Nonsense }

func ordersOf(entries []order.Entry) []adj.Order {
	orders := make([]adj.Order, 0, len(entries))
	for i := range entries {
		if isOrder(&entries[i]) {
			orders = append(orders, entries[i].Order)
		}
	}
	return orders
}

// sort divides the entries into orders to file and notes to return.
func (m *orderMail) sort() error {
	entries := m.entries
	rulings, err := adj.Check(m.at.now, m.at.rulebook.stored.Options, m.power, ordersOf(entries))
	if err != nil {
		return err
	}
	account, next := m.at.voice(m.power).Ahead(rulings), 0
	for i := range entries {
		e := &entries[i]
		if e.Kind != order.Remark || m.at.owes(m.power) { // or it would advise an order that cannot be given
			m.note(account.Voice.Entry(e))
		}
		if e.Heading != "" && e.Kind == order.Understood {
			m.note(m.at.maker.say("misdated", struct{ Heading, Phase string }{explain.Excerpt(e.Heading), explain.PhaseName(m.at.maker.words, m.at.now.Phase)}))
		}
		m.doubtful = m.doubtful || e.Kind.Failed() || e.Heading != "" && e.Kind == order.Understood
		if isOrder(e) {
			m.sortOrder(e, account, next)
			next++
		}
	}
	return nil
}

func (m *orderMail) sortOrder(e *order.Entry, account explain.Account, i int) {
	r := &account.Rulings[i]
	switch {
	case e.Kind == order.Nonsense:
		// It is the unit's illegal order only for want of any other. Its words
		// are not kept, since they may be anything and orders become public.
		unit := e.Order.Unit.Province
		if r.Stands && !m.earlier.has(unit) && m.at.owes(m.power) {
			m.taken = append(m.taken, filed{Order: e.Order})
		}
	case m.at.over():
		m.note(m.at.maker.say("game_over", nil))
	// An impossible order amid other words is more likely misread than meant.
	case !theirsToGive(r), r.Illegal() && !e.Bare && m.at.now.Phase.Kind != adj.Adjustments && m.earlier.has(e.Read.Unit.Province):
		m.doubtful = true
		m.note(account.Refusal(i))
		if r.Fault == adj.WrongPhase && e.Read.Kind == adj.Build {
			m.note(m.at.maker.say("builds_too_early", struct{ Year int }{m.at.now.Phase.Year}))
		}
	case !slices.ContainsFunc(r.Rewrites, func(w adj.Rewrite) bool { return w.Reason == adj.Repeated }):
		m.taken = append(m.taken, filed{e.Order, explain.Excerpt(e.Text)})
		// The rules would choose among surplus adjustments; the player should get to.
		m.doubtful = m.doubtful || r.Fault == adj.TooMany || r.Fault == adj.SiteTaken
	}
}

// theirsToGive reports whether an order, legal or not, is for a unit or centre
// that its writer has the ordering of in this phase. An order for another kind
// of phase is not: "build A Par" in Fall must not displace the army's move.
func theirsToGive(r *adj.Ruling) bool {
	switch r.Fault {
	case adj.NoSuchUnit, adj.ForeignUnit, adj.WrongPhase, adj.NotDislodged,
		adj.NoBuildsOwed, adj.NoRemovalsOwed, adj.NotACenter, adj.NotAHomeCenter, adj.CenterNotOwned:
		return false
	}
	return true
}

func (m *orderMail) note(text string) {
	if text != "" && !slices.Contains(m.notes, text) {
		m.notes = append(m.notes, text)
	}
}

// overlay lays the mail's orders over those on file. Of the builds or removals that could
// make room, it drops those that the lines give up, and else offers back the one that it chose.
func (m *orderMail) overlay(lines []string) (orderSet, error) {
	set, ousted, err := m.at.overlay(m.power, m.earlier, m.taken)
	if err == nil && len(ousted) > 0 && len(set) > len(m.taken) {
		givenUp := m.guide().GivenUp(lines)
		kept := slice.Filter(m.earlier, func(f filed) bool { return !slices.Contains(givenUp, f.Unit.Province) })
		set, ousted, err = m.at.overlay(m.power, kept, m.taken)
		for _, f := range slice.Filter(ousted, func(f filed) bool { return f.Kind != adj.Waive }) {
			m.crowdedOut = append(m.crowdedOut, offerOf(m.at.now.AsRead(f.Order)))
		}
	}
	if err != nil {
		return nil, err
	}
	if len(ousted) > 0 {
		m.note(m.at.maker.say("ousted", struct{ Orders []string }{explain.Each(m.at.now.Board, ousted, func(_ *adj.Board, f filed) string {
			return m.at.now.Board.FormatOrder(m.at.now.AsRead(f.Order))
		})}))
	}
	return set, nil
}

func (m *Movemaker) shorten(notes []string) []string {
	if len(notes) <= maxNotes+1 {
		return notes
	}
	return append(notes[:maxNotes], m.say("more_notes", struct{ Count int }{len(notes) - maxNotes}))
}

// strayLines lists the lines that hold nothing but chat.
func strayLines(lines []string, entries []order.Entry) (stray []int) {
	chat := make([]bool, len(lines))
	for _, mark := range []bool{true, false} {
		for i := range entries {
			for line := entries[i].FirstLine; (entries[i].Kind == order.Chat) == mark && line <= entries[i].LastLine; line++ {
				chat[line] = mark
			}
		}
	}
	for i, line := range lines {
		if chat[i] && strings.TrimSpace(line) != "" {
			stray = append(stray, i)
		}
	}
	return stray
}

// linesWith lists the lines of some entries.
func linesWith(entries []order.Entry, wanted func(*order.Entry) bool) (lines []int) {
	for i := range entries {
		for line := entries[i].FirstLine; wanted(&entries[i]) && line <= entries[i].LastLine; line++ {
			lines = append(lines, line)
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}
