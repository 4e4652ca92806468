// Package smallgame holds what small games share: a table of options, the
// reading of a one-line move from a mail, and the choice of phrasings.
package smallgame

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/templates"
)

// Game is a game with one variant. It does the work of a [movemaker.Movemaker] but
// for Open. Its wordings are those whose names begin with its Name.
type Game struct {
	Name    movemaker.Kind
	Words   *templates.Set
	Options []Option
}

// An Option is a rule that the master chooses with SET and its name: one of
// Choices or, without any, a number from Least to Most.
type Option struct {
	Name, Default string
	Choices       []string
	Least, Most   int
}

// Settings hold a value for each option.
type Settings map[string]string

// Number returns the value of an option that is a number.
func (s Settings) Number(option string) int {
	n, _ := strconv.Atoi(s[option]) // Game.Settings has checked it.
	return n
}

type storedRules struct {
	Game    movemaker.Kind `json:"game"`
	Options Settings       `json:"options"`
}

// Say words one of the game's own templates.
func (g Game) Say(name string, data any) string {
	return g.Words.Text(templates.Name(string(g.Name)+"."+name), data)
}

// Variants implements [movemaker.Movemaker].
func (g Game) Variants() []movemaker.Variant {
	return []movemaker.Variant{{Name: string(g.Name), Title: g.Say("title", nil), About: g.Say("about", nil)}}
}

// Rules implements [movemaker.Movemaker].
func (g Game) Rules(variant string, previous movemaker.Rules) (movemaker.Rules, error) {
	if variant != string(g.Name) {
		return movemaker.Rules{}, fmt.Errorf("%s has no variant %q", g.Name, variant)
	}
	settings, err := g.Settings(previous)
	if err != nil { // They are another game's, or none.
		settings = g.defaults()
	}
	return g.store(settings), nil
}

func (g Game) defaults() Settings {
	settings := Settings{}
	for _, option := range g.Options {
		settings[option.Name] = option.Default
	}
	return settings
}

func (g Game) store(settings Settings) movemaker.Rules {
	return movemaker.Rules{RawMessage: Document(storedRules{g.Name, settings})}
}

// Document encodes a value made of strings, numbers, slices and maps.
func Document[T any](value T) json.RawMessage {
	doc, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return doc
}

// Settings reads a game's rules. An option that they lack has its default.
func (g Game) Settings(rules movemaker.Rules) (Settings, error) {
	var stored storedRules
	if err := json.Unmarshal(rules.RawMessage, &stored); err != nil {
		return nil, fmt.Errorf("rules of %s: %w", g.Name, err)
	}
	if stored.Game != g.Name {
		return nil, fmt.Errorf("these are not the rules of %s", g.Name)
	}
	settings := g.defaults()
	for _, option := range g.Options {
		if value, ok := stored.Options[option.Name]; ok {
			if !option.allows(value) {
				return nil, fmt.Errorf("rules of %s: %s cannot be %q", g.Name, option.Name, value)
			}
			settings[option.Name] = value
		}
	}
	return settings, nil
}

func (o Option) allows(value string) bool {
	if len(o.Choices) > 0 {
		return slices.Contains(o.Choices, value)
	}
	n, err := strconv.Atoi(value)
	return err == nil && n >= o.Least && n <= o.Most && value == strconv.Itoa(n)
}

// Listed describes the options in force.
func (g Game) Listed(settings Settings) []movemaker.Option {
	listed := make([]movemaker.Option, len(g.Options))
	for i, option := range g.Options {
		value := settings[option.Name]
		listed[i] = movemaker.Option{
			Name: option.Name, Value: value, Meaning: g.Say("option."+option.Name, settings), Usual: value == option.Default,
		}
	}
	return listed
}

// Commands implements [movemaker.Movemaker]: RULES, and a SET for each option.
func (g Game) Commands() []movemaker.Command {
	commands := []movemaker.Command{{
		Names: []string{"RULES"}, Usage: "RULES [game]", Help: g.Words.Text("parlour.help.rules", nil),
		Use: movemaker.Question, Run: g.explain,
	}}
	for _, option := range g.Options {
		name, values := "SET "+strings.ToUpper(option.Name), strings.Join(option.Choices, "|")
		if values == "" {
			values = fmt.Sprintf("%d-%d", option.Least, option.Most)
		}
		commands = append(commands, movemaker.Command{
			Names: []string{name}, Usage: name + " " + values, Help: g.Say("help."+option.Name, nil),
			Use: movemaker.Setup,
			Run: func(r movemaker.Request) (movemaker.Answer, error) { return g.set(option, r) },
		})
	}
	return commands
}

func (g Game) explain(r movemaker.Request) (movemaker.Answer, error) {
	settings, err := g.Settings(r.Rules)
	if err != nil {
		return movemaker.Answer{}, err
	}
	return movemaker.Answer{Text: g.Say("rules", settings)}, nil
}

func (g Game) set(option Option, r movemaker.Request) (movemaker.Answer, error) {
	settings, err := g.Settings(r.Rules)
	if err != nil {
		return movemaker.Answer{}, err
	}
	value := strings.TrimPrefix(bare(r.Args), "to ")
	if !option.allows(value) {
		return movemaker.Answer{}, movemaker.Refusal(g.Words.Text("parlour.bad-option", struct {
			Option
			Value string
		}{option, value}))
	}
	settings[option.Name] = value
	return movemaker.Answer{Text: g.Say("option."+option.Name, settings), Rules: g.store(settings)}, nil
}

func bare(args string) string { return strings.ToLower(strings.Trim(args, " \t\r=:.\"'")) }

// Style checks a master's word for a computer player against those of a game.
func (g Game) Style(current movemaker.Style, words string, styles ...movemaker.Style) (movemaker.Style, error) {
	style := movemaker.Style(bare(words))
	if style == "" {
		return current, nil
	}
	if !slices.Contains(styles, style) {
		return current, movemaker.Refusal(g.Words.Text("parlour.bad-style", struct {
			Value   movemaker.Style
			Choices []movemaker.Style
		}{style, styles}))
	}
	return style, nil
}

// Told counts how often a game's story has told each kind of event.
type Told map[string]int

// Tell words an event in the phrasing used least so far, and counts it.
func (g Game) Tell(told Told, event string, data any) string {
	phrasings := g.Words.Phrasings(templates.Name(string(g.Name) + "." + event))
	told[event]++
	return g.Words.Text(phrasings[(told[event]-1)%len(phrasings)], data)
}
