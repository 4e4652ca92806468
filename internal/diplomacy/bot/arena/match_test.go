package arena

import (
	"context"
	"errors"
	"math"
	"reflect"
	"testing"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot"
)

func run(t *testing.T, challenger Entrant, rivals Kind, games, years int) Tally {
	t.Helper()
	m := Match{Board: adj.Standard(), Challenger: challenger, Rivals: Entrant{Kind: rivals}, Games: games, Years: years, Seed: 1}
	calls := 0
	tally, err := m.Run(t.Context(), func(Tally) { calls++ })
	if err != nil || calls != games || tally.All.Solos+tally.All.Survived+tally.All.Eliminated != games {
		t.Fatalf("%+v after %d reports of progress: %v", tally, calls, err)
	}
	return tally
}

func TestBaselineBeatsRandomPlayers(t *testing.T) {
	if tally := run(t, Entrant{Kind: Baseline}, Random, 7, 30); tally.All.Solos < 6 {
		t.Errorf("%+v", tally.All)
	}
}

func TestComputerBeatsTheBaselineEvenAtLowEffort(t *testing.T) {
	if tally := run(t, Entrant{Kind: Computer, Effort: 300}, Baseline, 7, 30); tally.All.Solos < 5 {
		t.Errorf("%+v", tally.All)
	}
}

func TestAudaciousAttacksMoreThanCautious(t *testing.T) {
	rate := func(words string) float64 {
		style, err := bot.Style{}.With(words + " aggressiveness 100")
		if err != nil {
			t.Fatal(err)
		}
		tally := run(t, Entrant{Kind: Computer, Style: style, Effort: 200}, Baseline, 14, 4)
		return float64(tally.Attacks) / float64(tally.Orders)
	}
	if audacious, cautious := rate("audacious"), rate("cautious"); audacious <= cautious {
		t.Errorf("audacious attacks with %.2f of its orders, cautious with %.2f", audacious, cautious)
	}
}

func TestPowersRotateAndResultsRepeat(t *testing.T) {
	tally := run(t, Entrant{Kind: Baseline}, Baseline, 14, 5)
	for power, record := range tally.ByPower[1:] {
		if record.Games != 2 {
			t.Errorf("power %d was played %d times", power+1, record.Games)
		}
	}
	if again := run(t, Entrant{Kind: Baseline}, Baseline, 14, 5); !reflect.DeepEqual(tally, again) {
		t.Errorf("%+v, then %+v", tally, again)
	}
}

func TestBaselinePlaysOutItsYearsOnEveryBoard(t *testing.T) {
	for i, b := range adj.Boards() {
		m := Match{Board: b, Rules: adj.Presets()[i].Rules, Challenger: Entrant{Kind: Baseline}, Rivals: Entrant{Kind: Baseline}, Years: 3}
		g, err := m.Play(t.Context(), 0)
		if err != nil {
			t.Fatalf("%s: %v", b.Name(), err)
		}
		if years := yearsPlayed(g.End); years != 3 && g.Winner == adj.NoPower && g.End.Survives(g.Power) {
			t.Errorf("%s ended after %d years", b.Name(), years)
		}
	}
}

func TestInterruptedMatchGivesNoResult(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	m := Match{Board: adj.Standard(), Challenger: Entrant{Kind: Baseline}, Rivals: Entrant{Kind: Baseline}, Games: 1e6, Years: 1}
	if _, err := m.Run(ctx, func(Tally) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestInterval(t *testing.T) {
	for record, want := range map[Record][2]float64{
		{Games: 100, Solos: 50}: {0.4038, 0.5962},
		{Games: 10, Solos: 10}:  {0.7225, 1},
		{}:                      {0, 1},
	} {
		if low, high := record.Interval(); math.Abs(low-want[0]) > 1e-4 || math.Abs(high-want[1]) > 1e-4 {
			t.Errorf("%+v: %.4f to %.4f, want %v", record, low, high, want)
		}
	}
}
