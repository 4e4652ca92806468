package mail_test

import (
	"html"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"

	"pbem.example/judge/mail"
)

const replyHeader = "From: Irma Kovacs <austria@example.org>\nTo: judge@example.org\nSubject: Re: Orders\n"

type sample struct{ name, raw, want, cut string }

func samples(tb testing.TB) []sample {
	tb.Helper()
	contentFields := map[string]string{
		".txt":  "Content-Type: text/plain; charset=utf-8\n\n",
		".html": "Content-Type: text/html; charset=utf-8\n\n",
	}
	var all []sample
	for _, name := range []string{"programs.txtar", "writers.txtar", "unmarked.txtar", "banners.txtar"} {
		archive, err := txtar.ParseFile(filepath.Join("testdata", name))
		if err != nil {
			tb.Fatal(err)
		}
		for _, f := range archive.Files {
			body, want, _ := strings.Cut(strings.ReplaceAll(string(f.Data), "␣", " "), "=> new text\n")
			want, cut, _ := strings.Cut(want, "=> cut\n")
			all = append(all, sample{f.Name, replyHeader + contentFields[path.Ext(f.Name)] + body, strings.TrimSuffix(want, "\n"), strings.TrimSuffix(cut, "\n")})
		}
	}
	return all
}

func TestNewText(t *testing.T) {
	for _, s := range samples(t) {
		t.Run(s.name, func(t *testing.T) {
			for _, end := range []string{"\n", "\r\n", "\r"} {
				m, err := mail.Read([]byte(strings.ReplaceAll(s.raw, "\n", end)))
				if err != nil || m.Text != s.want || m.Cut != s.cut || m.Automatic {
					t.Fatalf("with %q: got %q, cut %q, %v\nwant %q, cut %q", end, m.Text, m.Cut, err, s.want, s.cut)
				}
			}
		})
	}
}

// Whatever a mail program does to our mail, what is typed around it is read and nothing else is.
func TestOurMailQuotedBack(t *testing.T) {
	openings := []string{":: Austria in danube, Spring 1901: orders complete", ":: Judge: TEST  Game: danube  Variant: Standard", ":: Help"}
	introductions := []string{
		"", "On Wed, 3 Feb 2027 at 18:40, Judge <judge@example.org> wrote:\n", "-----Original Message-----\n",
		"________________________________\nFrom: Judge <judge@example.org>\nSent: 3 February 2027 18:40\nSubject: Orders\n\n",
	}
	rapid.Check(t, func(t *rapid.T) {
		ours := rapid.SampledFrom(openings).Draw(t, "opening") + "\n\nA VIE H\nF TRI H\n\n-- \nReply to change them.\n" + mail.ClosingLine
		switch rapid.IntRange(0, 2).Draw(t, "damage") {
		case 1:
			ours = rewrap(ours, rapid.IntRange(12, 80).Draw(t, "width"))
		case 2:
			ours = strings.ReplaceAll(ours, "\n", rapid.SampledFrom([]string{"", " "}).Draw(t, "joint"))
		}
		mark := rapid.SampledFrom([]string{"", "    ", "\t", "> ", ">", " > ", "\u00a0"}).Draw(t, "mark")
		above := rapid.SampledFrom([]string{"", "A Vie-Gal"}).Draw(t, "above")
		below := rapid.SampledFrom([]string{"", "F Tri-Alb"}).Draw(t, "below")
		introduction := rapid.SampledFrom(introductions).Draw(t, "introduction")
		body := above + "\n" + introduction + mark + strings.ReplaceAll(ours, "\n", "\n"+mark) + "\n" + below

		raw := replyHeader + "\n" + body
		if rapid.Bool().Draw(t, "html") {
			raw = replyHeader + "Content-Type: text/html\n\n" + strings.ReplaceAll(html.EscapeString(body), "\n", "<br>")
		}
		m, err := mail.Read([]byte(raw))
		if want := strings.TrimSpace(above + "\n\n" + below); err != nil || m.Text != want {
			t.Fatalf("got %q, %v; want %q from\n%s", m.Text, err, want, body)
		}
	})
}

func rewrap(text string, width int) string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+1+len(word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n")
}
