package judge

import (
	"fmt"
	"strings"
	"testing"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/store"
)

func (r *rig) turnedAway(budget game.Budget) int {
	return txn.Must(record.TurnedAwayNote.Load(r.db))[string(budget)]
}

func TestForgedMailSpamAndFloodsGetNoAnswer(t *testing.T) {
	t.Parallel()
	r := seatedRig(t, func(c *Config, _ *movemaker.Shelf) { c.AuthservID, c.Limits.UnclearPerHour = "mx.example.org", 2 })
	const spam = "X-Spam-Flag: YES\n"
	for budget, m := range map[game.Budget]outgoing{
		game.ForgedMail:  {body: "HELP", header: "Authentication-Results: mx.example.org; dmarc=fail\n"},
		game.SpamMail:    {body: "CREATE advert\nSIGNON Fvienna guess", header: spam},
		game.UnclearMail: {body: "Best prices!"},
	} {
		before := len(r.all)
		for i := range 5 {
			r.send(m.by(fmt.Sprint("seller", i)))
		}
		if answers, refused := len(r.all)-before, r.turnedAway(budget); answers+refused != 5 || answers > 0 && (budget != game.UnclearMail || answers != 2) {
			t.Errorf("%s: %d answers, and %d turned away", budget, answers, refused)
		}
	}
	order := r.orders("france", "A Par - Bur")
	order.header = spam
	r.send(order)
	r.play("france gets A PAR - BUR\nnewcomer writes HELP\nnewcomer gets help")
}

// lanes handles a mail, and says in which lane each address's mail waits.
func (r *rig) lanes(m outgoing) map[string]store.Lane {
	lanes := map[string]store.Lane{}
	txn.Check(r.judge.Handle(r.now, []Incoming{r.letter(m)}))
	txn.Check(r.db.View(func(tx *store.Tx) error {
		for _, o := range txn.Must(tx.Outbox(r.now, 1000)) {
			lanes[strings.TrimSuffix(o.To, domain)] = o.Lane
		}
		return nil
	}))
	r.settle()
	return lanes
}

func TestWhatAnyoneCanCauseLeavesLast(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	for _, body := range []string{"HELP", "OBSERVE vienna", "PRACTICE duel", "CREATE mine\nINVITE guest@example.org"} {
		for who, lane := range r.lanes(outgoing{from: "stranger", body: body}) {
			if lane != store.Strangers {
				t.Errorf("%q puts mail to %s in lane %d", body, who, lane)
			}
		}
	}
	if got := r.lanes(r.reply("gm", "", "PROCESS")); got["france"] != store.Reports || got["gm"] != store.Reports || got["stranger"] != store.Strangers {
		t.Errorf("results wait in the lanes %v", got)
	}
	first := 0
	for range 55 {
		if r.lanes(outgoing{from: "france", body: "STATUS"})["france"] != store.Strangers {
			first++
		}
	}
	if got := r.lanes(r.reply("france", "Results", "STATUS")); first == 0 || first > 48 || got["france"] != store.Answers {
		t.Errorf("%d answers to a From line left first, and the one to a key waits in %v", first, got)
	}
}

func TestObserversWhoComeAndGoCrowdOutNobody(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	for i := range 12 {
		r.send(outgoing{from: fmt.Sprint("idler", i), body: strings.Repeat("OBSERVE vienna\nRESIGN\n", 30)})
	}
	r.play("gm replies\n\tEJECT Italy\nheir writes JOIN vienna\nheir gets You have taken over Italy\nwatcher writes OBSERVE vienna\nwatcher gets now watching")
	if g, _ := r.stored("vienna"); len(g.Members) > 260 {
		t.Errorf("the game remembers %d members", len(g.Members))
	}
}

func TestComputersThinkInNoMailsJob(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	txn.Check(r.judge.Handle(r.now, []Incoming{r.letter(outgoing{from: "gm", body: "CREATE bots\nSET BOTS\nFORCE BEGIN\nPROCESS\nPROCESS"})}))
	if _, turns := r.stored("bots"); len(turns) > 0 {
		t.Error("the phase was played with the mail")
	}
	r.settle()
	r.play("gm gets is being played\ngm gets S1901M Results...The master had this phase played\ngm lacks F1901M Results")
}

func TestHeldMailLogsNothingThatItDidNotDo(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	r.play("elsewhere replies as gm\n\tPROCESS\ngm gets NOTHING HAS BEEN DONE YET")
	if strings.Contains(r.log.String(), "phase played") {
		t.Error(r.log.String())
	}
}

func TestWrongWordsLockNobodyOut(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.send(outgoing{from: "gm", body: "CREATE club\nPRIVATE sesame"})
	guess := func(who string, times int) {
		for range times {
			r.send(outgoing{from: who, body: "JOIN club barley"})
		}
	}
	guess("thief", 55)
	r.converse("one guesser", `ann writes JOIN club sesame
ann gets You have joined
thief writes JOIN club sesame
thief gets there is no game "club"`)
	for _, who := range []string{"a", "b", "c", "d"} {
		guess(who, 10)
	}
	r.converse("many guessers", `bob writes JOIN club sesame
bob gets there is no game "club"
gm gets reply INVITE bob@example.org
bob writes JOIN club sesame
gm gets nothing`)
}
