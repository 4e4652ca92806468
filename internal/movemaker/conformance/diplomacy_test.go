package conformance_test

import (
	"testing"

	"pbem.example/judge/internal/diplomacy"
	"pbem.example/judge/internal/movemaker/conformance"
	"pbem.example/judge/templates"
)

// Mancala and the duel run the suite from their own tests.
func TestDiplomacy(t *testing.T) {
	maker, err := diplomacy.New(templates.Builtin(), diplomacy.Options{Effort: 50})
	if err != nil {
		t.Fatal(err)
	}
	conformance.Run(t, maker)
}
