package order

import (
	"slices"
	"strconv"
	"strings"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/words"
)

// section is a run of entries under one heading such as "Fall 1901:".
type section struct {
	first   int    // its first entry
	heading string // as written, if it names a phase that is not the open one
}

// dating is what a heading says of its phase, set against the open one. It may
// name several, as "Summer retreats and Fall moves" does.
type dating struct {
	season, year, kind clue
}

type clue struct{ named, fits bool }

func (c *clue) add(fits bool) { c.named, c.fits = true, c.fits || fits }

func (c clue) misfits() bool { return c.named && !c.fits }

func (d dating) elsewhen() bool { return d.season.misfits() || d.year.misfits() || d.kind.misfits() }

const (
	longestHeading = 14 // tokens
	// yearsAround tells a game's years from those of the calendar and from other numbers.
	yearsAround = 20
)

// readSeason opens a section if the clause at the cursor names a phase. It
// leaves the words to be read as a lead-in or as chat.
func (g *reading) readSeason() {
	if g.parser.Scene.Pos == nil || g.parser.Sees(0, words.Province|words.TypeWord) && !g.parser.Sees(1, words.Number) {
		return
	}
	end, plainly := g.parser.At, true
	for ; end < g.parser.Limit && end-g.parser.At < longestHeading; end++ {
		t := &g.parser.Tokens[end]
		if t.Is(words.Separator|words.Colon|words.Past) || t.Is(words.Province) && !t.Is(words.Lead|words.Article|words.To|words.In) {
			break
		}
		plainly = plainly && !t.Is(words.Self) && (t.Is(words.Lead|words.Article|words.In|words.Of|words.Number|words.Possessive|words.PowerName|words.Nation|words.TypeWord|words.Verb|words.Dash|words.Opening|words.Closing) || namesKind(t))
	}
	marked := end < g.parser.Limit && g.parser.Tokens[end].Is(words.Colon)
	alone := end == g.parser.Limit || end+1 == g.parser.Limit && g.parser.Tokens[end].Is(words.Stop)
	// Below "Fall 1901", "Retreats:" is still about that Fall.
	d := dating{season: g.dating.season, year: g.dating.year}
	if end == g.parser.At || !plainly && !marked || !g.date(&d, g.parser.Tokens[g.parser.At:end], marked || alone) {
		return
	}
	s := section{first: len(g.entries)}
	if d.elsewhen() {
		s.heading = g.parser.Span(g.parser.At, end)
	}
	trailing := len(g.entries) > 0 && g.entries[len(g.entries)-1].Kind != Chat && g.entries[len(g.entries)-1].LastLine == int(g.parser.Tokens[g.parser.At].Line)
	if g.sections = append(g.sections, s); marked || alone && !trailing {
		g.dating, g.block = d, s.heading
	}
}

// resumeSection ends, with its line, the reach of a phase named in passing: "In Fall, Bur - Bel".
func (g *reading) resumeSection() {
	if n := len(g.sections); n > 0 && g.sections[n-1].heading != g.block {
		g.sections = append(g.sections, section{len(g.entries), g.block})
	}
}

func namesKind(t *words.Token) bool {
	return t.Spelt("retreats", "builds", "adjustments", "moves", "my moves", "movement")
}

// date gathers what words say of a phase, and reports whether they say anything.
func (g *reading) date(d *dating, tokens []words.Token, isHeading bool) bool {
	var found dating
	now, kindWord := g.parser.Scene.Pos.Phase, false
	for i := range tokens {
		t := &tokens[i]
		written := strings.ToLower(g.parser.Written(t))
		if t.Is(words.Number) {
			found.addNumber(written, now)
			continue
		}
		found.addSeason(written[strings.LastIndexByte(written, ' ')+1:], now)
		if isHeading && namesKind(t) {
			kindWord = true
			switch written {
			case "retreats":
				found.kind.add(now.Kind == adjudicator.Retreats)
			case "builds", "adjustments":
				found.kind.add(now.Kind == adjudicator.Adjustments)
			default: // many players call the orders of any phase moves
				found.kind.fits = true
			}
		}
	}
	if found.season.named || found.year.named {
		*d = found
		return true
	}
	d.kind = found.kind
	return kindWord && len(tokens) <= 2
}

// addSeason follows the zines, in which Summer and Autumn are also the retreats,
// and the classic judges, in which builds belong to Fall.
func (d *dating) addSeason(word string, now adjudicator.Phase) {
	switch word {
	case "spring":
		d.season.add(now.Season == adjudicator.Spring)
	case "summer":
		d.season.add(now.Season == adjudicator.Spring && now.Kind == adjudicator.Retreats)
	case "fall", "autumn":
		d.season.add(now.Season != adjudicator.Spring)
	case "winter":
		d.season.add(now.Season == adjudicator.Winter)
	}
}

// addNumber reads "1901", "F1901M", "F1901" and "F'01".
func (d *dating) addNumber(word string, now adjudicator.Phase) {
	if phase, err := adjudicator.ParsePhase(word); err == nil {
		d.season.add(phase == now)
		return
	}
	season := map[byte]string{'s': "spring", 'f': "fall", 'w': "winter"}[word[0]]
	if season != "" {
		word = strings.TrimLeft(word[1:], "'’")
	}
	year, err := strconv.Atoi(word)
	if len(word) == 2 && (season != "" || d.season.named) {
		year += now.Year - now.Year%100
	}
	if err == nil && len(word) > 1 && max(year-now.Year, now.Year-year) <= yearsAround {
		d.year.add(year == now.Year)
		d.addSeason(season, now)
	}
}

// setAsideOtherPhases keeps the orders of another phase from displacing those of
// the open one. If one heading stands over all the orders, it is more likely a
// slip of the pen, and they are only marked.
func (g *reading) setAsideOtherPhases() {
	if !slices.ContainsFunc(g.sections, func(s section) bool { return s.heading != "" }) {
		return
	}
	headings := map[string]bool{}
	sections, heading := g.sections, ""
	for i := range g.entries {
		for ; len(sections) > 0 && sections[0].first <= i; sections = sections[1:] {
			heading = sections[0].heading
		}
		if e := &g.entries[i]; e.Kind == Understood || e.Kind.Failed() || e.Order.Kind != adjudicator.NoOrder {
			e.Heading, headings[heading] = heading, true
		}
	}
	for i := range g.entries {
		if e := &g.entries[i]; e.Heading != "" && len(headings) > 1 {
			*e = Entry{Kind: Remark, Problem: OtherPhase, Text: e.Text, FirstLine: e.FirstLine, LastLine: e.LastLine, Heading: e.Heading}
		}
	}
}
