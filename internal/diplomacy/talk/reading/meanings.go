package reading

import (
	"cmp"
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/talk/deal"
)

// A sense is what one clause says.
type sense struct {
	point deal.Point
	// subject is who acts in it, which the next clause may leave unsaid.
	subject class
}

// A match is a clause that fits a pattern.
type match struct {
	letter *letter
	groups map[string][]token
	// subject is who would act: the one that the clause names, or the one before it.
	subject class
}

// fit tries a pattern on a clause, whose classes are spelt as the patterns spell them.
func (p pattern) fit(clause []token, classes string) (groups map[string][]token, ok bool) {
	found := p.shape.FindStringSubmatchIndex(classes)
	if found == nil {
		return nil, false
	}
	groups = map[string][]token{}
	for i, name := range p.shape.SubexpNames() {
		if from, to := found[2*i], found[2*i+1]; name != "" && from >= 0 {
			groups[name] = clause[strings.Count(classes[:from], " ") : strings.Count(classes[:to-1], " ")+1]
		}
	}
	return groups, true
}

func spell(clause []token) string {
	var classes strings.Builder
	for _, t := range clause {
		classes.WriteString(string(t.class) + " ")
	}
	return classes.String()
}

// one is the token of a group, or the zero token.
func (m match) one(group string) token {
	if len(m.groups[group]) == 0 {
		return token{}
	}
	return m.groups[group][0]
}

// powerOf is NoPower for "we" and for no word.
func (m match) powerOf(c class) adj.Power {
	return map[class]adj.Power{me: m.letter.from, you: m.letter.to}[c]
}

func (l *letter) other(p adj.Power) adj.Power {
	if p == l.from {
		return l.to
	}
	return l.from
}

func proposal(options ...deal.Terms) sense {
	return sense{point: deal.Point{Intent: deal.Propose, Options: options}}
}

func unfit(why deal.Reason, where adj.Province) sense {
	return sense{point: deal.Point{Intent: deal.Unfit, Reason: why, Province: where}}
}

func only(intent deal.Intent) func(match) sense {
	return func(match) sense { return sense{point: deal.Point{Intent: intent}} }
}

func unsure(means func(match) sense) func(match) sense {
	return func(m match) sense {
		s := means(m)
		s.point.Unsure = true
		return s
	}
}

func by(subject class, means func(match) sense) func(match) sense {
	return func(m match) sense {
		m.subject = subject
		return means(m)
	}
}

func peace(match) sense { return proposal(deal.Terms{{Kind: deal.Peace}}) }

func ally(m match) sense {
	var terms deal.Terms
	for _, t := range m.groups["enemy"] {
		if t.class == power && !m.letter.pos.Survives(t.power) {
			return unfit(deal.Gone, adj.NoProvince)
		} else if t.class == power {
			terms = append(terms, deal.Term{Kind: deal.Alliance, Against: t.power})
		}
	}
	if terms == nil {
		terms = deal.Terms{{Kind: deal.Alliance}}
	}
	return proposal(terms)
}

func empty(m match) sense { return by(we, keepOut)(m) }

// keepOut takes a clause without a subject as a request.
func keepOut(m match) sense {
	var terms deal.Terms
	for _, t := range m.groups["places"] {
		term := deal.Term{Kind: deal.KeepOut, By: m.powerOf(cmp.Or(m.subject, you)), Province: t.province}
		u, _ := m.letter.pos.UnitAt(t.province)
		if (u.Power == m.letter.from || u.Power == m.letter.to) && term.Binds(u.Power) {
			return unfit(deal.Occupied, t.province)
		} else if t.class == place {
			terms = append(terms, term)
		}
	}
	return proposal(terms)
}

func isOrder(t deal.Term) bool { return t.Kind == deal.Order }

// mirrored reads "if you do the same".
func mirrored(s sense) sense {
	terms := slices.Clone(s.point.Terms())
	for i := range terms {
		terms[i].By = adj.NoPower
	}
	return proposal(terms)
}

// claim reads "I take Belgium" as leaving it to the one who says so.
func claim(m match) sense {
	s := by(map[class]class{me: you, you: me}[m.subject], keepOut)(m)
	if s.point.Reason == deal.Occupied && m.subject == me {
		return only(deal.Threat)(m)
	}
	// "You have Holland" and "Do you want Holland?" promise nothing yet.
	verb := m.one("verb")
	s.point.Unsure = verb.stated || verb.class == want && m.subject == you
	return s
}

// legal lists the orders of some sort that the writer's and the reader's units have.
func (l *letter) legal(is func(adj.Order) bool) []adj.Order {
	if l.orders == nil && l.pos.Phase.Kind == adj.Movement {
		for _, u := range slices.Concat(l.pos.UnitsOf(l.from), l.pos.UnitsOf(l.to)) {
			l.orders = append(l.orders, adj.LegalOrders(l.pos, l.rules, u.Province)...)
		}
	}
	return slices.DeleteFunc(slices.Clone(l.orders), func(o adj.Order) bool { return !is(o) })
}

// fits reports whether something is what a clause names, if it names any.
func fits[T comparable](named, actual T) bool {
	var none T
	return named == none || named == actual
}

// promise makes an option of each order, with what else it needs. Where the writer
// leaves open which of their own units moves, they are asked.
func (l *letter) promise(orders []adj.Order, where adj.Province) sense {
	switch {
	case l.pos.Phase.Kind != adj.Movement:
		return unfit(deal.NotNow, where)
	case len(orders) == 0:
		return unfit(deal.Impossible, where)
	}
	s, movers := proposal(), map[adj.Province]bool{}
	for _, o := range orders {
		terms := deal.Terms{deal.Give(o)}
		moves := l.legal(func(move adj.Order) bool {
			return move.Kind == adj.Move && move.Unit.Province == o.Target.Province && move.To.Province == o.To.Province
		})
		if o.Kind == adj.Convoy { // the army goes by sea where it could also walk
			slices.Reverse(moves)
			terms = l.chain(o)
		}
		if len(moves) > 0 {
			terms = append(terms, deal.Give(moves[0]))
		}
		if mover := terms[len(terms)-1].Order; mover.Power == l.from && mover.Kind == adj.Move {
			movers[mover.Unit.Province] = true
		}
		if !slices.ContainsFunc(s.point.Options, func(other deal.Terms) bool { return other.Cover(terms) }) {
			s.point.Options = append(s.point.Options, terms)
		}
	}
	s.point.Unsure = len(movers) > 1
	return s
}

// chain is the convoy of one fleet if that is enough, and else of all its power's that could serve.
func (l *letter) chain(o adj.Order) (terms deal.Terms) {
	shores := l.pos.Board.Neighbors(o.Unit.Province)
	if slices.Contains(shores, o.Target.Province) && slices.Contains(shores, o.To.Province) {
		return deal.Terms{deal.Give(o)}
	}
	for _, link := range l.legal(func(c adj.Order) bool {
		return c.Kind == adj.Convoy && c.Power == o.Power && c.Target == o.Target && c.To == o.To
	}) {
		terms = append(terms, deal.Give(link))
	}
	return terms
}

// sides says who helps whom. A clause names either or both, or only their units.
func (m match) sides() (helper, helped adj.Power) {
	l := m.letter
	helper, helped = m.powerOf(m.subject), cmp.Or(m.one("whose").power, m.powerOf(m.one("whose").class))
	if u, ok := l.pos.UnitAt(m.one("using").province); ok && m.one("using").class == place {
		helper = u.Power
	}
	if u, ok := l.pos.UnitAt(m.one("from").province); ok && m.one("from").class == place {
		helped = cmp.Or(helped, u.Power)
	}
	if helper == adj.NoPower && helped == l.to {
		helper = l.from
	}
	helper = cmp.Or(helper, l.to)
	return helper, cmp.Or(helped, l.other(helper))
}

func wanted(helper, helped class) func(match) sense {
	return func(m match) sense {
		m.subject, m.groups["whose"] = helper, []token{{class: helped}}
		return help(m)
	}
}

// help reads a support or a convoy into a province. "Support me in Belgium" is one to
// hold, if the unit is there.
func help(m match) sense {
	// In "support my attack on Belgium from Picardy", Picardy is the attacker.
	if u, _ := m.letter.pos.UnitAt(m.one("using").province); m.one("from").class != place && u.Power != adj.NoPower && u.Power == m.powerOf(m.one("whose").class) {
		m.groups["from"], m.groups["using"] = m.groups["using"], nil
	}
	helper, helped := m.sides()
	kind, to := adj.SupportMove, m.one("to").province
	if m.one("verb").class == "convoy" {
		kind = adj.Convoy
	}
	return m.letter.promise(m.letter.legal(func(o adj.Order) bool {
		goes := o.Kind == kind && o.To.Province == to && fits(m.one("from").province, o.Target.Province)
		holds := kind == adj.SupportMove && o.Kind == adj.SupportHold && o.Target.Province == to && m.one("from").class != place
		return (goes || holds) && o.Power == helper && o.Target.Power == helped && fits(m.one("using").province, o.Unit.Province)
	}), to)
}

// supportHold reads one province after "support" as the place to go, unless the one
// who is helped stands there.
func supportHold(m match) sense {
	m.groups["to"], m.groups["from"] = m.groups["from"], nil
	if u, _ := m.letter.pos.UnitAt(m.one("to").province); m.one("whose").class == filler && u.Power == m.letter.to && m.subject == filler {
		m.subject = me
	}
	return help(m)
}

func (m match) ordersOfKind(kind adj.OrderKind, power adj.Power) []adj.Order {
	return m.letter.legal(func(o adj.Order) bool {
		return o.Kind == kind && fits(power, o.Power) && fits(m.one("from").province, o.Unit.Province) && o.To.Province == m.one("to").province
	})
}

func move(m match) sense {
	mover := m.powerOf(m.subject)
	if m.one("from").class == place {
		mover = adj.NoPower // the unit says whose it is
	} else if m.subject == filler {
		mover = m.letter.to
	}
	s := m.letter.promise(m.ordersOfKind(adj.Move, mover), m.one("to").province)
	s.point.Unsure = s.point.Unsure || m.subject == we
	return s
}

func hold(m match) sense {
	return m.letter.promise(m.ordersOfKind(adj.Hold, adj.NoPower), m.one("from").province)
}

func bounce(m match) sense {
	l, where := m.letter, m.one("to").province
	return both(l.promise(m.ordersOfKind(adj.Move, l.to), where), l.promise(m.ordersOfKind(adj.Move, l.from), where))
}

// maxOptions bounds the ways to carry out one proposal that are weighed.
const maxOptions = 3

// both joins two proposals into one that stands or falls as a whole.
func both(a, b sense) sense {
	switch {
	case a.point.Intent == deal.Unfit:
		return a
	case b.point.Intent == deal.Unfit:
		return b
	}
	joined := proposal()
	joined.point.Unsure = a.point.Unsure || b.point.Unsure
	for _, first := range a.point.Options {
		for _, second := range b.point.Options {
			if terms := merge(first, second); terms != nil && len(joined.point.Options) < maxOptions {
				joined.point.Options = append(joined.point.Options, terms)
			}
		}
	}
	if joined.point.Options == nil {
		return unfit(deal.Impossible, adj.NoProvince)
	}
	return joined
}

// merge is nil if a unit would have two orders. Where each keeps out of a province, both do.
func merge(first, second deal.Terms) deal.Terms {
	all := slices.Clone(first)
	for _, t := range second {
		twice := func(u deal.Term) bool {
			return t.Kind == deal.Order && u.Kind == deal.Order && t.Order.Unit == u.Order.Unit && !t.Same(u)
		}
		mirror := slices.IndexFunc(all, func(u deal.Term) bool {
			return t.Kind == deal.KeepOut && u.Kind == deal.KeepOut && t.Province == u.Province && t.By != u.By
		})
		switch {
		case all.Has(twice):
			return nil
		case mirror >= 0:
			all[mirror].By = adj.NoPower
		default:
			all = all.With(t)
		}
	}
	return all
}
