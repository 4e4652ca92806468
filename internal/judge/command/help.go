package command

import (
	"cmp"
	"slices"
	"strings"

	"pbem.example/judge/internal/build"
	"pbem.example/judge/internal/judge/club"
	"pbem.example/judge/internal/judge/inbound"
	"pbem.example/judge/internal/judge/verdict"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/templates"
)

// The pages of HELP, which are also the sections of the command reference.
const (
	joiningTopic   inbound.Topic = "joining"
	ordersTopic    inbound.Topic = "orders"
	pressTopic     inbound.Topic = "press"
	deadlinesTopic inbound.Topic = "deadlines"
	endingsTopic   inbound.Topic = "endings"
	masterTopic    inbound.Topic = "master"
	settingsTopic  inbound.Topic = "settings"
	computersTopic inbound.Topic = "computers"
	gamesTopic     inbound.Topic = "games"
)

// Topics lists the pages of HELP.
func Topics() []inbound.Topic {
	return []inbound.Topic{joiningTopic, ordersTopic, inbound.Asking, pressTopic, deadlinesTopic, endingsTopic, computersTopic, gamesTopic, masterTopic, settingsTopic, club.Topic}
}

// A HelpPage is the data of the wording "help.page".
type HelpPage struct {
	Intro    string
	Commands []HelpEntry
}

// A HelpEntry is one command of a [HelpPage].
type HelpEntry struct {
	Usage, Help string
	Who         string
	Names       []string // every spelling
}

func helpEntries(table *inbound.Table, words *templates.Set, keep func(*row) bool) (entries []HelpEntry) {
	for _, r := range slice.Filter(table.Rows, keep) {
		usage, help := table.Help(r)
		entries = append(entries, HelpEntry{usage, help, words.Text("help.who", wording.Facts{Text: r.Right.Role()}), r.Forms.Names()})
	}
	return entries
}

// TopicPage is the help on a topic.
func TopicPage(table *inbound.Table, words *templates.Set, t inbound.Topic) HelpPage {
	return HelpPage{words.Text(templates.Name("help.topic."+t), nil), helpEntries(table, words, func(r *row) bool { return r.Topic == t })}
}

// topicNamed knows the topics, their singulars, and the classic judges' files.
func topicNamed(word string) (inbound.Topic, bool) {
	word = strings.ToLower(movemaker.Fold(word))
	others := map[string]inbound.Topic{
		"syntax": ordersTopic, "order": ordersTopic, "deadline": deadlinesTopic, "draw": endingsTopic, "draws": endingsTopic, "ending": endingsTopic,
		"bots": computersTopic, "computer": computersTopic, "masters": masterTopic, "gm": masterTopic, "setting": settingsTopic, "set": settingsTopic,
		"variants": gamesTopic, "game": gamesTopic, "questions": inbound.Asking, "signon": joiningTopic,
		"league": club.Topic, "director": club.Topic, "ratings": club.Topic, "rating": club.Topic, "reliability": club.Topic,
	}
	if slices.Contains(strings.Fields("move hold support convoy retreat disband build remove"), strings.TrimSuffix(word, "s")) {
		return ordersTopic, true
	}
	t := cmp.Or(others[word], inbound.Topic(word))
	return t, slices.Contains(Topics(), t)
}

// otherPrimer says how to write a move in the sender's game, unless that is of the
// kind that the help is written for.
func otherPrimer(r *request) string {
	g := r.Game()
	if maker, _ := r.Games.Service.DefaultVariant(); g == nil || g.Record.Kind == maker.Kind() {
		return ""
	}
	return g.Position().Describe(g.Label()).Primer
}

// basics teaches the rules of the sender's game, or of the usual one.
func basics(r *request) string {
	g := r.Game()
	if g == nil || g.Record.Settings.Course {
		maker, variant := r.Games.Service.DefaultVariant()
		g = r.Games.New("", maker, variant)
	} else if primer := otherPrimer(r); primer != "" {
		_, variant, _ := r.Games.Service.Shelf.Variant(g.Record.Variant)
		return wording.Paragraphs(variant.About, primer)
	}
	return g.Words().Text(wording.Of("basics", struct{ Goal int }{g.Record.Standing.Goal}))
}

func help(r *request, s statement) error {
	r.Answer.Topic = "topic.help"
	table, words, subject := r.Table(), r.Games.Service.Words.Set, movemaker.Fold(s.Args)
	named := func(name string) []HelpEntry {
		return helpEntries(table, words, func(c *row) bool {
			return c.Topic != "" && slices.ContainsFunc(c.Forms.Names(), func(each string) bool { return movemaker.Fold(each) == name })
		})
	}
	page := HelpPage{Commands: append(named(subject), named("SET"+subject)...)}
	t, isTopic := topicNamed(s.Args)
	maker, variant, isVariant := r.Games.Service.Shelf.Variant(s.Args)
	switch primer := otherPrimer(r); {
	case slices.Contains([]string{"", "ME", "MEPLEASE"}, subject):
		r.Answer.Add(wording.Paragraphs(primer, table.FirstPage))
		return nil
	case slices.Contains([]string{"RULES", "THERULES", "BASICS", "WINNING"}, subject):
		page = HelpPage{basics(r), named("RULES")}
	case t == ordersTopic && primer != "":
		_, noPlans := r.Game().Planner()
		page = HelpPage{primer, helpEntries(table, words, func(c *row) bool {
			return c.Topic == t && (noPlans == nil || !slices.Contains([]string{"phase", "if", "clear"}, c.ID))
		})}
	case isTopic:
		page = TopicPage(table, words, t)
	case len(page.Commands) > 0:
	case isVariant:
		g := r.Games.New("", maker, variant)
		description := g.Position().Describe(g.Label())
		r.Answer.Add(variant.About, description.Primer, description.Listing)
		return nil
	default:
		return r.Refuse("help.unknown", wording.Facts{Names: slice.Strings(Topics())})
	}
	r.Answer.Add(words.Text("help.page", page))
	return nil
}

// send is a verdict, or with a document's name the same as GET.
func send(r *request, s statement) error {
	if s.Args == "" {
		return r.Decide(verdict.Send)
	}
	return get(r, s)
}

// get serves the classic judges' documents from the help, and map.x from the
// variant's opening position.
func get(r *request, s statement) error {
	switch name := strings.ToLower(s.Args); name {
	case "info", "help", "guide":
		s.Args = ""
	case "map":
		_, variant := r.Games.Service.DefaultVariant()
		s.Args = variant.Name
	case "":
		return r.Misused(s)
	default:
		s.Args = name[strings.Index(name, ".")+1:]
	}
	return help(r, s)
}

func version(r *request, _ statement) error {
	r.Say("version", wording.Facts{Who: r.Games.Service.Config.Code, Text: build.Version()})
	return nil
}
