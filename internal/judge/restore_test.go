package judge

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
)

// restoredAfter plays a script, puts back the backup from before it, and has the judge read the
// mailbox again.
func restoredAfter(t *testing.T, r *rig, script string) *rig {
	backup, copied := r.backup(), r.now
	r.mailbox = nil
	r.play(script)
	restored := r.twin(t, backup)
	restored.now = r.now.Add(time.Minute)
	txn.Check(record.MarkBackup(restored.db, copied))
	txn.Check(restored.judge.AnnounceRestore(restored.now))
	restored.fetch(r.mailbox...)
	return restored
}

const playSpring = "wait 1m\ngm replies to has begun\n\tPROCESS\nwait 5m\n"

func TestASeatChangesHandsAgainAfterARestore(t *testing.T) {
	t.Parallel()
	const joins = "\nheir writes JOIN vienna\nheir gets You have taken over France"
	for name, script := range map[string]string{
		"resigned in the open phase": "france replies\n\tRESIGN\nfrance replies\n\tCONFIRM" + joins,
		"resigned later":             playSpring + "france replies\n\tRESIGN\nfrance replies\n\tCONFIRM" + joins,
		"with last words":            playSpring + "france replies\n\tA Par - Bur\n\tRESIGN\n\tPRESS TO Italy\n\tFarewell\nfrance replies\n\tCONFIRM" + joins,
		"ejected":                    playSpring + "gm replies\n\tEJECT France" + joins,
		"ejected under an old key":   playSpring + "gm replies to has begun\n\tEJECT France\ngm replies\n\tCONFIRM" + joins,
		"invited":                    playSpring + "gm replies\n\tEJECT France\n\tINVITE heir@example.org\nheir replies\n\tYES",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := restoredAfter(t, seatedRig(t), script)
			if asked := r.fresh.with("NOTHING HAS BEEN DONE YET"); len(asked) > 0 {
				t.Errorf("an answered question is asked again:\n%s", asked)
			}
			r.play(`heir gets You have taken over France
heir lacks PAR - BUR
italy replies to is open again
	PRESS TO France
	Welcome!
heir gets Welcome!
france gets nothing`)
		})
	}
}

func TestASecondsWordForAnEjectionCountsAfterARestore(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.play("ann writes\n\tCREATE vienna\n\tJOIN vienna AS Italy\nbob writes JOIN vienna AS France\ncat writes JOIN vienna\nann replies\n\tSET BOTS")
	r = restoredAfter(t, r, "wait 73h\nann replies\n\tEJECT France\ncat replies\n\tCONFIRM\nheir writes JOIN vienna")
	r.play("heir gets You have taken over France\ncat lacks asks for this")
}

func TestAnEjectionThatWasTakenBackStaysSoAfterARestore(t *testing.T) {
	t.Parallel()
	r := restoredAfter(t, seatedRig(t), playSpring+`gm replies
	PROCESS
wait 5m
gm replies
	LIST
gm replies to Movement results for Spring
	EJECT France
gm replies
	NO`)
	r.play("france lacks removed you")
}

// No mail shows that a deadline passed, so only the master can say that a seat was abandoned.
func TestATakeoverThatCannotBeRepeatedIsReported(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ settings, takeover, named string }{
		{"", "JOIN vienna AS France", "heir@example.org"},
		{"SET GUNBOAT", "SIGNON Fvienna heirword", "Someone"},
	} {
		r := newRig(t)
		r.startGame("vienna", "SET NMR\n"+c.settings)
		r = restoredAfter(t, r, "hold but france\nwait 73h\nheir writes "+c.takeover+"\nheir replies\n\tA Par - Bur\nitaly replies\n\tPRESS TO France\n\tWelcome")
		r.play("italy gets EARLIER player\nfrance lacks Welcome\ngm gets " + c.named + " may have taken over France...EJECT France\nheir gets France is not open...JOIN vienna AS France")
		if told := r.fresh.to("gm").with("may have taken over"); len(told) != 1 || strings.Contains(told[0].text, "heir") != (c.settings == "") {
			t.Errorf("the master is told\n%s", told)
		}
		r.play("turkey replies to has begun\n\tPRESS TO France\n\tHello, newcomer\nturkey gets EARLIER player\nfrance gets nothing")
		r.play(`heir replies to You have taken over
	A Par - Pic
heir gets restored from a backup in which you have no seat
gm replies
	EJECT France
heir writes JOIN vienna AS France
heir gets You have taken over France
turkey replies to has begun
	PRESS TO France
	Hello again
heir gets Hello again`)
	}
}

func TestOrdersOfAnUndoneTurnDoNotGoOutAsPress(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	r.play("germany replies\n\tPRESS TO France\n\tWell?")
	restored := restoredAfter(t, r, playSpring)
	for _, orders := range []string{"A Spa - Por\nF MAO - ENG", "A Mun - Boh"} {
		m := r.reply("france", "Well?", orders)
		restored.now = restored.now.Add(time.Hour)
		if restored.send(m); len(restored.fresh.to("germany")) > 0 || len(restored.fresh.to("france").with("SEND")) == 0 {
			t.Errorf("%q caused\n%s", orders, restored.fresh)
		}
	}
}

func TestOrdersBeforeAnEarlierDeadlineCountAfterARestore(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	deadline := r.now.Add(2 * time.Hour).UTC().Format("2 Jan 2006 15:04")
	restored := restoredAfter(t, r, "wait 1m\ngm replies to has begun\n\tSET DEADLINE "+deadline+"\nwait 90m\nfrance replies to has begun\n\tA Par - Bur\nwait 5h")
	restored.play("france replies to orders NOT complete\n\tSTATUS\nfrance gets A PAR - BUR\nfrance lacks Still held")
}

func TestAJoinThatWasRefusedRaisesNoAlarmAfterARestore(t *testing.T) {
	t.Parallel()
	r := restoredAfter(t, seatedRig(t), "wait 1m\nheir writes JOIN vienna AS France")
	r.play("gm lacks may have taken over")
}

func TestOrdersThatAreReplacedAgainAfterARestoreAreToBeChecked(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	r.play("france replies\n\tA Par - Pic")
	restoredAfter(t, r, "wait 2h\nfrance replies\n\tA Par - Bur").play("france gets If you wrote them for a later phase...A PAR - BUR")
}

func TestARoundIsDealtAlikeAfterARestore(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.play("dir writes NEW LEAGUE cup\ndir replies\n\tSET BOTS\neveryone writes JOIN cup")
	restored := restoredAfter(t, r, "wait 1m\ndir replies to cup\n\tSTART ROUND\nwait 1m\nlate writes JOIN cup\neveryone but italy replies to has begun\n\tAll units hold")
	desks := func(r *rig) (all []string) {
		txn.Check(r.judge.service.View(func(gs *game.Games) {
			board := gs.Peek("cup-1-1").Record
			for _, seat := range board.Seats {
				all = append(all, fmt.Sprint(seat.Name, board.Member(seat.Player).Addresses, string(seat.Desk.Orders.RawMessage)))
			}
		}))
		return all
	}
	if before, after := desks(r), desks(restored); !slices.Equal(before, after) {
		t.Errorf("dealt and ordered\n%q\nand then\n%q", before, after)
	}
	restored.play("france gets is open again")
}

func TestOrdersSentAheadAreToBeCheckedAfterARestore(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	r.play("france replies\n\tPHASE Fall 1901 Movement\n\tA Par - Pic\n\tA Mar H\n\tF Bre H")
	restoredAfter(t, r, playSpring+"france replies\n\tA Par - Gas").play(`gm replies to is open again
	PROCESS
france gets If you changed them afterwards...A PAR - PIC
hold but france
wait 2h
italy gets nothing
france replies
	A Par - Gas
wait 2h
italy gets Fall of 1901`)
}

func TestOrdersThatFitNoUnitAfterARestoreAreToBeSentAgain(t *testing.T) {
	t.Parallel()
	restoredAfter(t, seatedRig(t), "france replies\n\tA Par - Bur\n"+playSpring+"france replies\n\tA Bur - Bel").play("france gets they are NOT kept")
}

func TestAMasterIsToldOfHeldMailThatLapsesAfterARestore(t *testing.T) {
	t.Parallel()
	r := restoredAfter(t, seatedRig(t), playSpring+"gm replies to Movement results\n\tSET MOVE NEXT 48")
	r.play("gm replies to is open again\n\tPROCESS\ngm gets NOT carried out...with SET MOVE")
}

func TestAMisaddressedLetterIsAskedAboutAgainAfterARestore(t *testing.T) {
	t.Parallel()
	restoredAfter(t, seatedRig(t), playSpring+`england replies to Movement results
	PRESS TO France
	Dear Germany, the west is ours next year
	ENDPRESS
england replies
	SEND TO Germany`).play(`england replies to This is what is held
	CONFIRM
england gets seems meant for somebody else
france gets nothing`)
}
