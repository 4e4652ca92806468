package diplomacy

import (
	"cmp"
	"strconv"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/movemaker"
)

// Commands are Diplomacy's rows of the judge's command table.
func (m *Movemaker) Commands() []movemaker.Command {
	row := func(help string, use movemaker.Use, run handler, usage string, names ...string) movemaker.Command {
		return movemaker.Command{
			Names: names, Usage: usage, Help: m.say("help."+help, nil), Use: use, Block: help == "try",
			Run: func(r movemaker.Request) (movemaker.Answer, error) {
				var state movemaker.State
				if r.Position != nil {
					state = r.Position.State()
				}
				p, err := m.open(r.Rules, state)
				if err != nil {
					return movemaker.Answer{}, err
				}
				r.Args = strings.TrimSpace(r.Args)
				return run(p, r)
			},
		}
	}
	setRule := row("set_rule", movemaker.Setup, (*position).setRule, "SET RULE option value", "SET RULE", "RULE")
	setRule.Check = m.checkRule
	return []movemaker.Command{
		row("rules", movemaker.Question, (*position).listRules, "RULES [game]", "RULES"),
		row("why", movemaker.Question, (*position).why, "WHY province [phase]", "WHY"),
		row("try", movemaker.Question, (*position).try, "TRY [game], orders, END", "TRY"),
		row("set_rules", movemaker.Setup, (*position).setRules, "SET RULES name", "SET RULES", "SET RULESET"),
		setRule,
		row("set_centers", movemaker.Setup, (*position).setCenters, "SET CENTERS n", "SET CENTERS", "SET CENTRES"),
		row("home_centers", movemaker.Setup, setBuilds(homeCenters), "SET HOME CENTERS", spellings("HOME")...),
		row("any_centers", movemaker.Setup, setBuilds(anyCenters), "SET ANY CENTERS", spellings("ANY")...),
		row("one_centers", movemaker.Setup, setBuilds(oneCenter), "SET ONE CENTERS", spellings("ONE")...),
		row("last_year", movemaker.Setting, (*position).setLastYear, "SET LAST YEAR n", "SET LAST YEAR"),
		row("no_last_year", movemaker.Setting, (*position).setNoLastYear, "SET NO LAST YEAR", "SET NO LAST YEAR"),
	}
}

type handler func(*position, movemaker.Request) (movemaker.Answer, error)

func spellings(sites string) (names []string) {
	for _, centers := range []string{"CENTERS", "CENTRES", "CENTER", "CENTRE"} {
		names = append(names, "SET "+sites+" "+centers)
	}
	return names
}

func (p *position) listRules(r movemaker.Request) (movemaker.Answer, error) {
	if r.Args != "" {
		return p.describeRules(r.Args)
	}
	return movemaker.Answer{Text: p.maker.say("rules", struct {
		Game, Board string
		Options     []movemaker.Option
		RuleSets    []string
	}{r.Game, p.now.Board.Title(), p.maker.inForce(p.rulebook), p.maker.ruleSetNames()})}, nil
}

// describeRules answers RULES with a rule set's name, or with an option's.
func (p *position) describeRules(name string) (movemaker.Answer, error) {
	if option, err := adj.FindOption(name); err == nil {
		return movemaker.Answer{Text: p.maker.say("rule", p.choices(option, ""))}, nil
	}
	rules, err := p.maker.RuleSet(name)
	if err != nil {
		return movemaker.Answer{}, p.maker.refuse("no_rules", p.maker.ruleSetChoices(name))
	}
	return movemaker.Answer{Text: p.maker.say("rule_set", p.maker.ruleSetFacts(name, rules))}, nil
}

type ruleSetChoices struct {
	quoted
	RuleSets []string
}

func (m *Movemaker) ruleSetChoices(asked string) ruleSetChoices {
	return ruleSetChoices{quote(asked), m.ruleSetNames()}
}

type ruleSetFacts struct {
	Name, About string
	Departures  []movemaker.Option
}

func (m *Movemaker) ruleSetFacts(name string, rules adj.Rules) ruleSetFacts {
	f := ruleSetFacts{Name: strings.ToLower(name)}
	for _, preset := range adj.Presets() {
		if preset.Name == f.Name {
			f.About = preset.Description
		}
	}
	for _, option := range rules.Differences(adj.Rules{}) {
		f.Departures = append(f.Departures, m.option(option, rules))
	}
	return f
}

type optionChoices struct {
	quoted
	adj.OptionInfo
	Current string
}

func (p *position) choices(option adj.Option, asked string) optionChoices {
	return optionChoices{quote(asked), option.Info(), p.rulebook.stored.Options.Value(option).Name}
}

// amend answers with the game's rules changed.
func (p *position) amend(text string, change func(*storedRules)) (movemaker.Answer, error) {
	rules := p.rulebook.stored
	change(&rules)
	doc, err := rules.document()
	return movemaker.Answer{Text: text, Rules: doc}, err
}

func (p *position) setRules(r movemaker.Request) (movemaker.Answer, error) {
	rules, err := p.maker.RuleSet(r.Args)
	if err != nil {
		return movemaker.Answer{}, p.maker.refuse("no_rule_set", p.maker.ruleSetChoices(r.Args))
	}
	return p.amend(p.maker.say("rules_set", p.maker.ruleSetFacts(r.Args, rules)), func(s *storedRules) { s.Options = rules })
}

// cutOption reads the option that some arguments begin with. Its name may be written as
// several words, and so may its value.
func cutOption(args string) (option adj.Option, value string, ok bool) {
	words := strings.FieldsFunc(args, func(r rune) bool { return strings.ContainsRune(" \t=:\"", r) })
	for n := min(len(words), 3); n > 0; n-- {
		if option, err := adj.FindOption(strings.Join(words[:n], "_")); err == nil {
			return option, strings.Join(words[n:], "_"), true
		}
	}
	return option, "", false
}

// checkRule allows an option, and BUILD_ANY, which is DPjudge's name for SET ANY CENTERS.
func (m *Movemaker) checkRule(args string) error {
	args = strings.TrimSpace(args)
	if _, _, ok := cutOption(args); ok || strings.EqualFold(args, "BUILD_ANY") {
		return nil
	}
	return m.refuse("no_option", struct {
		quoted
		Options []adj.Option
	}{quote(args), adj.Options()})
}

func (p *position) setRule(r movemaker.Request) (movemaker.Answer, error) {
	if err := p.maker.checkRule(r.Args); err != nil {
		return movemaker.Answer{}, err
	}
	option, value, ok := cutOption(r.Args)
	if !ok {
		return setBuilds(anyCenters)(p, movemaker.Request{})
	}
	rules, err := p.rulebook.stored.Options.With(option.String(), value)
	if err != nil {
		return movemaker.Answer{}, p.maker.refuse("no_value", p.choices(option, value))
	}
	return p.amend(p.maker.say("rule_changed", p.maker.option(option, rules)), func(s *storedRules) { s.Options = rules })
}

// bounds refuses a number.
type bounds struct {
	quoted
	Least, Most int
}

type number struct{ Number int }

func (p *position) setCenters(r movemaker.Request) (movemaker.Answer, error) {
	limits, start := bounds{quoted: quote(r.Args), Most: len(p.now.Board.Centers())}, p.now.Board.Start()
	for _, power := range p.now.Board.Powers() {
		limits.Least = max(limits.Least, len(start.CentersOf(power))+1)
	}
	n, err := strconv.Atoi(r.Args)
	if err != nil || n < limits.Least || n > limits.Most {
		return movemaker.Answer{}, p.maker.refuse("no_centers", limits)
	}
	return p.amend(p.maker.say("option.centers", number{n}), func(s *storedRules) { s.Victory = n })
}

func setBuilds(sites buildSites) handler {
	return func(p *position, r movemaker.Request) (movemaker.Answer, error) {
		if r.Args != "" {
			return movemaker.Answer{}, p.maker.refuse("no_arguments", struct {
				quoted
				Command string
			}{quote(r.Args), r.Name})
		}
		return p.amend(p.maker.say("option.builds."+string(sites), nil), func(s *storedRules) { s.Builds = sites })
	}
}

// longestGame is how many years ahead a last year may lie.
const longestGame = 999

func (p *position) setLastYear(r movemaker.Request) (movemaker.Answer, error) {
	limits := bounds{quote(r.Args), p.now.Phase.Year, p.now.Phase.Year + longestGame}
	year, err := strconv.Atoi(r.Args)
	if err != nil || year < cmp.Or(limits.Least, 1) || year > limits.Most {
		return movemaker.Answer{}, p.maker.refuse("no_year", limits)
	}
	return p.amend(p.maker.say("option.last_year", number{year}), func(s *storedRules) { s.LastYear = year })
}

func (p *position) setNoLastYear(movemaker.Request) (movemaker.Answer, error) {
	return p.amend(p.maker.say("last_year_lifted", nil), func(s *storedRules) { s.LastYear = 0 })
}
