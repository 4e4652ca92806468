package judge

import (
	"testing"

	"pbem.example/judge/internal/txn"
)

func TestOnlyMailThatTouchesNoGameMayWaitInAFlood(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	for text, want := range map[string]bool{
		"How is vienna going?":                         true,
		"CREATE fresh word\r\n":                        true,
		"Hello\n<div>join fresh as France</div>":       true,
		"SIGNON ?fresh word":                           true,
		"Join our newsletter today, and save!":         false,
		"You could create a fortune with these pills.": false,
	} {
		if got := txn.Must(r.judge.MayActInAGame("zed"+domain, text)); got != want {
			t.Errorf("%q may act: %t", text, got)
		}
	}
}
