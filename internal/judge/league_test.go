package judge

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/league/standings"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/web/archive"
	"pbem.example/judge/store"
	"pbem.example/judge/templates"
)

// startLeague has dir make the league winter, which p1, p2 and so on join.
func (r *rig) startLeague(people int, settings string) {
	letters := []Incoming{r.letter(outgoing{from: "dir", body: "NEW LEAGUE winter\n" + settings})}
	for i := range people {
		letters = append(letters, r.letter(outgoing{from: fmt.Sprint("p", i+1), body: "JOIN winter"}))
	}
	txn.Check(r.judge.Handle(r.now, letters))
	r.settle()
}

func (r *rig) direct(commands string) { r.send(r.reply("dir", "The director in winter,", commands)) }

// seated maps a board's seats, in lower case, to their players.
func (r *rig) seated(board string) map[string]string {
	g, _ := r.stored(board)
	players := map[string]string{}
	for _, m := range g.Players() {
		players[strings.ToLower(string(m.Seat))] = strings.TrimSuffix(string(m.Addresses[0]), domain)
	}
	return players
}

// onBoard has a board's players all reply with the same text.
func (r *rig) onBoard(board, text string) {
	sent, players := len(r.all), r.seated(board)
	for _, power := range powers {
		r.send(r.reply(players[power], " in "+board+",", text))
	}
	r.fresh = r.all[sent:]
}

func (r *rig) page(path string) (status int, body string) {
	w := httptest.NewRecorder()
	archive.New(r.db, r.judge.service.Shelf, templates.Builtin(), archive.Options{Now: time.Now}).ServeHTTP(w, httptest.NewRequest(http.MethodGet, path, nil))
	return w.Code, string(txn.Must(io.ReadAll(w.Body)))
}

// rows reads the published table, by the name under which each person joined.
func (r *rig) rows() map[string]standings.Row {
	var table standings.Table
	_, body := r.page("/leagues/winter.json")
	txn.Check(json.Unmarshal([]byte(body), &table))
	rows := map[string]standings.Row{}
	for _, row := range table.Rows {
		rows[fmt.Sprint("p", row.Number)] = row
	}
	return rows
}

func (r *rig) wantTotals(totals map[string]standings.Points) {
	r.t.Helper()
	for who, total := range totals {
		if row := r.rows()[who]; row.Total != total {
			r.t.Errorf("%s should have %v, and has %+v", who, total, row)
		}
	}
}

func TestALeagueOf16PlaysThreeRoundsWithADropout(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	clear(r.judge.service.Seed[:])
	r.startLeague(16, "SET LAST YEAR 1901\nSET SCORING c_diplo")
	byes := func() (people []string) {
		for _, m := range r.fresh.with("You sit out") {
			people = append(people, m.to)
		}
		return people
	}

	// On the first board France takes Spain and Portugal, and Italy is never heard from.
	r.direct("START ROUND")
	sat, first, second := byes(), r.seated("winter-1-1"), r.seated("winter-1-2")
	dropout, leader := first["italy"], first["france"]
	r.onBoard("winter-1-2", "SET CONCEDE Russia")
	if len(r.fresh.with("Round 1 of winter is over")) > 0 {
		t.Error("the round has ended with its first board")
	}
	for _, french := range []string{"Marseilles to Spain\nBrest to MAO", "MAO to Portugal"} {
		for _, power := range slices.DeleteFunc(slices.Clone(powers), func(p string) bool { return p == "italy" || p == "france" }) {
			r.send(r.reply(first[power], " in winter-1-1,", openingHolds(power)))
		}
		r.send(r.reply(leader, " in winter-1-1,", french))
		r.wait(72 * time.Hour)
	}
	if told := r.fresh.with("Round 1 of winter is over...1. Player...: 100 (100)"); len(told) != 17 {
		t.Errorf("%d people got the standings: %v", len(told), r.fresh.to("dir"))
	}
	// Five centres and 38, four and 14, and a fifth of the third place's 7.
	r.wantTotals(map[string]standings.Points{leader: 44, first["russia"]: 19, first["turkey"]: 5.4, second["russia"]: 100, second["france"]: 0, sat[0]: 0})

	// The dropout vanishes again. Someone with a bye takes over, and has the seat's score.
	r.direct("START ROUND")
	sat = append(sat, byes()...)
	heir, board := sat[2], r.rows()[dropout].Rounds[1].Board
	seat := r.rows()[dropout].Rounds[1].Seat
	r.send(r.reply("dir", " in "+board+",", "EJECT "+string(seat)))
	r.send(outgoing{from: heir, body: "JOIN " + board})
	r.onBoard("winter-2-1", "SET DRAW")
	r.onBoard("winter-2-2", "SET DRAW")
	if rows := r.rows(); rows[dropout].Rounds[1].Score != 0 || rows[heir].Rounds[1].Seat != seat || rows[heir].Rounds[1].Score == 0 {
		t.Errorf("the dropout has %+v, and the heir %+v", rows[dropout], rows[heir])
	}

	r.direct("EJECT " + dropout + domain + "\nSTART ROUND")
	if sat = append(sat, byes()...); len(sat) != 5 || len(slices.Compact(slices.Sorted(slices.Values(sat)))) != 5 {
		t.Errorf("the byes went to %v", sat)
	}
	r.onBoard("winter-3-1", "SET DRAW")
	r.onBoard("winter-3-2", "SET DRAW")
	for who, row := range r.rows() {
		var seats []string
		for _, cell := range row.Rounds {
			if cell.Seat != "" && who != heir {
				seats = append(seats, string(cell.Seat))
			}
		}
		if len(slices.Compact(slices.Sorted(slices.Values(seats)))) != len(seats) || row.Left != (who == dropout) || (row.Rounds[2].State == standings.Absent) != row.Left {
			t.Errorf("%s has %+v", who, row)
		}
	}

	r.direct("SET BEST 1")
	if r.wantTotals(map[string]standings.Points{second["russia"]: 100}); len(r.fresh.with("best round counts")) != 16 {
		t.Errorf("the change was told in %v", r.fresh)
	}
	r.direct("SET SCORING carnage")
	r.wantTotals(map[string]standings.Points{second["russia"]: 28_034})

	// A board that is taken up again is out of the table until it has ended again.
	r.direct("SET SCORING draw_size\nSET BEST ALL")
	r.send(r.reply("dir", " in winter-1-2,", "RESUME"))
	if row := r.rows()[second["russia"]]; row.Rounds[0].State != standings.Playing || row.Total >= 100 {
		t.Errorf("the winner of a resumed board has %+v", row)
	}
	if r.direct("START ROUND"); len(r.fresh.with("round 1 is still open: winter-1-2")) != 1 {
		t.Errorf("a round is started, or refused with %v", r.fresh)
	}
	r.direct("SET NO DIAS")
	r.onBoard("winter-1-2", "SET DRAW France, Germany")
	if row := r.rows()[second["france"]]; row.Rounds[0].Score != 50 || len(r.fresh.with("Round 1 of winter is over again")) != 16 {
		t.Errorf("France has %+v, and the mail is %v", row, r.fresh.to("dir"))
	}
	r.send(r.reply("dir", "winter-1-1 - F1901M Results", "ROLLBACK"))
	if cell := r.rows()[leader].Rounds[0]; cell.State != standings.Playing || cell.Score != 0 {
		t.Errorf("after the rollback the leader has %+v", cell)
	}
}

func TestNobodyOf21HasAPowerTwiceInSevenRounds(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.startLeague(21, "")
	had := map[string]bool{}
	for round := 1; round <= 7; round++ {
		r.direct("START ROUND")
		for board := 1; board <= 3; board++ {
			name := fmt.Sprintf("winter-%d-%d", round, board)
			for power, who := range r.seated(name) {
				had[who+" "+power] = true
			}
			r.send(r.reply("dir", " in "+name+",", "TERMINATE"))
		}
		r.all = slices.Concat(r.all.to("dir")[:1], r.fresh) // which keeps the search for a mail short
	}
	if len(had) != 21*7 {
		t.Errorf("there were %d pairs of a person and a power", len(had))
	}
}

func TestADirectorWhoPlaysIsImpartialOnNoBoard(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.startLeague(13, "SET GUNBOAT")
	r.send(outgoing{from: "dir", body: "JOIN winter"})
	r.direct("START ROUND")
	for _, board := range []string{"winter-1-1", "winter-1-2"} {
		r.send(r.reply("dir", " in "+board+",", "PREDICT\nWHOGAME\nTERMINATE"))
		if answer := r.fresh.to("dir"); len(answer.with("only a master who does not play")) != 1 || len(answer.with("p1@")) > 0 || len(r.fresh.with("is over")) > 0 {
			t.Errorf("on %s the director gets %v", board, answer)
		}
	}
	if r.direct("LIST\nSET MOVE NEXT 1"); len(r.fresh) != 1 || len(r.fresh.with("p1@")) > 0 || len(r.fresh.with("from the next round")) != 1 {
		t.Errorf("the league tells %v", r.fresh)
	}
}

// All that a stranger can learn of a gunboat league is the same, whoever is dealt where
// and whoever is late, until the whole round has revealed its players.
func TestAGunboatRoundChangesNothingUntilItIsRevealed(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.startLeague(15, "SET GUNBOAT\nSET NO REVEAL")
	r.send(r.reply("p1", "", "SET MY NAME Ann Lee"))
	r.send(outgoing{from: "host", body: "CREATE rome\nSET MIN RELIABILITY 100"})
	r.direct("START ROUND")
	wantNothing := func(when string) {
		t.Helper()
		seen := r.answerTo(outgoing{from: "zed", body: "STANDINGS winter\nLIST winter\nWHOGAME winter"}) + r.published("winter-1-1")
		if !strings.Contains(seen, "This league plays gunboat") {
			t.Errorf("%s, the league's page is not among %s", when, seen)
		}
		if strings.Contains(seen, "Ann Lee") || strings.Contains(seen, "Player 1") || len(r.rows()) > 0 {
			t.Errorf("%s, a stranger sees %s", when, seen)
		}
		for i := range 15 {
			answer := r.answerTo(outgoing{from: fmt.Sprint("p", i+1), body: "RECORD\nJOIN rome"})
			if !pattern("no phases yet...0 in 0 games...as everyone starts...You have joined rome").MatchString(answer) {
				t.Errorf("%s, p%d gets %s", when, i+1, answer)
			}
		}
	}
	r.wait(72 * time.Hour)
	wantNothing("after a missed deadline")
	r.onBoard("winter-1-1", "SET CONCEDE Russia")
	r.onBoard("winter-1-2", "SET DRAW")
	wantNothing("after the end")
	if r.send(r.reply("dir", " in winter-1-1,", "REVEAL")); len(r.rows()) > 0 {
		t.Errorf("with one board hidden the table has %v", r.rows())
	}
	r.send(r.reply("dir", " in winter-1-2,", "REVEAL"))
	r.wantTotals(map[string]standings.Points{r.seated("winter-1-1")["russia"]: 100})
}

func TestLeaguePagesShowOnlyChosenNamesAndAsText(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.startLeague(0, "")
	names := []string{`=HYPERLINK("x");+1`, `<script>alert(1)</script>`, "p3@example.org", "Ann", "Ann"}
	for i, name := range names {
		r.send(outgoing{from: fmt.Sprint("p", i+1), body: "REGISTER\nName: " + name + "\nEND\nJOIN winter"})
	}
	txn.Check(r.judge.Handle(r.now, []Incoming{{Raw: []byte("From: Only In From <p6@example.org>\nSubject: JOIN winter\n\n"), Arrived: r.now}}))
	_, page := r.page("/leagues/winter")
	_, sheet := r.page("/leagues/winter.csv")
	_, data := r.page("/leagues/winter.json")
	if all := page + sheet + data; strings.Contains(all, domain) || strings.Contains(all, "Only In From") || !strings.Contains(page, "&lt;script&gt;alert") {
		t.Errorf("the pages are %s", all)
	}
	var got []string
	for _, line := range txn.Must(csv.NewReader(strings.NewReader(sheet)).ReadAll()) {
		got = append(got, line[1])
	}
	if want := []string{"name", `'=HYPERLINK("x") +1`, "'" + names[1], "Player 3", "Ann (4)", "Ann (5)", "Player 6"}; !slices.Equal(got, want) {
		t.Errorf("the CSV names %q", got)
	}

	dir := t.TempDir()
	write := func() error {
		txn.Must(archive.Write(t.Context(), dir, r.db, r.judge.service.Shelf, templates.Builtin(), archive.Options{Now: time.Now}))
		_, err := os.Stat(dir + "/leagues/winter.csv")
		return err
	}
	if _, home := r.page("/"); write() != nil || !strings.Contains(home, `href="./leagues/winter"`) {
		t.Errorf("the league is not written, or not linked from %s", home)
	}
	if status, _ := r.page("/games/winter"); status != http.StatusNotFound {
		t.Errorf("as a game, the league gives %d", status)
	}
	r.direct("SET PRIVATE")
	for _, path := range []string{"/leagues/winter", "/leagues/winter.json", "/leagues/winter.csv", "/leagues/summer"} {
		if status, _ := r.page(path); status != http.StatusNotFound || write() == nil {
			t.Errorf("%s gives %d, or is still written", path, status)
		}
	}
}

func TestADeadlineInAnOutageIsNotHeldAgainstAnyone(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.play("game vienna\n\tSET MOVE GRACE 2\nhold but italy\nwait 70h")
	down := r.now
	r.now = r.now.Add(10 * time.Hour)
	txn.Check(r.judge.Outage(down, r.now))
	r.play("hold but austria england france germany russia turkey\nwait 1h\nitaly writes RECORD\nitaly gets on time in 1 of your last 1 phase")
}

func TestVerifyFindsAWrongRating(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.play("game vienna\neveryone replies\n\tSET CONCEDE Russia")
	if compared, err := r.judge.VerifyRatings(); compared != 7 || err != nil {
		t.Fatalf("%d ratings are compared: %v", compared, err)
	}
	r.faults = true
	txn.Check(r.judge.service.Update(r.now, func(gs *game.Games) {
		txn.Check(record.PutNote(gs.Tx.Ledger, record.RatingTopic, "italy"+domain, record.Rating{Points: 200, Games: 1}, time.Time{}))
	}))
	if _, err := r.judge.VerifyRatings(); !strings.Contains(fmt.Sprint(err), "italy@example.org is stored as 200.00, and the results give 94.29") {
		t.Errorf("a wrong rating gives %v", err)
	}
	txn.Check(r.judge.service.Update(r.now, func(gs *game.Games) { gs.Tx.Ledger.DeleteNote(record.RatedTopic, "vienna") }))
	if _, err := r.judge.VerifyRatings(); !strings.Contains(fmt.Sprint(err), "game vienna is not rated as it ended") {
		t.Errorf("a lost game gives %v", err)
	}
}

func TestAForgottenPersonIsInNoRecord(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.startLeague(7, "")
	r.play(`p1 replies
	SET MY NAME Ann Lee
p1 replies
	ADD ADDRESS second@example.org
p1 replies
	CONFIRM
second replies
	YES
host writes CREATE rome
p1 writes OBSERVE rome
p1 writes PRACTICE duel
p1 writes CREATE paris
p1 replies
	INVITE guest@example.org
	TERMINATE`)
	r.direct("START ROUND")
	r.onBoard("winter-1-1", "SET DRAW")
	r.play("p1 writes FORGET ME\np1 replies\n\tYES\np1 gets forgetting you now")
	if row := r.rows()["p1"]; row.Name != "Player 1" || row.Total == 0 {
		t.Errorf("the table has %+v", row)
	}
	txn.Check(r.db.Update(func(tx *store.Tx) error {
		txn.Check(tx.Prune(r.now.AddDate(0, 0, 31)))
		var all []byte
		for name := range tx.Games() {
			all = append(append(all, tx.Game(name)...), txn.Must(json.Marshal(txn.Must(tx.Head(name))))...)
		}
		for _, topic := range []store.Topic{"person", "address", "season", record.RatedTopic, record.RatingTopic, record.ForgetTopic, record.RequestTopic, record.QuotaTopic, record.SignOutTopic} {
			for key := range tx.Notes(topic) {
				all = append(append(all, key...), tx.Note(topic, key)...)
			}
		}
		for _, trace := range []string{"p1@", "second@", "Ann Lee"} {
			if i := bytes.Index(all, []byte(trace)); i >= 0 {
				t.Errorf("%s is still in %s", trace, all[max(i-100, 0):i+10])
			}
		}
		return nil
	}))
}

func TestALeagueTakes500(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.startLeague(0, "")
	txn.Check(r.judge.service.Update(r.now, func(gs *game.Games) {
		for i := range record.MaxEntrants - 1 {
			app := txn.Must(gs.Apply("winter", game.Applicant{Address: record.Address(fmt.Sprint("p", i, domain))}, true))
			txn.Must(app.Join(""))
		}
	}))
	txn.Check(r.db.Update(func(tx *store.Tx) error { // the director's 499 notices
		for _, o := range txn.Must(tx.Outbox(r.now, 1000)) {
			txn.Check(tx.Dequeue(o))
		}
		return nil
	}))
	r.play("last writes JOIN winter\nlast gets Player 500\nlate writes JOIN winter\nlate gets a league takes 500 people")

	// Their table is stored once, and forged entrants hold up nobody's results.
	txn.Check(r.judge.Handle(r.now, []Incoming{r.letter(r.reply("dir", "is created", "END LEAGUE"))}))
	txn.Check(r.db.View(func(tx *store.Tx) error {
		queue := txn.Must(tx.Outbox(r.now, 1000))
		if i := slices.IndexFunc(queue, func(o store.Outgoing) bool {
			return len(o.Body) > 1000 || o.Lane != store.Strangers && o.To != "dir"+domain
		}); i >= 0 || len(queue) != 502 {
			t.Errorf("%d mails are queued, such as %+v", len(queue), queue[max(i, 0)])
		}
		return nil
	}))
}

// BenchmarkRoundOf500 times all from the director's mail to the last board's opening in the
// outbox. It also reports the mail's own part, and the longest step of the rest.
func BenchmarkRoundOf500(b *testing.B) {
	var mail, longest time.Duration
	for b.Loop() {
		b.StopTimer()
		r := newRig(b)
		r.startLeague(record.MaxEntrants, "")
		letter := r.letter(r.reply("dir", "is created", "START ROUND"))
		b.StartTimer()
		start := time.Now()
		txn.Check(r.judge.Handle(r.now, []Incoming{letter}))
		mail = max(mail, time.Since(start))
		for start = time.Now(); txn.Must(r.judge.Think(r.now)); start = time.Now() {
			longest = max(longest, time.Since(start))
		}
		if players := r.seated("winter-1-71"); len(players) != 7 {
			b.Fatalf("the last board has %v", players)
		}
	}
	b.ReportMetric(float64(mail.Milliseconds()), "ms/mail")
	b.ReportMetric(float64(longest.Milliseconds()), "ms/longest-step")
}

// BenchmarkCostlyLeagueMail has the director of 500 people, in mid round, repeat a command 60 times.
func BenchmarkCostlyLeagueMail(b *testing.B) {
	r := newRig(b)
	r.startLeague(record.MaxEntrants, "")
	r.direct("START ROUND")
	for name, lines := range map[string]string{
		"standings": "STANDINGS\nLIST\n", "scoring": "SET BEST 1\nSET BEST 2\n", "setting": "SET QUIET\nSET LAST YEAR 1909\n",
		"round": "START ROUND\nRECORD\n", "broadcast": "BROADCAST\n" + strings.Repeat("Hello. ", 500) + "\nENDPRESS\n",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				txn.Check(r.judge.Handle(r.now, []Incoming{r.letter(r.reply("dir", "is created", strings.Repeat(lines, 60)))}))
			}
		})
	}
}
