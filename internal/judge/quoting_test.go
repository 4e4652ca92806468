package judge

import (
	"html"
	"strings"
	"testing"
	"time"

	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/mail"
)

// A quoting is how a mail program puts new text and a mail of ours together.
type quoting struct {
	name   string
	isHTML bool
	join   func(fresh string, m sentMail) string
}

func quotings() []quoting {
	const (
		attribution = "On Mon, 4 Jan 2027 at 12:00, TEST judge <judge@example.org> wrote:"
		header      = "From: TEST judge <judge@example.org>\nSent: Monday, January 4, 2027 12:00 PM\nTo: france@example.org\nSubject: TEST:vienna\n"
	)
	marked := func(m sentMail) string { return "> " + strings.ReplaceAll(m.text, "\n", "\n> ") }
	divs := func(text string) string {
		return "<div>" + strings.ReplaceAll(html.EscapeString(text), "\n", "<br>") + "</div>"
	}
	rich := func(m sentMail) string {
		if m.html == "" {
			return divs(m.text)
		}
		return m.html
	}
	return []quoting{
		{"above marks", false, func(fresh string, m sentMail) string { return fresh + "\n\n" + attribution + "\n" + marked(m) }},
		{"below marks", false, func(fresh string, m sentMail) string { return attribution + "\n" + marked(m) + "\n\n" + fresh }},
		{"Outlook", false, func(fresh string, m sentMail) string {
			return fresh + "\n\n-----Original Message-----\n" + header + "\n" + m.text
		}},
		{"below no marks", false, func(fresh string, m sentMail) string { return m.text + "\n" + fresh }},
		{"wrapped narrow", false, func(fresh string, m sentMail) string { return fresh + "\n\n" + wrapAt(m.text, 40) }},
		{"blockquote", true, func(fresh string, m sentMail) string {
			return divs(fresh) + divs(attribution) + `<blockquote type="cite">` + rich(m) + "</blockquote>"
		}},
		{"Outlook HTML", true, func(fresh string, m sentMail) string { return divs(fresh) + "<hr>" + divs(header) + rich(m) }},
		{"bare HTML", true, func(fresh string, m sentMail) string { return divs(fresh) + rich(m) }},
		{"below bare HTML", true, func(fresh string, m sentMail) string { return rich(m) + divs(fresh) }},
	}
}

func wrapAt(text string, width int) string {
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		for len(line) > width && strings.Contains(line[:width], " ") {
			cut := strings.LastIndex(line[:width], " ")
			lines, line = append(lines, line[:cut]), line[cut+1:]
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func (r *rig) quote(q quoting, fresh string, m sentMail) Incoming {
	letter := r.letter(outgoing{from: m.to, subject: "Re: " + m.subject, body: q.join(fresh, m), inReplyTo: m.id, references: m.references})
	if q.isHTML {
		return edited(letter, "text/plain", "text/html")
	}
	return letter
}

func TestOurMailQuotedBackIsNeverRead(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	r.play(`france replies
	A Par - Bur
	A Mar - Moscow
	HELP ORDERS
	LIST
france writes
	A Par - Gas
germany replies
	PRESS TO F
	A Par - Pic
	:: End of the judge's mail ::
	A Par - Pic
	RESIGN
wait 72h
france replies
	HISTORY
	SUMMARY
	MAP`)
	ours := r.all.to("france")
	if len(slice.Filter(ours, func(m sentMail) bool { return m.html != "" })) < 2 {
		t.Fatal("want mails with an HTML part")
	}
	for _, m := range ours {
		for _, q := range quotings() {
			for _, fresh := range []string{"", "F Bre - MAO"} {
				if in, err := mail.Read(r.quote(q, fresh, m).Raw); strings.TrimSpace(in.Text) != fresh || err != nil {
					t.Errorf("%s, %q: read %q, not %q (%v)", q.name, m.subject, wording.Excerpt(in.Text, 200), fresh, err)
				}
			}
		}
	}
	results := ours.with("Movement results")[0]
	for _, q := range quotings() {
		r.fetch(r.quote(q, "F Bre - MAO", results))
		r.play("france gets F BRE - MAO...No order yet for Army Burgundy and Army Marseilles\nfrance lacks Passed over")
	}
}

func TestLinesPastedFromOurMailCount(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	r.send(r.orders("france", "A Par - Bur\nA Mar S A Par - Bur\nF Bre - MAO"))
	confirmation := r.fresh[0]
	_, list, _ := strings.Cut(confirmation.text, "Orders on file:\n")
	list, _, _ = strings.Cut(list, "\n\n")
	for _, q := range quotings() {
		r.send(r.orders("france", "CLEAR ORDERS"))
		r.fetch(r.quote(q, list, confirmation))
		r.play("france gets orders complete\nfrance lacks Needs attention")
	}
	r.wait(72 * time.Hour)
	r.play(`france replies
	France: Army Burgundy -> Belgium.
	- Army Marseilles moves to Spain.
	F MAO - POR (Fleet Mid-Atlantic Ocean moves to Portugal)
france gets Fall 1901: orders complete`)
}

// Gmail folds away the lines that an earlier mail of the thread also has.
func TestRepeatedConfirmationsDifferAtBothEnds(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	confirmation := func() []string {
		r.wait(time.Second)
		r.send(r.orders("france", "A Par - Bur"))
		return strings.Split(strings.TrimSpace(r.fresh[0].text), "\n")
	}
	a, b := confirmation(), confirmation()
	if a[0] == b[0] || a[len(a)-2] == b[len(b)-2] {
		t.Errorf("the first line or the footer is repeated:\n%q\n%q", a, b)
	}
}
