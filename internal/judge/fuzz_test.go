package judge

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pbem.example/judge/internal/txn"
)

// FuzzHandle sends any text, from every kind of sender, to a game under way and to
// one that is forming. The rig fails on any fault in the log.
func FuzzHandle(f *testing.F) {
	bodies := scriptedBodies()
	for i := range 13 {
		f.Add(uint8(i), bodies[i*len(bodies)/13])
	}
	setup := busyRig(f)
	backup := setup.backup()

	f.Fuzz(func(t *testing.T, sender uint8, body string) {
		r := setup.twin(t, backup)
		r.sendAny(int(sender), body)
		r.wait(73 * time.Hour)
	})
}

var splicedRounds = flag.Int("spliced", 1, "games in which TestSplicedMail sends 100 mails")

// TestSplicedMail joins the mails of the conversations at random, and so reaches
// in seconds the mixtures of commands that mutating bytes takes hours to find.
func TestSplicedMail(t *testing.T) {
	t.Parallel()
	bodies, setup := scriptedBodies(), busyRig(t)
	backup := setup.backup()
	for round := range *splicedRounds {
		t.Run(fmt.Sprint(round), func(t *testing.T) {
			r, lot := setup.twin(t, backup), rand.New(rand.NewPCG(uint64(round), 0))
			for range 100 {
				var parts []string
				for range 1 + lot.IntN(4) {
					parts = append(parts, bodies[lot.IntN(len(bodies))])
				}
				body := strings.Join(parts, "")
				t.Log(body)
				r.sendAny(lot.Int(), body)
				r.wait(time.Duration(lot.IntN(4)) * time.Hour)
			}
		})
	}
}

func scriptedBodies() (bodies []string) {
	indented := regexp.MustCompile(`(?m)(^\t.*\n)+`)
	for _, script := range txn.Must(filepath.Glob("testdata/conversations/*.txt")) {
		for _, body := range indented.FindAllString(string(txn.Must(os.ReadFile(script))), -1) {
			bodies = append(bodies, strings.ReplaceAll(body, "\t", ""))
		}
	}
	return bodies
}

func busyRig(t testing.TB) *rig {
	r := seatedRig(t)
	r.play(`watcher writes OBSERVE vienna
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
	return r
}

// twin is a rig on a backup, whose people have the mail that they had then.
func (r *rig) twin(t *testing.T, backup []byte) *rig {
	twin := restoredRig(t, backup)
	twin.all, twin.sent = slices.Clone(r.all), r.sent
	return twin
}

// sendAny sends a text in one of the ways open in a busy rig, and confirms it if asked.
func (r *rig) sendAny(sender int, body string) {
	subject, _, _ := strings.Cut(body, "\n")
	ways := []struct{ who, to, from, above string }{
		{who: "france", to: "has begun"}, {who: "gm", to: "has begun"}, {who: "france", to: "Press from Germany"},
		{who: "italy"}, {who: "host"}, {who: "guest"}, {who: "watcher"}, {who: "france", from: "stranger"},
		{who: "gm", above: "BECOME France\n"}, {who: "gm", above: "BECOME Turkey\n"},
		{from: "stranger"}, {from: "france"}, {from: "germany"},
	}
	way := ways[sender%len(ways)]
	m := outgoing{subject: subject, body: body}
	if way.who != "" {
		m = r.reply(way.who, way.to, way.above+body)
	}
	m.from = cmp.Or(way.from, way.who)
	r.send(m)
	if len(r.fresh.to(m.from).with("please confirm")) > 0 {
		r.send(r.reply(m.from, "please confirm", "CONFIRM\nORDERS"))
	}
}
