package cli

import (
	"encoding/json"
	"strings"
	"testing"
)

func runArena(t *testing.T, args ...string) (stdout, stderr string, status int) {
	t.Helper()
	var out, errs strings.Builder
	status = Main(t.Context(), append([]string{"arena", "--effort=40"}, args...), strings.NewReader(""), &out, &errs)
	return out.String(), errs.String(), status
}

func TestArenaPrintsJSONAndKeepsItsProgressApart(t *testing.T) {
	out, progress, status := runArena(t, "--json", "--games=3", "--years=1", "--seed=5")
	var got struct{ Games, Solos, Survived, Eliminated int }
	if err := json.Unmarshal([]byte(out), &got); err != nil || status != 0 || got.Games != 3 || got.Survived != 3 {
		t.Errorf("status %d, %v, and %s", status, err, out)
	}
	if !strings.Contains(progress, "#] 3/3 games") {
		t.Errorf("progress: %q", progress)
	}
}

func TestArenaTakesAStyleABoardAndRules(t *testing.T) {
	out, errs, _ := runArena(t, "--games=2", "--years=2", "--board=france_austria", "--rules=njudge",
		"--style=cautious aggressiveness 90", "--without=groups,postures")
	if !strings.Contains(out, "France   1      0      1") || !strings.Contains(out, "confidence: 0.0% to 65.8%") {
		t.Errorf("%s%s", out, errs)
	}
}

func TestArenaRefusesWithWhatIsValid(t *testing.T) {
	for flag, want := range map[string]string{
		"--temperament=rash": "audacious, cautious, shifting",
		"--without=luck":     "postures",
		"--games=0":          "at least 1",
		"--board=atlantis":   "fleet_rome",
		"--rules=1066":       "1971",
	} {
		if _, errs, status := runArena(t, flag); status == 0 || !strings.Contains(errs, want) {
			t.Errorf("%s: status %d, and %s", flag, status, errs)
		}
	}
}
