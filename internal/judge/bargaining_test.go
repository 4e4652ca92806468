package judge

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/templates"
)

func (b mailbag) fromComputers() mailbag { return slice.Filter(b, sentMail.fromComputer) }

// startTalks seats France among computers, under a master who sees all press.
func (r *rig) startTalks(style string) {
	clear(r.judge.service.Seed[:])
	r.send(outgoing{from: "gm", body: "CREATE vienna gmword\nSET ALL PRESS"})
	r.send(outgoing{from: "france", body: "JOIN vienna AS France"})
	r.send(r.reply("gm", "", "SET BOTS "+style))
}

func (r *rig) inspect(name string, look func(*game.Game)) {
	txn.Check(r.judge.service.View(func(gs *game.Games) { look(gs.Peek(name)) }))
}

func TestComputersDealWithEachOtherAndSpareThePerson(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.startTalks("cautious posture desperate")
	if len(r.fresh.to("gm").with("(a computer) to ...(a computer)...we keep the peace")) < 4 {
		t.Errorf("the computers made too few deals:\n%s", r.fresh.to("gm"))
	}
	if n := len(r.fresh.to("france").fromComputers()); n < 1 || n > 2 {
		t.Errorf("France got %d unasked letters", n)
	}
	// Nothing that makes them think again makes them write again.
	r.send(r.reply("gm", "Starting position", "SET BOT Germany audacious\nSET BOT England neutral\nSET BOT Italy neutral\nPAUSE\nRESUME"))
	if again := r.fresh.fromComputers(); len(again) > 0 {
		t.Errorf("they wrote again:\n%s", again)
	}
	r.send(r.reply("gm", "Starting position", "PROCESS"))
	r.inspect("vienna", func(g *game.Game) {
		public := fmt.Sprintf("%s %s %s", txn.Must(g.Record.State.MarshalJSON()), g.Turn(1).Record.RawMessage, g.Turn(1).Orders)
		if strings.Contains(public, "trust") || strings.Contains(public, "peace") {
			t.Errorf("deals show in the position or the turn: %s", public)
		}
	})
}

func TestAFloodOfLettersCostsBoundedWork(t *testing.T) {
	t.Parallel()
	const sent, read = 30, 20
	r := newRig(t)
	r.startTalks("silent")
	r.send(r.reply("gm", "", "SET BOT Germany talking"))
	r.send(r.reply("france", "has begun", strings.Repeat("PRESS TO Germany\nDraw?\nENDPRESS\n", sent)))
	if got := len(r.fresh.to("france").fromComputers()); got != read || len(r.fresh.to("france").with("a computer reads 20 of your letters")) != 1 {
		t.Errorf("%d letters got %d answers, want %d and a word on the rest", sent, got, read)
	}
}

func TestALetterOutlivesARestartAndHoldsUpThePhase(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "judge.db")
	r := openRig(t, path)
	r.startTalks("silent")
	r.send(r.reply("gm", "", "SET BOT Germany talking"))
	letter := r.reply("france", "has begun", "PRESS TO Germany\nI will stay out of Burgundy.\nENDPRESS\nParis to Burgundy, Brest holds, Marseilles holds")
	txn.Check(r.judge.Handle(r.now, []Incoming{r.letter(letter)}))
	r.now = r.now.Add(time.Hour)
	txn.Must(r.judge.Advance(r.now, r.now))
	r.inspect("vienna", func(g *game.Game) {
		if g.Record.Serial != 1 {
			t.Error("the phase was played before the letter was read")
		}
	})

	r.judge = txn.Must(New(r.judge.service.Config, r.db, r.judge.service.Shelf, templates.Builtin(), r.judge.service.Jobs.Log))
	r.fresh = nil
	r.settle()
	for _, want := range []string{"you stay out of Burgundy", "S1901M Results", "you went for Burgundy"} {
		if got := len(r.fresh.to("france").with(want)); got != 1 {
			t.Errorf("France got %q %d times:\n%s", want, got, r.fresh.to("france"))
		}
	}
}

func TestAGameFromBeforeBargainingStaysSilent(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.startTalks("silent")
	// Format 1 stored no such field.
	txn.Check(r.judge.service.Change("vienna", r.now, func(g *game.Game) { g.Record.Talk = 0 }))
	r.send(r.reply("gm", "", "SET BOT Germany talking\nPROCESS"))
	r.send(r.reply("france", "", "PRESS TO Germany: Peace?"))
	if len(r.all.fromComputers()) > 0 || len(r.fresh.with("nobody reads the mail of Germany")) != 1 {
		t.Errorf("a computer talks:\n%s%s", r.all.fromComputers(), r.fresh)
	}
}

func TestAnswersDoNotDependOnOrdersOnFile(t *testing.T) {
	t.Parallel()
	talk := func(onFile string) (said []string) {
		r := newRig(t)
		r.startTalks("silent")
		r.send(r.reply("gm", "", "SET BOT Germany talking"))
		txn.Check(r.judge.service.Change("vienna", r.now, func(g *game.Game) {
			for seat, orders := range map[*record.Seat]string{g.Record.Seat("Germany"): "Munich to " + onFile, g.Record.Seat("France"): "Paris to Burgundy"} {
				seat.Desk.Orders = g.TryReading(seat, seat.Desk.Orders, []string{orders}).Orders
			}
		}))
		for _, text := range []string{"Will you move Munich to Burgundy?", "Stay out of Burgundy.", "What do you suggest?", "Support Paris to Burgundy."} {
			r.send(r.reply("france", "has begun", "PRESS TO Germany: "+text))
			said = append(said, r.fresh.to("france").fromComputers()[0].text)
		}
		return said
	}
	if a, b := talk("Burgundy"), talk("Silesia"); strings.Join(a, "") != strings.Join(b, "") {
		t.Errorf("the answers differ:\n%s\n%s", a, b)
	}
}

func TestASuggestionKeepsDealsAndNamesThoseThatItCannot(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.startTalks("silent")
	r.send(r.reply("gm", "", "SET BOT Germany talking\nSET BOT Italy talking\nSET SUGGEST"))
	suggest := func(press string) mailbag {
		r.send(r.reply("france", "has begun", press))
		r.send(r.reply("france", "has begun", "SUGGEST"))
		return r.fresh.to("france").with("Suggested for")
	}
	// No opening keeps all of this by chance.
	got := suggest("PRESS TO Germany\nI will stay out of Burgundy, Spain and Picardy. I will move Brest to Gascony.\nENDPRESS")
	if len(got.with("F BRE - GAS")) != 1 || len(got.with("- BUR"))+len(got.with("- SPA"))+len(got.with("- PIC"))+len(got.with("break your deal")) > 0 {
		t.Errorf("with a deal, France got\n%s", r.fresh.to("france"))
	}
	got = suggest("PRESS TO Italy: I will stay out of Gascony.")
	if len(got.with(`would break your deal with Italy: "you stay out of Gascony`)) != 1 || len(got.with("deal with Germany")) > 0 {
		t.Errorf("with deals that clash, France got\n%s", r.fresh.to("france"))
	}
}

func TestASuggestionDoesNotDependOnTheDealsOfOthers(t *testing.T) {
	t.Parallel()
	suggest := func(english string) string {
		r := newRig(t)
		clear(r.judge.service.Seed[:])
		r.send(outgoing{from: "gm", body: "CREATE vienna gmword\nSET SUGGEST\nSET BOT Germany cautious posture desperate"})
		r.send(outgoing{from: "france", body: "JOIN vienna AS France"})
		r.send(outgoing{from: "england", body: "JOIN vienna AS England"})
		r.send(r.reply("gm", "", "SET BOTS silent"))
		r.send(r.reply("france", "has begun", "PRESS TO Germany: I will stay out of Picardy."))
		r.send(r.reply("england", "has begun", "PRESS TO Germany: "+english))
		r.send(r.reply("france", "has begun", "SUGGEST"))
		return r.fresh.to("france").with("Suggested for")[0].text
	}
	if a, b := suggest("Hello"), suggest("Let's ally against France. I will move London to the Channel."); a != b {
		t.Errorf("the advice differs:\n%s\n%s", a, b)
	}
}
