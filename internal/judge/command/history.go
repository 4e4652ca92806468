package command

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/inbound"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/wording"
	syntax "pbem.example/judge/parser/command"
)

const maxHistoryLines = 20_000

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
func history(r *request, s statement) error {
	words := strings.Fields(s.Args)
	options := slices.IndexFunc(append(slices.Clone(words), "ALL"), isHistoryKey)
	g, err := askedGame(r, strings.Join(words[:options], " "))
	if err != nil {
		return err
	}
	q, err := readHistoryQuery(r, g, words[options:], s)
	if err != nil {
		return err
	}
	var entries []string
	cut, room := false, r.Room()-2000
	for serial := q.last; serial >= q.first && !cut; serial-- {
		if cut = r.Games.Tx.Spent(); cut {
			break
		}
		entry := g.Entry(serial)
		if entry.At.Before(q.from) {
			break
		}
		if !g.Record.Shows(serial, entry) || entry.At.After(q.to) || q.resultsOnly && entry.Kind != record.Results {
			continue
		}
		text := historyEntry(g, entry)
		q.lines, room = q.lines-strings.Count(text, "\n")-2, room-inbound.SentSize(text)
		if cut = q.lines < 0 || room < 0; !cut || len(entries) == 0 {
			entries = append(entries, text)
		}
	}
	slices.Reverse(entries)
	r.Say("history", wording.Facts{Game: g.Record.Name, N: len(entries), Yes: cut})
	r.Answer.Add(entries...)
	return nil
}

func readHistoryQuery(r *request, g *game.Game, words []string, s statement) (q historyQuery, err error) {
	q = historyQuery{to: r.Now(), first: 1, last: g.Record.Entries, lines: 1000}
	reading := dates(r, g)
	reading.Past = true
	broad, bounded := false, false
	for len(words) > 0 && err == nil {
		end := 1 + slices.IndexFunc(append(slices.Clone(words[1:]), "ALL"), isHistoryKey)
		key, value := strings.ToUpper(words[0]), strings.Join(words[1:end], " ")
		words, bounded = words[end:], bounded || key != "LINES"
		switch key {
		case "FROM":
			reading.DefaultTime = 0
			q.from, err = syntax.ParseDate(value, reading)
		case "TO":
			reading.DefaultTime = 24*time.Hour - time.Minute
			q.to, err = syntax.ParseDate(value, reading)
		case "LINES":
			if q.lines, err = strconv.Atoi(value); err != nil || q.lines < 1 {
				return q, r.Misused(s)
			}
			q.lines = min(q.lines, maxHistoryLines)
		case "EXCLSTART":
			q.first, _, err = entriesOf(r, g, value)
			q.resultsOnly = true
		case "EXCLEND":
			_, q.last, err = entriesOf(r, g, value)
			q.resultsOnly = true
		case "BROAD":
			broad = true
		case "ALL":
			q.lines = maxHistoryLines
		}
	}
	if !bounded {
		q.from = r.Now().AddDate(0, 0, -7)
	}
	q.resultsOnly = q.resultsOnly && !broad
	return q, badDate(err)
}

// stepOf finds a played phase of a game.
func stepOf(r *request, g *game.Game, line *record.Line, words string) (int, error) {
	id, err := phaseNamed(g, words)
	if err != nil {
		return 0, err
	}
	i := line.Find(id)
	if i < 0 {
		return 0, r.Refuse("phase.unplayed", wording.Facts{Game: g.Record.Name, Text: wording.Excerpt(string(id), 20)})
	}
	return i, nil
}

// entriesOf returns the serials of the first and last entries of a played phase.
func entriesOf(r *request, g *game.Game, words string) (first, last int, err error) {
	line := g.Line()
	i, err := stepOf(r, g, line, words)
	if err != nil {
		return 0, 0, err
	}
	if i > 0 {
		first = line.Steps[i-1].LastEntry
	}
	return first + 1, line.Steps[i].LastEntry, nil
}

// historyEntry opens with Date and Subject lines, which mapping tools look for.
func historyEntry(g *game.Game, e *record.Entry) string {
	f := wording.Facts{When: e.At.In(g.Record.Zone()).Format(time.RFC1123Z), Command: g.Subject(g.Word("topic.notice", wording.Facts{})), Text: e.Text}
	switch e.Kind {
	case record.Results:
		turn := g.Turn(e.Turn)
		f.Command = g.Subject(g.Word("topic.results", wording.Facts{Text: string(e.Phase)}))
		f.Text = wording.Paragraphs(g.ClassicHeader(), turn.Report.Listing)
	case record.Broadcast, record.Diary:
		f.Command, f.Text = g.Subject(g.EntryTitle(e)), wording.Indent(e.Text)
	}
	return g.Word("history.entry", f)
}

// sendMap mails the position now, or a played phase. On DPjudge, MAP also chooses
// the variant of a new game.
func sendMap(r *request, s statement) error {
	if _, _, isVariant := r.Games.Service.Shelf.Variant(s.Args); isVariant && r.Game() != nil && r.Game().Record.Stage == record.Forming && r.Member().Master && !r.Reader().NamesGame(s.Args) {
		return r.PerformAs("SET VARIANT", s)
	}
	args := without(s.Args, "GIF", "PDF", "PS", "PNG")
	g, phase := subjectGame(r, args)
	if g == nil {
		_, err := askedGame(r, args)
		return err
	}
	picture, name, text := g.PictureNow(), g.Record.Phase.Name, g.Position().Describe(g.Label()).Listing
	if id, _ := phaseNamed(g, phase); phase != "" && (id != g.Record.Phase.ID || g.Record.Stage == record.Over) {
		line := g.Line()
		i, err := stepOf(r, g, line, phase)
		if err != nil {
			return err
		}
		step := line.Steps[i]
		picture, name, text = g.PictureOf(step.Serial), step.Phase.Name, g.Turn(step.Serial).Report.Listing
	}
	if picture != nil && r.Answer.Picture != nil {
		return r.Refuse("map.one", wording.Facts{})
	}
	r.Answer.Picture = picture
	r.Say("map", wording.Facts{Game: g.Record.Name, Phase: name, Yes: picture != nil})
	r.Answer.Add(text)
	return nil
}
