//go:build unix

package judge

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/sharedtest"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/store"
)

// costlyMails has a mail for each command that takes a list, a block or a count: the
// command at its limit, and as often as one mail has room for, up to 60 times.
func costlyMails() map[string]string {
	lines := func(n int, format string) string {
		var all strings.Builder
		for i := range n {
			all.WriteString(strings.ReplaceAll(format, "#", strconv.Itoa(i)))
		}
		return all.String()
	}
	full := func(line string) string { return lines(min(250_000/(len(line)+4), 11_900), line) }
	sixty := func(head, line, end string) string {
		return lines(60, head+lines(min(4000/(len(line)+2), 190), line)+end)
	}
	addresses := lines(200, " guest#@example.com,")
	mails := map[string]string{
		"chat": full("Watch out for unit # please\n"), "orders": full("A Par - Bur, A Mar S A Par - Bur #\n"), "short lines": full("x#\n"),
		"unclosed blocks": full("Try to hold #\n"), "conditions": full("If # then\n"), "slips": full("prss # x\n"), "letters": full("Dear Germany, #\nSTATUS\n"),
		"one line": strings.Repeat("Paris to Burgundy and ", 11_000), "plan": lines(60, "PHASE F1902M\n"+lines(190, "A Par - Bur\n")),
		"plans shown": "PHASE F1902M\n" + lines(400, "A Par - Bur\n") + "CLEAR ORDERS\n" + lines(59, "STATUS\n"),
		"nested plan": "PHASE F1902M\n" + full("IF French Army Paris\n"),
		"invite":      lines(55, "INVITE"+addresses+"\n"), "allow": lines(55, "SET DENY"+addresses+"\n"), "addresses": lines(60, "ADD ADDRESS"+lines(5, " own#@example.com")+"\n"),
		"passwords": lines(60, "SET PASSWORD word#\n"), "games": lines(60, "CREATE game# word# chaos\n"), "guesses": lines(60, "SIGNON Ovienna guess#\n"),
		"practice": lines(60, "PRACTICE chaos\n"), "observe": lines(30, "OBSERVE big word#\nRESIGN\n"), "computers": "CREATE slow chaos\nSET BOTS\n" + lines(58, "PROCESS\n"),
		"process": "BECOME MASTER\n" + lines(59, "PROCESS\n"), "rollback": lines(30, "ROLLBACK 1\nROLLFORWARD\n"), "endings": lines(30, "TERMINATE\nRESUME\n"),
		"register": "REGISTER\n" + full("Name: #\n"), "comment": "SET COMMENT BEGIN\n" + full("Rule #\n"),
		"preference": "JOIN big\n" + lines(59, "SET PREFERENCE "+strings.Repeat("[]", 2000)+"\n"), "timetable": lines(60, "SET MOVE"+strings.Repeat(" NEXT 48", 500)+"\n"),
		"long lines": "JOIN big\nSET PREFERENCE " + strings.Repeat("[]", 60_000) + "\nPRESS" + strings.Repeat(" TO F", 24_000), "dates": lines(40, "SET ABSENCE"+strings.Repeat(" 1 to", 1100)+"\n"),
		"votes": lines(60, "SET DRAW"+strings.Repeat(" France,", 500)+"\n"), "recipients": lines(60, "PRESS"+strings.Repeat(" TO F", 800)+"\nHello\nENDPRESS\n"),
		"proposals": lines(10, "PROPOSE RESUME\nVOTE YES\nPROPOSE EXTENSION 1#h\nVOTE YES\nPROPOSE DRAW\nPAUSE\n"), "names": lines(30, "SET MY NAME Ann\nSET MY NAME Bea\n"), "undo": "A Par - Bur\n" + lines(59, "UNDO\n"),
		"questions": full("What can my fleet # do?\n"), "gist": strings.Repeat("can we get ", 54),
	}
	for _, text := range []string{"BROADCAST", "PRESS TO G", "GROUP England, Germany, Observers", "POSTAL PRESS", "DIARY"} {
		mails[text], mails["60 "+text] = text+"\n"+full("All work and no play, é #.\n"), sixty(text+"\n", "All work and no play #.\n", "ENDPRESS\n")
	}
	for name, line := range map[string]string{
		"gossip":    strings.Repeat("he is to a b c you Ann ", 17),
		"sentences": strings.Repeat("Swap Par, please. ", 21),
	} {
		mails[name], mails["60 "+name] = "GROUP England, Germany\n"+full(line+"\n"), sixty("GROUP England, Germany\n", line+"\n", "")
	}
	mails["TRY"], mails["60 TRY"] = "TRY\n"+full("A Par - Bur\n"), sixty("TRY\n", "A Par - Bur\n", "END\n")
	for _, question := range []string{
		"HISTORY vienna ALL", "HISTORY vienna LINES 20000", "LIST FULL", "LIST vienna", "WHOGAME vienna FULL", "SUMMARY", "MAP vienna", "PREDICT", "WHY Paris",
		"HELP settings", "HELP chaos", "DIARY LIST", "DIARY READ 1", "RULES", "JOIN nowhere", "MOVES",
	} {
		mails[question] = lines(60, question+"\n")
	}
	return mails
}

// fullRig has a game with 250 observers, 30 turns, long press and diaries, among 200 others.
func fullRig(t testing.TB) *rig {
	r := newRig(t, func(c *Config, _ *movemaker.Shelf) { c.Limits = Limits{AnswersPerHour: 1000, GamesPerDay: 1000} })
	r.startGame("vienna", "SET POSTAL PRESS")
	for range 15 {
		r.send(r.reply("gm", "", "PROCESS\nPROCESS"))
	}
	for range 10 {
		r.send(r.reply("france", "Results", "BROADCAST QUIET\n"+strings.Repeat("All work and no play. ", 11_000)))
	}
	for _, power := range powers {
		r.send(r.reply(power, "Results", "DIARY\n"+strings.Repeat("Dear diary. ", 15_000)))
	}
	var letters []Incoming
	for i := range 250 {
		letters = append(letters, r.letter(outgoing{from: fmt.Sprint("watcher", i), body: "OBSERVE vienna"}))
	}
	for i := range 200 {
		letters = append(letters, r.letter(outgoing{from: fmt.Sprint("host", i), body: fmt.Sprint("CREATE other", i)}))
	}
	r.fetch(append(letters, r.letter(outgoing{from: "host", body: "CREATE big chaos"}))...)
	return r
}

// eachCostlyMail handles each mail from a player, the master and a stranger, on a
// copy of a full judge. It reports the work, and what is then queued.
func eachCostlyMail(t testing.TB, names []string, report func(name string, handle func(), queued func() []store.Outgoing, r *rig)) {
	setup := fullRig(t)
	backup, mails := setup.backup(), costlyMails()
	for _, name := range names {
		for _, who := range []string{"france", "gm", "stranger"} {
			m := outgoing{from: who}
			if who != "stranger" {
				m = setup.reply(who, "Results", "")
			}
			m.body = mails[name]
			path := filepath.Join(t.TempDir(), "judge.db")
			txn.Check(os.WriteFile(path, backup, 0o600))
			r := openRig(t, path)
			r.now, r.faults, r.judge.service.Passwords = setup.now, true, secret.NewPasswords(secret.Rounds)
			report(name+" from "+who, func() { txn.Check(r.judge.Handle(r.now, []Incoming{setup.letter(m)})) }, func() (queue []store.Outgoing) {
				txn.Check(r.db.View(func(tx *store.Tx) (err error) {
					queue, err = tx.Outbox(r.now, 1_000_000)
					return err
				}))
				return queue
			}, r)
			if strings.Contains(r.log.String(), "level=ERROR") {
				t.Errorf("%s from %s: %s", name, who, r.log.String())
			}
			txn.Check(errors.Join(r.db.Close(), os.Remove(path)))
			r.judge = nil // its cleanup would keep each judge in memory to the end
		}
	}
}

func TestAnswersAndTheirStorageAreBounded(t *testing.T) {
	t.Parallel()
	eachCostlyMail(t, []string{"HISTORY vienna ALL", "BROADCAST", "GROUP England, Germany, Observers", "DIARY READ 1"}, func(name string, handle func(), queued func() []store.Outgoing, r *rig) {
		handle()
		stored, answer := 0, 0
		for _, o := range queued() {
			if stored += len(o.Body); strings.HasSuffix(name, strings.TrimSuffix(o.To, domain)) {
				answer += len(txn.Must(r.judge.Compose(o)))
			}
		}
		if answer == 0 || answer > 2_000_000 || stored > 2_000_000 {
			t.Errorf("%s: %d bytes of answer, %d queued", name, answer, stored)
		}
	})
}

// BenchmarkCostlyMail reports the worst of the costly mails. Run it with -benchtime 1x,
// and with -v to see each.
func BenchmarkCostlyMail(b *testing.B) {
	var worst time.Duration
	var largest int
	for b.Loop() {
		eachCostlyMail(b, slices.Sorted(maps.Keys(costlyMails())), func(name string, handle func(), queued func() []store.Outgoing, r *rig) {
			runtime.GC()
			before := sharedtest.CPUTime()
			handle()
			took, queue, answer := sharedtest.CPUTime()-before, queued(), 0
			for _, o := range slice.Filter(queue, func(o store.Outgoing) bool {
				return o.Lane != store.Reports && strings.HasSuffix(name, strings.TrimSuffix(o.To, domain))
			}) {
				answer += len(txn.Must(r.judge.Compose(o)))
			}
			if worst, largest = max(worst, took), max(largest, answer); testing.Verbose() {
				fmt.Printf("%6d ms %8d bytes %6d mails  %s\n", took.Milliseconds(), answer, len(queue), name)
			}
		})
	}
	var usage syscall.Rusage
	txn.Check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	b.ReportMetric(worst.Seconds()*1000, "worst-cpu-ms")
	b.ReportMetric(float64(largest)/1e6, "largest-answer-MB")
	b.ReportMetric(float64(usage.Maxrss)/1024, "peak-rss-MB")
}
