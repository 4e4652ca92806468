package judge

import (
	"os"
	"strings"
	"testing"
	"time"

	"pbem.example/judge/internal/txn"
)

// TestPhrasings sends each line of testdata/phrasings.txt, in a gunboat game and in an open
// one. None may reach anybody else, or change an order unless it takes a suggestion.
func TestPhrasings(t *testing.T) {
	t.Parallel()
	for _, settings := range []string{"SET GUNBOAT", "SET NO GUNBOAT"} {
		r := newRig(t)
		r.startGame("vienna", settings+"\nSET SUGGEST\nSET MOVE NEXT 2000")
		r.play("france replies\n\tA Par - Pic\nitaly replies\n\tPROPOSE EXTENSION 2d\nturkey replies\n\tSUGGEST")
		var who, want string
		for line := range strings.Lines(string(txn.Must(os.ReadFile("testdata/phrasings.txt")))) {
			line = strings.TrimSuffix(line, "\n")
			text, isText := strings.CutPrefix(line, "\t")
			if !isText {
				who, want, _ = strings.Cut(line, " gets ")
				continue
			}
			r.now = r.now.Add(10 * time.Minute)
			m := outgoing{from: "stranger" + strings.Repeat("z", r.sent%50), body: strings.ReplaceAll(text, " / ", "\n")}
			if mail, ok := map[string]string{"france": "has begun", "germany": "Somebody in the game", "turkey": "Suggested for"}[who]; ok {
				m = r.reply(who, mail, m.body)
			}
			r.send(m)
			if got := r.fresh.to(m.from); len(got) != len(r.fresh) || len(got.with(want)) == 0 || len(got.with("did not understand"))+len(got.with("Passed over")) > 0 {
				t.Errorf("%q should get %q, but caused\n%s", text, want, r.fresh)
			}
		}
		r.play("france replies to has begun\n\tSTATUS\nfrance gets A PAR - PIC...No order yet for Army Marseilles and Fleet Brest")
	}
}
