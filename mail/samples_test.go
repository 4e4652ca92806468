package mail_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pbem.example/judge/internal/sharedtest"
)

// Each outside sample orders a unit to Spain, and may quote an order to Picardy.
func TestOutsideSamples(t *testing.T) {
	for _, folder := range []string{"mail-samples", "mail-reports"} {
		checkOutsideSamples(t, sharedtest.Path(t, folder))
	}
}

func checkOutsideSamples(t *testing.T, dir string) {
	t.Helper()
	file := func(name string) []byte {
		content, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		return content
	}
	var expected map[string]struct{ Automatic bool }
	if err := json.Unmarshal(file("expected.json"), &expected); err != nil {
		t.Fatal(err)
	}
	for name, want := range expected {
		m := mustRead(t, string(file(name)))
		text := strings.ToUpper(m.Text)
		if m.Automatic != want.Automatic || !m.Automatic && !strings.Contains(text, "SPA") || strings.Contains(text, "PIC") {
			t.Errorf("%s: automatic is %v, and the text %q", name, m.Automatic, m.Text)
		}
	}
}
