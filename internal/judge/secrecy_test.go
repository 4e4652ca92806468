package judge

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/web/archive"
	"pbem.example/judge/templates"
)

// A masked player has an address, a name, a password and orders that occur nowhere else.
type maskedPlayer struct {
	power, box, name, password string
	// order leads to the province goal, and plan, a phase later, to nextGoal.
	order, goal, plan, nextGoal string
}

func maskedPlayers() []maskedPlayer {
	players := []maskedPlayer{
		{power: "Austria", order: "F Tri - Alb", goal: "Albania", plan: "F Alb - ION", nextGoal: "Ionian"},
		{power: "England", order: "A Lvp - Cly", goal: "Clyde", plan: "F Lon - Wal", nextGoal: "Wales"},
		{power: "France", order: "A Par - Gas", goal: "Gascony", plan: "F Bre - Pic", nextGoal: "Picardy"},
		{power: "Germany", order: "A Ber - Sil", goal: "Silesia", plan: "A Mun - Boh", nextGoal: "Bohemia"},
		{power: "Italy", order: "A Rom - Tus", goal: "Tuscany", plan: "A Ven - Pie", nextGoal: "Piedmont"},
		{power: "Russia", order: "A Mos - Lvn", goal: "Livonia", plan: "A War - Ukr", nextGoal: "Ukraine"},
		{power: "Turkey", order: "A Smy - Syr", goal: "Syria", plan: "F Ank - Arm", nextGoal: "Armenia"},
	}
	for i := range players {
		p := &players[i]
		p.box, p.name, p.password = fmt.Sprintf("box%dzq", i), fmt.Sprintf("Quill%dzq", i), fmt.Sprintf("word%dzq", i)
	}
	return players
}

// sendAs adds all that a mail program tells about its user.
func (r *rig) sendAs(p maskedPlayer, m outgoing) {
	m.header = "Reply-To: " + p.box + domain + "\nOrganization: " + p.name + "\n"
	m.body = strings.Replace(m.body+"\n\n", "\n\n", "\n\n-- \n"+p.name+"\n"+p.box+domain+"\n\n", 1)
	r.fetch(edited(r.letter(m), "From: "+p.box+domain, "From: "+p.name+" <"+p.box+domain+">"))
}

var inlineMap = regexp.MustCompile(`(?s)<svg.*?</svg>`)

// published is all that anyone can read without being in the game, but for the maps,
// which name every province.
func (r *rig) published(game string) string {
	dir := r.t.TempDir()
	txn.Must(archive.Write(r.t.Context(), dir, r.db, realShelf(), templates.Builtin(), archive.Options{Now: time.Now}))
	var all strings.Builder
	txn.Check(filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && filepath.Ext(path) != ".svg" && filepath.Ext(path) != ".png" {
			all.Write(inlineMap.ReplaceAll(txn.Must(os.ReadFile(path)), nil))
		}
		return err
	}))
	if !strings.Contains(all.String(), game) {
		r.t.Fatal("the archive lacks the game")
	}
	return all.String() + string(txn.Must(r.judge.Export(game)))
}

func (m sentMail) whole() string {
	return strings.ToLower(m.header + "\n" + m.subject + "\n" + m.text + "\n" + m.html)
}

// wantHidden looks for a player's secrets in everyone else's mail, and in what is public.
func (r *rig) wantHidden(p maskedPlayer, public string, secrets ...string) {
	for _, secret := range secrets {
		secret = strings.ToLower(secret)
		if strings.Contains(strings.ToLower(public), secret) {
			r.t.Errorf("%s's %q is in the archive or the export", p.power, secret)
		}
		for _, m := range r.all {
			if m.to != p.box && strings.Contains(m.whole(), secret) {
				r.t.Errorf("%s's %q is in\n%s", p.power, secret, m)
			}
		}
	}
}

func TestGunboatPressGameGivesNothingAway(t *testing.T) {
	t.Parallel()
	const prying = "LIST\nLIST FULL\nLIST vienna\nWHOGAME vienna FULL\nSUMMARY vienna\nHISTORY vienna\nMAP vienna\nSTATUS\nPREDICT\nSET DRAW"
	r, players := newRig(t), maskedPlayers()
	master := players[0] // who plays, and so may know no more than the others
	r.sendAs(master, outgoing{from: master.box, body: "CREATE vienna " + master.password + " gunboat\nSET WHITE/GREY\nSET FAKE\nSET POSTAL PRESS"})
	r.send(outgoing{from: "watcher", body: "OBSERVE vienna"})
	for _, p := range players {
		r.sendAs(p, outgoing{from: p.box, subject: "From " + p.name, body: "JOIN vienna AS " + p.power + " " + p.password})
	}
	for i, p := range players {
		next := players[(i+1)%len(players)]
		r.sendAs(p, r.orders(p.box, fmt.Sprintf(
			"%s\nPRESS TO %s\nWhite %d\nENDPRESS\nBROADCAST GREY\nGrey %[3]d\nENDPRESS\nPRESS TO %[2]s FAKE BROADCAST\nFake\nENDPRESS\n"+
				"POSTAL PRESS\nPostal%[3]dzq\nENDPRESS\nDIARY\nDiary%[3]dzq\nENDPRESS\nPHASE Fall 1901 Movement\n%s", p.order, next.power, i, p.plan)))
		if len(r.fresh.to(p.box).with(p.goal+"..."+p.nextGoal)) != 1 || len(r.fresh.with("refused")) > 0 {
			t.Fatalf("%s's mail was not taken: %s", p.power, r.fresh.to(p.box))
		}
		for _, press := range []string{"White", "Grey"} {
			r.sendAs(next, r.reply(next.box, fmt.Sprint(press, " ", i), "Thank you kindly"))
			r.play(p.box + " gets Thank you kindly")
		}
		r.sendAs(p, r.reply(p.box, "Thank you kindly", p.order)) // orders, in reply to press
		r.fetch(r.bounce(r.all.to(p.box)[0]))
	}
	pry := func() string {
		for _, who := range []string{players[0].box, players[3].box, "watcher"} {
			r.send(r.reply(who, "Deadline: ", prying))
		}
		r.send(outgoing{from: "stranger", body: prying})
		return r.published("vienna")
	}
	r.wait(71 * time.Hour)
	public := pry()
	for i, p := range players {
		r.wantHidden(p, public, p.box, p.name, p.password, p.order, p.goal, p.plan, p.nextGoal, fmt.Sprintf("Postal%dzq", i), fmt.Sprintf("Diary%dzq", i))
	}

	r.wait(time.Hour)
	r.play("watcher gets S1901M Results...Albania...Postal6zq")
	last := players[len(players)-1]
	r.sendAs(last, outgoing{from: last.box, body: "RESIGN Tvienna " + last.password})
	r.play("heir writes JOIN vienna\nheir gets You have taken over Turkey\nheir replies\n\tDIARY LIST\n\tCLEAR ORDERS")
	public = pry()
	for i, p := range players {
		r.wantHidden(p, public, p.box, p.name, p.password, fmt.Sprintf("Diary%dzq", i))
		if p != last { // a successor finds the orders of the open phase
			r.wantHidden(p, public, p.plan, "to "+p.nextGoal)
		}
	}
}

func TestNoPasswordOrKeyIsRepeatedOrStored(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "judge.db")
	r := openRig(t, path)
	r.startGame("vienna", "")
	r.play("germany replies\n\tPRESS TO F\n\tHello\nfrance replies to has begun\n\tSET PASSWORD zqzqzqzq0\nfrance replies\n\tCONFIRM")
	for i, line := range []string{
		"SIGNON Fvienna zqzqzqzq0", "SIGNON Fvienna zqzqzqzq", "SIGNON Fnowhere zqzqzqzq", "SIGNON zqzqzqzq", "SIGNON zqzqzqzq Fvienna", "sign on Fvienna zqzqzqzq",
		"SINGON Fvienna zqzqzqzq", "signin fvienna zqzqzqzq", "1. SIGNON Fvienna zqzqzqzq", "Fwd: SIGNON Fvienna zqzqzqzq", "SIGNON ?vienna zqzqzqzq",
		"SET PASSWORD zqzqzqzq0", "SET PASSWORD zqzqzqzq zqzqzqzq", "SET PASWORD zqzqzqzq", "SET PASSWORD zqzqzqzq0\nA Par - Bur", "PASSWORD zqzqzqzq",
		"JOIN vienna zqzqzqzq", "JOIN vienna AS Frnace zqzqzqzq", "JOIN vienna AS France zqzqzqzq", "JION vienna zqzqzqzq", "OBSERVE vienna zqzqzqzq",
		"TAKEOVER Fvienna zqzqzqzq", "RESIGN Fvienna zqzqzqzq", "CREATE vienna zqzqzqzq", "CREATE club zqzqzqzq\nSET PRIVATE zqzqzqzq",
		"A Par - Bur\nPRESS TO G\nHello\nSET PASSWORD zqzqzqzq", "PHASE Fall 1901 Movement\nA Par - Bur\nSINGON Fvienna zqzqzqzq",
	} {
		r.now = r.now.Add(time.Hour) // past the caps
		before := len(r.all)
		for _, m := range []outgoing{
			{from: "france", body: line}, {from: "france", subject: strings.Split(line, "\n")[0]}, {from: fmt.Sprint("stranger", i), body: line},
			r.orders("france", line), r.orders("france", line).by("elsewhere"), r.reply("france", "Press from Germany", line),
		} {
			r.send(m)
		}
		for _, m := range r.all[before:] {
			if strings.Contains(m.whole(), "zqzqzqzq") {
				t.Errorf("%q is repeated in\n%s", line, m)
			}
		}
		if strings.Contains(string(txn.Must(os.ReadFile(path))), "zqzqzqzq") {
			t.Fatalf("%q is stored", line)
		}
	}

	opening := r.all.to("france").with("has begun")[0]
	r.send(r.orders("france", "See "+opening.id+"\nBROADCAST\nHere is proof:\nMessage-ID: <"+opening.id+">"))
	r.play("germany gets Here is proof")
	log := r.log.String()
	for _, m := range r.all {
		token := strings.TrimSuffix(strings.TrimPrefix(m.id, game.OwnID), domain)
		if strings.Contains(log, token) || len(r.fresh.with(token)) > 0 {
			t.Errorf("the key of %q is repeated", m.subject)
		}
	}
	if strings.Contains(log, "zqzqzqzq") {
		t.Error("a password is in the log")
	}
}

func TestNoAnswerDependsOnAnotherPowersOrders(t *testing.T) {
	t.Parallel()
	answer := func(germany string) string {
		r := seatedRig(t)
		r.send(r.orders("germany", germany))
		r.send(r.orders("france", "A Par - Bur\nA Mar S A Mun - Bur\nF Bre H\nSET DRAW\nSTATUS\nLIST\nSUMMARY\nTRY\nA Par - Bur\nEND"))
		return fmt.Sprint(r.fresh)
	}
	if silent, busy := answer("HELP"), answer("A Mun - Bur\nA Ber H\nF Kie H\nSET DRAW\nSET WAIT"); silent != busy {
		t.Errorf("France reads\n%s\nor\n%s", silent, busy)
	}
}

func TestSeatsThatWereDealtInTheOpenAreDealtAfresh(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.startGame("fog", "SET GUNBOAT")
	deals := map[string]bool{}
	for range 4 {
		var deal []record.MemberID
		txn.Check(r.judge.service.View(func(gs *game.Games) {
			deal = slice.Map(gs.Peek("fog").Record.Seats, func(s *record.Seat) record.MemberID { return s.Player })
		}))
		deals[fmt.Sprint(deal)] = true
		r.play("gm writes\n\tSIGNON Mfog gmword\n\tUNSTART\n\tSET NO GUNBOAT\n\tSET GUNBOAT\n\tFORCE BEGIN")
	}
	// The first is by wishes and the rest by lot, so two of them may be alike.
	if len(deals) < 3 {
		t.Errorf("got only %v", deals)
	}
}
