package judge

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/store"
)

var makeFormat = flag.String("make-format", "", "write a database of the present format, and its people's mail, to this new `file`.db.gz and .json")

// formatStory leaves a running, a finished, a rolled-back and a forming game, with
// held mail, orders ahead, press and a diary.
const formatStory = `
game running
	SET GREY/WHITE
	SET POSTAL PRESS
	SET ZONE Europe/Paris
france replies
	A Par - Bur
	PHASE F1901M
	IF French Army Burgundy
	A Bur - Bel
	ENDIF
gm replies
	PROCESS
germany replies
	A Mun - Ruh
	DIARY
	France looks greedy.
italy replies
	PRESS TO England
	Who am I?
russia writes
	A War - Gal
turkey replies
	POSTAL PRESS
	The Sultan is calm.
ann writes
	CREATE finished annword
	SET BOTS
ann replies
	PROCESS
ann replies
	TERMINATE
bob writes
	CREATE rolled bobword
	SET BOTS
bob replies
	PROCESS
bob replies
	PROCESS
bob replies
	ROLLBACK F1901M
cat writes
	CREATE pond catword mancala
	SET BOT North
dan writes
	PRACTICE duel
dan replies
	parry
`

// formatSequel goes on from there, by the keys and passwords of that time.
const formatSequel = `
england replies to Who am I?
	You are Italy.
italy gets You are Italy.
russia replies to please confirm
	CONFIRM
russia gets A WAR - GAL
gm writes
	SIGNON Mrunning gmword
	PROCESS
austria gets F1901M Results...The Sultan is calm....Army Burgundy -> Belgium...Army Munich -> Ruhr...Army Warsaw -> Galicia
germany replies
	DIARY READ 1
germany gets France looks greedy.
eve writes
	SUMMARY finished
	HISTORY finished ALL
eve gets ended without a result...S1901M Results
bob writes
	SIGNON Mrolled bobword
	ROLLFORWARD
	RESUME
	PROCESS
bob gets undone a rollback
bob gets Results
eve writes
	JOIN pond
eve replies
	3
eve gets MOVE1 Results
dan replies
	STATUS
dan gets in practice1
wait 80h
france gets W1901A Results
`

// secondStory adds what format 2 first stored: a league in mid-round, a person with a
// second address, a group, a proposal, an offer, and a deal with a computer.
const secondStory = `
dir writes
	NEW LEAGUE winter dirword
	SET BOTS
gus writes
	JOIN winter
	SET MY NAME Gus
hal writes JOIN winter
dir replies to is created
	START ROUND
ida writes
	CREATE table idaword
	SET MOVE NEXT 200
	SET BOT Germany cautious posture desperate
joe writes JOIN table AS France
kim writes JOIN table AS England
lee writes JOIN table AS Italy
ida replies
	SET BOTS silent
phone replies as joe
	A Par - Pic
phone replies as joe
	CONFIRM
joe replies to has begun
	PRESS TO Germany
	Shall we have peace?
joe replies to has begun
	GROUP England, Italy
	Shall we be friends?
kim replies to has begun
	PROPOSE EXTENSION 2d
lee replies to proposes
	Yes
lee replies to has begun
	Perhaps Venice to Tyrolia?
`

const secondSequel = `
lee replies to Did you mean
	Yes
lee gets A VEN - TYR
kim replies to Shall we be friends?
	Gladly.
lee gets Gladly.
joe replies to proposes
	Yes
kim gets deadline
phone replies as joe
	PRESS TO Germany
	What have we agreed?
joe gets from Germany (a computer)...peace
dir writes
	SIGNON Mwinter dirword
	STANDINGS winter
dir gets Gus
`

// keptMail is what is needed to reply to a mail.
type keptMail struct{ To, Subject, ID, Text string }

// TestStoredFormats opens, verifies and continues the database that each format's
// release made. Those files are never made again.
func TestStoredFormats(t *testing.T) {
	if *makeFormat != "" {
		writeFormat(t, *makeFormat)
	}
	for _, name := range txn.Must(filepath.Glob("testdata/format*.db.gz")) {
		t.Run(filepath.Base(name), func(t *testing.T) { continueFormat(t, strings.TrimSuffix(name, ".db.gz")) })
	}
}

// unpackFormat returns the path of a fresh copy of a stored database.
func unpackFormat(t *testing.T, name string) string {
	path := filepath.Join(t.TempDir(), "judge.db")
	packed := txn.Must(gzip.NewReader(bytes.NewReader(txn.Must(os.ReadFile(name + ".db.gz")))))
	txn.Check(os.WriteFile(path, txn.Must(io.ReadAll(packed)), 0o600))
	return path
}

// recall gives the rig's people the mail that they had when a stored database was made.
func (r *rig) recall(name string) {
	var kept []keptMail
	txn.Check(json.Unmarshal(txn.Must(os.ReadFile(name+".json")), &kept))
	for _, m := range kept {
		r.all = append(r.all, sentMail{to: m.To, subject: m.Subject, id: m.ID, text: m.Text})
	}
	r.now, r.sent = r.now.Add(time.Hour), 1000
	r.settle()
}

// The first release may have held this press, and been told to drop it.
func TestPressIsHeldWhenAFirstReleasesBackupIsRestored(t *testing.T) {
	t.Parallel()
	const name = "testdata/format1"
	r := openRig(t, unpackFormat(t, name))
	r.recall(name)
	copied := r.now
	r.play("wait 1m\nengland replies to Who am I?\n\tYou are Italy.\ngermany replies\n\tPRESS TO Italy\n\tA secret.")

	path := unpackFormat(t, name)
	db := txn.Must(store.Open(path))
	txn.Check(db.Update(func(tx *store.Tx) error { return record.ReadingNote.Write(tx, record.Reading{Drained: copied}) }))
	txn.Check(errors.Join(record.UpgradeBackup(db), db.Close()))
	restored := openRig(t, path)
	restored.recall(name)
	restored.now = r.now.Add(time.Minute)
	txn.Check(restored.judge.AnnounceRestore(restored.now))
	restored.fetch(r.mailbox...)
	restored.play(`italy lacks You are Italy
italy lacks A secret
germany gets holding your press...its readers still have that
england replies to has not passed your reply on
	SEND
italy gets You are Italy
england replies to Who am I?
	And a fine one.
italy gets And a fine one`)
}

func TestMailHeldByTheFirstReleaseSaysWhatItReplaces(t *testing.T) {
	t.Parallel()
	r := openRig(t, unpackFormat(t, "testdata/format1"))
	r.recall("testdata/format1")
	r.play(`russia replies to Orders came from
	A War - Ukr
russia replies to Orders came from
	CONFIRM
russia gets the held mail has replaced A WAR - UKR...A WAR - GAL`)
}

func continueFormat(t *testing.T, name string) {
	r := openRig(t, unpackFormat(t, name))
	txn.Check(r.db.Check())
	wantGames, sequel := 8, secondSequel+formatSequel
	if filepath.Base(name) == "format1" {
		wantGames, sequel = 5, formatSequel
	}
	if games, turns, err := r.judge.Verify(); games != wantGames || turns < 5 || err != nil {
		t.Fatalf("%d games, %d turns: %v", games, turns, err)
	}

	r.recall(name)
	if len(r.fresh.to("fay").with("Results...Movement results...[picture played=true]")) != 1 {
		t.Errorf("the queued mail came out as\n%s", r.fresh)
	}
	r.converse("sequel", sequel)
}

func writeFormat(t *testing.T, name string) {
	if _, err := os.Stat(name + ".db.gz"); !errors.Is(err, os.ErrNotExist) {
		t.Fatalf("%s.db.gz exists, and must stay as its release made it", name)
	}
	r := newRig(t)
	r.converse("story", formatStory+secondStory)
	// These are handled and not sent, so their mail stays in the outbox.
	for _, m := range []outgoing{
		{from: "fay", body: "OBSERVE finished"},
		{from: "fay", body: "OBSERVE rolled"},
		{from: "bob", body: "SIGNON Mrolled bobword\nPROCESS\nROLLBACK F1901M"},
	} {
		txn.Check(r.judge.Handle(r.now, []Incoming{r.letter(m)}))
	}
	var kept []keptMail
	for _, who := range []string{"england", "russia", "germany", "dan"} {
		mails := r.all.to(who)
		m := mails[len(mails)-1]
		kept = append(kept, keptMail{m.to, m.subject, m.id, m.text})
	}
	for _, m := range slices.Concat(r.all.to("joe"), r.all.to("kim"), r.all.to("lee")) {
		kept = append(kept, keptMail{m.to, m.subject, m.id, m.text})
	}
	var file bytes.Buffer
	packer := gzip.NewWriter(&file)
	txn.Check(errors.Join(r.db.Backup(packer), packer.Close()))
	txn.Check(os.WriteFile(name+".db.gz", file.Bytes(), 0o644))
	txn.Check(os.WriteFile(name+".json", txn.Must(json.MarshalIndent(kept, "", " ")), 0o644))
}
