package press

import (
	"strings"
	"testing"
)

func TestASignatureLosesItsNameAndASentenceKeepsIt(t *testing.T) {
	t.Parallel()
	const same = "the same"
	for line, want := range map[string]string{
		"Ann Lee":                                    "",
		"Sent from Ann Lee's iPhone":                 "",
		"Sent by Ann Lee":                            "",
		"ANN LEE | Acme Ltd":                         "Acme Ltd",
		"Acme Ltd | Ann Lee":                         "Acme Ltd",
		"Ann Lee, PhD":                               "PhD",
		"Ann Lee (she/her)":                          "(she/her)",
		"Ann Lee - Head of Sales":                    "Head of Sales",
		"From: Ann Lee":                              "From",
		"I will stay out of Sweden. Warmly, Ann Lee": "I will stay out of Sweden. Warmly",
		"Bob Ray, Ann Lee, Cat Day":                  same,
		"Who is it, Ann Lee?":                        same,
		"I think Ann Lee plays Turkey":               same,
		"Ann Lee's army is on its own":               same,
	} {
		if want == same {
			want = line
		}
		if got := withoutSignature("Peace?\n"+line, "Ann Lee"); got != strings.TrimSpace("Peace?\n"+want) {
			t.Errorf("%q leaves %q", line, got)
		}
	}
}
