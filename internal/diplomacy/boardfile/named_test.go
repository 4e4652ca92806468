package boardfile

import (
	"os"
	"path/filepath"
	"testing"
)

func TestRulesByNameBesideNjudgesOwnInfo(t *testing.T) {
	files := map[string]string{
		"map.":  "Alpha, A alp\nBeta, B bet\nGamma, x gam\n-1\nalp-mv: gam\nbet-mv: gam\ngam-mv: alp bet\n-1\n",
		"seed.": "S1901M\nA: A Alpha\nB: A Beta\n-1\n",
		"info.": "Title: An account of this variant\n\nIt was designed long ago.\nThe rules are as follows: none.\n",
	}
	for name, want := range map[string][2]bool{"h32": {true, false}, "classical": {true, true}, "aberration": {true, true}, "other": {}} {
		dir := t.TempDir()
		for kind, text := range files {
			if err := os.WriteFile(filepath.Join(dir, kind+name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		b, err := Load(filepath.Join(dir, "map."+name))
		if err != nil {
			t.Fatal(err)
		}
		if got := [2]bool{b.BuildAnywhere(), b.BuildsNeedHome()}; got != want {
			t.Errorf("%s: builds anywhere and needs a home: %v", name, got)
		}
	}
}
