package judge

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// FuzzHandle sends any text, from every kind of sender, to a game under way and to
// one that is forming. The rig fails on any fault in the log.
func FuzzHandle(f *testing.F) {
	bodies := regexp.MustCompile(`(?m)(^\t.*\n)+`)
	for n, script := range []string{"entering", "masters", "press_slips", "takeovers"} {
		source := must(os.ReadFile(filepath.Join("testdata", "conversations", script+".txt")))
		for i, body := range bodies.FindAllString(string(source), 4) {
			f.Add(uint8(4*n+i), strings.ReplaceAll(body, "\t", ""))
		}
	}
	setup := seatedRig(f)
	setup.play(`watcher writes OBSERVE vienna
germany replies
	PRESS TO F
	Hello
italy writes
	A Ven H
gm replies
	EJECT Turkey
	SET WHITE/GREY
	SET FAKE
host writes
	CREATE classic hostword
	INVITE guest@example.org
host writes JOIN classic`)
	backup := setup.backup()

	f.Fuzz(func(t *testing.T, sender uint8, body string) {
		r := restoredRig(t, backup)
		r.all, r.sent = setup.all[:len(setup.all):len(setup.all)], setup.sent
		subject, _, _ := strings.Cut(body, "\n")
		mails := []outgoing{
			r.orders("france", body), r.orders("gm", body), {from: "stranger", body: body}, {from: "france", body: body},
			r.reply("france", "Press from Germany", body), r.reply("italy", "please confirm", body), r.orders("france", body).by("stranger"),
			r.reply("host", "", body), r.reply("guest", "", body), r.reply("watcher", "", body), {from: "stranger", subject: subject},
			r.orders("gm", "BECOME France\n"+body), r.orders("gm", "BECOME Turkey\n"+body),
		}
		m := mails[int(sender)%len(mails)]
		r.send(m)
		if len(r.fresh.to(m.from).with("please confirm")) > 0 {
			r.send(r.reply(m.from, "please confirm", "CONFIRM\nORDERS"))
		}
		r.wait(73 * time.Hour)
	})
}
