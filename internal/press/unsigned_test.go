package press

import "testing"

func TestASignatureIsDroppedAndASentenceKept(t *testing.T) {
	t.Parallel()
	for line, signs := range map[string]bool{
		"Ann Lee":                      true,
		"Sent from Ann Lee's iPhone":   true,
		"ANN LEE | Acme Ltd":           true,
		"Bob Ray, Ann Lee, Cat Day":    false,
		"Ann Lee, Bob Ray":             false,
		"Ann Lee (she/her)":            true,
		"Ann Lee - Head of Sales":      true,
		"Who is Ann Lee?":              false,
		"I think Ann Lee plays Turkey": false,
		"Ann Lee's army is on its own": false,
	} {
		want := "Peace?\n" + line
		if signs {
			want = "Peace?"
		}
		if got := withoutSignature("Peace?\n"+line, "Ann Lee"); got != want {
			t.Errorf("%q leaves %q", line, got)
		}
	}
}

func TestAClosingLosesOnlyItsName(t *testing.T) {
	t.Parallel()
	if got := withoutSignature("I will stay out of Sweden. Regards, Ann Lee", "Ann Lee"); got != "I will stay out of Sweden. Regards," {
		t.Errorf("it leaves %q", got)
	}
}
