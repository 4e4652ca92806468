package judge

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/store"
)

func (r *rig) stored(name string) (g *record.Game, turns []*record.Turn) {
	txn.Check(r.judge.service.View(func(gs *game.Games) {
		g = gs.Peek(name).Record
		for serial := 1; serial < g.Serial; serial++ {
			turns = append(turns, gs.Peek(name).Turn(serial))
		}
	}))
	return g, turns
}

func TestTimelinessAndResultsAreRecorded(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.play(`game vienna
	SET MOVE GRACE 2
italy replies
	SET ABSENCE Jan 6 TO Jan 8
hold but france germany italy
wait 73h
france replies
	A Par - Bur
wait 1h
gm replies to S1901M Results
	EJECT Turkey
heir writes JOIN vienna
russia replies
	RESIGN
russia replies
	CONFIRM
gm replies to S1901M Results
	DUMMY Russia
	PROCESS
everyone but russia turkey replies
	SET DRAW
heir replies
	SET DRAW`)
	g, turns := r.stored("vienna")
	var got []string
	for _, turn := range turns {
		for _, each := range turn.Attendance {
			got = append(got, string(each.Timeliness))
		}
	}
	// In the Fall the master played the phase before anyone's time was up.
	if want := "in_time in_time late missed excused in_time in_time" + strings.Repeat(" excused", 6); strings.Join(got, " ") != want {
		t.Errorf("timeliness is %s, want %s", got, want)
	}
	got = nil
	for _, each := range g.Outcome.Results {
		got = append(got, fmt.Sprint(strings.TrimSuffix(string(each.Address), domain), " ", each.Fate, " ", each.Replacement))
	}
	if want := []string{"italy drew false", "russia resigned false", "turkey ejected false", "heir drew true"}; len(got) != 8 || !slices.Equal(got[4:], want) {
		t.Errorf("the results are %q", got)
	}
	txn.Check(r.db.View(func(tx *store.Tx) error {
		if games := slices.Collect(tx.Tagged(record.Address("turkey" + domain).PlayedTag())); len(games) != 1 {
			t.Errorf("Turkey's first player is filed under %v", games)
		}
		return nil
	}))
}
