package talk

import (
	"strconv"
	"strings"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/syntax"
	"pbem.example/judge/parser/order/internal/words"
)

// dating is what a heading says of its phase, set against the open one. It may
// name several, as "Summer retreats and Fall moves" does.
type dating struct {
	season, year, kind clue
}

type clue struct{ named, fits bool }

func (c *clue) add(fits bool) { c.named, c.fits = true, c.fits || fits }

func (c clue) misfits() bool { return c.named && !c.fits }

func (d dating) otherPhase() bool { return d.season.misfits() || d.year.misfits() || d.kind.misfits() }

const (
	longestHeading = 14 // tokens
	// yearsAround tells a game's years from those of the calendar and from other numbers.
	yearsAround = 20
)

// markSeasons gives each clause the heading above it, if that names another phase
// than now. A phase named in passing reaches to the end of its line: "In Fall, Bur - Bel".
func markSeasons(now adjudicator.Phase, text *words.Text, clauses []syntax.Clause, verdicts []Verdict) {
	var dated dating // by the last heading that named a phase
	block, heading, trailing := "", "", false
	for i := range clauses {
		c := &clauses[i]
		if c.OpensLine {
			heading, trailing = block, false
		}
		end, plainly := headingEnd(text.Tokens, c.Start)
		limit := int(text.Tokens[c.Start].LineEnd)
		marked := end < limit && text.Tokens[end].Is(words.Colon)
		alone := end == limit || end+1 == limit && text.Tokens[end].Is(words.Stop)
		// Below "Fall 1901", "Retreats:" is still about that Fall.
		d := dating{season: dated.season, year: dated.year}
		if end > c.Start && (plainly || marked) && d.read(now, text, text.Tokens[c.Start:end], marked || alone) {
			if heading = ""; d.otherPhase() {
				heading = text.Span(c.Start, end)
			}
			if marked || alone && !trailing {
				dated, block = d, heading
			}
		}
		verdicts[i].Heading, trailing = heading, trailing || c.Kind == syntax.Orders || c.Kind == syntax.Failed
	}
}

// headingEnd finds where a heading that starts at a token would end, and reports
// whether it is made only of a heading's words.
func headingEnd(tokens []words.Token, start int) (end int, plainly bool) {
	const usual = words.Lead | words.Article | words.In | words.Of | words.Number | words.Possessive | words.PowerName | words.Nation |
		words.TypeWord | words.Verb | words.Dash | words.Opening | words.Closing
	line := tokens[start:min(int(tokens[start].LineEnd), start+longestHeading)]
	if line[0].Is(words.Province|words.TypeWord) && (len(line) == 1 || !line[1].Is(words.Number)) {
		return start, false
	}
	plainly = true
	for i := range line {
		t := &line[i]
		if t.Is(words.Separator|words.Colon) || t.Says(words.Past) || t.Is(words.Province) && !t.Is(words.Lead|words.Article|words.To|words.In) {
			return start + i, plainly
		}
		plainly = plainly && !t.Has(words.Self) && (t.Is(usual) || t.Has(words.PhaseNoun))
	}
	return start + len(line), plainly
}

// read gathers what tokens say of a phase, and reports whether they say anything.
func (d *dating) read(now adjudicator.Phase, text *words.Text, tokens []words.Token, isHeading bool) bool {
	var found dating
	kindWord := false
	for i := range tokens {
		t := &tokens[i]
		if t.Is(words.Number) {
			found.addNumber(strings.ToLower(text.Written(t)), now)
			continue
		}
		if name := t.Word.Spelling; len(name) > 1 {
			found.addSeason(words.SeasonOf(name[strings.LastIndexByte(name, ' ')+1:]), now)
		}
		if !isHeading || !t.Has(words.PhaseNoun) {
			continue
		}
		switch kindWord = true; {
		case t.Is(words.Retreats):
			found.kind.add(now.Kind == adjudicator.Retreats)
		case t.Is(words.Moves | words.Lead): // many players call the orders of any phase moves
			found.kind.fits = true
		default:
			found.kind.add(now.Kind == adjudicator.Adjustments)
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
func (d *dating) addSeason(season words.Season, now adjudicator.Phase) {
	switch season {
	case words.Spring:
		d.season.add(now.Season == adjudicator.Spring)
	case words.Summer:
		d.season.add(now.Season == adjudicator.Spring && now.Kind == adjudicator.Retreats)
	case words.Fall:
		d.season.add(now.Season != adjudicator.Spring)
	case words.Winter:
		d.season.add(now.Season == adjudicator.Winter)
	}
}

// addNumber reads "1901", "F1901M", "F1901" and "F'01".
func (d *dating) addNumber(word string, now adjudicator.Phase) {
	if phase, err := adjudicator.ParsePhase(word); err == nil {
		d.season.add(phase == now)
		return
	}
	season := words.SeasonOf(word[:1])
	if season != words.NoSeason {
		word = strings.TrimLeft(word[1:], "'’")
	}
	year, err := strconv.Atoi(word)
	if len(word) == 2 && (season != words.NoSeason || d.season.named) {
		year += now.Year - now.Year%100
	}
	if err == nil && len(word) > 1 && max(year-now.Year, now.Year-year) <= yearsAround {
		d.year.add(year == now.Year)
		d.addSeason(season, now)
	}
}
