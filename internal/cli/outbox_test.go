package cli

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pbem.example/judge/internal/mailtest"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
)

func TestOutboxWithAndWithoutTheDaemon(t *testing.T) {
	t.Parallel()
	o := newOperator(t, freePorts(t))
	mailtest.Must(t, withFile(filepath.Join(o.dir, "judge.db"), func(db *store.DB) error {
		return db.Update(func(tx *store.Tx) error {
			for i, to := range []string{"ann@example.org", "bob@example.org"} {
				mailtest.Must(t, record.GivenUpMail.Put(tx, &record.KeptMail{Failed: time.Now(), Mail: store.Outgoing{
					Serial: uint64(101 + i), To: to, Queued: time.Now(), Reason: "550 no\x1b[2Jsuch user",
					Body: []byte(`{"token":"hushtoken","subject":"hushsubject","text":"hushtext"}`),
				}}))
			}
			return record.CountTurnedAway(tx, "stranger_mail_stale")
		})
	}))
	if list := o.run("outbox", "101", "given up", "ann@example.org", "550 no [2Jsuch user") + o.run("outbox --json", `"serial":102`); strings.Contains(list, "hush") {
		t.Errorf("the list shows the mail:\n%s", list)
	}
	o.run("status", "2 given up", "1 (stranger mail stale)")
	o.run("status --json", `"turned_away":{"stranger_mail_stale":1`)
	o.expect(exitUsage, "outbox 101", []string{"--resend"})
	o.expect(exitUsage, "outbox --give-up", []string{"serials"})
	o.run("outbox --resend 101", "when the judge runs: 1")
	o.run("outbox", "waiting")

	o.serve()
	o.fail("outbox --resend 7", "no mail with the serial 7")
	o.run("outbox", "bob@example.org")
	o.run("outbox --resend", "Queued again: 1")
	mailtest.Eventually(t, "the mail has left", func() bool { return strings.HasPrefix(o.run("outbox"), "No mail") })
	o.run("inbox ann@example.org", "hushtext")
	o.run("inbox bob@example.org", "hushtext")
}
