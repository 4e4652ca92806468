package sandbox

import (
	"slices"

	adj "pbem.example/judge/adjudicator"
)

// A Dissent is a preset that would rule differently.
type Dissent struct {
	Rules string `json:"rules"`
	// Options are those of its values that change a ruling by themselves.
	Options []string `json:"options"`
	// Rulings are its verdicts on the units that it treats differently.
	Rulings []string `json:"rulings"`
}

func compare(t *Trial, result *adj.Result) ([]Dissent, error) {
	orders, ours := t.orders(), verdicts(t.Position.Board, result)
	differences := func(rules adj.Rules) ([]string, error) {
		other, err := adj.Adjudicate(t.Position, rules, orders)
		if err != nil {
			return nil, err
		}
		return slices.DeleteFunc(verdicts(t.Position.Board, other), func(v string) bool { return slices.Contains(ours, v) }), nil
	}
	dissents := []Dissent{}
	for _, preset := range adj.Presets() {
		rulings, err := differences(preset.Rules)
		if err != nil {
			return nil, err
		}
		if len(rulings) == 0 {
			continue
		}
		d := Dissent{Rules: preset.Name, Options: []string{}, Rulings: rulings}
		for _, option := range t.Rules.Differences(preset.Rules) {
			value := preset.Rules.Value(option).Name
			rules, err := t.Rules.With(option.String(), value)
			if err != nil {
				return nil, err
			}
			if alone, err := differences(rules); err != nil {
				return nil, err
			} else if len(alone) > 0 {
				d.Options = append(d.Options, option.String()+" "+value)
			}
		}
		dissents = append(dissents, d)
	}
	return dissents, nil
}

// verdicts says what became of each unit. Routes are left out: how a rule set
// spells a convoy is no difference in its ruling.
func verdicts(b *adj.Board, result *adj.Result) (all []string) {
	for i, r := range result.Rulings {
		if r.Illegal() && r.Written.Kind == adj.Build {
			all = append(all, b.FormatOrder(r.Written)+": illegal")
		}
		if !r.Stands {
			continue
		}
		r.Played.Route, r.Played.Via = nil, r.BySea
		all = append(all, verdict(b, &r)+fate(b, result, i))
	}
	return all
}
