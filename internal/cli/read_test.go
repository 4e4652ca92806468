package cli_test

import (
	"strings"
	"testing"

	"pbem.example/judge/internal/cli"
)

func TestRead(t *testing.T) {
	const reply = "From: Irma <Austria@example.org>\nSubject: Re: Orders\n\nA Vie -> Gal\n> A VIE H\n"
	for _, c := range []struct {
		flag, mail string
		status     int
		want       string
	}{
		{"--json", reply, 0, `{"from":"austria@example.org","subject":"Re: Orders","automatic":false,"text":"A Vie -> Gal"}` + "\n"},
		{"--json=false", reply, 0, "From:      austria@example.org\nSubject:   Re: Orders\n\nA Vie -> Gal\n"},
		{"--json", "From: a@example.org\nX-Spam-Flag: YES\n\nCAUTION: external email\nHELP", 0, `"text":"HELP","cut":"CAUTION: external email","spam":true}`},
		{"--json=false", "From: a@example.org\n\nCAUTION: external email\nHELP", 0, "only offered:\n\nCAUTION: external email\n"},
		{"--json", "From: judge@localhost\n\nHELP", 0, `"automatic":true`},
		{"--json=false", "From: a@example.org\nPrecedence: bulk\n\n> A VIE H", 0, "nor answered\n\n(no new text)\n"},
		{"--json", "Subject: Orders\n\nA Vie-Gal", 1, "exactly one From address"},
	} {
		var out strings.Builder
		status := cli.Main(t.Context(), []string{"read", c.flag, "-"}, strings.NewReader(c.mail), &out, &out)
		if status != c.status || !strings.Contains(out.String(), c.want) {
			t.Errorf("%q: status %d and %q, want %d and %q", c.mail, status, out.String(), c.status, c.want)
		}
	}
}
