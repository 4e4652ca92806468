package judge

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"mime/quotedprintable"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/sharedtest"
	"pbem.example/judge/internal/txn"
)

// askMaster has the master of trip send lines under a password, and returns the answer.
func (r *rig) askMaster(lines string) string {
	r.send(outgoing{from: "gm", body: "SIGNON Mtrip gmword\n" + lines})
	return r.fresh.to("gm")[0].text
}

// outline is what a game that is moved must keep.
type outline struct {
	Variant, Rules, Position string
	Settings                 record.Settings
	Listings                 []string
	Winners                  string
	Seats                    []string
}

// unnumbered drops a turn's serial, which counts the turns that were rolled back.
func unnumbered(listing string) string { return turnSerial.ReplaceAllString(listing, ")") }

var turnSerial = regexp.MustCompile(`\.\d{3}\)`)

func (r *rig) outline(name string) (o outline) {
	txn.Check(r.judge.service.View(func(gs *game.Games) {
		g := gs.Peek(name)
		if g == nil {
			return
		}
		o = outline{Variant: g.Record.Variant, Rules: string(g.Record.Rules.RawMessage), Settings: g.Record.Settings, Position: unnumbered(g.Position().Describe(g.Label()).Listing)}
		for _, step := range g.Line().Steps {
			o.Listings = append(o.Listings, unnumbered(g.Turn(step.Serial).Report.Listing))
		}
		for _, seat := range g.Record.Seats {
			if g.Record.Outcome == nil {
				o.Seats = append(o.Seats, fmt.Sprint(seat.Name, seat.Bot, seat.Style, seat.Dummy))
			}
		}
		if g.Record.Outcome != nil {
			o.Winners = fmt.Sprint(g.Record.Outcome.Ending, g.Record.Outcome.Winners)
		}
	}))
	return o
}

func (r *rig) move(file string) (Imported, error) {
	imported, err := r.judge.Import(r.now, []byte(file), "", "gm"+domain)
	r.fresh = nil
	r.settle()
	return imported, err
}

func TestOwnHistoryAndListImportIntoJDipAndHere(t *testing.T) {
	t.Parallel()
	settings := []string{
		"SET GREY/WHITE, NMR, MAX ABSENCE 9\nSET ZONE Europe/Paris\nSET MOVE NEXT 47.5 CLOCK 21:00 DAYS -MTWTF- GRACE 2d WARN 3",
		"SET RULES njudge\nSET NO DIAS, NO LIST, PARTIAL MAY BE FAKED\nSET COMMENT A friendly game.",
		"SET RULE dislodged auto\nSET ONE CENTERS\nSET GUNBOAT",
	}
	for i, b := range adj.Boards() {
		t.Run(b.Name(), func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			clear(r.judge.service.Seed[:])
			lastYear, bots := b.Start().Phase.Year+2, "SET BOTS"
			if b.NumPowers() > len(powers) { // what so many write to each other is slow, and is in no history
				bots += " silent"
			}
			r.send(outgoing{from: "gm", body: fmt.Sprintf("CREATE trip gmword %s\n%s\nSET MANUAL PROCESS\nSET LAST YEAR %d\n%s", b.Name(), settings[i%len(settings)], lastYear, bots)})
			for phase := 1; ; phase++ {
				r.askMaster("PROCESS")
				if phase == 3 {
					r.askMaster("BROADCAST\nDate: today\nSubject: TEST:trip - S1901M Results\nENDPRESS\nROLLBACK\nRESUME")
				}
				want := r.outline("trip")
				if over := want.Winners != ""; over || phase == 3 || phase == 4+i%3 {
					history := r.askMaster("HISTORY ALL")
					if turns, err := jdipTurns(history, over); err != nil || turns != len(want.Listings) {
						t.Fatalf("jDip reads %d turns of %d: %v", turns, len(want.Listings), err)
					}
					there := newRig(t)
					imported, err := there.move(history + r.askMaster("LIST"))
					if got := there.outline("trip"); err != nil || !reflect.DeepEqual(got, want) {
						t.Fatalf("%v %v\ngot  %+v\nwant %+v", err, imported, got, want)
					}
					if over {
						return
					}
				}
			}
		})
	}
}

func TestAMovedGameKeepsItsPlayersAndItsDraw(t *testing.T) {
	t.Parallel()
	r, there, ended := newRig(t), newRig(t), newRig(t)
	r.startGame("trip", "SET GUNBOAT")
	r.askMaster("PROCESS")
	txn.Must(there.move(r.askMaster("LIST\nHISTORY ALL")))
	there.converse("moved", "everyone gets is kept for you\neveryone replies\n\tYes\nfrance gets F1901M Starting position...France")
	r.converse("drawn", "everyone replies\n\tSET DRAW")
	history := r.askMaster("HISTORY ALL")
	txn.Must(jdipTurns(history, true))
	txn.Must(ended.move(history))
	if got, want := ended.outline("trip").Winners, r.outline("trip").Winners; got != want || want == "" {
		t.Errorf("the game ended as %q, not %q", got, want)
	}
}

const (
	njudgeHead    = ":: Judge: ABCD  Game: Duo  Variant: France_Austria\n:: Deadline: F1901M Thu Jan 07 2027 23:30:00 -0500\n\n"
	njudgeHistory = njudgeHead + `History information for game 'duo' from Mon Jan 01 1990 00:00:00 -0500

Skipped to Fri Jan 01 10:00:00 2027 at 0.
Date:    Fri Jan 01 10:00:00 2027 (1)
Subject: ABCD:duo - S1901M Results

Movement results for Spring of 1901. (duo.001)

Austria: Army Budapest -> Serbia.
Austria: Army Vienna SUPPORT Army Budapest ->
  Galicia. (*void*)
Austria: Fleet Trieste, No Order Processed.

France: Army Marseilles -> Burgundy. (*bounce*)
France: Army Paris -> Burgundy. (*bounce*)
France: Fleet Brest -> Mid-Atlantic Ocean.

The next phase of 'duo' will be Movement for Fall of 1901.

Printed to Fri Jan 01 10:00:00 2027 at 400.
Date:    Fri Jan 01 11:00:00 2027 (2)
Subject: ABCD:duo - F1901M Broadcast

> Date: today
> Subject: ABCD:duo - S1901M Results
> Starting position for Spring of 1901.

---- History terminated due to end of information.
`
	njudgeList = njudgeHead + `The parameters for 'duo' are as follows:
  Move    clock 1410 min 12.00 next  71.00 grace 167.00 delay 0.50 days -MTWTF-
   Access:  Any-site, Level: Expert, Moderated, Dedication: 20.
    Flags:  NMR, NoProxy,
            NoDIAS.
   xFlags:  AnyCentres, Max Absence: 7.
    Press:  White/Grey, Partial Allowed, No Fake.
  Winning Centers: 12.

The following players are signed up for game 'duo':
   Master                        0 old@example.org
   Austria    move    3/3        0 austria@example.org
   France     move    3/3      -50 france@example.org

Status of the Movement phase for Fall of 1901.  (duo.002)

Austria: Army Serbia.
Austria: Army Vienna.
Austria: Fleet Trieste.

France:  Army Marseilles.
France:  Army Paris.
France:  Fleet Mid-Atlantic Ocean.

Ownership of supply centers:

Austria:   Budapest, Trieste,
           Vienna.
France:    Brest, Marseilles, Paris.

Austria:   3 Supply centers,  3 Units:  Builds   0 units.
`
)

func TestAnNjudgeGameMovesHere(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	left := strings.Join(txn.Must(r.move(njudgeList+njudgeHistory)).Left, "\n")
	if !pattern(`"Level: Expert"..."Dedication: 20"...time zone behind -0500...passwords`).MatchString(left) || strings.Count(left, "the setting") != 2 {
		t.Error("not carried over:\n" + left)
	}
	r.converse("moved", `gm gets imported with 1 turn...FORCE BEGIN
austria gets Austria is kept for you
old gets nothing
zed writes
	JOIN duo AS France
zed lacks You have joined
france replies
	Yes
austria gets nothing
gm replies
	LIST
gm gets NEXT 71h DELAY 30m MIN 12h GRACE 167h CLOCK 23:30 DAYS -MTWTF-...may last 7 days...NMR: when...need not include...or grey...Rules: njudge...Centers: 12...Builds: any
gm replies
	FORCE BEGIN
france gets Jan 07 2027 23:30:00 -0500...Fall of 1901
austria gets nothing
austria replies
	Yes
austria gets Army  Serbia`)
}

func TestSavedMailsReadTheSame(t *testing.T) {
	t.Parallel()
	header := func(encoding string) string {
		return "From judge@example.org Mon Jan  4 12:00:00 2027\nFrom: judge@example.org\nDate: today\nSubject: Re: list\nContent-Type: text/plain;\n charset=utf-8\nContent-Transfer-Encoding: " + encoding + "\n\n"
	}
	var want outline
	for i, save := range []func(string) string{
		func(text string) string { return text },
		func(text string) string { return strings.ReplaceAll(header("7bit")+text, "\n", "\r\n") },
		func(text string) string { return "She wrote:\n> > " + strings.ReplaceAll(text, "\n", "\n> > ") + "\n" },
		func(text string) string {
			return header("base64") + base64.StdEncoding.EncodeToString([]byte(text)) + "\n"
		},
		func(text string) string {
			var encoded bytes.Buffer
			w := quotedprintable.NewWriter(&encoded)
			txn.Must(w.Write([]byte(text)))
			txn.Check(w.Close())
			return "From: judge@example.org\nContent-Type: multipart/alternative; boundary=b\n\n--b\nContent-Type: text/plain\nContent-Transfer-Encoding: quoted-printable\n\n" +
				encoded.String() + "\n--b\nContent-Type: text/html\n\n<pre>\n" + text + "\n--b--\n"
		},
		func(text string) string { return strings.ReplaceAll(text, "\n", "\r") },
		func(text string) string { return strings.ReplaceAll("\n"+text, "\n", "\n    ") + "\n" },
		func(text string) string { return strings.ReplaceAll("\n"+text, "\n", "\n  | ") + "\n" },
		func(text string) string { return `"` + strings.TrimSpace(text) + "\"\n" },
		strings.NewReplacer(" days ", "\ndays ", "'duo'", "‘duo’", "france@example.org", "france@example.org<mailto:france@example.org>").Replace,
		strings.NewReplacer("Austria    move", "Austria    CD", "france@example.org", "Fay <france@example.org>").Replace,
		strings.NewReplacer(" 0.50 ", "\n0.50 ").Replace,
		func(text string) string {
			return "From: gm@example.org\nContent-Type: text/html\n\n<div>" + strings.ReplaceAll(html.EscapeString(text), "\n", "<br></div>\n<div>") + "</div>\n"
		},
		func(text string) string {
			return "From: gm@example.org\nContent-Type: multipart/mixed;\n boundary=\"b b\"\n\n--b b\n\nHere it is.\n--b b\nContent-Type: message/rfc822\n\n" +
				header("base64") + base64.StdEncoding.EncodeToString([]byte(text)) + "\n--b b--\n"
		},
	} {
		r := newRig(t)
		_, err := r.move(save(njudgeHistory) + save(njudgeList))
		if i == 0 {
			want = r.outline("duo")
		}
		if got := r.outline("duo"); err != nil || !reflect.DeepEqual(got, want) || len(r.fresh.with("is kept for you")) != 2 {
			t.Errorf("form %d: %v\n%+v", i, err, got)
		}
	}
	if imported, err := newRig(t).move(strings.Replace(njudgeList[len(njudgeHead):], "    Flags:", "  Variant:  France_Austria.\n    Flags:", 1)); err != nil || imported.Game != "duo" {
		t.Errorf("without its first lines: %+v, %v", imported, err)
	}
}

func TestABadMoveStoresNothing(t *testing.T) {
	t.Parallel()
	r, both := newRig(t), njudgeHistory+njudgeList
	changed := func(text, from, to string) string { return strings.Replace(text, from, to, 1) }
	for _, c := range [][2]string{
		{changed(both, "Paris -> Burgundy. (*bounce*)", "Paris -> Burgundy."), "S1901M: ...only the file has France's A BUR"},
		{changed(both, "Army Paris ->", "Army Picardy ->"), "S1901M: ...only the file has France's A PIC"},
		{changed(both, "Army Serbia.", "Army Greece."), "F1901M, in the LIST mail...only the file has Austria's A GRE"},
		{changed(both, "-> Serbia", "-> Atlantis"), `S1901M: ...unknown province "Atlantis"`},
		{changed(both, "Deadline: F1901M", "Deadline: S1902M"), "cut off: its last whole phase is S1901M"},
		{strings.Split(njudgeHistory, "France: Army Paris")[0], "cut off before its first whole phase"},
		{strings.ReplaceAll(changed(njudgeHistory, "results for Spring", "results for Fall"), "F1901M", "S1902M"), "lacks S1901M"},
		{changed(both, "phase for Fall", "phase for Spring"), "the LIST mail is of S1901M"},
		{strings.Split(njudgeList, "France:    Brest")[0], "LIST mail's position: it is cut off"},
		{changed(both, "France_Austria", "Machiavelli"), `unknown map "Machiavelli"`},
		{changed(both, "Game: Duo", "Game: Trio"), "two games"},
		{njudgeHead, "neither a position nor results"},
		{"Dear judge", `":: Judge:"`},
	} {
		_, err := r.move(c[0])
		if err == nil || !pattern(c[1]).MatchString(err.Error()) || len(r.fresh)+len(txn.Must(r.judge.Games())) > 0 {
			t.Errorf("want %s, got %v", c[1], err)
		}
	}
}

func TestOutsideGamesImport(t *testing.T) {
	t.Parallel()
	read := func(name string) string { return string(txn.Must(os.ReadFile(sharedtest.Path(t, "imports/"+name)))) }
	history := read("njudge-history.txt")
	for _, file := range []string{history, read("njudge-list.txt"), read("njudge-list-retreat.txt"), history + read("njudge-list.txt"), read("python-unused-retreat.json")} {
		r := newRig(t)
		imported, err := r.judge.Import(r.now, []byte(file), "moved", "gm"+domain)
		if err != nil || slices.ContainsFunc(imported.Left, func(left string) bool { return strings.HasPrefix(left, "the setting") }) {
			t.Errorf("%.60q: %v %v", file, err, imported.Left)
		}
	}
	r := newRig(t)
	for end := 4000; end < len(history)-400; end += 1777 {
		if _, err := r.move(history[:end]); err == nil || !strings.Contains(err.Error(), "cut off") {
			t.Errorf("cut at %d: %v", end, err)
		}
	}
}
