// Package sandbox adjudicates one phase outside any game, for "judge
// adjudicate" and the mail command TRY. A position and its orders come as a
// line of JSON or as readable text; docs/adjudicate.md describes both.
package sandbox

import (
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/explain"
	"pbem.example/judge/internal/diplomacy/notation"
	"pbem.example/judge/parser/order"
	"pbem.example/judge/templates"
)

// A Catalogue finds boards and rule sets by name. Its errors list the names
// that it knows.
type Catalogue interface {
	Board(name string) (*adj.Board, *order.Reader, error)
	RuleSet(name string) (adj.Rules, error)
}

// A Sandbox runs trials.
type Sandbox struct {
	Words     *templates.Set
	Catalogue Catalogue
	// Rules are for trials that name none.
	Rules adj.Rules
	// Explain adds the orders after each of the four steps, and Compare the
	// presets that would rule differently.
	Explain, Compare bool
	// Suggest, unless nil, gives the orders suggested to powers that wrote none,
	// under a trial's seed.
	Suggest func(*adj.Position, adj.Rules, adj.Power, uint64) ([]adj.Order, error)
}

// A Trial is a position with what was written for it.
type Trial struct {
	Position *adj.Position
	Rules    adj.Rules
	Entries  []Entry
	// Reader is the power whose units are called "yours", if any.
	Reader adj.Power
	// Seed picks among the suggestions that are about as good.
	Seed uint64
}

// An Entry is a stretch of text, with the power that wrote it if that is known.
type Entry struct {
	order.Entry
	Power adj.Power
}

// Read adds the lines of one power, or with NoPower those of any.
func (t *Trial) Read(reader *order.Reader, power adj.Power, lines []string) error {
	entries, err := reader.Read(t.Position, power, lines)
	for _, e := range entries {
		t.Entries = append(t.Entries, Entry{e, max(power, e.Order.Power)})
	}
	return err
}

func (e *Entry) isOrder() bool {
	return (e.Kind == order.Understood || e.Kind == order.Nonsense) && e.Order.Power != adj.NoPower
}

func (t *Trial) orders() (orders []adj.Order) {
	for i := range t.Entries {
		if e := &t.Entries[i]; e.isOrder() {
			orders = append(orders, e.Order)
		}
	}
	return orders
}

// An Answer is the position that follows a trial, and what became of each order.
type Answer struct {
	notation.Position
	Results   []Result            `json:"results"`
	Compare   []Dissent           `json:"compare,omitzero"`
	Suggested map[string][]string `json:"suggested,omitzero"`
	next      *adj.Position
}

// A Result is what became of one order, or of a line that is none.
type Result struct {
	Power     string   `json:"power"`
	Written   string   `json:"written"`
	Read      string   `json:"read"`
	Played    string   `json:"played"`
	Outcome   string   `json:"outcome"`
	Dislodged bool     `json:"dislodged,omitempty"`
	Why       string   `json:"why"`
	Steps     []string `json:"steps,omitempty"`
	power     adj.Power
	routine   bool // an unordered unit to which nothing happened, or chat
}

// Run adjudicates a trial.
func (s *Sandbox) Run(t *Trial) (*Answer, error) {
	result, err := adj.Adjudicate(t.Position, t.Rules, t.orders())
	if err != nil {
		return nil, err
	}
	answer := &Answer{Position: notation.FromPosition(result.Next), Results: s.results(t, result), next: result.Next}
	if s.Compare {
		if answer.Compare, err = compare(t, result); err != nil {
			return nil, err
		}
	}
	if s.Suggest != nil {
		answer.Suggested, err = s.suggestions(t)
	}
	return answer, err
}

func (s *Sandbox) results(t *Trial, result *adj.Result) []Result {
	account := explain.Voice{Words: s.Words, Position: t.Position, Rules: t.Rules, Reader: t.Reader}.Played(result)
	results := make([]Result, 0, len(result.Rulings))
	ruled := 0
	for i := range t.Entries {
		e := &t.Entries[i]
		r := Result{Outcome: "unread", power: e.Power, routine: e.Kind == order.Chat}
		if e.isOrder() {
			r = s.result(account, ruled)
			ruled++
		}
		r.Written, r.Read = e.Text, t.Position.Board.FormatOrder(e.Read)
		if note := account.Voice.Entry(&e.Entry); note != "" && r.Why != "" {
			r.Why = note + " " + r.Why
		} else if note != "" {
			r.Why = note
		} else if !e.isOrder() {
			r.Why = s.Words.Text("diplomacy.trial.chat", r)
		}
		results = append(results, r)
	}
	for ; ruled < len(result.Rulings); ruled++ {
		results = append(results, s.result(account, ruled))
	}
	for i := range results {
		results[i].Power = notation.PowerKey(t.Position.Board, results[i].power)
	}
	slices.SortStableFunc(results, func(a, b Result) int { return int(a.power) - int(b.power) })
	return results
}

func (s *Sandbox) result(account explain.Account, i int) Result {
	b, ruling := account.Voice.Position.Board, &account.Rulings[i]
	r := Result{
		Played: b.FormatOrder(ruling.After(2)), Outcome: outcome(ruling), Dislodged: ruling.Dislodged(), Why: account.Why(i),
		power: ruling.Written.Power, routine: ruling.Supplied && ruling.Played.Kind == adj.Hold && ruling.Cause == adj.Unopposed,
	}
	if s.Explain {
		r.Steps = steps(account, i)
	}
	return r
}

func outcome(r *adj.Ruling) string {
	if r.Illegal() {
		return "illegal"
	}
	return r.Outcome.String()
}

// steps gives an order after each of the four steps: from the third with its
// outcome, and after the fourth with the fate of a dislodged unit.
func steps(account explain.Account, i int) []string {
	b, r := account.Voice.Position.Board, &account.Rulings[i]
	after := []string{b.FormatOrder(r.After(1)), b.FormatOrder(r.After(2)), "", ""}
	if r.Stands {
		after[2], after[3] = verdict(b, r), verdict(b, r)+fate(b, account.Result, i)
	}
	return after
}

// verdict gives "A PAR - BUR: bounced, dislodged".
func verdict(b *adj.Board, r *adj.Ruling) string {
	text := b.FormatOrder(r.Played) + ": " + r.Outcome.String()
	if r.Dislodged() && r.Outcome != adj.Dislodged {
		text += ", dislodged"
	}
	return text
}

// fate gives ", must_retreat BEL GAS" if the i-th order's unit was dislodged.
func fate(b *adj.Board, result *adj.Result, i int) string {
	n := slices.IndexFunc(result.Dislodgements, func(d adj.Dislodgement) bool { return d.Order == i })
	if n < 0 {
		return ""
	}
	d := result.Dislodgements[n]
	words := []string{",", d.Fate.String()}
	switch d.Fate {
	case adj.MustRetreat:
		words = append(words, explain.Each(b, d.Retreats, (*adj.Board).FormatPlace)...)
	case adj.Retreated, adj.Collided:
		words = append(words, b.FormatPlace(d.To))
	}
	return strings.Join(words, " ")
}

func (s *Sandbox) suggestions(t *Trial) (map[string][]string, error) {
	b, suggested := t.Position.Board, map[string][]string{}
	for _, power := range b.Powers() {
		ordered := slices.ContainsFunc(t.Entries, func(e Entry) bool { return e.Power == power && e.isOrder() })
		if ordered || !t.Position.CanAct(power) {
			continue
		}
		orders, err := s.Suggest(t.Position, t.Rules, power, t.Seed)
		if err != nil {
			return nil, err
		}
		suggested[notation.PowerKey(b, power)] = explain.Each(b, orders, (*adj.Board).FormatOrder)
	}
	return suggested, nil
}
