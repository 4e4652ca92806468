// Package writing puts the points of a computer player's letter into the words of
// templates/talk.
package writing

import (
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot"
	"pbem.example/judge/internal/diplomacy/explain"
	"pbem.example/judge/internal/diplomacy/talk/deal"
	"pbem.example/judge/templates"
)

// A Pen writes one letter.
type Pen struct {
	Words    *templates.Set
	Position *adj.Position
	From, To adj.Power
	Mood     bot.Temperament
	Posture  bot.Posture
	// Turn picks among phrasings. Letters with successive numbers get different ones.
	Turn int
	// Unasked letters open with a word on why they are written, and Addressed ones with
	// whom they are for.
	Unasked, Addressed bool
}

// pointFacts is the data of the wordings of points.
type pointFacts struct {
	Terms            string
	Each             []string
	Unsure, OneSided bool
	Mood, Posture    string
	Reason           deal.Reason
	Why              string
	Province, Text   string
	Breach, When     string
	Reader, Enemy    string
	Renews           bool
}

// termFacts is the data of the wordings of terms.
type termFacts struct {
	Who, Against     string
	Provinces        []string
	Kind             string
	Type, From, To   string
	Whose, Of, There string
	BySea            bool
	Until            string
	Shared           bool
}

// quoted is the most characters of a person's sentence that are said back.
const quoted = 80

// Write words a letter, with a paragraph for each point.
func (p Pen) Write(points []deal.Point) string {
	var paragraphs []string
	for i, point := range points {
		// Of sentences that could not be read, the first stands for all.
		if point.Intent == deal.Unread && slices.ContainsFunc(points[:i], func(q deal.Point) bool { return q.Intent == deal.Unread }) {
			continue
		}
		f := p.facts(point)
		if point.Intent == deal.Decline && slices.ContainsFunc(points[:i], func(q deal.Point) bool { return q.Intent == deal.Decline && q.Reason == point.Reason }) {
			f.Why = "" // it has been given
		}
		text := strings.TrimSpace(p.phrase("talk."+string(point.Intent), f))
		if p.Unasked && point.Intent == deal.Propose && point.Terms().Has(deal.Term.Peaceful) {
			text = p.opening(f) + " " + text
		}
		if !slices.Contains(paragraphs, text) {
			paragraphs = append(paragraphs, text)
		}
	}
	if p.Addressed {
		paragraphs = slices.Insert(paragraphs, 0, p.phrase("talk.address", pointFacts{Reader: p.Position.Board.PowerName(p.To)}))
	}
	return strings.Join(paragraphs, "\n\n")
}

// Recite words some terms as a letter would.
func (p Pen) Recite(terms deal.Terms) string {
	return p.facts(deal.Point{Options: []deal.Terms{terms}}).Terms
}

// opening falls out of step with the phrasing after it, so that two powers seldom send
// the same letter.
func (p Pen) opening(f pointFacts) string {
	p.Turn += p.Turn / 3
	switch {
	case f.Enemy != "":
		return p.phrase("talk.opening_against", f)
	case f.Renews:
		return p.phrase("talk.opening_again", f)
	}
	return p.phrase("talk.opening", f)
}

func (p Pen) phrase(name string, f pointFacts) string {
	if all := p.Words.Phrasings(templates.Name(name)); len(all) > 0 {
		return p.Words.Text(all[p.Turn%len(all)], f)
	}
	return p.Words.Text(templates.Name(name), f)
}

func (p Pen) facts(point deal.Point) pointFacts {
	b, terms := p.Position.Board, point.Terms()
	f := pointFacts{
		Each: p.terms(terms), Unsure: point.Unsure, Mood: p.Mood.String(), Posture: p.Posture.String(), Reason: point.Reason,
		OneSided: !terms.Has(func(t deal.Term) bool { return t.Binds(p.From) }), Province: explain.In(b, point.Province), Renews: point.Renews,
	}
	for _, t := range terms.Only(func(t deal.Term) bool { return t.Against != adj.NoPower }) {
		f.Enemy = b.PowerName(t.Against)
	}
	if text := []rune(strings.Join(strings.Fields(point.Text), " ")); len(text) > quoted {
		f.Text = string(text[:quoted]) + "..."
	} else {
		f.Text = string(text)
	}
	if breach := point.Breach; breach.Term.Kind != "" {
		promised := p.term(breach.Term)
		promised.There = explain.In(b, breach.At)
		f.Breach, f.When = p.Words.Text("talk.breach", promised), explain.PhaseName(p.Words, breach.In)
	}
	if point.Intent == deal.Examples {
		f.Each = nil
		for _, example := range point.Options {
			f.Each = append(f.Each, p.Words.Text("talk.example", p.term(example[0])))
		}
	}
	f.Terms = p.Words.Text("talk.terms", f)
	if point.Reason != "" {
		f.Why = p.Words.Text("talk.why", f)
	}
	return f
}

// terms words each term: moves, their supports, and then what lasts. Provinces that are
// kept alike, and units that help alike, are named together, and an end that all
// terms share is named once.
func (p Pen) terms(terms deal.Terms) (each []string) {
	var (
		all   []termFacts
		moved adj.Unit
	)
	helps := deal.Term.Helps
	terms = terms.Lean()
	terms = slices.Concat(
		terms.Only(func(t deal.Term) bool { return t.Kind == deal.Order && !helps(t) }), terms.Only(helps),
		terms.Only(deal.Term.Peaceful), terms.Only(func(t deal.Term) bool { return t.Kind == deal.KeepOut }),
	)
	for i, t := range terms {
		alike := func(u deal.Term) bool {
			sameHelp := helps(u) && t.Order.Kind == u.Order.Kind && t.Order.Target == u.Order.Target && t.Order.To == u.Order.To
			return (u.Kind == deal.KeepOut || sameHelp) && t.Kind == u.Kind && t.By == u.By && t.Until == u.Until
		}
		if terms[:i].Has(alike) {
			continue
		}
		f := p.term(t)
		units := []string{f.From}
		for _, u := range terms[i+1:].Only(alike) {
			if helps(u) {
				units = append(units, explain.In(p.Position.Board, u.Order.Unit.Province))
			} else {
				f.Provinces = append(f.Provinces, explain.In(p.Position.Board, u.Province))
			}
		}
		f.From = p.Words.Text("talk.units", struct{ Provinces []string }{units})
		// A support that follows its move need not name it again.
		switch {
		case t.Order.Kind == adj.Move:
			moved = t.Order.Unit
		case helps(t) && moved == t.Order.Target:
			f.Of = ""
		default:
			moved = adj.Unit{}
		}
		all = append(all, f)
	}
	shared := len(all) > 1 && !terms.Has(func(t deal.Term) bool { return t.Kind == deal.Order || t.Until != terms[0].Until })
	for i, f := range all {
		if f.Shared = shared; shared && i > 0 {
			f.Until = ""
		}
		each = append(each, p.Words.Text("talk.term", f))
	}
	return each
}

func (p Pen) term(t deal.Term) termFacts {
	b, o := p.Position.Board, t.Order
	who := map[adj.Power]string{p.From: "I", p.To: "you", adj.NoPower: "we"}
	f := termFacts{
		Kind: string(t.Kind), Who: who[t.By], Against: b.PowerName(t.Against), Provinces: []string{explain.In(b, t.Province)},
		Type: o.Unit.Type.Name(), From: explain.In(b, o.Unit.Province), To: explain.At(b, o.To), BySea: o.Via,
		Of: explain.In(b, o.Target.Province), Whose: who[o.Target.Power],
	}
	if t.By != p.From {
		f.To = explain.In(b, o.To.Province) // the partner may choose a coast
	}
	if t.Kind == deal.Order {
		f.Kind = o.Kind.String()
	} else if t.Until != (adj.Phase{}) {
		f.Until = p.Words.Text("talk.until", struct {
			Year   int
			Spring bool
		}{t.Until.Year, t.Until.Season == adj.Spring})
	}
	return f
}
