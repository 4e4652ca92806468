package talk

import (
	"slices"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/syntax"
	"pbem.example/judge/parser/order/internal/words"
)

// farthestBack is how many clauses above it an afterthought can speak of, which keeps reading linear.
const farthestBack = 40

// retractNamed doubts the orders that later talk picks out: by unit, destination
// or line ("forget Picardy"), or as a block ("is what I played last year").
func (r *Reader) retractNamed() {
	for i := range r.clauses {
		c, tokens := &r.clauses[i], r.tokens(i)
		if !r.ordered || c.Kind == syntax.Orders || c.Kind == syntax.Comment || c.Kind == syntax.Heading {
			continue
		}
		if r.disowns(i) {
			for j := i - 1; j >= 0 && r.clauses[j].Kind == syntax.Orders; j-- {
				if r.doubtAll(sentence{j, j + 1}); r.clauses[j].AfterBlank {
					break
				}
			}
		}
		if len(tokens) > 2*longestReach {
			continue
		}
		if r.doubtRedirected(i); r.verdicts[i].Harmless || !r.takesBack(i) {
			continue
		}
		for j := max(i-farthestBack, 0); j < i; j++ {
			if slices.ContainsFunc(r.clauses[j].Drafts, func(d syntax.Draft) bool { return r.picksOut(tokens, &d) }) {
				r.doubtAll(sentence{j, j + 1})
			}
		}
	}
}

// disowns reports whether a clause gives the lines above it to another day or person.
func (r *Reader) disowns(i int) bool {
	tokens := r.tokens(i)
	points := len(tokens) > 2 && (tokens[0].Is(words.That) || tokens[0].Says(words.Whole))
	if points {
		tokens = tokens[1:]
	}
	return (points || r.text.LowerCase(&tokens[0])) && tokens[0].Says(words.Judges) && r.clauses[i].Marks&words.Query == 0 &&
		words.CuesIn(tokens)&(words.Hearsay|words.Hedge) != 0 && (!points || words.CuesIn(tokens)&words.Hearsay != 0) && words.CuesIn(tokens)&words.Decided == 0
}

// takesBack reports whether a clause withdraws or restores what it names.
func (r *Reader) takesBack(i int) bool {
	tokens := r.tokens(i)
	cues := words.CuesIn(tokens)
	at := slices.IndexFunc(tokens, func(t words.Token) bool {
		return t.Says(words.Cancels) || t.Is(words.Disbands) && words.IsVerb(t) && !t.Short() && r.scene.Phase == adjudicator.Movement
	})
	if at >= 0 {
		return cues&(words.Earlier|words.Condition) == 0 && words.CuesIn(tokens[:at])&words.Negation == 0
	}
	keeps := tokens[0].Is(words.Keeps) && !slices.ContainsFunc(tokens, func(t words.Token) bool { return t.Has(words.Remaining) })
	return (r.verdicts[i].Corrects || keeps) && cues&words.Unchanged != 0
}

// doubtRedirected doubts the orders whose destination a clause refuses
// ("not Gascony"), or the nearest for whose unit it gives another and little else: "*Gascony",
// "I mean Gascony", "Gascony as before".
func (r *Reader) doubtRedirected(i int) {
	tokens := r.tokens(i)
	// A province below a name is an address, and one before a colon a label.
	c := &r.clauses[i]
	labels := len(tokens) == 1 && (c.Marks&words.Colon != 0 || i > 0 && r.clauses[i-1].Kind != syntax.Orders && !r.verdicts[i-1].Corrects &&
		!r.tokens(i - 1)[0].Says(words.Courtesy|words.Filler|words.Negation))
	if labels || r.scene.Pos == nil || len(c.Found) > 0 || slices.ContainsFunc(tokens, r.isRival) {
		return
	}
	if r.changeBuiltKind(i) {
		return
	}
	for k := range tokens {
		t := &tokens[k]
		if !words.IsPlace(*t) {
			continue
		}
		before, after := tokens[:k], tokens[k+1:]
		if k > 0 && tokens[k-1].Has(words.Definite) {
			before = before[:k-1]
		}
		lead := before
		if n := len(lead); n > 0 && lead[n-1].Is(words.To|words.In) {
			lead = lead[:n-1]
		}
		// After a "no", any place that stands alone is put forward.
		opposed := len(after) == 0 && (saysNo(lead) || len(lead) == 0 && i > 0 && r.clauses[i-1].Kind != syntax.Orders && saysNo(r.tokens(i-1)))
		if opposed {
			before = nil
		} else if r.scene.Commands(t) {
			continue
		}
		refused := len(before) > 0 && before[len(before)-1].Says(words.Rejects)
		if !refused && !proposes(before, after) {
			continue
		}
		movers := r.scene.Movers(t)
		if len(before) > 1 && NamesUnit(r.scene, tokens, 0) && !refused { // "Warsaw should try Galicia" is about Warsaw
			movers = slices.DeleteFunc(movers, func(u adjudicator.Unit) bool { return !slices.Contains(tokens[0].Word.Places, u.Province) })
		}
		for j := i - 1; j >= max(i-farthestBack, 0); j-- {
			drafts := r.clauses[j].Drafts
			named := slices.ContainsFunc(drafts, func(d syntax.Draft) bool { return d.Names(t) })
			if refused && named || !refused && !named && slices.ContainsFunc(drafts, func(d syntax.Draft) bool {
				return opposed && r.scene.Phase == adjudicator.Adjustments && r.scene.Sites(t) ||
					slices.ContainsFunc(movers, func(u adjudicator.Unit) bool { return r.mayOrder(&d, u) })
			}) {
				if r.doubtAll(sentence{j, j + 1}); refused {
					r.verdicts[j].Refused = t
					continue // a move and its support may both name it
				}
				r.verdicts[j].Instead = t
				break
			}
			if named {
				break
			}
		}
	}
}

// changeBuiltKind has "make that a fleet" correct the build before it, and reports whether it does.
func (r *Reader) changeBuiltKind(i int) bool {
	tokens := r.tokens(i)
	kind := slices.IndexFunc(tokens, func(t words.Token) bool { return t.Is(words.ArmyWord|words.FleetWord) && !t.Short() })
	if cues := words.CuesIn(tokens); r.scene.Phase != adjudicator.Adjustments || kind < 0 || cues&words.Revises == 0 || cues&words.Rejects != 0 || slices.ContainsFunc(tokens, words.IsPlace) {
		return false
	}
	for j := i - 1; j >= max(i-farthestBack, 0); j-- {
		if drafts := r.clauses[j].Drafts; len(drafts) == 1 && drafts[0].Kind == adjudicator.Build {
			r.doubtAll(sentence{j, j + 1})
			r.verdicts[j].Instead = &tokens[kind]
			return true
		}
	}
	return false
}

// saysNo reports whether tokens take something back and do no more: "hmm no", "no wait".
func saysNo(tokens []words.Token) bool {
	no := func(t words.Token) bool { return t.Has(words.None) || t.Says(words.Recants) }
	return slices.ContainsFunc(tokens, no) && !slices.ContainsFunc(tokens, func(t words.Token) bool {
		return !no(t) && !t.Is(words.Dash) && !t.Says(words.Filler|words.Courtesy|words.Amends)
	})
}

// proposes reports whether the words around a province put it forward, and say nothing about it.
func proposes(before, after []words.Token) bool {
	const mending = words.Corrections&^words.Cancels | words.Courtesy
	if len(after) > 0 && !after[0].Is(words.Polite) && !after[0].Says(mending|words.Unchanged|words.Rejects) || words.CuesIn(before)&words.Doubts != 0 {
		return false
	}
	n := len(before)
	return n == 0 || before[n-1].Says(words.Corrections&^words.Cancels) || n == 1 && before[0].Says(mending|words.Filler) ||
		n > 1 && before[n-2].Says(words.Asks) && before[n-2].Is(words.Auxiliary) && !before[n-1].Is(words.Verb) // "should read"
}

// mayOrder reports whether a draft may be for a unit.
func (r *Reader) mayOrder(d *syntax.Draft, u adjudicator.Unit) bool {
	if d.Unit.Name == nil {
		return d.Unit.UnitType() == u.Type || d.Unit.UnitType() == adjudicator.NoType && !d.WholeSet
	}
	return slices.Contains(d.Unit.Name.Word.Places, u.Province)
}

// picksOut reports whether tokens name an order's unit or destination and no
// other province, or else a line that they do not identify.
func (r *Reader) picksOut(tokens []words.Token, d *syntax.Draft) (named bool) {
	for i := range tokens {
		switch t := &tokens[i]; {
		case words.IsPlace(*t):
			if !d.Names(t) {
				return false
			}
			named = true
		case t.Is(words.ArmyWord|words.FleetWord) && !t.Short():
			kind := syntax.Mention{Label: t}
			named = named || slices.ContainsFunc(r.scene.OfType(kind.UnitType()), func(u adjudicator.Unit) bool { return r.mayOrder(d, u) })
		case t.Has(words.LineNoun):
			named = true
		}
	}
	return named
}
