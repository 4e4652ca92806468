package judge

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// TestConversations runs the scripts in testdata/conversations. A line is a step,
// and the indented lines under a step that sends mail are its text:
//
//	ann writes [subject]   a fresh mail from ann@example.org
//	ann replies [to text]  a reply to her newest mail, or the newest with that text
//	bob replies as ann     a reply, from bob's address, to ann's newest mail
//	ann replies-all bob    a reply that also goes to bob
//	ann gets text          one mail of the last step to ann holds the text
//	ann lacks text         none does
//	ann gets nothing
//	wait 3h                the clock moves, and the judge does what falls due
//	game vienna [text]     gm creates a game with these lines, and seven join it
//	everyone replies       each of the seven takes the step; also "everyone but italy gets"
//	hold [but italy ...]   each of the seven orders their opening units to hold
//	show                   print the mails of the last step
//
// In a text, "..." stands for anything. The players of "game" are austria,
// england and so on. The clock starts on Monday 4 January 2027 at noon, UTC.
func TestConversations(t *testing.T) {
	scripts, err := filepath.Glob("testdata/conversations/*.txt")
	if err != nil || len(scripts) == 0 {
		t.Fatal("no scripts", err)
	}
	for _, script := range scripts {
		t.Run(strings.TrimSuffix(filepath.Base(script), ".txt"), func(t *testing.T) {
			t.Parallel()
			source, err := os.ReadFile(script)
			if err != nil {
				t.Fatal(err)
			}
			r := newRig(t)
			clear(r.judge.service.Seed[:]) // so that lots and computer players repeat themselves
			r.converse(script, string(source))
		})
	}
}

func (r *rig) converse(file, source string) {
	lines := strings.Split(source, "\n")
	for i := 0; i < len(lines); i++ {
		step, where := lines[i], fmt.Sprintf("%s:%d", file, i+1)
		var body []string
		for ; i+1 < len(lines) && strings.HasPrefix(lines[i+1], "\t"); i++ {
			body = append(body, lines[i+1][1:])
		}
		if step != "" && !strings.HasPrefix(step, "#") {
			r.step(where, step, strings.Join(body, "\n"))
		}
	}
}

func (r *rig) step(where, step, body string) {
	who, rest, _ := strings.Cut(step, " ")
	verb, text, _ := strings.Cut(rest, " ")
	switch {
	case who == "show":
		r.t.Log(where, "\n", r.fresh)
	case who == "wait":
		d, err := time.ParseDuration(rest)
		if err != nil {
			r.t.Fatalf("%s: %v", where, err)
		}
		r.wait(d)
	case who == "game":
		r.startGame(verb, body)
	case who == "everyone":
		but := exceptions.FindString(rest)
		r.eachPower(but, func(power string) { r.step(where, power+" "+rest[len(but):], body) })
	case who == "hold":
		r.eachPower(text, func(power string) { r.send(r.reply(power, "", openingHolds(power))) })
	case verb == "writes":
		r.send(outgoing{from: who, subject: text, body: body})
	case verb == "replies" && strings.HasPrefix(text, "as "):
		r.send(r.reply(text[len("as "):], "", body).by(who))
	case verb == "replies":
		r.send(r.reply(who, strings.TrimPrefix(text, "to "), body))
	case verb == "replies-all":
		m := r.reply(who, "", body)
		m.cc = text
		r.send(m)
	case verb == "gets" && text == "nothing":
		if got := r.fresh.to(who); len(got) > 0 {
			r.t.Errorf("%s: %s got\n%s", where, who, got)
		}
	case verb == "gets":
		if len(r.fresh.to(who).with(text)) == 0 {
			r.t.Errorf("%s: %s did not get %q, but\n%s", where, who, text, r.fresh.to(who))
		}
	case verb == "lacks":
		if got := r.fresh.to(who); len(got) == 0 || len(got.with(text)) > 0 {
			r.t.Errorf("%s: %s should get mail without %q, but got\n%s", where, who, text, got)
		}
	default:
		r.t.Fatalf("%s: unknown step %q", where, step)
	}
}

var exceptions = regexp.MustCompile("^but ((" + strings.Join(powers, "|") + ") )+")

// eachPower makes one step of what the seven do, less those named.
func (r *rig) eachPower(but string, do func(power string)) {
	sent := len(r.all)
	for _, power := range powers {
		if !strings.Contains(but, power) {
			do(power)
		}
	}
	if len(r.all) > sent {
		r.fresh = r.all[sent:]
	}
}

func openingHolds(power string) string {
	homes := map[string]string{
		"austria": "Vie Bud Tri", "england": "Lon Edi Lvp", "france": "Par Mar Bre", "germany": "Ber Mun Kie",
		"italy": "Rom Nap Ven", "russia": "Mos War Sev StP", "turkey": "Con Ank Smy",
	}
	return strings.ReplaceAll(homes[power]+" ", " ", " holds\n")
}

func pattern(text string) *regexp.Regexp {
	gaps := strings.NewReplacer(`\.\.\.\.`, `\..*`, `\.\.\.`, ".*")
	return regexp.MustCompile("(?s)" + gaps.Replace(regexp.QuoteMeta(text)))
}
