package writing

import (
	"strings"
	"testing"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot"
	"pbem.example/judge/internal/diplomacy/talk/deal"
	"pbem.example/judge/internal/diplomacy/talk/reading"
	"pbem.example/judge/parser/order"
	"pbem.example/judge/templates"
)

const england, france, germany adj.Power = 2, 3, 4

func opening() (pen Pen, terms deal.Terms) {
	pos := adj.Standard().Start()
	place := func(abbr string) adj.Place {
		at, _ := pos.Board.ParsePlace(abbr)
		return at
	}
	paris, _ := pos.UnitAt(place("PAR").Province)
	munich, _ := pos.UnitAt(place("MUN").Province)
	return Pen{Words: templates.Builtin(), Position: pos, From: germany, To: france}, deal.Terms{
		{Kind: deal.Peace}, {Kind: deal.Alliance, Against: england}, {Kind: deal.KeepOut, Province: place("ENG").Province},
		deal.Give(munich.SupportMove(paris, place("BUR"))), deal.Give(paris.Move(place("BUR"))),
	}
}

func TestADealIsOneSentence(t *testing.T) {
	t.Parallel()
	pen, terms := opening()
	terms[1].Until = deal.EndOf(1902)
	got := pen.Write([]deal.Point{deal.About(deal.Accept, terms[1:])})
	want := "Agreed: you move from Paris to Burgundy, I support that move from Munich, " +
		"we are allies against England until the end of 1902 and we both stay out of the English Channel."
	if got != want {
		t.Errorf("it writes %q", got)
	}
}

func TestItsExamplesAreUnderstood(t *testing.T) {
	t.Parallel()
	pen, terms := opening()
	point := deal.Point{Intent: deal.Examples}
	for _, term := range terms[:4] {
		point.Options = append(point.Options, deal.Terms{term})
	}
	reader := reading.Reader{Orders: order.NewReader(pen.Position.Board)}
	for i, example := range pen.facts(point).Each {
		read, _ := reader.Read(pen.Position, adj.Rules{}, reading.Letter{From: france, To: germany, Text: example})
		if len(read) != 1 || read[0].Unsure || !read[0].Terms().Cover(point.Options[i]) {
			t.Errorf("%q reads as %+v", example, read)
		}
	}
}

func TestEveryPointIsWordedInEveryMood(t *testing.T) {
	t.Parallel()
	pen, terms := opening()
	pen.Unasked = true
	points := []deal.Point{{Intent: deal.Reproach, Breach: deal.Breach{Term: terms[3], In: pen.Position.Phase}}, deal.About(deal.Propose, terms[:1])}
	for _, intent := range []deal.Intent{
		deal.Propose, deal.No, deal.Cancel, deal.Draw, deal.AskDeals, deal.AskOffer, deal.Pry, deal.Threat, deal.Complaint, deal.Rumour, deal.Apology,
		deal.Ponder, deal.Greeting, deal.Thanks, deal.Unread, deal.Accept, deal.Counter, deal.Confirm, deal.Remind, deal.Stands, deal.Nothing,
	} {
		points = append(points, deal.About(intent, terms))
	}
	for _, why := range []deal.Reason{
		deal.NoGain, deal.Distrust, deal.Leader, deal.OwnMoves, deal.Lapsed, deal.Impossible, deal.Occupied, deal.NotNow, deal.Builds, deal.Gone, deal.TooLong, deal.TooMany,
	} {
		points = append(points, deal.Point{Intent: deal.Decline, Options: []deal.Terms{terms}, Reason: why, Province: 1})
	}
	letters := map[string]bool{}
	for pen.Mood = range bot.Shifting {
		for pen.Posture = range bot.Desperate + 1 {
			text := pen.Write(points)
			// Paragraphs that are alike are written once.
			if letters[text] = true; strings.Count(text, "\n\n") != len(points)-1 || strings.Contains(text, "<no value>") || strings.Contains(text, " .") {
				t.Errorf("a %s, %s player writes:\n%s", pen.Mood, pen.Posture, text)
			}
		}
	}
	if len(letters) < 12 {
		t.Errorf("moods and postures make only %d different letters", len(letters))
	}
}

func TestALetterDoesNotRepeatItself(t *testing.T) {
	t.Parallel()
	pen, terms := opening()
	for i := range terms[:3] {
		terms[i].Until = deal.EndOf(1902)
	}
	second := terms[3]
	second.Order.Unit = pen.Position.UnitsOf(germany)[0]
	declined := func(t deal.Term) deal.Point {
		return deal.Point{Intent: deal.Decline, Options: []deal.Terms{{t}}, Reason: deal.Leader}
	}
	for once, points := range map[string][]deal.Point{
		"Agreed: until the end of 1902 we are allies against England, and we both stay out of the English Channel.": {deal.About(deal.Accept, terms[:3])},
		"I support that move from Munich and Berlin.":                                                               {deal.About(deal.Accept, deal.Terms{terms[3], second, terms[4]})},
		"too close to winning": {declined(terms[0]), declined(terms[2])},
	} {
		if got := pen.Write(points); strings.Count(got, once) != 1 {
			t.Errorf("it writes %q, want %q once", got, once)
		}
	}
}

func TestAnOpeningFitsItsProposal(t *testing.T) {
	t.Parallel()
	pen, terms := opening()
	pen.Unasked = true
	letters := map[string]bool{}
	for pen.Turn = range 7 {
		letters[pen.Write([]deal.Point{deal.About(deal.Propose, terms[:1])})] = true
		if got := pen.Write([]deal.Point{deal.About(deal.Propose, terms[1:2])}); strings.Count(got, "England") != 2 {
			t.Errorf("an alliance opens %q", got)
		}
		if got := pen.Write([]deal.Point{{Intent: deal.Propose, Options: []deal.Terms{terms[:1]}, Renews: true}}); !strings.Contains(strings.ToLower(got), "our peace") {
			t.Errorf("a renewal opens %q", got)
		}
	}
	if len(letters) != 7 {
		t.Errorf("seven powers have %d different first letters", len(letters))
	}
}
