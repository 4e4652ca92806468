package mail_test

import (
	"flag"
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
				if err != nil || m.Text != s.want || m.Cut != s.cut || m.Automatic || m.Quoting != "" {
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
	checkSeeded(t, func(t *rapid.T) {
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
		if want := strings.TrimSpace(above + "\n\n" + below); err != nil || m.Text != want || m.Quoting != "" {
			t.Fatalf("got %q, %v; want %q from\n%s", m.Text, err, want, body)
		}
	})
}

// An order that is typed outside every quotation is read or cut, whatever stands
// around it, and the judge's own orders are neither.
func TestNoTypedOrderIsLost(t *testing.T) {
	const (
		order = "A Vie-Gal"
		ours  = ":: Austria in danube, Spring 1901: orders complete\n\nOrders on file:\nF TRI - VEN (Fleet Trieste moves to Venice)\n\n" +
			"Reply to send orders; HELP explains the rest. Do not forward this mail: it holds the key to your seat.\n" + mail.ClosingLine
		attribution = "On Wed, 3 Feb 2027 at 18:40, Judge <judge@example.org> wrote:"
		header      = "From: Judge <judge@example.org>\nSent: 3 February 2027 18:40\nSubject: Orders\n"
	)
	pieces := rapid.SampledFrom([]string{
		"", "Hello,", "I hope this is in time.", "A Bud-Ser", "________________________________", "--", "-- ", "Irma Kovacs",
		"Sent from my iPhone", "CAUTION: external email", "Irma Kovacs, 3 Feb 2027 18:50", attribution, header,
		ours, "> " + strings.ReplaceAll(ours, "\n", "\n> "),
	})
	checkSeeded(t, func(t *rapid.T) {
		lines := append(rapid.SliceOfN(pieces, 0, 5).Draw(t, "above"), order)
		body := strings.Join(append(lines, rapid.SliceOfN(pieces, 0, 5).Draw(t, "below")...), "\n")
		raw := replyHeader + "\n" + body
		if rapid.Bool().Draw(t, "html") {
			raw = replyHeader + "Content-Type: text/html\n\n" + strings.ReplaceAll(html.EscapeString(body), "\n", "<br>")
		}
		m, err := mail.Read([]byte(raw))
		if all := m.Text + "\n" + m.Cut + "\n" + m.Quoting; err != nil || !strings.Contains(all, order) || strings.Contains(all, "VEN") {
			t.Fatalf("got %q, cut %q, %v from\n%s", m.Text, m.Cut, err, body)
		}
	})
}

func TestQuotationsThatAreMeantToBeRead(t *testing.T) {
	const ours = "On Wed, 3 Feb 2027 at 18:40, Judge <judge@example.org> wrote:\n> :: Austria in danube: press\n> Well?\n"
	for _, c := range []struct {
		body, quoting string
		abridged      bool
	}{
		{"She wrote\n> Vienna is mine.\nIs it?\n\n" + ours, "She wrote\n\n> Vienna is mine.\n\nIs it?", false},
		{"Fine by me.\n\n" + ours, "", false},
		{"See below.\n\n" + ours, "", true},
		{"Look\n> A VIE H\nthere", "", true},
		{"Look at this\n\nFrom: Ann <ann@example.org>\nSent: 3 February 2027 18:40\nSubject: Us\n\nVienna is mine.\n\n" + ours, "", true},
	} {
		m, err := mail.Read([]byte(replyHeader + "\n" + c.body))
		if err != nil || m.Quoting != c.quoting || m.Abridged != c.abridged {
			t.Errorf("got %q, %t, %v from\n%s", m.Quoting, m.Abridged, err, c.body)
		}
	}
}

// checkSeeded tries the same cases every time, unless -rapid.seed says otherwise.
func checkSeeded(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1901"); err != nil {
			t.Fatal(err)
		}
		defer func() { _ = seed.Set("0") }()
	}
	rapid.Check(t, property)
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
