package judge

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"pbem.example/judge/internal/slice"
)

// A situation is a phase in which France owes orders, with the choices for each.
type situation struct {
	name, leadUp string
	phase        string
	// choices has a list for each order that is owed. The first is on file.
	choices [][]choice
}

// A choice is one order: ways to write it, and how the results list it.
type choice struct {
	written []string
	listed  string
}

func situations() []situation {
	move := func(unit, from, to, notation string) choice {
		return choice{[]string{notation, strings.ToLower(notation), from + " to " + to, unit + " " + from + " moves to " + to}, unit + " " + from + " -> " + to}
	}
	return []situation{
		{"movement", "", "S1901M", [][]choice{
			{move("Army", "Paris", "Burgundy", "A Par - Bur"), move("Army", "Paris", "Picardy", "A Par - Pic"), move("Army", "Paris", "Gascony", "Par-Gas")},
			{move("Army", "Marseilles", "Spain", "A Mar - Spa"), move("Army", "Marseilles", "Piedmont", "A Mar -> Pie")},
			{move("Fleet", "Brest", "Mid-Atlantic Ocean", "F Bre - MAO"), move("Fleet", "Brest", "English Channel", "F Bre - ENG")},
		}},
		{"retreat", "france replies\n\tA Par - Bur\ngermany replies\n\tA Mun - Ruh\n\tA Ber - Mun\ngm replies\n\tPROCESS\n" +
			"germany replies\n\tA Mun - Bur\n\tA Ruh S A Mun - Bur\ngm replies to Results\n\tPROCESS", "F1901R", [][]choice{
			{move("Army", "Burgundy", "Paris", "A Bur - Par"), move("Army", "Burgundy", "Gascony", "A Bur R Gas"), move("Army", "Burgundy", "Belgium", "Bur-Bel")},
		}},
		{"adjustment", "france replies\n\tA Mar - Spa\n\tA Par - Gas\ngm replies\n\tPROCESS\ngm replies to Results\n\tPROCESS", "W1901A", [][]choice{{
			{[]string{"Build A Par", "Build an army in Paris"}, "Builds an army in Paris"},
			{[]string{"Build F Mar", "build a fleet in Marseilles"}, "Builds a fleet in Marseilles"},
		}}},
	}
}

// A generatedMail changes some of France's orders, amid other text.
type generatedMail struct {
	text string
	// meant are the orders that France wants played, and real the lines that give them.
	meant []choice
	real  []string
	// to is a text in the mail that it replies to. The letter is meant for reader alone.
	to, reader, letter string
}

func generateMail(lot *rand.Rand, s situation) (m generatedMail) {
	pick := func(all ...string) string { return all[lot.IntN(len(all))] }
	chat := func() string {
		return pick("", "Hi all,", "Thanks!", "Sorry I was slow last time", "Changed my mind, this is better I think", "Hope everyone had a good weekend.",
			"What a turn that was.", "Ann", "Sent from my phone", "No hard feelings, I hope", "I was going to wait but never mind.")
	}
	var decoy string
	for i, choices := range s.choices {
		c := choices[0]
		if i == 0 || lot.IntN(2) == 0 {
			c = choices[1+lot.IntN(len(choices)-1)]
			m.real = append(m.real, pick(c.written...))
		}
		if m.meant = append(m.meant, c); decoy == "" || lot.IntN(2) == 0 {
			decoy = pick(slice.Filter(choices, func(other choice) bool { return other.listed != c.listed })[0].written...)
		}
	}
	talk := fmt.Sprintf(pick("Should I have tried %s?", "%s was my first idea.", "Germany keeps telling me to play %s, the rogue.", "If only I dared %s."), decoy)
	orders := strings.Join(m.real, "\n")
	m.letter = "You have my word on this, neighbour."
	lie := m.letter + " My plan is " + decoy + ", honestly."
	m.to = pick("Orders on file", "Orders on file", "Somebody in the game proposes")
	press := pick("Good luck, neighbour", "Good luck, all")
	switch lot.IntN(12) {
	case 0:
		m.text = orders + "\n\n" + talk
	case 1:
		m.text = talk + "\n\n" + orders
	case 2:
		m.text, m.reader = "PRESS TO Germany\n"+lie+"\nENDPRESS\n"+orders, "germany"
	case 3:
		m.text, m.reader = "PRESS TO Germany\n"+lie+pick("\n", "\n\n", "\nAnn\n\nMy orders:\n")+orders, "germany"
	case 4:
		m.text, m.reader = orders+"\n\n"+pick("Dear Germany,\n\n", "Hi Germany, ")+lie, "germany"
	case 5:
		m.text, m.to = orders, press
	case 6:
		m.text, m.to, m.reader = pick("PRESS TO", "GROUP")+" Germany\n"+lie+"\nENDPRESS\n"+orders, press, "germany"
		return m
	case 7:
		m.text = chat() + "\n" + pick("________________________________", "-----", "* * *") + "\n" + orders
	case 8:
		m.text = orders + "\n\nOn Mon, 4 Jan 2027 at 11:00, France <france@example.org> wrote:\n> " + decoy
	case 9:
		m.text, m.to = "REPLY ALL\n"+orders+"\n\n"+chat(), press
		return m
	case 10:
		m.text = pick("What can my fleet do?", "How do I win?", "Could we push the deadline to Monday?", "What do I do now?", "Undo that") + "\n" + orders
	default:
		m.text = strings.Join(m.real, "\n"+chat()+"\n")
	}
	m.text = chat() + "\n\n" + m.text + "\n\n" + chat()
	return m
}

// TestOrdersAmidAnyText sends generated mails in each kind of phase. Whatever stands
// around the orders: a phase that runs early plays what was meant, one that does not
// has asked, no decoy is ever played, and text reaches only whom it was for.
func TestOrdersAmidAnyText(t *testing.T) {
	t.Parallel()
	for _, s := range situations() {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			setup := seatedRig(t)
			setup.play(s.leadUp)
			for _, choices := range s.choices {
				setup.send(setup.reply("france", "", choices[0].written[0]))
			}
			if s.leadUp == "" {
				setup.play("hold but france")
			}
			setup.play("england replies\n\tPRESS TO France\n\tGood luck, neighbour.")
			setup.play("italy replies\n\tGROUP France, Russia\n\tGood luck, all.\n\tENDPRESS\n\tPROPOSE PAUSE")
			backup, lot := setup.backup(), rand.New(rand.NewPCG(14, 0))
			for range 50 {
				checkGenerated(setup.twin(t, backup), s, generateMail(lot, s))
			}
		})
	}
}

func checkGenerated(r *rig, s situation, m generatedMail) {
	before := len(r.all)
	r.send(r.reply("france", m.to, m.text))
	asked := len(r.fresh.to("france").with("Reply...NO to")) > 0
	if asked && len(r.fresh.to("france").with("orders complete")) > 0 {
		r.t.Errorf("%q is asked about and called complete", m.text)
	}
	r.wait(time.Hour)
	results := r.all[before:].to("gm").with(s.phase + " Results")
	early := len(results) > 0
	if !early && !asked {
		r.t.Errorf("%q holds up the phase without a question:\n%s", m.text, r.all[before:])
	}
	for _, sent := range r.all[before:] {
		if sent.to == "france" || strings.Contains(sent.subject, "Results") {
			continue
		}
		leaks := func(line string) bool { return strings.Contains(sent.text, "\n"+line+"\n") }
		if sent.to != m.reader || !strings.Contains(sent.text, m.letter) || slices.ContainsFunc(m.real, leaks) {
			r.t.Errorf("%q caused\n%s", m.text, sent)
		}
	}
	if !early {
		r.wait(72 * time.Hour)
		results = r.all[before:].to("gm").with(s.phase + " Results")
	}
	for i, c := range m.meant {
		unchanged := !early && len(results.with("France: ..."+s.choices[i][0].listed)) > 0
		if len(results.with("France: ..."+c.listed)) == 0 && !unchanged {
			r.t.Errorf("%q did not play %q (early: %t):\n%s", m.text, c.listed, early, r.all[before:].to("france"))
		}
	}
}
