package intent

import "testing"

func TestGivenNameFirst(t *testing.T) {
	for name, want := range map[string]string{
		"Hargreaves, Gordon": "Gordon Hargreaves", "van der Berg, Anna M.": "Anna M. van der Berg",
		"Ann Lee": "Ann Lee", "Ann Lee, PhD": "Ann Lee, PhD", "Bob Stone, Jr": "Bob Stone, Jr",
	} {
		if got := GivenNameFirst(name); got != want {
			t.Errorf("%q gives %q", name, got)
		}
	}
}
