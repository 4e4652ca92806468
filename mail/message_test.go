package mail_test

import (
	"encoding/base64"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pbem.example/judge/mail"
)

func mustRead(t *testing.T, raw string) *mail.Message {
	t.Helper()
	m, err := mail.Read([]byte(raw))
	if err != nil {
		t.Fatalf("%v, reading\n%s", err, raw)
	}
	return m
}

func multipart(kind, boundary string, parts ...string) string {
	delimiter := "\n--" + boundary
	return fmt.Sprintf("Content-Type: multipart/%s; boundary=%s\n%s\n%s%s--\n",
		kind, boundary, delimiter, strings.Join(parts, delimiter+"\n"), delimiter)
}

func nested(depth int) string {
	part := "\nA Vie-Gal"
	for i := range depth {
		part = multipart("mixed", fmt.Sprintf("b%dx", i), part)
	}
	return part
}

func inBase64(text string) string {
	return "Content-Transfer-Encoding: BASE64\n\n" + base64.StdEncoding.EncodeToString([]byte(text))
}

func TestHeader(t *testing.T) {
	m := mustRead(t, `From: =?iso-8859-2?q?Irma_Kov=E1cs?= <Austria@Example.org>
To: Judge <Judge+danube@example.org>, b@example.org
Cc: Last, First <c@example.org>, B@example.org
Subject: =?iso-8859-1?q?A_Vie_=96_Gal?=
  now
Message-ID: <one@example.org> (a comment)
In-Reply-To: Your mail of Tuesday <c@example.org>
References: <a@example.org>,<b@exam
 ple.org> <c@example.org> <>`)
	want := &mail.Message{
		From: "austria@example.org", Name: "Irma Kovács", Subject: "A Vie - Gal now", ID: "one@example.org", Reply: true,
		Recipients: []string{"judge+danube@example.org", "b@example.org", "c@example.org"},
		References: []string{"c@example.org", "b@example.org", "a@example.org"},
	}
	if !reflect.DeepEqual(m, want) {
		t.Errorf("got  %+v\nwant %+v", m, want)
	}
}

func TestSender(t *testing.T) {
	for field, want := range map[string]string{
		"a@example.org":                      "a@example.org|",
		"a@example.org (Irma)":               "a@example.org|Irma",
		"Kovacs, Irma <a@example.org>":       "a@example.org|Kovacs, Irma",
		"Kov\xe1cs <a@example.org>":          "a@example.org|Kovács",
		"a@example.org <A@example.org>":      "a@example.org|a@example.org",
		`"b@example.org" <a@example.org>`:    "a@example.org|b@example.org",
		"=?x-odd?q?I?= <a@example.org>":      "a@example.org|=?x-odd?q?I?=",
		"b@example.org <a@example.org>":      "|",
		"a@example.org, b@example.org":       "|",
		"a@example.org\nFrom: b@example.org": "|",
		"Irma":                               "|",
		"":                                   "|",
	} {
		m, err := mail.Read([]byte("From: " + field + "\n\nHELP"))
		if got := m.From + "|" + m.Name; got != want || errors.Is(err, mail.ErrNoSender) != (want == "|") {
			t.Errorf("%q: got %q, %v; want %q", field, got, err, want)
		}
	}
}

func TestNormal(t *testing.T) {
	for want, spellings := range map[string][]string{
		"irma@xn--bcher-kva.example": {"Irma@Bücher.example", "irma@BU\u0308CHER。example", "IRMA@XN--BCHER-KVA.example"},
		"irma@xn--fa-hia.example":    {"irma@faß.example"},
		"zoë@example.org":            {"Zoe\u0308@Example.org", "ZOË@example.org"},
		"irma@my_host":               {"Irma@My_Host"},
	} {
		for _, spelling := range spellings {
			m := mustRead(t, "From: I <"+spelling+">\nTo: Last, First <"+spelling+">\nCc: "+spelling)
			if got := mail.Normal(spelling); got != want || m.From != want || !slices.Equal(m.Recipients, []string{want}) {
				t.Errorf("%q: got %q, from %q, to %q; want %q", spelling, got, m.From, m.Recipients, want)
			}
		}
	}
}

func TestSubjectPrefix(t *testing.T) {
	for subject, want := range map[string]bool{
		"RE: x": true, "AW: x": true, "Re : x": true, "[EXT] Re[2]: x": true, "回复：x": true,
		"Fwd: Re: x": false, "WG: x": false, "Re: Fwd: x": true,
		"Retreat: x": false, "JOIN danube": false,
	} {
		m := mustRead(t, "From: a@example.org\nSubject: "+subject)
		if m.Reply != want {
			t.Errorf("%q: reply is %v, want %v", subject, m.Reply, want)
		}
	}
}

func TestDecoding(t *testing.T) {
	const order = "A Vie-Gal"
	for name, content := range map[string]string{
		"Latin-1 is Windows-1252":  "Content-Type: text/plain; charset=ISO-8859-1\n\nA Vie\x96Gal",
		"undeclared Windows-1252":  "\nA\xa0Vie\x96Gal",
		"undeclared UTF-8":         "\n\ufeffA\u202fVie\u2212G\u200bal",
		"UTF-8 declared as ASCII":  "Content-Type: text/plain; charset=us-ascii\n\nA Vie—Gal",
		"unknown charset":          "Content-Type: text/plain; charset=x-odd\n\n" + order,
		"Shift JIS":                "Content-Type: text/plain; charset=shift_jis\n\nA\x81\x40Vie\x81\x7cGal",
		"unknown encoding":         "Content-Transfer-Encoding: 8-bit\n\n" + order,
		"long quoted-printable":    "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n" + strings.Repeat("<b></b>", 2000) + "A Vie=2D=\nGal",
		"unquoted boundary":        multipart("mixed", "--=_x/y", "\n"+order),
		"Notepad's UTF-16":         multipart("mixed", "b", "Content-Type: application/octet-stream; name=my orders.TXT\nContent-Disposition: attachment; filename=\"my orders.TXT\"\n"+inBase64("\xff\xfeA\x00 \x00V\x00i\x00e\x00-\x00G\x00a\x00l\x00")),
		"attachment below a quote": multipart("mixed", "b", "\n-----Original Message-----\nA VIE H", "Content-Disposition: attachment\n\n"+order),
		"attached mail":            multipart("mixed", "b", "\n"+order, "Content-Type: message/rfc822\n\nFrom: a@example.org\n\nA VIE H"),
		"HTML first":               multipart("alternative", "b", "Content-Type: text/html\n\n"+order, "\nother"),
		"empty HTML":               multipart("alternative", "b", "\n"+order, "Content-Type: text/html\n\n<div><br></div>"),
		"broken HTML, sound text":  multipart("alternative", "b", "\n"+order, "Content-Type: text/html\nContent-Transfer-Encoding: base64\n\nQSBWa!"),
		"mixed line ends":          strings.Replace(multipart("mixed", "b", "\n"+order), "--b\n", "--b\r\n", 1),
		"signed":                   multipart("signed", "b", "\n"+order, "Content-Type: application/pgp-signature\n\nabc"),
		"picture in the HTML":      "Content-Type: text/html\n\n<img src=\"data:image/png;base64," + strings.Repeat(strings.Repeat("A", 63)+"/", 60_000) + "\">" + order,
		"large pictures":           multipart("mixed", "b", "Content-Type: image/png\n\n"+strings.Repeat("AAAA\n", 100_000), multipart("related", "c", "\n"+order)+strings.Repeat("x\n", 200_000)),
		"the most parts":           multipart("mixed", "b", append(make([]string, mail.MaxParts-2), "\n"+order)...),
		"the deepest":              nested(mail.MaxDepth),
	} {
		t.Run(name, func(t *testing.T) {
			for _, start := range []string{"", "\ufeff", "\r\n", "From a@example.org Wed Feb  3 18:40:11 2027\n"} {
				if m := mustRead(t, start+replyHeader+content); m.Text != order {
					t.Errorf("got %q", m.Text)
				}
			}
		})
	}
}

func TestUnread(t *testing.T) {
	m := mustRead(t, replyHeader+multipart("mixed", "b", "\nAttached.", "Content-Type: image/png; name=logo.png\n\nx",
		"Content-Type: application/msword; name=orders.doc\n\nx", "Content-Type: application/ms-tnef\n\nx"))
	if want := []string{"orders.doc", "application/ms-tnef"}; !slices.Equal(m.Unread, want) {
		t.Errorf("got %q, want %q", m.Unread, want)
	}
}

func TestRefusals(t *testing.T) {
	const onePart = "Content-Type: multipart/mixed; boundary=b\n\n--b\n\nA Vie-Gal\n--b\n"
	for name, c := range map[string]struct {
		content string
		want    error
	}{
		"size":                    {"\n" + strings.Repeat("x", mail.MaxSize), mail.ErrTooLarge},
		"header":                  {"X-Long: " + strings.Repeat("x", 300_000), mail.ErrTooLarge},
		"headers of parts":        {multipart("mixed", "b", slices.Repeat([]string{strings.Repeat("a: b\n", 20_000)}, 3)...), mail.ErrTooLarge},
		"attributes":              {"Content-Type: text/html\n\n<p" + strings.Repeat(" a", 1_100_000) + ">", mail.ErrTooMuchText},
		"tags":                    {"Content-Type: text/html\n\n" + strings.Repeat("<p>", 500_001), mail.ErrTooMuchText},
		"parts":                   {multipart("mixed", "b", make([]string, mail.MaxParts)...), mail.ErrTooManyParts},
		"depth":                   {nested(mail.MaxDepth + 1), mail.ErrTooDeep},
		"text":                    {"\n" + strings.Repeat("x", mail.MaxText+1), mail.ErrTooMuchText},
		"lines":                   {"\n" + strings.Repeat(">\n", 100_001), mail.ErrTooMuchText},
		"quoted text":             {"\n>" + strings.Repeat("x", 3<<20), mail.ErrTooMuchText},
		"depth of HTML":           {"Content-Type: text/html\n\n" + strings.Repeat("<b>", 10_001), mail.ErrTooDeep},
		"lines of HTML":           {"Content-Type: text/html\n\n<pre>x" + strings.Repeat("\n", 100_001) + "x", mail.ErrTooMuchText},
		"cut base64":              {"Content-Transfer-Encoding: base64\n\nQSBWaWUtR2", mail.ErrDamaged},
		"cut quoted-printable":    {"Content-Transfer-Encoding: quoted-printable\n\nA Vie=E", mail.ErrDamaged},
		"cut inside a part":       {onePart + "\nF Tri", mail.ErrDamaged},
		"cut in a part's header":  {onePart + "Content-Ty", mail.ErrDamaged},
		"cut after a boundary":    {onePart, mail.ErrDamaged},
		"no boundary":             {"Content-Type: multipart/mixed\n\nA Vie-Gal", mail.ErrDamaged},
		"no blank after a header": {"SIGNON Adanube secret\n", mail.ErrDamaged},
	} {
		m, err := mail.Read([]byte(replyHeader + c.content))
		if !errors.Is(err, c.want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
		if m.From != "austria@example.org" || m.Subject != "Re: Orders" || m.Text != "" {
			t.Errorf("%s: got %.80q from %q about %q", name, m.Text, m.From, m.Subject)
		}
	}
}

func TestQuotationsAreNotNewText(t *testing.T) {
	if m := mustRead(t, replyHeader+"\nYES\n"+strings.Repeat("> A VIE H\n", mail.MaxText/5)); m.Text != "YES" {
		t.Errorf("got %.80q", m.Text)
	}
}

func FuzzRead(f *testing.F) {
	for _, s := range samples(f) {
		f.Add([]byte(s.raw))
	}
	f.Add([]byte(gmailReply(1)))
	f.Add([]byte("From: <>\n" + multipart("report", "b", "Content-Type: message/delivery-status\n\nAction: failed\n", "\nMessage-ID: <a@b>")))
	f.Fuzz(func(t *testing.T, raw []byte) {
		m, err := mail.Read(raw)
		m.FailsDMARC("mx.example.org")
		if err != nil && m.Text != "" || !utf8.ValidString(m.Text+m.Subject+m.Name) || strings.ContainsAny(m.Text, "\r\x00") {
			t.Fatalf("got %+v, %v", m, err)
		}
		for line := range strings.Lines(m.Text) {
			if strings.HasPrefix(strings.TrimSpace(line), ">") {
				t.Fatalf("the quoted line %q was let through", line)
			}
		}
		if m.From == "" {
			return
		}
		// Whoever can be read can be answered.
		answer := draft()
		answer.To, answer.Subject, answer.InReplyTo, answer.References = m.From, m.Subject, m.ID, m.References
		if _, err := answer.Bytes(); err != nil {
			t.Fatal(err)
		}
	})
}

// gmailReply has scale times as many lines as the usual reply to a confirmation.
func gmailReply(scale int) string {
	written := strings.Repeat("A Vie =E2=80=93 Gal\nF Tri-Alb\nA Bud-Ser\nThanks, and good luck to all.\n", scale)
	quoted := ":: Austria in danube, Spring 1901: orders complete\n" +
		strings.Repeat("A VIE H: Army Vienna holds, as you asked in your last mail.\n", 25*scale) + mail.ClosingLine + "\n"
	attribution := "On Wed, Feb 3, 2027 at 6:40=E2=80=AFPM Judge &lt;judge@example.org&gt; wrote:"
	relay := "Received: by mx.example.org with SMTP id a640c23a62f3a;\n Wed, 3 Feb 2027 09:41:11 -0800\n" +
		"DKIM-Signature: v=1; a=rsa-sha256; b=" + strings.Repeat("\n "+strings.Repeat("Ab3", 24), 8) + "\n"
	const encoding = "; charset=UTF-8\nContent-Transfer-Encoding: quoted-printable\n\n"
	return strings.Repeat(relay, 4) + replyHeader + "Message-ID: <a@example.org>\nIn-Reply-To: <b@example.org>\nReferences: <b@example.org>\n" +
		multipart("alternative", "0000b",
			"Content-Type: text/plain"+encoding+written+attribution+strings.ReplaceAll("\n"+quoted, "\n", "\n> "),
			"Content-Type: text/html"+encoding+"<div>"+strings.ReplaceAll(written, "\n", "</div>=\n<div>")+
				`</div><div class=3D"gmail_quote"><div class=3D"gmail_attr">`+attribution+`<br></div><blockquote class=3D"gmail_quote"><div>`+
				strings.ReplaceAll(quoted, "\n", "</div>=\n<div style=3D\"margin:0 0 4px;font-size:15px\">")+"</div></blockquote></div>")
}

func benchmarkRead(b *testing.B, text string) {
	b.Helper()
	raw := []byte(text)
	b.SetBytes(int64(len(raw)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := mail.Read(raw); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkReadGmailReply(b *testing.B) {
	for _, scale := range []int{1, 10, 100} {
		b.Run(fmt.Sprintf("x%d", scale), func(b *testing.B) { benchmarkRead(b, gmailReply(scale)) })
	}
}

// The speed in MB/s should be alike at both sizes.
func BenchmarkReadAwkward(b *testing.B) {
	for _, c := range []struct{ name, kind, piece string }{
		{"open tags", "html", "<div>x<b></b>x"},
		{"stray end tags", "html", "<b><blockquote></b>"},
		{"rules", "plain", "A b-c\n______________________\n"},
		{"dividers", "plain", "--\nA b-c\n"},
		{"labels", "plain", "From: a\n"},
		{"attributions", "plain", "On 3 Feb 2027 18:40, a@b wrote:\nx\n> y\n"},
		{"closings", "plain", mail.ClosingLine + "\n"},
		{"one line", "plain", "-- 18:40 :: On 3 "},
		{"blockquotes", "html", "<blockquote>A b-c</blockquote>x"},
		{"banners", "plain", "CAUTION: external email\n"},
		{"openings", "plain", ":: a in b, c\n"},
		{"stamps", "plain", "Irma 3 Feb 2027 18:40\n"},
		{"flowed", "plain; format=flowed", "word \n"},
	} {
		for _, size := range []int{8_000, 80_000} {
			b.Run(fmt.Sprintf("%s/%d", c.name, size), func(b *testing.B) {
				benchmarkRead(b, replyHeader+"Content-Type: text/"+c.kind+"\n\n"+strings.Repeat(c.piece, size/len(c.piece)))
			})
		}
	}
}

// Each mail is as large as the limits allow, or is refused for passing one.
func BenchmarkReadLargest(b *testing.B) {
	const most, mostText = mail.MaxSize - 1000, 2<<20 - 1000
	fill := func(piece string, size int) string { return strings.Repeat(piece, size/len(piece)) }
	for _, c := range []struct{ name, content string }{
		{"Latin-1", "\n" + fill("\xe9", most)},
		{"attributes", "Content-Type: text/html\n\n" + fill("<img b=c d=e f=g h=i j=k>", 4_900_000)},
		{"part header", multipart("mixed", "b", fill("a: b\n", most))},
		{"closings", "\n" + fill(mail.ClosingLine+"\n", mostText)},
		{"attributions", "\n" + fill("On 3 Feb 2027 18:40, a@b wrote:\nx\n> y\n", 1<<20)},
		{"dates", "\n" + fill(fill("1:11 2027 a@b ", 390)+"\n", mostText)},
	} {
		b.Run(c.name, func(b *testing.B) {
			raw := []byte(replyHeader + c.content)
			for b.Loop() {
				_, _ = mail.Read(raw)
			}
		})
	}
}

func ExampleRead() {
	m, err := mail.Read([]byte(`From: Irma <Austria@example.org>
Subject: Re: Your orders

A Vie – Gal

Sent from my iPhone

On 3 Feb 2027, at 18:40, Judge <judge@example.org> wrote:
> A VIE H
`))
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Printf("%s wrote %q\n", m.From, m.Text)
	// Output: austria@example.org wrote "A Vie - Gal"
}

func TestReferencesWrittenAsEncodedWords(t *testing.T) {
	m := mustRead(t, "From: ann@example.org\r\nIn-Reply-To: =?utf-8?q?=3Cm=2Elong?=\r\n =?utf-8?q?key=40localhost=3E?=\r\n"+
		"References: <first@example.org> =?utf-8?q?=3Ck=2Ekey=40localhost=3E?=\r\n\r\ntext\r\n")
	if got := strings.Join(m.References, " "); got != "m.longkey@localhost k.key@localhost first@example.org" {
		t.Errorf("got %q", got)
	}
}
