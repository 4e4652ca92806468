package envoy

import (
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/talk/deal"
)

// Answer replies to the points of a person's letter, and always has something to say.
func (e *Envoy) Answer(from adj.Power, points []deal.Point) (reply []deal.Point) {
	r := e.mind.With[from]
	offer, aggrieved := r.Offer, r.Betrayals > 0 && !r.Told
	r.Offer = nil
	for _, p := range points {
		// To propose just what was offered is to accept it.
		if p.Intent == deal.Propose && len(p.Terms()) == len(offer) && offer.Cover(p.Terms()) &&
			!p.Terms().Has(func(t deal.Term) bool { return !offer.Has(t.Same) && !t.Peaceful() }) {
			p.Intent = deal.Yes
		}
		mayOffer := r.Offer == nil
		switch p.Intent {
		case deal.Propose:
			reply = append(reply, e.consider(from, p, mayOffer)...)
		case deal.Renew:
			reply = append(reply, e.renew(from, mayOffer)...)
		case deal.Yes:
			if len(offer) > 0 || len(points) == 1 {
				reply, offer = append(reply, e.hearYes(from, offer, p.Unsure)...), nil
			}
		case deal.No:
			if !deal.Says(points, deal.Propose) {
				reply = append(reply, deal.About(deal.No, offer))
			}
			r.refuse(offer)
			// The no may be meant to take back a promise, and does not.
			if len(points) == 1 && r.Terms.Has(func(t deal.Term) bool { return t.Binds(from) && (len(offer) == 0 || t.Helps()) }) {
				reply = append(reply, deal.About(deal.AskDeals, r.Terms))
			}
			offer = nil
		case deal.Cancel:
			if p.Unsure {
				reply = append(reply, deal.Point{Intent: deal.AskDeals, Options: []deal.Terms{r.Terms}, Unsure: true})
			} else {
				reply, r.Terms, offer = append(reply, deal.About(deal.Cancel, r.Terms)), nil, nil
			}
		case deal.AskDeals:
			reply = append(reply, deal.About(deal.AskDeals, r.Terms))
		case deal.AskOffer:
			if mayOffer {
				reply = append(reply, e.suggest(from))
			}
		case deal.Complaint:
			reply = append(reply, deal.Point{Intent: deal.Complaint, Breach: r.Guilt})
		case deal.Greeting, deal.Thanks, deal.Apology, deal.Rumour, deal.Ponder:
		default:
			reply = append(reply, deal.Point{Intent: p.Intent, Reason: p.Reason, Province: p.Province, Text: p.Text})
		}
	}
	if !slices.ContainsFunc(reply, func(p deal.Point) bool { return p.Intent != deal.Unread }) {
		reply = e.smallTalk(from, points)
	}
	// The limit on unasked letters may have kept back the news that its deals are over.
	if r.Told = r.Betrayals > 0; aggrieved && !slices.ContainsFunc(reply, func(p deal.Point) bool { return p.Reason == deal.Distrust }) {
		reply = slices.Insert(reply, 0, deal.Point{Intent: deal.Reproach, Breach: r.Wrong})
	}
	// A yes answers its last letter, so an offer stays open only by being repeated there.
	if r.Offer == nil && r.Offered == e.pos.Phase && !r.Terms.Cover(offer) && !e.clashes(from, offer) {
		reply = append(reply, e.offer(from, deal.Remind, offer))
	}
	return reply
}

// smallTalk answers a letter that has no business that can be read.
func (e *Envoy) smallTalk(from adj.Power, points []deal.Point) []deal.Point {
	for _, small := range []deal.Intent{deal.Ponder, deal.Rumour, deal.Apology, deal.Thanks} {
		if deal.Says(points, small) && !deal.Says(points, deal.Unread) {
			return []deal.Point{{Intent: small}}
		}
	}
	examples := e.examples(from)
	if len(points) == 1 && points[0].Intent == deal.Greeting {
		return []deal.Point{points[0], examples}
	}
	return []deal.Point{examples}
}

// AnswerComputer replies to another computer. Only a proposal gets a reply, and only a
// first one a counter-offer, so an exchange ends within four letters.
func (e *Envoy) AnswerComputer(from adj.Power, points []deal.Point) (reply []deal.Point) {
	r := e.mind.With[from]
	for _, p := range points {
		switch p.Intent {
		case deal.Propose, deal.Counter:
			reply = append(reply, e.consider(from, p, p.Intent == deal.Propose)...)
		case deal.Accept, deal.Stands:
			e.agree(from, p.Terms())
			r.Offer = nil
		case deal.Decline:
			r.refuse(p.Terms())
			r.Offer = nil
		default:
		}
	}
	return reply
}

func (e *Envoy) agree(p adj.Power, terms deal.Terms) {
	r := e.mind.With[p]
	// A new word on one of the partner's units replaces the old.
	r.Terms = r.Terms.Only(func(t deal.Term) bool {
		return t.Kind != deal.Order || !terms.Has(func(u deal.Term) bool { return u.Kind == deal.Order && u.Order.Unit == t.Order.Unit })
	}).With(terms...)
	r.Rebuffs = 0
}

func (e *Envoy) offer(p adj.Power, intent deal.Intent, terms deal.Terms) deal.Point {
	r := e.mind.With[p]
	r.Offer, r.Offered = terms, e.pos.Phase
	return deal.Point{Intent: intent, Options: []deal.Terms{terms}, Renews: r.atPeace() && terms.Has(deal.Term.Peaceful)}
}

// consider answers a proposal. One letter makes at most one offer, so that a yes is plain.
func (e *Envoy) consider(from adj.Power, p deal.Point, mayOffer bool) []deal.Point {
	r := e.mind.With[from]
	var (
		best deal.Terms
		most float64
		why  deal.Reason
	)
	for _, option := range p.Options {
		terms := e.dated(option)
		if r.Terms.Cover(terms) {
			return []deal.Point{deal.About(deal.Stands, r.Terms.Only(func(t deal.Term) bool {
				return terms.Has(func(u deal.Term) bool { return deal.Terms{t}.Cover(deal.Terms{u}) })
			}))}
		}
		if gain, objection := e.weigh(from, terms); best == nil || objection == "" && (why != "" || gain > most) {
			best, most, why = terms, gain, objection
		}
	}
	switch {
	case why == "" && !p.Unsure:
		e.agree(from, best)
		return []deal.Point{deal.About(deal.Accept, best)}
	case why == "" && mayOffer:
		return []deal.Point{e.offer(from, deal.Confirm, best)}
	case why == "" && r.Offer.Cover(best):
		return nil
	case why == "":
		return []deal.Point{{Intent: deal.Unfit, Reason: deal.TooMany}}
	case why == deal.NoGain && !best.Has(e.binds):
		return []deal.Point{{Intent: deal.Threat}}
	}
	reply := []deal.Point{{Intent: deal.Decline, Options: []deal.Terms{best}, Unsure: p.Unsure, Reason: why, Breach: r.Wrong}}
	if why == deal.NoGain && mayOffer {
		if other := e.firstGood(from, e.counters(from, best)); other != nil {
			reply = append(reply, e.offer(from, deal.Counter, other))
		}
	}
	return reply
}

// renew weighs the lasting deals with a partner for a year more, and asks if that was meant.
func (e *Envoy) renew(from adj.Power, mayOffer bool) []deal.Point {
	agreed := e.mind.With[from].Terms
	lasting := agreed.Only(func(t deal.Term) bool { return t.Kind != deal.Order })
	if len(lasting) == 0 {
		return []deal.Point{deal.About(deal.AskDeals, agreed)}
	}
	for i, t := range lasting {
		lasting[i].Until = deal.EndOf(t.Until.Year + 1)
	}
	return e.consider(from, deal.Point{Options: []deal.Terms{lasting}, Unsure: true}, mayOffer)
}

// hearYes holds to an offer of this phase, and weighs an older one anew.
func (e *Envoy) hearYes(from adj.Power, offer deal.Terms, unsure bool) []deal.Point {
	r, coming := e.mind.With[from], deal.Coming(e.pos.Phase)
	switch {
	case len(offer) == 0:
		return []deal.Point{{Intent: deal.Nothing}}
	case offer.Has(func(t deal.Term) bool { return t.Until.Compare(coming) < 0 }):
		return []deal.Point{{Intent: deal.Unfit, Reason: deal.Lapsed}}
	case r.Offered != e.pos.Phase || e.clashes(from, offer):
		return e.consider(from, deal.Point{Options: []deal.Terms{offer}, Unsure: unsure}, true)
	case unsure:
		return []deal.Point{e.offer(from, deal.Confirm, offer)}
	}
	e.agree(from, offer)
	return []deal.Point{deal.About(deal.Accept, offer)}
}

// counters are what it might agree to in place of some terms. None names a move of its
// own, which a letter must not draw out of it.
func (e *Envoy) counters(p adj.Power, declined deal.Terms) (others []deal.Terms) {
	if declined.Has(func(t deal.Term) bool { return t.Kind == deal.KeepOut && t.By == e.self }) {
		mutual := declined.Only(func(t deal.Term) bool {
			u, _ := e.pos.UnitAt(t.Province)
			return t.Kind == deal.KeepOut && t.By == e.self && u.Power == adj.NoPower
		})
		for i := range mutual {
			mutual[i].By = adj.NoPower
		}
		others = append(others, mutual)
	}
	peace := deal.Terms{{Kind: deal.Peace}}
	if !declined.Has(deal.Term.Peaceful) && !e.mind.With[p].atPeace() {
		others = append(others, declined.With(peace...))
	}
	if len(declined) > 1 || declined[0].Kind != deal.Peace {
		others = append(others, peace)
	}
	return append(others, e.buffer(p))
}

// firstGood returns the first of some proposals that is new, was not refused and gains, or nil.
func (e *Envoy) firstGood(p adj.Power, proposals []deal.Terms) deal.Terms {
	r := e.mind.With[p]
	for _, terms := range proposals {
		if r.Terms.Cover(terms) || len(terms) == 1 && r.Refused.Has(terms[0].Same) { // whatever their dates, as they have none yet
			continue
		}
		if _, why := e.weigh(p, e.dated(terms)); why == "" {
			return e.dated(terms)
		}
	}
	return nil
}

// suggest answers "What do you propose?", and names no move of its own.
func (e *Envoy) suggest(p adj.Power) deal.Point {
	proposals := e.standing(p)
	if e.mind.With[p].atPeace() {
		_, given := e.supports(p)
		proposals = slices.Concat(given, proposals)
	}
	if terms := e.firstGood(p, proposals); terms != nil {
		return e.offer(p, deal.Propose, terms)
	}
	return deal.Point{Intent: deal.AskOffer}
}

// examples are proposals that the writer could make, drawn from the board alone.
func (e *Envoy) examples(p adj.Power) deal.Point {
	point := deal.Point{Intent: deal.Examples, Options: []deal.Terms{{{Kind: deal.Peace}}}}
	if enemy := e.commonNeighbour(p, func(adj.Power) bool { return true }); enemy != adj.NoPower {
		point.Options = append(point.Options, deal.Terms{{Kind: deal.Alliance, Against: enemy}})
	}
	if terms := e.buffer(p); terms != nil {
		point.Options = append(point.Options, terms)
	}
	for _, u := range e.pos.UnitsOf(e.self) {
		for _, o := range adj.LegalOrders(e.pos, e.request.Rules, u.Province) {
			if held, _ := e.pos.UnitAt(o.To.Province); o.Kind == adj.SupportMove && o.Target.Power == p && held.Power != p && held.Power != e.self {
				point.Options = append(point.Options, deal.Terms{deal.Give(o)})
				return point
			}
		}
	}
	return point
}
