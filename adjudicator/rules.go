package adjudicator

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Rules holds a value for every [Option]. The zero value is the preset "datc".
// Rules can be compared with ==. In JSON they are an object of option names and
// value names.
type Rules struct {
	values [optionEnd]uint8
}

// FindRules gives the rules of the preset with that name. The error lists the presets.
func FindRules(preset string) (Rules, error) {
	var names []string
	for _, p := range presetTable() {
		if sameName(preset, p.Name) {
			return p.Rules, nil
		}
		names = append(names, p.Name)
	}
	return Rules{}, fmt.Errorf("unknown rule set %q: choose from %s", preset, strings.Join(names, ", "))
}

// FindOption gives the option with that name. The error lists the options.
func FindOption(name string) (Option, error) {
	var names []string
	for _, o := range Options() {
		if sameName(name, o.String()) {
			return o, nil
		}
		names = append(names, o.String())
	}
	return NoOption, fmt.Errorf("unknown rule option %q: choose from %s", name, strings.Join(names, ", "))
}

// With returns the rules with one option changed. Letter case and separators do
// not matter. The error lists the valid options or values.
func (r Rules) With(option, value string) (Rules, error) {
	o, err := FindOption(option)
	if err != nil {
		return r, err
	}
	var names []string
	for i, v := range optionTable()[o].Values {
		if sameName(value, v.Name) {
			r.values[o] = uint8(i)
			return r, nil
		}
		names = append(names, v.Name)
	}
	return r, fmt.Errorf("unknown value %q for %s: choose from %s", value, o, strings.Join(names, ", "))
}

// WithAll is [Rules.With] for each option of a map.
func (r Rules) WithAll(options map[string]string) (Rules, error) {
	changed := r
	for _, option := range slices.Sorted(maps.Keys(options)) {
		var err error
		if changed, err = changed.With(option, options[option]); err != nil {
			return r, err
		}
	}
	return changed, nil
}

// Value gives the value in force of an option, and nothing for NoOption.
func (r Rules) Value(o Option) OptionValue {
	if o == NoOption {
		return OptionValue{}
	}
	return optionTable()[o].Values[r.values[o]]
}

// byName gives the name of every option with the name of its value.
func (r Rules) byName() map[string]string {
	m := make(map[string]string, optionEnd)
	for _, o := range Options() {
		m[o.String()] = r.Value(o).Name
	}
	return m
}

// Differences lists the options on which two rule sets disagree.
func (r Rules) Differences(other Rules) []Option {
	return slices.DeleteFunc(Options(), func(o Option) bool { return r.values[o] == other.values[o] })
}

// String names the nearest preset, then any option that differs from it, as in
// "2000 illegal_order=hold_unsupported".
func (r Rules) String() string {
	nearest := slices.MinFunc(presetTable(), func(a, b Preset) int {
		return len(r.Differences(a.Rules)) - len(r.Differences(b.Rules))
	})
	words := []string{nearest.Name}
	for _, o := range r.Differences(nearest.Rules) {
		words = append(words, o.String()+"="+r.Value(o).Name)
	}
	return strings.Join(words, " ")
}

// MarshalJSON writes an object with the name of every option and of its value.
func (r Rules) MarshalJSON() ([]byte, error) { return json.Marshal(r.byName()) }

// UnmarshalJSON reads an object of options. Those left out take the datc value.
func (r *Rules) UnmarshalJSON(data []byte) (err error) {
	var options map[string]string
	if err := json.Unmarshal(data, &options); err != nil {
		return err
	}
	*r, err = Rules{}.WithAll(options)
	return err
}

func (r *Rules) has(c choice) bool { return r.values[c>>2] == uint8(c&3) }

func mustRules(settings string) Rules {
	var r Rules
	for setting := range strings.FieldsSeq(settings) {
		option, value, _ := strings.Cut(setting, "=")
		var err error
		if r, err = r.With(option, value); err != nil {
			panic("adjudicator: built-in preset: " + err.Error())
		}
	}
	return r
}
