package verdict

import (
	"strings"
	"testing"
)

func TestOnInvitation(t *testing.T) {
	for want, replies := range map[Verdict][]string{
		Yes: {
			"", "Yes", "France please", "Sorry for the delay, yes!", "Go on then. No idea what I'm doing mind", "Can't wait!", "Why not",
			"Yes but I won't be quick", "Hmm, not sure... oh go on then. Count me in.", "Sure. I have never played before",
		},
		No: {"No", "no thanks", "Sorry, I can't", "Not this time", "I'd rather not", "Thanks, but I don't have the time", "OK so I can't play", "Too busy, sorry"},
		"": {"Sorry", "Not sure", "I have never played", "No. Oh, go on then.", "I'd love to, but I can't"},
	} {
		for _, reply := range replies {
			if got := OnInvitation(strings.Fields(reply)); got != want {
				t.Errorf("%q gives %q, want %q", reply, got, want)
			}
		}
	}
}
