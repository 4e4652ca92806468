package mail_test

import "testing"

func TestAutomatic(t *testing.T) {
	for field, want := range map[string]bool{
		"Auto-Submitted: auto-replied; by=x": true, "Return-Path: < >": true, "Precedence: Bulk": true, "Precedence: junk": true,
		"Precedence: list": true, "List-Id: <l.example.org>": true, "X-Autoreply: yes": true, "X-Failed-Recipients: a@example.org": true,
		"Content-Type: Multipart/Report; boundary=x": true, "Subject: Automatic reply: Orders": true,
		"Auto-Submitted: No (a person)": false, "Return-Path: <a@example.org>": false, "Precedence: normal": false,
		"X-Auto-Response-Suppress: DR, OOF": false, "Subject: Out of office next week": false,
	} {
		if m := mustRead(t, "From: a@example.org\n"+field+"\n\n"); m.Automatic != want {
			t.Errorf("%q: Automatic is %v", field, m.Automatic)
		}
	}
	if !mustRead(t, "From: MAILER-DAEMON\n\nSorry").Automatic {
		t.Error("mail from MAILER-DAEMON is not automatic")
	}
}

func TestAbsenceNotices(t *testing.T) {
	const notice = "I am away until 4 January and will answer when I return.\n\nIrma Kovacs\nVice-President"
	for _, c := range []struct {
		subject, text string
		want          bool
	}{
		{"Out of Office reply", "Gone.", true},
		{"Out of Office AutoReply: Orders", "Gone.", true},
		{"[EXTERNAL] Automatische Antwort: Orders", "Weg.", true},
		{"Réponse automatique : Orders", "Absente.", true},
		{"自动回复：Orders", "x", true},
		{"Yahoo! Auto Response", "Gone.", true},
		{"[Auto-Reply] Orders", "Gone.", true},
		{"Re: Orders (Out of office)", "Gone.", true},
		{"AUTO: Irma Kovacs is out of the office (returning 04/01/2027)", "Gone.", true},
		{"Irma Kovacs is out of the office.", "Gone.", true},
		{"Abwesend: Orders", "Bis Montag.", true},
		{"Out of office Re: Orders", "Gone.", true},
		{"On vacation Re: Orders", notice, true},
		{"Out of office until 4 January", notice, true},

		{"Re: Orders", notice, false},
		{"Re: Automatic reply: Orders", "Sorry about that.", false},
		{"Re: TEST:holiday - Results", notice, false},
		{"Automatic reply broken?", "It did not come.", false},
		{"Vacation", "I am away next week. Be kind to Vienna.", false},
		{"Vacation", notice + "\nSET ABSENCE Jan 1 TO Jan 4", false},
		{"Out of office", "I have no access next week. Could the deadline wait?", false},
		{"Out of office: orders early", "A Vie-Gal", false},
		{"Out of office", "Vienna to Galicia", false},
		{"Giveaway", notice, false},
	} {
		if m := mustRead(t, "From: a@example.org\nIn-Reply-To: <k@example.org>\nSubject: "+c.subject+"\n\n"+c.text); m.Automatic != c.want || m.Bounce != nil {
			t.Errorf("%q, %q: Automatic is %v, and Bounce %+v", c.subject, c.text, m.Automatic, m.Bounce)
		}
	}
}

func TestReactions(t *testing.T) {
	const quoted = "\n________________________________\nFrom: Judge <judge@example.org>\nSent: 3 February 2027 18:40\n\nPeace?"
	for content, want := range map[string]bool{
		multipart("alternative", "b", "\nx", "Content-Type: text/vnd.google.email-reaction+json\n\n{}"):                            true,
		multipart("mixed", "b", "Content-Disposition: reaction\n\n👍"):                                                              true,
		"\n👍\n\nIrma Kovacs reacted via Gmail":                                                                                     true,
		"\n[like]  Irma Kovacs reacted to your message:" + quoted:                                                                  true,
		"\n[heart] Irma Kovacs がメッセージに反応しました:" + quoted:                                                                            true,
		"\nKovacs, Irma hat auf Ihre Nachricht reagiert:\nAcme GmbH, Wien":                                                         true,
		"\nCAUTION: external email\n\n[like] Someone reacted to your message:":                                                     true,
		"Content-Type: text/html\n\n<table><tr><td><img alt=like></td><td>Irma Kovacs a réagi à votre message :</td></tr></table>": true,
		"\nLiked “Peace?”":        true,
		"\nReacted 😂 to “Peace?”": true,

		"\n👍" + quoted: false,
		"\nHere is how Italy reacted to your message:\nBadly.":       false,
		"\nLiked \"Peace?\" but I want Greece.":                      false,
		"\nSorry, I only reacted via Gmail":                          false,
		"\nA Vie-Gal\n> [like] Irma Kovacs reacted to your message:": false,
	} {
		if m := mustRead(t, replyHeader+content); m.Automatic != want {
			t.Errorf("%q: Automatic is %v", content, m.Automatic)
		}
	}
}
