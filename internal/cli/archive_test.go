package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pbem.example/judge/internal/cli"
	"pbem.example/judge/store"
)

func TestArchiveWritesAFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	db, err := store.Open("judge.db")
	if err != nil || db.Close() != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	status := cli.Main(t.Context(), []string{"archive", "site"}, strings.NewReader(""), &out, &out)
	page, err := os.ReadFile(filepath.Join("site", "index.html"))
	if status != 0 || !strings.Contains(out.String(), "public games: 0") || !strings.Contains(string(page), "No games here yet") {
		t.Errorf("status %d, %q, %v", status, out.String(), err)
	}
}
