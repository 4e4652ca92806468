package mail_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pbem.example/judge/internal/sharedtest"
)

// Each outside sample orders a unit to Burgundy, and may quote an order to Picardy.
func TestOutsideSamples(t *testing.T) {
	dir := sharedtest.Path(t, "mail-samples")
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
		if m.Automatic != want.Automatic || !m.Automatic && !strings.Contains(text, "BUR") || strings.Contains(text, "PIC") {
			t.Errorf("%s: automatic is %v, and the text %q", name, m.Automatic, m.Text)
		}
	}
}
