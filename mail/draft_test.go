package mail_test

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-message"

	"pbem.example/judge/mail"
)

func draft() mail.Draft {
	return mail.Draft{
		From: "judge@example.org", FromName: "Júdge, The", To: "austria@example.org", Subject: "Ordres reçus",
		ID: "key", Date: time.Date(2027, 2, 3, 18, 40, 0, 0, time.UTC), Text: "Grüße\n.\n" + strings.Repeat("long ", 300) + "end",
	}
}

func compose(t *testing.T, d mail.Draft) (string, *message.Entity) {
	t.Helper()
	raw, err := d.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(raw)) {
		if len(line) > 1000 || strings.ContainsFunc(strings.TrimSuffix(line, "\r\n"), func(r rune) bool { return r > '~' || r == '\n' || r == '\r' }) {
			t.Errorf("SMTP cannot carry the line %q", line)
		}
	}
	entity, err := message.Read(bytes.NewReader(raw))
	if err != nil {
		t.Fatal(err)
	}
	return string(raw), entity
}

func TestDraftReadsBack(t *testing.T) {
	d := draft()
	d.InReplyTo, d.References = "c@example.org", []string{"a@example.org", "b@example.org"}
	raw, _ := compose(t, d)
	m := mustRead(t, raw)
	if m.From != d.From || m.Name != d.FromName || m.Subject != d.Subject || m.Text != d.Text || m.ID != "key@example.org" || !m.Automatic ||
		!slices.Equal(m.References, []string{"c@example.org", "b@example.org", "a@example.org"}) || !slices.Equal(m.Recipients, []string{d.To}) {
		t.Errorf("got %+v", m)
	}
}

func TestDraftHeader(t *testing.T) {
	for generated, want := range map[bool]string{false: "auto-replied", true: "auto-generated"} {
		d := draft()
		d.Generated, d.Subject, d.FromName = generated, "a\r\nBcc: b@example.org "+strings.Repeat("x", 2000), "a\nBcc: b@example.org"
		raw, entity := compose(t, d)
		h := entity.Header
		if h.Get("Auto-Submitted") != want || h.Get("X-Auto-Response-Suppress") != "DR, RN, NRN, OOF, AutoReply" ||
			h.Get("X-Ms-Reactions") != "disallow" || h.Get("Mime-Version") != "1.0" ||
			h.Get("Date") != "Wed, 03 Feb 2027 18:40:00 +0000" || h.Has("Bcc") || h.Has("In-Reply-To") || h.Has("References") {
			t.Errorf("got\n%s", raw)
		}
	}
}

func TestDraftParts(t *testing.T) {
	pictures := []mail.Picture{{Name: "map.png", PNG: bytes.Repeat([]byte{0x89, '\n'}, 1000)}}
	for want, c := range map[string]mail.Draft{
		"text/plain": {},
		"multipart/alternative text/plain text/html":                                            {HTML: "<p>x"},
		"multipart/mixed text/plain image/png attachment map.png":                               {Pictures: pictures},
		"multipart/alternative text/plain multipart/related text/html image/png inline map.png": {HTML: "<p>x", Pictures: pictures},
	} {
		d := draft()
		d.HTML, d.Pictures = c.HTML, c.Pictures
		_, entity := compose(t, d)
		var got []string
		err := entity.Walk(func(_ []int, part *message.Entity, err error) error {
			kind, _, _ := part.Header.ContentType()
			if got = append(got, kind); kind == "image/png" {
				disposition, about, _ := part.Header.ContentDisposition()
				got = append(got, disposition, about["filename"])
				if png, _ := io.ReadAll(part.Body); !bytes.Equal(png, pictures[0].PNG) {
					t.Error("the picture has changed")
				}
			}
			return err
		})
		if err != nil || strings.Join(got, " ") != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestContentIDs(t *testing.T) {
	seen := map[string]bool{}
	for _, id := range []string{"firstkey", "secondkey"} {
		d := draft()
		d.ID, d.HTML = id, `<img src="cid:map.png"><img src='cid:map.png%2b2'> cid:map.png`
		d.Pictures = []mail.Picture{{Name: "map.png"}, {Name: "map.png+2"}}
		_, entity := compose(t, d)
		var page []byte
		var ids []string
		err := entity.Walk(func(_ []int, part *message.Entity, err error) error {
			switch kind, _, _ := part.Header.ContentType(); kind {
			case "text/html":
				page, err = io.ReadAll(part.Body)
			case "image/png":
				ids = append(ids, strings.Trim(part.Header.Get("Content-ID"), "<>"))
			}
			return err
		})
		if err != nil || string(page) != fmt.Sprintf(`<img src="cid:%s"><img src='cid:%s'> cid:map.png`, ids[0], ids[1]) {
			t.Errorf("%v: the page %s does not show %q", err, page, ids)
		}
		for _, cid := range ids {
			if seen[cid] || !strings.HasSuffix(cid, "@example.org") || strings.Contains(cid, id) {
				t.Errorf("the Content-ID %q is repeated, lacks a domain or holds the key", cid)
			}
			seen[cid] = true
		}
	}
}

func TestDraftWritesDomainsInPunycode(t *testing.T) {
	d := draft()
	d.From, d.To, d.References = "judge@bücher.example", "Irma@MÜNCHEN.example", []string{"k@bücher.example"}
	d.Pictures = []mail.Picture{{Name: "map.png"}}
	_, entity := compose(t, d)
	for field, want := range map[string]string{
		"To": "<Irma@xn--mnchen-3ya.example>", "Message-ID": "<key@xn--bcher-kva.example>", "References": "<k@xn--bcher-kva.example>",
	} {
		if got := entity.Header.Get(field); got != want {
			t.Errorf("%s is %q, want %q", field, got, want)
		}
	}
}

func TestDraftRefusals(t *testing.T) {
	for name, spoil := range map[string]func(*mail.Draft){
		"two recipients": func(d *mail.Draft) { d.To = "a@example.org, b@example.org" },
		"no sender":      func(d *mail.Draft) { d.From = "" },
		"no ID":          func(d *mail.Draft) { d.ID = "" },
		"no date":        func(d *mail.Draft) { d.Date = time.Time{} },
		"reference":      func(d *mail.Draft) { d.InReplyTo = "a>\r\nBcc: <b@example.org" },
		"picture":        func(d *mail.Draft) { d.Pictures = []mail.Picture{{Name: "a b"}} },
	} {
		d := draft()
		spoil(&d)
		if _, err := d.Bytes(); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func ExampleDraft_Bytes() {
	raw, err := mail.Draft{
		From: "judge@example.org", To: "austria@example.org", Subject: "Your orders",
		ID: "1@example.org", Date: time.Date(2027, 2, 3, 18, 40, 0, 0, time.UTC),
		Text: mail.OpeningMark + "Orders on file\nA VIE H\n" + mail.ClosingLine + "\n",
	}.Bytes()
	if err != nil {
		fmt.Println(err)
		return
	}
	_, body, _ := strings.Cut(strings.ReplaceAll(string(raw), "\r", ""), "\n\n")
	fmt.Print(body)
	// Output:
	// :: Orders on file
	// A VIE H
	// :: End of the judge's mail ::
}
