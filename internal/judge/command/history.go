package command

import (
	"cmp"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/inbound"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	syntax "pbem.example/judge/parser/command"
)

const maxHistoryLines = 20_000

// A historyQuery selects entries of a game's log.
type historyQuery struct {
	from, to time.Time
	lines    int
	// first and last are the serials that bound the entries.
	first, last int
	// The entries from serial leaveFrom to just before leaveTo are left out; with
	// broad, only the results among them.
	leaveFrom, leaveTo int
	broad              bool
}

func (q historyQuery) leavesOut(serial int, e *record.Entry) bool {
	return serial >= q.leaveFrom && serial < q.leaveTo && (e.Kind == record.Results || !q.broad)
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
	entries, cut := historyEntries(r, g, q)
	r.Say("history", wording.Facts{Game: g.Record.Name, N: len(entries), Yes: cut})
	if len(entries) == 0 {
		return nil
	}
	r.Answer.Add(historyHead(g))
	r.Answer.Add(entries...)
	last := g.Record.Entries
	cut = cut || q.last < last || g.Entry(last).At.After(q.to) || q.leaveFrom <= last && last < q.leaveTo
	r.Tell(game.Report{wording.Of("history.end", struct {
		Cut     bool
		Outcome string
	}{cut, g.OutcomeLine()})})
	return nil
}

// historyHead names the game and its rules. jDip throws away all that stands above it.
func historyHead(g *game.Game) string {
	head, _ := g.ClassicLines()
	rules := g.Position().Describe(g.Label()).UnusualRules()
	return wording.Paragraphs(head, g.Words().Text(wording.Of("history.rules", rules)))
}

// historyEntries words the oldest entries that fit.
func historyEntries(r *request, g *game.Game, q historyQuery) (entries []string, cut bool) {
	const framing = 6000 // bytes, for what stands above and below the entries
	room, steps := r.Room()-framing, g.Line().Steps
	first := 1 + sort.Search(g.Record.Entries, func(i int) bool { return !g.Entry(i + 1).At.Before(q.from) })
	for serial := max(first, q.first); serial <= q.last; serial++ {
		if r.Games.Tx.Spent() {
			return entries, true
		}
		entry := g.Entry(serial)
		if entry.At.After(q.to) {
			break
		}
		step := slices.IndexFunc(steps, func(s record.Step) bool { return s.Serial == entry.Turn })
		if !g.Record.Shows(serial, entry) || q.leavesOut(serial, entry) {
			continue
		}
		text := historyEntry(g, entry, step < 0)
		if entry.Kind == record.Results && step == 0 {
			text = wording.Paragraphs(openingEntry(g, entry), text)
		}
		q.lines, room = q.lines-strings.Count(text, "\n")-2, room-inbound.SentSize(text)
		if room < 0 || q.lines < 0 && len(entries) > 0 {
			return entries, true
		}
		entries = append(entries, text)
	}
	return entries, false
}

func readHistoryQuery(r *request, g *game.Game, words []string, s statement) (q historyQuery, err error) {
	q = historyQuery{to: r.Now(), last: g.Record.Entries}
	reading := dates(r, g)
	reading.Past = true
	lines, bounded := 1000, false
	for len(words) > 0 && err == nil {
		end := 1 + slices.IndexFunc(append(slices.Clone(words[1:]), "ALL"), isHistoryKey)
		key, value := strings.ToUpper(words[0]), strings.Join(words[1:end], " ")
		words, bounded = words[end:], bounded || key != "LINES"
		switch key {
		case "FROM":
			reading.DefaultTime = 0
			if q.from, err = syntax.ParseDate(value, reading); err != nil {
				if first, _, noPhase := entriesOf(r, g, value); noPhase == nil {
					q.from, q.first, err = time.Time{}, first, nil
				}
			}
		case "TO":
			reading.DefaultTime = 24*time.Hour - time.Minute
			if q.to, err = syntax.ParseDate(value, reading); err != nil {
				if _, last, noPhase := entriesOf(r, g, value); noPhase == nil {
					q.to, q.last, err = r.Now(), last, nil
				}
			}
		case "LINES":
			if q.lines, err = strconv.Atoi(value); err != nil || q.lines < 1 {
				return q, r.Misused(s)
			}
		case "EXCLSTART":
			q.leaveFrom, _, err = entriesOf(r, g, value)
			q.leaveTo, lines = cmp.Or(q.leaveTo, g.Record.Entries+1), maxHistoryLines
		case "EXCLEND":
			q.leaveTo, _, err = entriesOf(r, g, value)
			lines = maxHistoryLines
		case "BROAD":
			q.broad = true
		case "ALL":
			lines = maxHistoryLines
		}
	}
	if !bounded {
		q.from = r.Now().AddDate(0, 0, -7)
	}
	q.lines = min(cmp.Or(q.lines, lines), maxHistoryLines)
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

// entriesOf returns the serials of a phase's first and last entries in the log. A phase
// that was skipped, or is to come, has none: its first is the one after its last.
func entriesOf(r *request, g *game.Game, words string) (first, last int, err error) {
	id, err := phaseNamed(g, words)
	if err != nil {
		return 0, 0, err
	}
	line := g.Line()
	entriesBefore := func(step int) int {
		if step == 0 {
			return 0
		}
		return line.Steps[step-1].LastEntry
	}
	planner, ordered := g.Position().(movemaker.Planner)
	if !ordered {
		i, err := stepOf(r, g, line, words)
		if err != nil {
			return 0, 0, err
		}
		return entriesBefore(i) + 1, entriesBefore(i + 1), nil
	}
	if planner.Compare(id) > 0 {
		return g.Record.Entries + 1, g.Record.Entries, nil
	}
	i := sort.Search(len(line.Steps), func(i int) bool {
		then, ok := positionBefore(g, g.Turn(line.Steps[i].Serial)).(movemaker.Planner)
		return ok && then.Compare(id) <= 0
	})
	switch first = entriesBefore(i) + 1; {
	case planner.Compare(id) == 0:
		return first, g.Record.Entries, nil
	case line.Find(id) == i:
		return first, entriesBefore(i + 1), nil
	}
	return first, first - 1, nil
}

func positionBefore(g *game.Game, turn *record.Turn) movemaker.Position {
	return txn.Must(g.Maker().Open(turn.Rules, turn.Before))
}

// openingEntry gives the position before a game's first results, which in an
// imported game need not be the board's.
func openingEntry(g *game.Game, results *record.Entry) string {
	turn := g.Turn(results.Turn)
	listing := positionBefore(g, turn).Describe(movemaker.Label{Game: g.Record.Name, Serial: turn.Serial}).Listing
	return entryWith(g, results, g.Word("topic.opening_subject", wording.Facts{Text: string(results.Phase)}), listing)
}

// tightWaiver is a waived build as format 1 stored it. jDip needs two blanks.
var tightWaiver = regexp.MustCompile(`(?m)^(\S+): (Build waived\.)$`)

// historyEntry sets results that were rolled back apart, or mapping tools would play them.
func historyEntry(g *game.Game, e *record.Entry, undone bool) string {
	switch e.Kind {
	case record.Results:
		if undone {
			return entryWith(g, e, g.Words().Text(wording.Of("history.undone", struct{}{})), wording.Indent(g.Turn(e.Turn).Report.Listing))
		}
		listing := tightWaiver.ReplaceAllString(g.Turn(e.Turn).Report.Listing, "$1:  $2")
		return entryWith(g, e, g.Word("topic.results", wording.Facts{Text: string(e.Phase)}), listing)
	case record.Broadcast, record.Diary:
		return entryWith(g, e, g.EntryTitle(e), wording.Indent(e.Text))
	}
	return entryWith(g, e, g.Word("topic.notice", wording.Facts{}), e.Text)
}

// entryWith opens with Date and Subject lines, which mapping tools look for.
func entryWith(g *game.Game, e *record.Entry, topic, text string) string {
	return g.Word("history.entry", wording.Facts{When: e.At.In(g.Record.Zone()).Format(time.RFC1123Z), Command: g.Subject(topic), Text: text})
}

// sendMap mails the position now, or a played phase. On DPjudge, MAP also chooses
// the variant of a new game.
func sendMap(r *request, s statement) error {
	if choosesBoard(r, s.Args) {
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

// choosesBoard reports whether MAP is DPjudge's. Under CREATE it is so even for a
// board that this judge lacks, or that a game is named after.
func choosesBoard(r *request, args string) bool {
	if r.Game() == nil || r.Game().Record.Stage != record.Forming || !r.Member().Master || without(args, "GIF", "PDF", "PS", "PNG") == "" {
		return false
	}
	_, _, isVariant := r.Games.Service.Shelf.Variant(args)
	if r.Answer.Topic == "topic.created" {
		return isVariant || !r.Reader().NamesGame(args)
	}
	return isVariant && !r.Reader().NamesGame(args)
}
