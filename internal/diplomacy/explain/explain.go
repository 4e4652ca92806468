// Package explain puts into words what the order reader and the adjudicator
// decided: why a line is no order, why an order was rewritten, and why it
// succeeded or failed. It reads the recorded causes and never works them out
// again. The wordings are in templates/diplomacy.
package explain

import (
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/templates"
)

// An Account explains a list of rulings.
type Account struct {
	Voice   Voice
	Rulings []adj.Ruling
	// Result is nil if the rulings are those of [adj.Check], on a phase still to be played.
	Result *adj.Result
}

// Played gives the account of a phase that has been played.
func (v Voice) Played(result *adj.Result) Account { return Account{v, result.Rulings, result} }

// Ahead gives the account of orders that have only been checked.
func (v Voice) Ahead(checked []adj.Ruling) Account { return Account{Voice: v, Rulings: checked} }

// Why tells in whole sentences all that happened to the i-th order.
func (a Account) Why(i int) string {
	r := &a.Rulings[i]
	var sentences []string
	for _, w := range r.Rewrites {
		sentences = append(sentences, a.rewrite(i, w))
	}
	// A rewrite into a hold or disbandment has already said what the unit did.
	told := len(r.Rewrites) > 0 && r.Cause == adj.Unopposed && (r.Illegal() || r.Supplied || r.Played.Kind == adj.Hold)
	if a.Result != nil && r.Stands && !told {
		sentences = append(sentences, a.outcome(r))
	}
	if r.Dislodged() {
		sentences = append(sentences, a.dislodgement(i))
	}
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}

// Warnings words the changes to the i-th order that would surprise its writer.
func (a Account) Warnings(i int) (sentences []string) {
	r := &a.Rulings[i]
	for _, w := range r.Rewrites {
		evident := w.Reason == adj.CoastSupplied && a.Voice.Position.AsRead(r.Written).To == w.After.To
		if !evident && w.Reason != adj.RouteIgnored {
			sentences = append(sentences, a.rewrite(i, w))
		}
	}
	return sentences
}

// Eventful reports whether there is more to say of a ruling than that the
// order was carried out.
func Eventful(r *adj.Ruling) bool {
	return len(r.Rewrites) > 0 || Failed(r) || r.BySea || r.Cause != adj.Unopposed && r.Cause != adj.Followed
}

// Failed reports whether an order was illegal or came to nothing, or its unit
// was dislodged.
func Failed(r *adj.Ruling) bool {
	return r.Illegal() || r.Dislodged() || r.Outcome != adj.Succeeded || !r.Supplied && r.Played.Kind == adj.Hold && r.Written.Kind != adj.Hold
}

// outcomeFacts is what the wordings of templates/diplomacy/outcomes.tmpl get.
type outcomeFacts struct {
	Kind, Outcome      string
	Unit, Target, By   Unit
	To, ByKind, ByTo   string
	ByMoved, ByIllegal bool
	Strength, Against  int
	Backers, ByBackers []string
	Cuts               []cut
	Route              []string
	Told               bool
	Fate               string
	Retreats           []string
}

type cut struct{ Supporter, From string }

func (a Account) outcome(r *adj.Ruling) string {
	if r.Cause == adj.DrivenOut {
		return ""
	}
	return a.Voice.Words.Text(templates.Name("diplomacy.cause."+r.Cause.String()), a.outcomeFacts(r, r.By))
}

func (a Account) outcomeFacts(r *adj.Ruling, by int) *outcomeFacts {
	b, o := a.Voice.Position.Board, r.Played
	f := &outcomeFacts{
		Kind: o.Kind.String(), Outcome: r.Outcome.String(), Unit: a.Voice.unit(o.Unit), Target: a.Voice.unit(o.Target), To: At(b, o.To),
		Strength: r.Strength, Against: r.Against, Backers: a.backers(r), Route: Each(b, r.Route, In),
	}
	for _, s := range r.Supports {
		if support := &a.Rulings[s]; support.Outcome == adj.Cut {
			f.Cuts = append(f.Cuts, cut{In(b, support.Played.Unit.Province), In(b, a.Rulings[support.By].Played.Unit.Province)})
		}
	}
	if by != adj.None {
		other := &a.Rulings[by]
		f.By, f.ByKind, f.ByTo, f.ByBackers = a.Voice.unit(other.Played.Unit), other.Played.Kind.String(), At(b, other.Played.To), a.backers(other)
		f.ByMoved, f.ByIllegal = other.Played.Kind == adj.Move, other.Illegal()
	}
	return f
}

func (a Account) backers(r *adj.Ruling) (names []string) {
	for _, s := range r.Supports {
		if support := &a.Rulings[s]; support.Outcome == adj.Succeeded {
			names = append(names, In(a.Voice.Position.Board, support.Played.Unit.Province))
		}
	}
	return names
}

func (a Account) dislodgement(i int) string {
	b, r := a.Voice.Position.Board, &a.Rulings[i]
	f, attack := a.outcomeFacts(r, r.DislodgedBy), &a.Rulings[r.DislodgedBy]
	f.Told = r.Cause != adj.DrivenOut
	f.Strength, f.Against = attack.Strength, attack.Against
	for _, d := range a.Result.Dislodgements {
		if d.Order == i {
			f.Fate, f.To, f.Retreats = d.Fate.String(), At(b, d.To), Each(b, d.Retreats, At)
		}
	}
	return a.Voice.Words.Text("diplomacy.dislodged", f)
}

// Concerning lists the orders of the unit in a province, then those that sent a
// unit into it.
func (a Account) Concerning(p adj.Province) []int {
	var own, incoming []int
	for i := range a.Rulings {
		switch o := a.Rulings[i].Written; {
		case o.Unit.Province == p:
			own = append(own, i)
		case o.To.Province == p && (o.Kind == adj.Move || o.Kind == adj.Retreat):
			incoming = append(incoming, i)
		}
	}
	return append(own, incoming...)
}

// Chain lists the given rulings and then every ruling that they turned on,
// nearest first.
func (a Account) Chain(first []int) []int {
	var chain []int
	add := func(links ...int) {
		for _, i := range links {
			if i != adj.None && !slices.Contains(chain, i) {
				chain = append(chain, i)
			}
		}
	}
	add(first...)
	for n := range a.Rulings {
		if n == len(chain) {
			break
		}
		r := &a.Rulings[chain[n]]
		add(r.By, r.DislodgedBy)
		for _, w := range r.Rewrites {
			add(w.By)
		}
		if n < len(first) {
			add(r.Serves)
		}
		// What backed a bystander, such as the unit that cut a support, changed nothing here.
		if n < len(first) || r.Played.Kind != adj.SupportHold && r.Played.Kind != adj.SupportMove || r.Dislodged() {
			add(a.helpers(r)...)
		}
	}
	return chain
}

// helpers lists the orders that were meant to support or convoy a unit, whether
// or not they did.
func (a Account) helpers(r *adj.Ruling) (indexes []int) {
	for i := range a.Rulings {
		if target := a.Rulings[i].Written.Target.Province; r.Stands && target != adj.NoProvince && target == r.Played.Unit.Province {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// Shown gives the order by which a ruling is known: the one played, or the one
// read if nothing was.
func Shown(p *adj.Position, r *adj.Ruling) adj.Order {
	if r.Played.Kind != adj.NoOrder {
		return r.Played
	}
	return p.AsRead(r.Written)
}
