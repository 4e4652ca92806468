package play_test

import (
	"bytes"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pbem.example/judge/internal/judge"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
)

// A backup is a copy of a rig's database.
type backup struct {
	file []byte
	made time.Time
}

func (r *rig) backUp() backup {
	var file bytes.Buffer
	txn.Check(r.db.Backup(&file))
	r.mailbox = nil
	b := backup{file.Bytes(), r.now()}
	r.pass(time.Minute)
	return b
}

// sinceBackup is what the mailbox holds, with the copies of changes made on the web.
func (r *rig) sinceBackup() []judge.Incoming {
	mailbox := slices.Clone(r.mailbox)
	for _, c := range txn.Must(record.QueuedWebCopies(r.db, 1000)) {
		mailbox = append(mailbox, judge.Incoming{WebCopy: c.Sealed, Arrived: c.At})
	}
	slices.SortStableFunc(mailbox, func(a, b judge.Incoming) int { return a.Arrived.Compare(b.Arrived) })
	return mailbox
}

// restore starts another judge on a backup, and has it read a mailbox.
func (r *rig) restore(b backup, mailbox []judge.Incoming) *rig {
	path := filepath.Join(r.t.TempDir(), "judge.db")
	txn.Check(os.WriteFile(path, b.file, 0o600))
	restored := openRig(r.t, path)
	restored.elapsed.Store(r.elapsed.Load() + int64(time.Minute))
	txn.Check(record.MarkBackup(restored.db, b.made))
	txn.Check(restored.judge.AnnounceRestore(restored.now()))
	txn.Check(restored.judge.Handle(restored.now(), mailbox))
	restored.settle()
	return restored
}

func (r *rig) wantFrench(want string) {
	r.t.Helper()
	if got := r.onFile("France"); got != want {
		r.t.Errorf("France has %q on file, want %q", got, want)
	}
}

func TestARestoreRepeatsWebAndMailInTheirOrder(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("", "france", "england")
	b, before := r.signIn("france"), r.backUp()
	r.reply("france", "A Par - Pic\nA Mar - Spa")
	r.pass(time.Minute)
	b.order("A PAR - BUR", "F BRE - MAO").expect(t, http.StatusOK)
	r.pass(time.Minute)
	r.reply("france", "F Bre - Eng")
	r.pass(time.Minute)
	b.post("/games/vienna/wait", b.get(ordersPage).form(t, "wait", "on"))
	r.pass(time.Minute)
	b.post("/games/vienna/draw", b.get(ordersPage).form(t, "draw", "draw"))
	want := r.onFile("France")

	restored := r.restore(before, r.sinceBackup())
	restored.wantFrench(want)
	restored.newest("france", "has repeated what you did on the web")
	if desk := restored.vienna().Seat("France").Desk; !strings.Contains(want, "PAR - BUR") || !desk.Wait || desk.Draw == nil {
		t.Errorf("got %q and %+v", want, desk)
	}

	r.pass(time.Minute)
	b.post("/games/vienna/draw", b.get(ordersPage).form(t, "draw", "no"))
	if draw := r.restore(before, r.sinceBackup()).vienna().Seat("France").Desk.Draw; draw != nil {
		t.Errorf("a withdrawn vote stands: %q", draw)
	}
}

func TestACopyChangesNothingWithoutARestore(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("", "france", "england")
	r.signIn("france").order("A PAR - BUR")
	r.pass(time.Minute)
	r.reply("france", "A Par - Pic")
	txn.Check(r.judge.Handle(r.now(), append(r.sinceBackup(), judge.Incoming{WebCopy: "NOTOURS", Arrived: r.now()})))
	r.wantFrench("A PAR - PIC")
}

func TestAPhaseThatTheWebCompletedTakesNoLaterOrdersAfterARestore(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("", "france", "england")
	b, before := r.signIn("france"), r.backUp()
	r.reply("england", "F Lon - Nth\nF Edi - Nwg\nA Lvp H")
	r.pass(time.Minute)
	b.order("A PAR - BUR", "F BRE H", "A MAR H")
	r.pass(time.Hour)
	r.settle()
	r.newest("france", "Fall 1901")
	r.deliver(r.answer("england", "the game begins", "A Lvp - Yor"))
	r.pass(time.Minute)
	b.order("F BRE - MAO")

	restored := r.restore(before, r.sinceBackup())
	restored.wantFrench("F BRE H, A MAR H, A PAR - BUR")
	restored.newest("england", "you may have written it for a later phase")
	if got := restored.onFile("England"); strings.Contains(got, "YOR") {
		t.Errorf("England has %s", got)
	}
}

func TestWebOrdersSurviveASecondRestoreOfOneBackup(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("", "france", "england")
	before := r.backUp()
	once := r.restore(before, nil)
	once.pass(time.Minute)
	once.signIn("france").order("A PAR - BUR")
	once.restore(before, once.sinceBackup()).wantFrench("A PAR - BUR")
}

func TestWebOrdersOfAnUndoneTurnAreReported(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("", "france", "england")
	b, before := r.signIn("france"), r.backUp()
	r.reply("gm", "PROCESS")
	r.pass(time.Minute)
	b.order("A PAR - BUR")
	r.pass(time.Minute)
	r.reply("gm", "ROLLBACK")
	r.pass(time.Minute)
	b.order("A PAR - PIC")
	b.order("A PAR - GAS")

	restored := r.restore(before, r.sinceBackup())
	restored.newest("france", "for F1901M, which the restore has undone")
	if told := restored.mailsTo("france", "for S1901M, after that phase was rolled back"); len(told) != 1 {
		t.Errorf("told %d times", len(told))
	}
}

func TestWebPressToASeatInDoubtNeedsATick(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("SET NMR", "france", "england")
	before := r.backUp()
	r.reply("england", "All units hold")
	r.pass(73 * time.Hour)
	r.settle()
	r.write("heir", "JOIN vienna AS France")

	restored := r.restore(before, r.sinceBackup())
	restored.newest("england", "press to France goes to the player who had it BEFORE")
	b, form := restored.signIn("england"), url.Values{"to": {"France"}, "text": {"Welcome, newcomer"}}
	b.post("/games/vienna/press", form).expect(t, http.StatusBadRequest, "EARLIER player", `name="earlier"`)
	if len(restored.mailsTo("france", "Welcome, newcomer")) > 0 {
		t.Fatal("it went to the earlier player")
	}
	form.Set("earlier", "on")
	b.post("/games/vienna/press", form).expect(t, http.StatusOK)
	restored.newest("france", "Welcome, newcomer")
}

func TestWebOrdersOutrankEarlierMailThatARestoreHolds(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("", "france", "england")
	b, before := r.signIn("france"), r.backUp()
	r.reply("england", "A Mos - Ukr") // which fits no unit, so that later mail is in doubt
	for _, mail := range []string{"A Par H\nA Mar - Spa", "A Par - Gas"} {
		r.pass(time.Minute)
		r.reply("france", mail)
		r.pass(time.Minute)
		b.order("A PAR - BUR")
	}
	restored := r.restore(before, r.sinceBackup())
	for _, held := range []string{"A PAR H", "A PAR - GAS"} {
		restored.deliver(restored.answer("france", "This is what is held:\r\n\r\n"+held, "YES"))
	}
	restored.wantFrench("A PAR - BUR, A MAR - SPA")
}

func TestARestoreSignsEverybodyOut(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("", "france", "england")
	b := r.signIn("france")
	b.rig = r.restore(r.backUp(), nil)
	if page := b.get(ordersPage); strings.Contains(page.body, `id="orders"`) || !strings.Contains(page.body, "Sign in") {
		t.Errorf("got %d %s", page.status, page.url)
	}
}

func TestARestoreLetsAPageOutrankHeldMailOnlyWhereItChangedAnOrder(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("", "france", "england")
	b, before := r.signIn("france"), r.backUp()
	r.reply("england", "PRESS TO France\nWell?")
	r.deliver(r.answer("france", "the game begins", "A Par - Pic"))
	r.deliver(r.answer("france", "Well?", "A Par - Bur\nF Bre - Eng"))
	verdict := r.answer("france", "NOTHING HAS BEEN DONE YET", "ORDERS")
	r.pass(time.Minute)
	b.order("F BRE - MAO")
	r.pass(time.Minute)
	verdict.Arrived = r.now()
	r.deliver(verdict)
	r.wantFrench("A PAR - BUR, F BRE - MAO")
	r.restore(before, r.sinceBackup()).wantFrench("A PAR - BUR, F BRE - MAO")
}

func TestARestoreRepeatsAVerdictWithoutAskingAgain(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("", "france", "england")
	r.reply("england", "All units hold\nPRESS TO France\nWell?")
	r.deliver(r.answer("france", "the game begins", "All units hold"))
	r.deliver(r.answer("france", "Well?", "A Par - Bur\nF Bre - Eng"))
	before := r.backUp()
	r.deliver(r.answer("france", "NOTHING HAS BEEN DONE YET", "ORDERS"))
	if got := r.restore(before, r.sinceBackup()).onFile("France"); !strings.Contains(got, "A PAR - BUR") {
		t.Errorf("France has %q on file", got)
	}
}

func TestAMailWithinTheDelayIsFiledAgainAfterARestore(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("SET MOVE DELAY 1", "france", "england")
	r.reply("gm", "PROCESS")
	r.reply("england", "All units hold")
	r.reply("france", "All units hold")
	b, before := r.signIn("france"), r.backUp()
	b.order("A PAR - PIC")
	r.pass(time.Minute)
	r.reply("france", "A Par - Bur")
	r.pass(2 * time.Hour)
	r.settle()
	r.deliver(r.answer("france", "Fall 1901: orders complete", "A Mar - Spa"))

	restored := r.restore(before, r.sinceBackup())
	if got := restored.onFile("France"); !strings.Contains(got, "A PAR - BUR") || !strings.Contains(got, "A MAR H") {
		t.Errorf("France has %q on file", got)
	}
}

func TestAVerdictThatCameTooLateFilesNothingAfterARestore(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("", "france", "england")
	r.reply("england", "PRESS TO France\nWell?")
	r.deliver(r.answer("france", "the game begins", "A Par - Pic"))
	before := r.backUp()
	r.deliver(r.answer("france", "Well?", "A Par - Bur\nF Bre - Eng"))
	r.reply("gm", "PROCESS")
	r.pass(time.Minute)
	r.deliver(r.answer("france", "NOTHING HAS BEEN DONE YET", "ORDERS"))
	r.restore(before, r.sinceBackup()).wantFrench("A PAR - PIC")
}
