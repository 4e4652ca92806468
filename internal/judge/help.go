package judge

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/build"
	"pbem.example/judge/parser/command"
	"pbem.example/judge/templates"
)

// helpEntry is one command of the wording "help.page".
type helpEntry struct {
	Usage, Help string
	Who         string
	Names       []string // every spelling
}

// helpPage is the data of the wording "help.page".
type helpPage struct {
	Intro    string
	Commands []helpEntry
}

// helpPage is the first page of HELP, which fits one screen of a phone.
func (v *visit) helpPage() string {
	return v.words.Text("help.first", facts{Names: texts(topics())})
}

func (j *Judge) helpEntries(rows []*row) (entries []helpEntry) {
	for _, r := range rows {
		usage, help := j.table.helpFor(r)
		entries = append(entries, helpEntry{usage, help, j.words.Text("help.who", facts{Text: string(r.who)}), r.names})
	}
	return entries
}

func (j *Judge) topicPage(t topic) helpPage {
	return helpPage{
		Intro:    j.words.Text(templates.Name("help.topic."+t), nil),
		Commands: j.helpEntries(keepIf(j.table.rows, func(r *row) bool { return r.topic == t })),
	}
}

// topicNamed knows the topics, their singulars, and the classic judges' files.
func topicNamed(word string) (topic, bool) {
	word = strings.ToLower(fold(word))
	others := map[string]topic{
		"syntax": ordering, "order": ordering, "deadline": deadlines, "draw": ending, "draws": ending, "ending": ending,
		"bots": computers, "computer": computers, "masters": mastering, "gm": mastering, "setting": settings, "set": settings,
		"variants": gameRules, "game": gameRules, "questions": asking, "signon": entering,
	}
	if slices.Contains(strings.Fields("move hold support convoy retreat disband build remove"), strings.TrimSuffix(word, "s")) {
		return ordering, true
	}
	if t, ok := others[word]; ok {
		return t, true
	}
	return topic(word), slices.Contains(topics(), topic(word))
}

func help(v *visit, s command.Statement) error {
	v.topic = "topic.help"
	var page helpPage
	named := func(prefix string) []*row {
		return keepIf(v.table.rows, func(r *row) bool {
			return r.topic != unlisted && slices.ContainsFunc(r.names, func(name string) bool { return fold(name) == prefix+fold(s.Args) })
		})
	}
	t, isTopic := topicNamed(s.Args)
	maker, variant, isVariant := v.shelf.Variant(s.Args)
	switch rows := append(named(""), named("SET")...); {
	case slices.Contains([]string{"", "ME", "MEPLEASE"}, fold(s.Args)):
		if maker, _ := v.defaultVariant(); v.g != nil && v.g.Kind != maker.Kind() {
			v.said = append(v.said, v.g.position().Describe(v.g.label()).Primer)
		}
		v.said = append(v.said, v.helpPage())
		return nil
	case isTopic:
		page = v.topicPage(t)
	case len(rows) > 0:
		page.Commands = v.helpEntries(rows)
	case isVariant:
		g := v.newGame("", maker, variant)
		description := g.position().Describe(g.label())
		v.said = append(v.said, variant.About, description.Primer, description.Listing)
		return nil
	default:
		return v.refuse("help.unknown", facts{Names: texts(topics())})
	}
	v.said = append(v.said, v.words.Text("help.page", page))
	return nil
}

// get serves the classic judges' documents from the help, and map.x from the
// variant's opening position.
func get(v *visit, s command.Statement) error {
	name := strings.ToLower(s.Args)
	switch {
	case s.Name == sendAsPress && name == "":
		return confirmHeld(v, s)
	case name == "info" || name == "help" || name == "guide":
		s.Args = ""
	case name == "map":
		_, variant := v.defaultVariant()
		s.Args = variant.Name
	case name == "":
		return v.misused(s)
	default:
		s.Args = name[strings.Index(name, ".")+1:]
	}
	return help(v, s)
}

func version(v *visit, _ command.Statement) error {
	v.say("version", facts{Who: v.config.Code, Text: build.Version()})
	return nil
}
