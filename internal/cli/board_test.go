package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestBoardShownCanBeVariedAndChecked(t *testing.T) {
	board := func(args ...string) (output string, status int) {
		var out strings.Builder
		status = Main(t.Context(), append([]string{"board"}, args...), strings.NewReader(""), &out, &out)
		return out.String(), status
	}
	pure, _ := board("show", "Pure")
	file := filepath.Join(t.TempDir(), "mine.board")
	for _, c := range []struct {
		old, changed, want string
		status             int
	}{
		{"name: pure", "name: mine", "the board mine is sound\n  7 powers: Austria (A), ", 0},
		{"victory: 4", "victory: 5", "5 to win; builds in home centres\n  opens in S1901M with 7 units\n  warning: a built-in board is called pure", 0},
		{"victory: 4", "power: Spain\nprovince: MAD Madrid\nterrain: inland", "Madrid borders nothing\n  warning: Spain starts with no unit", 0},
		{"army: CON LON", "army: LON", "mine.board:30: one-way army border: CON lists BER, but BER does not list CON\n", exitFailure},
	} {
		if err := os.WriteFile(file, []byte(strings.Replace(pure, c.old, c.changed, 1)), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, status := board("check", file); !strings.Contains(got, c.want) || status != c.status {
			t.Errorf("with %q: status %d, and\n%s", c.changed, status, got)
		}
	}
	if got, status := board("show", "atlantis"); !strings.Contains(got, "standard, fleet_rome") || status != exitFailure {
		t.Errorf("an unknown board: status %d, and\n%s", status, got)
	}
}
