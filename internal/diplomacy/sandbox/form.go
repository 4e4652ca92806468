package sandbox

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"pbem.example/judge/internal/diplomacy/notation"
)

// A form is a trial in text, divided into its parts.
type form struct {
	question
	section string
	orders  []string
}

func readForm(text string) (*form, error) {
	f := &form{question: question{Options: map[string]string{}}}
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		if err := f.read(strings.Join(strings.Fields(line), " ")); err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	return f, nil
}

func (f *form) read(line string) error {
	if strings.HasPrefix(line, "#") {
		return nil
	}
	head, rest, _ := strings.Cut(line, ":")
	head, rest = strings.TrimSpace(head), strings.TrimSpace(rest)
	switch key := strings.ToLower(head); key {
	case "map":
		f.Map = rest
	case "rules":
		f.Rules = name(rest)
	case "phase":
		phase, ok := notation.FindPhase(rest)
		if !ok {
			return fmt.Errorf("%.40q is not a phase: write one like S1901M or Fall 1901 retreats", rest)
		}
		f.Phase = phase.String()
	case "option":
		words := strings.Fields(strings.ReplaceAll(rest, "=", " "))
		if len(words) != 2 {
			return errors.New(`write an option and its value, like "option: dislodged auto"`)
		}
		f.Options[words[0]] = words[1]
	case "units", "retreats", "centers", "centres", "orders":
		f.open(key)
		if rest != "" {
			return f.read(rest)
		}
	default:
		return f.readContent(line, head, rest)
	}
	return nil
}

func (f *form) open(section string) {
	f.section = section
	switch {
	case section == "units" && f.Units == nil:
		f.Units = map[string][]string{}
	case section == "retreats" && f.Retreats == nil:
		f.Retreats = map[string]map[string][]string{}
	case strings.HasPrefix(section, "cent") && f.Centers == nil:
		f.Centers = map[string][]string{}
	}
}

func (f *form) readContent(line, power, rest string) error {
	switch {
	case f.section == "" || f.section == "orders":
		f.orders = append(f.orders, line)
	case line == "":
	case !strings.Contains(line, ":"):
		return fmt.Errorf(`%.40q names no power: under "%s:" each line begins like "France:", and orders go under "orders:"`, line, f.section)
	case f.section == "units" && strings.Contains(rest, " - "):
		return fmt.Errorf(`%.40q is no list of units: orders go under "orders:"`, rest)
	case f.section == "units":
		f.Units[power] = append(f.Units[power], items(rest)...)
	case f.section == "retreats":
		unit, places, ok := strings.Cut(rest, "->")
		if !ok {
			return errors.New(`write a dislodged unit and where it may go, like "Germany: A Bur -> Bel, Gas"`)
		}
		if f.Retreats[power] == nil {
			f.Retreats[power] = map[string][]string{}
		}
		f.Retreats[power][strings.TrimSpace(unit)] = items(places)
	default:
		f.Centers[power] = append(f.Centers[power], items(rest)...)
	}
	return nil
}

func items(list string) (all []string) {
	for item := range strings.FieldsFuncSeq(strings.TrimSuffix(list, "."), func(r rune) bool { return r == ',' || r == ';' }) {
		if item = strings.TrimSpace(item); item != "" {
			all = append(all, item)
		}
	}
	return all
}

// impliedPhase is the phase of a form that names none. It is empty for the
// board's opening position, which has its own.
func (f *form) impliedPhase() string {
	switch {
	case f.Retreats != nil:
		return "S1901R"
	case f.Units != nil:
		return "S1901M"
	}
	return ""
}

// writeForm writes the position that follows a trial, ready for the next orders.
func writeForm(f *form, answer *Answer) string {
	var lines []string
	if f.Map != "" {
		lines = append(lines, "map: "+f.Map)
	}
	if f.Rules != "" {
		lines = append(lines, "rules: "+string(f.Rules))
	}
	for _, option := range slices.Sorted(maps.Keys(f.Options)) {
		lines = append(lines, "option: "+option+" "+f.Options[option])
	}
	lines = append(lines, "phase: "+answer.Phase)
	b := answer.next.Board
	section := func(name string, byPower map[string][]string) {
		lines = append(lines, name+":")
		for _, power := range b.Powers() {
			if held := byPower[notation.PowerKey(b, power)]; len(held) > 0 {
				lines = append(lines, "  "+b.PowerName(power)+": "+strings.Join(held, ", "))
			}
		}
	}
	section("units", answer.Units)
	for i, d := range answer.next.Dislodged {
		if i == 0 {
			lines = append(lines, "retreats:")
		}
		unit := b.FormatUnit(d.Unit)
		lines = append(lines, "  "+b.PowerName(d.Power)+": "+unit+" -> "+strings.Join(answer.Retreats[notation.PowerKey(b, d.Power)][unit], ", "))
	}
	section("centers", answer.Centers)
	return strings.Join(lines, "\n")
}
