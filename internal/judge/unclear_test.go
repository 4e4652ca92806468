package judge

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

func nonsense(random *rand.Rand) string {
	words := strings.Fields("purple wombat kettle sings loudly beneath zxqv 77 marmalade hmm gadzooks tuba ¿qué ### :-) wobbly biscuits")
	var text strings.Builder
	for range 2 + random.IntN(7) {
		text.WriteString(words[random.IntN(len(words))] + []string{" ", " ", " ", ", ", ". ", "\n"}[random.IntN(6)])
	}
	return "blorp " + text.String()
}

// A mail in which nothing is understood is told so, with what is open and what to write next.
func TestNonsenseIsToldWhatIsOpen(t *testing.T) {
	t.Parallel()
	const game = "game vienna\n\tSET MOVE NEXT 2000\n"
	for _, c := range []struct{ state, setup, who, repliesTo, want string }{
		{"stranger", "", "ann", "", "LEARN: a short course...PRACTICE"},
		{"forming", "gm writes\n\tCREATE vienna\nann writes\n\tJOIN vienna", "ann", "joined", "is waiting for players...- STATUS...- BROADCAST"},
		{"forming, as master", "gm writes\n\tCREATE vienna", "gm", "vienna", "is waiting for players...- SET BOTS"},
		{"course", "ann writes\n\tLEARN", "ann", "Lesson 1", "Your task...You still owe orders for lesson 1...such as: Army Paris...- SUGGEST"},
		{"owed", game, "france", "has begun", "You still owe orders for Spring 1901...such as: Army...- MOVES"},
		{"complete", game + "hold but italy", "france", "has begun", "are complete, and you can change them...such as: Army"},
		{"asked", game + "hold but italy\nfrance replies\n\tPerhaps Paris to Picardy?\nitaly replies\n\tAll hold", "france", "Did you mean", "Did you mean...Picardy...The question above is still open"},
		{"held", game + "france replies\n\tDear Italy,\n\tshall we be friends?", "france", "has begun", "is held...Forget that letter...such as: Army"},
		{"asked about held mail", game + "france replies\n\tDear Italy,\n\tshall we be friends?", "france", "reads as a letter", "SEND...ORDERS...NO...goes to Italy"},
		{"master", game, "gm", "vienna", "takes no orders from you...- STATUS"},
		{"over", game + "gm replies\n\tTERMINATE", "france", "vienna", "Nothing is open in vienna...- SUMMARY...- PRACTICE"},
	} {
		t.Run(c.state, func(t *testing.T) {
			r, random := newRig(t), rand.New(rand.NewPCG(1, 2))
			r.play(c.setup)
			first := outgoing{from: c.who}
			if c.repliesTo != "" {
				first = r.reply(c.who, c.repliesTo, "")
			}
			for range 20 {
				m, text := first, nonsense(random)
				m.body, r.now = text+first.body, r.now.Add(10*time.Minute)
				if r.send(m); len(r.fresh) != 1 || len(r.fresh.with(c.want).with(`did not understand "blorp`)) == 0 {
					t.Fatalf("%q should get %q, but caused\n%s", text, c.want, r.fresh)
				}
			}
		})
	}
}

func TestAQuestionIsNotAskedAgainForEver(t *testing.T) {
	t.Parallel()
	r, random := newRig(t), rand.New(rand.NewPCG(3, 4))
	r.play("game vienna\nfrance replies\n\tPerhaps Paris to Picardy?")
	for range r.judge.service.Config.Limits.AnswersPerHour + 2 {
		r.send(r.reply("france", "Did you mean", nonsense(random)))
	}
	r.play("france gets nothing\nfrance replies to Did you mean\n\tyes\nfrance gets A PAR - PIC")
}

func TestOffersAreAnsweredByNumberOrUnit(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.startGame("vienna", "SET MOVE NEXT 2000")
	orders := []string{"A PAR - PIC", "A MAR - SPA", "F BRE - MAO"}
	words := []string{"Paris moves to Picardy", "Marseilles moves to Spain", "Brest moves to Mid-Atlantic"}
	// For each offer: filed, dropped, or still open.
	for reply, want := range map[string]string{
		"1": "+--", "the second": "-+-", "only the second one": "-+-", "1 and 3": "+-+", "2, 3 please": "-++", "the last one": "--+",
		"yes to paris, no to the fleet": "+?-", "no to 1 and 2": "--?", "1 yes 2 no 3 yes": "+-+", "1. no\n2. yes": "-+?",
		"all but the first": "-++", "yes, but not the fleet": "++-", "yes except 2": "+-+", "just the spain one": "-+-", "not the boat": "??-",
		"paris yes, marseilles no": "+-?", "Hi judge,\nyes to brest": "??+",
		"1 and 2 no": "???", "4": "???", "yes to the army": "???", "the second?": "???", "not only 2": "???", "whichever": "???", "thanks": "???",
	} {
		r.now = r.now.Add(time.Hour)
		r.play("france replies\n\tCLEAR ORDERS\nfrance replies\n\tPerhaps Par - Pic? Perhaps Mar - Spa? Perhaps Bre - Mao?\nfrance gets 1. Did you...2. Did you...3. Did you")
		r.send(r.reply("france", "", reply))
		got := []byte("---")
		for i, order := range orders {
			switch text := r.fresh[0].text; {
			case strings.Contains(text, "\n"+order+" ("):
				got[i] = '+'
			case pattern(`Did you mean "...` + words[i]).MatchString(strings.Split(text, "Reply YES")[0]):
				got[i] = '?'
			}
		}
		if string(got) != want {
			t.Errorf("%q gives %s, want %s:\n%s", reply, got, want, r.fresh)
		}
	}
}
