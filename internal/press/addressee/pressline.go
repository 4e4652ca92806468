package addressee

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/press"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
)

func isPressOption(word string) bool {
	return slices.Contains([]string{"TO", "WHITE", "GREY", "GRAY", "ANONYMOUS", "ANONYMOUSLY", "FAKE", "NOFAKE", "NO", "FROM", "QUIET"}, movemaker.Fold(word))
}

// cutPressLine parts the options of press from any text after a colon.
func cutPressLine(args string) (options, text string) {
	options, text, _ = strings.Cut(args, ":")
	if words := strings.Fields(options); len(words) > 0 && movemaker.Fold(words[len(words)-1]) == "TO" {
		more, rest, _ := strings.Cut(text, ":") // PRESS TO: Germany
		return options + " " + more, rest
	}
	return options, text
}

// PressOptions reads the options of press, in any order. The recipients are those
// given, unless they are nil or the options name others.
func (p Parties) PressOptions(text string, to *press.Recipients) (o press.Options, err error) {
	const longest = 600 // bytes: twice the names of the largest board's seats
	if len(text) > longest {
		return o, wording.Refuse("line_too_long", struct{ Limit int }{longest})
	}
	for words := strings.Fields(text); len(words) > 0 && err == nil; {
		end := 1 + slices.IndexFunc(append(slices.Clone(words[1:]), "TO"), isPressOption)
		option, list := movemaker.Fold(words[0]), strings.Join(words[1:end], " ")
		next := ""
		if end < len(words) {
			next = movemaker.Fold(words[end])
		}
		switch {
		case strings.HasPrefix(words[0], "+"), strings.HasPrefix(words[0], "-"):
			to, err = p.recipients(words[0] + " " + list)
		case option == "TO":
			to, err = p.recipients(list)
		case option == "FROM":
			if party, _ := p.Exact(list); party == press.Master {
				o.FromMaster = true
			} else {
				o.FakeFrom, err = p.Seats().One(list)
			}
		case option == "NO" && list == "" && next == "FAKE":
			o.NoFake, end = true, end+1
		case option == "FAKE" && list == "" && next == "FROM":
		case option == "FAKE" && list == "" && next == "TO" && to != nil:
			last := end + 1 + slices.IndexFunc(append(slices.Clone(words[end+1:]), "TO"), isPressOption)
			o.FakeTo, err = p.recipients(strings.Join(words[end+1:last], " "))
			end = last
		case option == "FAKE" && list == "" && next == "TO" && slices.ContainsFunc(words[end+1:], func(word string) bool { return phrase.Among("TO", word) }):
			err = wording.Refuse("press.fake_first", wording.Facts{})
		case option == "FAKE" && (list == "" || movemaker.Fold(list) == "BROADCAST"):
			o.FakeTo = &press.Recipients{AllBut: true}
		case option == "FAKE":
			o.FakeTo, err = p.recipients(list)
		case option == "WHITE":
			o.Colour, end = press.White, 1
		case option == "GREY", option == "GRAY", option == "ANONYMOUS", option == "ANONYMOUSLY":
			o.Colour, end = press.Grey, 1
		case option == "NOFAKE":
			o.NoFake, end = true, 1
		case option == "QUIET":
			o.Quiet, end = true, 1
		default:
			err = wording.Refuse("press.bad_option", wording.Facts{Text: wording.Excerpt(words[0], 40)})
		}
		words = words[end:]
	}
	if err != nil || to == nil {
		return o, cmp.Or(err, toWhom())
	}
	o.To = *to
	return o, nil
}

func toWhom() error { return wording.Refuse("press.to_whom", wording.Facts{}) }

// Seats leaves out the master and the observers.
func (p Parties) Seats() Parties {
	return slice.Filter(p, func(s movemaker.Seat) bool { return s.Name != press.Master && s.Name != press.Observers })
}

// recipients reads "FG", "+FG", "France, Germany", "ALL", "ALL BUT R" and "-R".
func (p Parties) recipients(text string) (*press.Recipients, error) {
	words := strings.Fields(text)
	list, allBut := strings.CutPrefix(strings.TrimSpace(text), "-")
	if allBut && words[0] == "-" { // "PRESS - Germany" must not go to all but Germany
		return nil, toWhom()
	}
	if len(words) > 0 && phrase.Among("ALL EVERYONE EVERYBODY", words[0]) {
		if allBut = true; len(words) == 1 {
			return &press.Recipients{AllBut: true}, nil
		}
		if !phrase.Among("BUT EXCEPT", words[1]) {
			return nil, wording.Refuse("press.bad_option", wording.Facts{Text: wording.Excerpt(words[1], 40)})
		}
		list = strings.Join(words[2:], " ")
	}
	named, err := p.List(list)
	if err != nil || len(named) == 0 {
		return nil, cmp.Or(err, toWhom())
	}
	return &press.Recipients{Names: named, AllBut: allBut}, nil
}

var groupLead = regexp.MustCompile(`(?i)^(?:(?:press|chat)\b\s*)?(?:(?:with|to|of)\b:?\s*)?`)

// checkLetters refuses a word in small letters that spells some seats, and is also what a player is called.
func (r Reader) checkLetters(options string) error {
	parties := r.Context.Parties()
	for _, word := range nameWord.FindAllString(options, len(parties)) {
		if _, isParty := parties.Exact(word); isParty || phrase.InCapitals(word) || len(parties.Letters(word)) < 2 || isPressWord(word) {
			continue
		}
		if _, personal := r.Named(word); personal {
			return refuseName(word, nil)
		}
	}
	return nil
}

// NamesMember reports whether what stands after GROUP begins with somebody in the game.
func (r Reader) NamesMember(args string) bool {
	first := nameWord.FindString(groupLead.ReplaceAllString(args, ""))
	if first == "" {
		return false
	}
	_, isParty := r.Context.Parties().Find(first)
	_, people := leadingPerson(first, r.Context.People())
	return isParty && len(first) > 2 || len(people) > 0 || phrase.InCapitals(first) && r.Context.Parties().Letters(first) != nil
}

// GroupCommand opens a thread in which every reply goes to all.
const GroupCommand = "GROUP"

// PressLine reads the line of a command that sends press: its options, and any text
// after a colon. The recipients are those given, unless they are nil or it names others.
func (r Reader) PressLine(s command.Statement, to *press.Recipients) (asked press.Options, text string, err error) {
	if s.Name == GroupCommand {
		s.Args = "TO " + groupLead.ReplaceAllString(s.Args, "")
	}
	options, text := cutPressLine(s.Args)
	// "Broadcast: Sorry, all" has its text where the options would be.
	if head, rest, found := strings.Cut(s.Line, ":"); to != nil && found && movemaker.Fold(head) == s.Name && !isPressOption(phrase.FirstWord(s.Args)) {
		options, text = "", rest
	}
	parties := r.Context.Parties()
	if options, err = parties.withParties(options, r.Context.People()); err == nil {
		asked, err = parties.PressOptions(options, to)
		err = cmp.Or(err, r.checkLetters(options))
	}
	asked.Group = s.Name == GroupCommand
	return asked, text, err
}
