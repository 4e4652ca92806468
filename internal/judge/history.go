package judge

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
)

// A historyQuery selects entries of a game's log.
type historyQuery struct {
	from, to    time.Time
	first, last int // serials
	lines       int
	resultsOnly bool
}

func isHistoryKey(word string) bool {
	return slices.Contains([]string{"FROM", "TO", "LINES", "EXCLSTART", "EXCLEND", "BROAD", "ALL"}, strings.ToUpper(word))
}

// history mails what observers saw: by default the last week, up to 1000 lines.
func history(v *visit, s command.Statement) error {
	words := strings.Fields(s.Args)
	options := slices.IndexFunc(append(slices.Clone(words), "ALL"), isHistoryKey)
	g, err := v.askedGame(strings.Join(words[:options], " "))
	if err != nil {
		return err
	}
	q, err := v.historyQuery(g, words[options:], s)
	if err != nil {
		return err
	}
	var entries []string
	cut := false
	for serial := q.last; serial >= q.first && !cut; serial-- {
		entry := g.entry(serial)
		if entry.At.Before(q.from) {
			break
		}
		if !entry.Public() || entry.At.After(q.to) || q.resultsOnly && entry.Kind != record.Results {
			continue
		}
		text := g.historyEntry(entry)
		q.lines -= strings.Count(text, "\n") + 2
		if cut = q.lines < 0; !cut || len(entries) == 0 {
			entries = append(entries, text)
		}
	}
	slices.Reverse(entries)
	v.say("history", facts{Game: g.Name, N: len(entries), Yes: cut})
	v.said = append(v.said, entries...)
	return nil
}

func (v *visit) historyQuery(g *game, words []string, s command.Statement) (q historyQuery, err error) {
	q = historyQuery{to: v.now, first: 1, last: g.Entries, lines: 1000}
	dates := v.dates(g)
	dates.Past = true
	broad, bounded := false, false
	for len(words) > 0 && err == nil {
		end := 1 + slices.IndexFunc(append(slices.Clone(words[1:]), "ALL"), isHistoryKey)
		key, value := strings.ToUpper(words[0]), strings.Join(words[1:end], " ")
		words, bounded = words[end:], bounded || key != "LINES"
		switch key {
		case "FROM":
			dates.DefaultTime = 0
			q.from, err = command.ParseDate(value, dates)
		case "TO":
			dates.DefaultTime = 24*time.Hour - time.Minute
			q.to, err = command.ParseDate(value, dates)
		case "LINES":
			if q.lines, err = strconv.Atoi(value); err != nil || q.lines < 1 {
				return q, v.misused(s)
			}
			q.lines = min(q.lines, maxHistoryLines)
		case "EXCLSTART":
			q.first, _, err = v.entriesOf(g, value)
			q.resultsOnly = true
		case "EXCLEND":
			_, q.last, err = v.entriesOf(g, value)
			q.resultsOnly = true
		case "BROAD":
			broad = true
		case "ALL":
			q.lines = maxHistoryLines
		}
	}
	if !bounded {
		q.from = v.now.AddDate(0, 0, -7)
	}
	q.resultsOnly = q.resultsOnly && !broad
	return q, v.badDate(err)
}

// stepOf finds a played phase of a game.
func (v *visit) stepOf(g *game, line *record.Line, words string) (int, error) {
	id, err := v.phaseNamed(g, words)
	if err != nil {
		return 0, err
	}
	i := line.Find(id)
	if i < 0 {
		return 0, v.refuse("phase.unplayed", facts{Game: g.Name, Text: excerpt(string(id), 20)})
	}
	return i, nil
}

// entriesOf returns the serials of the first and last entries of a played phase.
func (v *visit) entriesOf(g *game, words string) (first, last int, err error) {
	line := g.line()
	i, err := v.stepOf(g, line, words)
	if err != nil {
		return 0, 0, err
	}
	if i > 0 {
		first = line.Steps[i-1].LastEntry
	}
	return first + 1, line.Steps[i].LastEntry, nil
}

// historyEntry opens with Date and Subject lines, which mapping tools look for.
func (g *game) historyEntry(e *record.Entry) string {
	f := facts{When: e.At.In(g.Zone()).Format(time.RFC1123Z), Command: g.subject(g.word("topic.notice", facts{})), Text: e.Text}
	switch e.Kind {
	case record.Results:
		turn := g.turn(e.Turn)
		f.Command = g.subject(g.word("topic.results", facts{Text: string(e.Phase)}))
		f.Text = paragraphs(g.classicHeader(), turn.Report.Listing)
	case record.Broadcast, record.Diary:
		f.Command, f.Text = g.subject(g.entryTitle(e)), indent(e.Text)
	}
	return g.word("history.entry", f)
}

// indent keeps people's text from passing for a line of the judge's.
func indent(text string) string { return "  " + strings.ReplaceAll(text, "\n", "\n  ") }

func (g *game) entryTitle(e *record.Entry) string {
	return g.word(wording("entry."+e.Kind), facts{Who: e.From, Phase: string(e.Phase)})
}

func (g *game) entryText(e *record.Entry) string { return g.entryTitle(e) + ":\n" + indent(e.Text) }

// sendMap mails the position now, or a played phase. On DPjudge, MAP also chooses
// the variant of a new game.
func sendMap(v *visit, s command.Statement) error {
	if _, _, isVariant := v.shelf.Variant(s.Args); isVariant && v.g != nil && v.g.Stage == record.Forming && v.member.Master && !v.namesGame(s.Args) {
		return v.performAs("SET VARIANT", s)
	}
	args := strings.Join(slices.DeleteFunc(strings.Fields(s.Args), func(word string) bool {
		return slices.Contains([]string{"GIF", "PDF", "PS", "PNG"}, fold(word))
	}), " ")
	g, phase := v.subjectGame(args)
	if g == nil {
		_, err := v.askedGame(args)
		return err
	}
	picture, name, text := g.pictureNow(), g.Phase.Name, g.position().Describe(g.label()).Listing
	if id, _ := v.phaseNamed(g, phase); phase != "" && (id != g.Phase.ID || g.Stage == record.Over) {
		line := g.line()
		i, err := v.stepOf(g, line, phase)
		if err != nil {
			return err
		}
		step := line.Steps[i]
		picture, name, text = g.pictureOf(step.Serial), step.Phase.Name, g.turn(step.Serial).Report.Listing
	}
	if picture != nil && v.picture != nil {
		return v.refuse("map.one", facts{})
	}
	v.picture = picture
	v.say("map", facts{Game: g.Name, Phase: name, Yes: picture != nil})
	v.said = append(v.said, text)
	return nil
}

func (g *game) pictureOf(serial int) *pictureRef {
	if _, ok := g.maker().(movemaker.Painter); !ok {
		return nil
	}
	return &pictureRef{Game: g.Name, Serial: serial, Played: true}
}

func (g *game) pictureNow() *pictureRef {
	picture := g.pictureOf(g.Serial)
	if picture != nil {
		picture.Played = false
	}
	return picture
}
