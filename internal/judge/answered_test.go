package judge

import (
	"flag"
	"fmt"
	"testing"
)

var everyBody = flag.Bool("every-body", false, "try every scripted text in every way, and not a sample")

// Silence tells a writer nothing, so below the caps every mail draws some mail.
func TestEveryMailIsAnswered(t *testing.T) {
	t.Parallel()
	const ways, sample = 13, 150
	setup, bodies := busyRig(t), scriptedBodies()
	backup, step := setup.backup(), len(bodies)*ways/sample|1
	if *everyBody {
		step = 1
	}
	for i := 0; i < len(bodies)*ways; i += step {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			r := setup.twin(t, backup)
			if r.sendAny(i%ways, bodies[i/ways]); len(r.all) == len(setup.all) {
				t.Errorf("no answer to %q in way %d", bodies[i/ways], i%ways)
			}
		})
	}
}
