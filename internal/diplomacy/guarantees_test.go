package diplomacy

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/parser/order"
)

// A mailer writes mails for one seat, whose units all have orders on file.
type mailer struct {
	g      *game
	rng    *rand.Rand
	seat   movemaker.SeatName
	onFile movemaker.Orders
	old    []string    // the orders on file, in notation
	others []adj.Order // legal orders that are not on file, for different units
}

func (m *mailer) pick(list ...string) string { return list[m.rng.IntN(len(list))] }

func (m *mailer) notation(o adj.Order) string {
	return m.g.position().now.Board.FormatOrder(o)
}

func (m *mailer) write(o adj.Order) string {
	return m.pick(m.notation(o), order.Words(m.g.position().now.Board, o))
}

func (m *mailer) chat() string {
	return m.pick("", "Hi all,", "Thanks!", "Changed my mind, this is better I think", "Sorry I was slow last time", "What a week it has been",
		"I never could read a map", "Is anyone still there?", "If only I had more time", "Maybe I'll win one day.", "Ann", "Sent from my phone",
		"Germany said some rude things yesterday.", "I don't trust Turkey", "Here you go", "You were right, it didn't work",
		"Who would have thought it", "Blorp zibble quux", "Sorry, I could not get to this before now because of one thing and another")
}

// talk puts orders into a sentence, or under a heading, that does not give them.
func (m *mailer) talk(orders []adj.Order) string {
	var texts []string
	for _, o := range orders {
		texts = append(texts, m.write(o))
	}
	if m.rng.IntN(4) == 0 {
		heading := m.pick("Turkey suggested:", "Last turn:", "If Turkey attacks:", "Plan B", "Tell Turkey:", "Here is what I told Turkey.")
		return heading + "\n" + strings.Join(texts, "\n")
	}
	return fmt.Sprintf(m.pick("Should it be %s?", "%s?", "Last year I tried %s.", "%s was my first idea.", "Turkey wants %s.", "You do %s.",
		"%s if Turkey agrees.", "If Turkey agrees, %s.", "Maybe %s.", "Tell Turkey: %s", "%s, says Turkey.", "%s. Just kidding.",
		"Blorp zibble %s.", "Blorp zibble: %s.", "%s blorp zibble.", "My cat is keen on %s, the silly thing.", "%s looks risky."),
		strings.Join(texts, m.pick(", ", " and ")))
}

// send gives the orders on file after a mail, and the reading.
func (m *mailer) send(paragraphs ...string) ([]string, movemaker.Reading, string) {
	m.g.onFile[m.seat] = m.onFile
	text := strings.Join(paragraphs, "\n\n")
	reading := m.g.mail(m.seat, text)
	return strings.Split(m.g.filed(m.seat), ", "), reading, text
}

func offered(reading movemaker.Reading, line string) bool {
	return slices.ContainsFunc(reading.Offers, func(o movemaker.Offer) bool { return o.Line == line })
}

// eachMailer runs a check many times in every type of phase.
func eachMailer(t *testing.T, check func(t *testing.T, m *mailer)) {
	for _, c := range []struct {
		name, state string
		seat        movemaker.SeatName
		onFile      string
	}{
		{"opening", "", "France", "A Par - Bur, A Mar - Spa, F Bre - Mao"},
		{"convoys", channel, "France", "A Bre H, F Eng H, F Mao H, A Par H"},
		{"retreats", retreats, "France", "A Bur R Gas, A Pic R Bre"},
		{"builds", twoBuilds, "France", "Build A Par, build F Bre"},
		{"removals", twoBuilds, "Italy", "Remove A Pie, remove A Tyr"},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := &mailer{g: newGame(t, c.state), rng: rand.New(rand.NewPCG(14, 2)), seat: c.seat}
			m.onFile = m.g.mail(c.seat, c.onFile).Orders
			m.old = strings.Split(m.g.filed(c.seat), ", ")
			p := m.g.position()
			for range 150 {
				m.others = nil
				for _, site := range p.now.Board.Provinces() {
					legal := slices.DeleteFunc(adj.LegalOrders(p.now, p.rulebook.stored.Options, site), func(o adj.Order) bool {
						return p.rulebook.prepared.seat(o.Power) != c.seat || o.Kind == adj.Waive || slices.Contains(m.old, p.now.Board.FormatOrder(p.now.AsRead(o)))
					})
					if len(legal) > 0 {
						m.others = append(m.others, p.now.AsRead(legal[m.rng.IntN(len(legal))]))
					}
				}
				m.rng.Shuffle(len(m.others), func(i, j int) { m.others[i], m.others[j] = m.others[j], m.others[i] })
				m.others = m.others[:min(len(m.others), 2)]
				check(t, m)
			}
		})
	}
}

func TestALineOfOrdersIsFiledWhateverChatStandsAroundIt(t *testing.T) {
	eachMailer(t, func(t *testing.T, m *mailer) {
		lines := []string{m.chat()}
		for _, o := range m.others {
			lines = append(lines, m.write(o), m.chat())
		}
		var alone []string
		for _, o := range m.others {
			alone = append(alone, m.notation(o))
		}
		_, clean, _ := m.send(strings.Join(alone, "\n"))
		filed, reading, text := m.send(strings.Join(lines, "\n"))
		for i, o := range m.others {
			if !slices.Contains(filed, m.notation(o)) || !slices.Contains(reading.Bare, 2*i+1) {
				t.Errorf("%q left %q, with the bare lines %v", text, filed, reading.Bare)
			}
		}
		if !slices.Equal(reading.Offers, clean.Offers) || reading.Doubtful || len(reading.Bare) != len(m.others) {
			t.Errorf("%q has the offers %q and the bare lines %v", text, reading.Offers, reading.Bare)
		}
	})
}

func TestTalkDisplacesNothingAndItsOrdersAreOffered(t *testing.T) {
	eachMailer(t, func(t *testing.T, m *mailer) {
		filed, reading, text := m.send(m.chat(), m.talk(m.others), m.chat())
		if !slices.Equal(filed, m.old) {
			t.Errorf("%q changed the orders to %q", text, filed)
		}
		for _, o := range m.others {
			if !offered(reading, m.notation(o)) {
				t.Errorf("%q does not offer %s: %q", text, m.notation(o), reading.Offers)
			}
		}
		for _, offer := range reading.Offers {
			if filed, _, _ := m.send(offer.Line); offer.Line != "" && !slices.Contains(filed, offer.Line) {
				t.Errorf("accepting %q left %q", offer.Line, filed)
			}
		}
	})
}

func TestTalkNeverDoublesAnOrderOfTheSameMail(t *testing.T) {
	eachMailer(t, func(t *testing.T, m *mailer) {
		parts := []string{"My orders:\n" + strings.Join(m.old, "\n"), m.talk(m.others)}
		m.rng.Shuffle(2, func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
		filed, reading, text := m.send(parts...)
		if !slices.Equal(filed, m.old) || !offered(reading, m.notation(m.others[0])) {
			t.Errorf("%q left %q, and offers %q", text, filed, reading.Offers)
		}
	})
}

func TestACorrectionIsFiledOrAskedAbout(t *testing.T) {
	eachMailer(t, func(t *testing.T, m *mailer) {
		p, o := m.g.position(), m.others[0]
		correction := fmt.Sprintf(m.pick("Actually, %s", "No wait, make that %s", "On second thoughts %s", "Sorry, I meant %s", "I'd much sooner it was %s"), m.write(o))
		filed, reading, text := m.send(m.chat(), correction)
		if !slices.Contains(filed, m.notation(o)) && !offered(reading, m.notation(o)) {
			t.Errorf("%q left %q, and offers %q", text, filed, reading.Offers)
		}
		unit := p.now.Board.ProvinceName(must(p.rulebook.prepared.reader().Province(p.now, m.old[0][:5])))
		for _, doubt := range []string{
			m.pick("Please cancel that order", "Scratch that.", "Ignore my last mail", "I take that back"),
			fmt.Sprintf(m.pick("I got %s wrong", "Changed my mind about %s", "Actually %s needs another look"), unit),
			m.pick("Don't play ", "Cancel ") + m.old[0],
			m.write(o) + m.pick("\nPlease cancel that order", "\n\nScratch that", ". Never mind."),
		} {
			if filed, reading, text := m.send(doubt); !slices.Equal(filed, m.old) || len(reading.Offers) == 0 {
				t.Errorf("%q left %q, and offers %q", text, filed, reading.Offers)
			}
		}
	})
}

func TestBareLines(t *testing.T) {
	g := newGame(t, "")
	for text, want := range map[string]bool{
		"A Par - Bur, A Mar - Spa": true, "Paris to Moscow": true, "My orders: Par-Bur": true, "1. France: F Bre H": true,
		"Please move Paris to Picardy and Brest to the Channel.": true, "A PAR - BUR (Army Paris moves to Burgundy)": true,
		"Deal. Brest to the Mid-Atlantic it is.": false, "Brest to the Mid-Atlantic it is.": false, "I will move Paris to Picardy": false,
		"OK, Brest to the Mid-Atlantic": false, "A Par - Bur?": false, "A Mun - Ruh": false, "Paris to Picardy if you agree": false,
	} {
		if got := len(g.mail("France", text).Bare) > 0; got != want {
			t.Errorf("%q: bare is %v", text, got)
		}
	}
}

func TestTheWordsOfAnOffer(t *testing.T) {
	for text, want := range map[string]string{
		"Paris to Gascony, maybe":    `[{Did you mean "Army Paris moves to Gascony", in place of "Army Paris moves to Burgundy"? A PAR - GAS PAR}]`,
		"Brest to Gascony, maybe":    `[{Did you mean "Fleet Brest moves to Gascony"? F BRE - GAS BRE}]`,
		"Par-Pic? Par-Gas? Par-Bur?": `[{Did you mean "Army Paris moves to Gascony", in place of "Army Paris moves to Burgundy"? A PAR - GAS PAR}]`,
		"Don't send Paris to Burgundy": `[{You wrote "Don't send Paris to Burgundy". Do you want to change "Army Paris moves to Burgundy"? ` +
			`It stays on file until you write what Paris should do instead.  PAR}]`,
		"Don't send Paris to Gascony": "[]",
		"Paris to Burgundy, maybe":    "[]",
	} {
		g := newGame(t, "")
		g.mail("France", "A Par - Bur")
		offers := []struct{ Question, Line, Unit string }{}
		for _, o := range g.mail("France", text).Offers {
			offers = append(offers, struct{ Question, Line, Unit string }{o.Question, o.Line, o.Unit})
		}
		wantEqual(t, fmt.Sprint(offers), want)
	}
}

func TestConsideringOffersOnlyWhatCanBeRead(t *testing.T) {
	g := newGame(t, "")
	lines := []string{"Ann, in Paris", "A Par - Bur", "A Mar - Pie", "F Bre - Pcrdyyy", "A Mun - Ruh", "Please cancel that order"}
	offers := must(g.position().Consider("France", g.mail("France", "A Par - Bur").Orders, lines))
	if len(offers) != 1 || offers[0].Line != "A MAR - PIE" {
		t.Errorf("got %q", offers)
	}
}
