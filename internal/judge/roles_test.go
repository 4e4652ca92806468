package judge

import (
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pbem.example/judge/internal/judge/inbound"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
)

// answerTo returns what the judge would tell the sender of a mail, and keeps nothing.
func (r *rig) answerTo(m outgoing) (text string) {
	letter := r.letter(m)
	undo := errors.New("only a trial")
	err := r.judge.service.Jobs.Run(r.now, r.judge.inbox.Job(letter.Raw, nil, r.now), txn.Job{Do: func(tx *txn.Tx) {
		for _, o := range txn.Must(tx.Store.Outbox(r.now, 1000)) {
			var q record.Queued
			if txn.Check(json.Unmarshal(o.Body, &q)); o.To == m.from+domain {
				text += q.Text + "\n"
			}
		}
		if strings.Contains(text, "came to a fault") {
			r.t.Errorf("%s writes %q, and the judge comes to a fault", m.from, m.body)
		}
		txn.CheckStore(undo)
	}})
	if !errors.Is(err, undo) {
		r.t.Fatalf("%s writes %q: %v", m.from, m.body, err)
	}
	return text
}

// castRoles sets up a game with someone in each role, and returns how each writes.
func castRoles(r *rig) func(role, body string) outgoing {
	r.converse("roles", `
both writes
	CREATE vienna france_austria
master writes
	OBSERVE vienna
both replies
	PROMOTE master@example.org
observer writes
	OBSERVE vienna
master replies
	SET MANUAL START
both writes
	JOIN vienna AS Austria
player writes
	JOIN vienna AS France`)
	return func(role, body string) outgoing {
		if role == "stranger" {
			return outgoing{from: role, body: body}
		}
		m := r.reply(role, "", "")
		m.body = body
		return m
	}
}

func roles() []string { return []string{"stranger", "observer", "player", "both", "master"} }

// entitlements says, apart from the judge's own table, who may give each command.
// "both" is a master who plays.
func entitlements() map[string]string {
	return map[string]string{
		"stranger observer player both master": `CREATE new|JOIN vienna|OBSERVE vienna|SIGNON Fvienna word|SIGNOFF|CONFIRM|REGISTER|I AM ALSO old@example.org|
			STATUS|HELP|LIST|LIST VARIANTS|SUMMARY vienna|HISTORY vienna|MAP vienna|WHOGAME vienna|WHOIS old@example.org|GET info|VERSION|
			PRACTICE duel|LEARN|STOP|RULES|WHY vienna Paris|TRY|
			NEW LEAGUE winter|STANDINGS|RECORD|REMATCH|DISOWN vienna|FORGET ME`,
		"observer player both master": `SET PASSWORD word|SET ADDRESS new@example.org|RESET KEY|RESIGN|SET MY ZONE Europe/Paris|SET FORMAT TEXT|
			SET ZONE Europe/Paris|PRESS TO M|GROUP M|REPLY ALL|SET MY NAME Ann|BROADCAST|SET NO ABSENCE`,
		"player both master": `SET ABSENCE Jan 20|PROPOSE PAUSE|VOTE NO|WAIT`,
		"player both": `SET PREFERENCE F|SET WAIT|SET NOWAIT|CLEAR|CLEAR ORDERS|PHASE F1902M|POSTAL PRESS|DIARY|DIARY LIST|DIARY DELETE 1|
			SET DRAW|SET NO DRAW|SET CONCEDE A|SET NO CONCEDE|SUGGEST|MY DEALS|MOVES|UNDO`,
		"both master": `SET DEADLINE +9d|SET GRACE +9d|SET START +1d|SET MOVE NEXT 96|TIMING NEXT 4D|SET MAX ABSENCE 9|SET BOT France|SET BOTS|
			INVITE new@example.org|PROCESS|PAUSE|RESUME|ROLLBACK|ROLLFORWARD|TERMINATE|EJECT France|BECOME MASTER|PROMOTE observer@example.org|
			DUMMY France|REVIVE France|FORCE BEGIN|UNSTART|FORM|SET VARIANT standard|SET GUNBOAT|SET NO REVEAL|SET QUIET|SET NO LIST|SET PRIVATE word|
			SET COMMENT Hello|SET ALLOW PLAYER new@example.org|SET UNMODERATED|SET MANUAL START|SET PRFRAND|SET NMR|SET STRICT GRACE|SET STRICT WAIT|
			SET MANUAL PROCESS|SET NO DIAS|SET NO CONCESSIONS|SET STANDIN|SET SUGGEST|SET GREY|SET NO PARTIAL|SET FAKE|SET OBSERVER NO|
			SET NO LATE PRESS|SET NO MINOR PRESS|SET MUST ORDER|SET POSTAL PRESS|SET RULES 1971|SET RULE dislodged auto|SET CENTERS 9|
			SET HOME CENTERS|SET ANY CENTERS|SET ONE CENTERS|SET LAST YEAR 1910|SET NO LAST YEAR|
			SET PITS 3|SET SEEDS 3|SET CAPTURE none|SET STORES both|SET ROUNDS 3|SET RANGE apart|SET CLASH on|
			SET MIN RELIABILITY 90|SET MAX DROPOUTS 20|SET RATED`,
		"nobody": `START ROUND|SET SCORING carnage|SET BEST 2|SET BYES|END LEAGUE`,
		"master": `PREDICT|BECOME France|SET ALL PRESS`,
	}
}

func TestEveryCommandInEveryRole(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	writes := castRoles(r)
	denial := regexp.MustCompile(`only [^.]* may use it`)
	untimely := regexp.MustCompile(`has not started yet|before the game has started`)
	tried := map[*inbound.Row]bool{}
	table := r.judge.inbox.Table
	try := func(forming bool) {
		for entitled, lines := range entitlements() {
			for line := range strings.SplitSeq(lines, "|") {
				line = strings.TrimSpace(line)
				row := table.Row(table.Lexicon.Split(line)[0].Name)
				if row == nil {
					t.Fatalf("%q is no command", line)
				}
				// SET RULE looks at the stage itself, once it knows the option.
				running := row.Right.HoldsIn(record.Running) && row != table.Row("SET RULE")
				if tried[row] = true; running == forming {
					continue
				}
				for _, role := range roles() {
					answer := r.answerTo(writes(role, line))
					may := slices.Contains(strings.Fields(entitled), role)
					if answer == "" && line != "SIGNOFF" || denial.MatchString(answer) == may || untimely.MatchString(answer) {
						t.Errorf("%s writes %s (entitled: %t), and gets\n%s", role, line, may, answer)
					}
				}
			}
		}
	}
	try(true)
	r.send(writes("master", "FORCE BEGIN"))
	try(false)
	for _, row := range r.judge.inbox.Table.Rows {
		first := table.Row(row.Forms.Names()[0])
		if row.Topic != "" && !tried[first] && row.ID != "if" {
			t.Errorf("%s was not tried", row.Forms.Names()[0])
		}
	}
}

// No command may come to a fault or go unanswered, whatever follows it and
// whatever the stage of the game.
func TestEveryCommandWithWrongWords(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	writes := castRoles(r)
	for _, next := range []string{"FORCE BEGIN", "PROCESS\nTERMINATE", "LIST"} {
		for _, row := range r.judge.inbox.Table.Rows {
			for _, role := range []string{"stranger", "player", "master"} {
				for _, args := range []string{"", " -1 é@"} {
					if line := row.Forms.Names()[0] + args; r.answerTo(writes(role, line+"\nENDIF")) == "" && line != "SIGNOFF" {
						t.Errorf("%s writes %s, and gets no answer", role, line)
					}
				}
			}
		}
		r.send(writes("master", next))
	}
}

func TestEverySpellingIsItsOwnCommand(t *testing.T) {
	t.Parallel()
	table := newRig(t).judge.inbox.Table
	var names []string
	for _, row := range table.Rows {
		names = append(names, row.Forms.Names()...)
	}
	for _, name := range names {
		for _, written := range []string{name, strings.ToLower(name), strings.ReplaceAll(name, " ", "")} {
			if s := table.Lexicon.Split(written)[0]; s.Name != name {
				t.Errorf("%q reads as %q", written, s.Name)
			}
		}
	}
}
