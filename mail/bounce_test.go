package mail_test

import (
	"reflect"
	"strings"
	"testing"

	"pbem.example/judge/mail"
)

func TestBounce(t *testing.T) {
	report := func(action, returned string) string {
		return "From: <>\nIn-Reply-To: <fallback@example.org>\n" + multipart("report", "b", "\nSorry",
			"Content-Type: message/delivery-status\n\nReporting-MTA: dns; example.org\n\n"+
				"Final-Recipient: rfc822; other@example.org\nAction: delivered\n\n"+
				"Original-Recipient: rfc822;<Austria@example.org>\nFinal-Recipient: rfc822; irma@example.net\n"+
				"Action: "+action+"\nStatus: 5.2.2\nDiagnostic-Code: smtp; 552 mailbox\n full\n", returned)
	}
	for raw, want := range map[string]*mail.Bounce{
		report("Failed", "Content-Type: message/rfc822\n\nMessage-ID: <key@example.org>\n\nA VIE H"):      {Recipient: "austria@example.org", MessageID: "key@example.org", Reason: "552 mailbox full"},
		report("failed", "Content-Type: text/rfc822-headers\n"+inBase64("Message-ID: <key@example.org>")): {Recipient: "austria@example.org", MessageID: "key@example.org", Reason: "552 mailbox full"},
		report("failed", "\nnothing returned"):                                                            {Recipient: "austria@example.org", MessageID: "fallback@example.org", Reason: "552 mailbox full"},
		report("delayed", "Content-Type: message/rfc822\n\nMessage-ID: <key@example.org>\n"):              nil,
	} {
		if m := mustRead(t, raw); !m.Automatic || !reflect.DeepEqual(m.Bounce, want) || m.Text != "Sorry" {
			t.Errorf("got %+v and %q, want %+v from\n%s", m.Bounce, m.Text, want, raw)
		}
	}
}

const (
	returnedHeader = "From: judge@example.org\nTo: <austria@example.org>\nMessage-ID:\n <key@example.org>\nReferences: <a@example.org>\n <ref@example.org>\nSubject: Results\n"
	fromDaemon     = "From: MAILER-DAEMON@example.net\nTo: judge@example.org\n"
	fromPostmaster = "From: postmaster@example.net\nTo: judge@example.org\n"
)

func TestBouncesInAServersOwnWords(t *testing.T) {
	const refusal = "\nSorry.\n<austria@example.org>: host 10.5.1.1 said: 550 5.1.1 No such user\n\n"
	const attached = "Content-Type: message/rfc822\n\n" + returnedHeader
	for name, c := range map[string]struct{ raw, reason string }{
		"inline":              {fromDaemon + refusal + returnedHeader, "550 5.1.1 No such user"},
		"quoted":              {fromPostmaster + refusal + strings.ReplaceAll("\n"+returnedHeader, "\n", "\n> "), "550 5.1.1 No such user"},
		"attached":            {fromPostmaster + "Subject: Undeliverable: Results\n" + multipart("mixed", "b", "\nThe mailbox is full.", attached), "The mailbox is full."},
		"empty status":        {fromDaemon + multipart("report", "b", refusal, "Content-Type: message/delivery-status\n\n", attached), "550 5.1.1 No such user"},
		"HTML":                {fromDaemon + multipart("mixed", "b", "Content-Type: text/html\n\n<p>Address <b>not found</b></p>", attached), "Address not found"},
		"lost boundary":       {fromDaemon + "Content-Type: multipart/report\n" + refusal + returnedHeader, "550 5.1.1 No such user"},
		"unknown language":    {fromDaemon + "Subject: Virhe: Results\n\nEi onnistu.\n\n" + returnedHeader, "virhe"},
		"postmaster abroad":   {fromPostmaster + "Subject: Virhe: Results\n\nEi onnistu.\n\n" + returnedHeader, "virhe"},
		"as a reply":          {fromPostmaster + "Subject: Re: Results\n" + refusal + returnedHeader, "550 5.1.1 No such user"},
		"qmail":               {fromDaemon + "\nSorry, no mailbox here. (#5.1.1)\n\n" + returnedHeader, "Sorry, no mailbox here. (#5.1.1)"},
		"gateway":             {"From: gateway@example.net\nSubject: Returned mail\n" + refusal + returnedHeader, "550 5.1.1 No such user"},
		"after a delay":       {fromDaemon + "\nIt was delayed for days, and I have given up: host unknown\n\n" + returnedHeader, "It was delayed for days, and I have given up: host unknown"},
		"header alone":        {fromDaemon + "X-Failed-Recipients: Austria@example.org\nReferences: <ref@example.org> <key@example.org>\n", "the mail was returned"},
		"rejected by a sieve": {"From: a@example.net\nSubject: Automatically rejected mail\n" + multipart("report; report-type=disposition-notification", "b", "\nQuota exceeded", attached), "Quota exceeded"},
	} {
		want := &mail.Bounce{Recipient: "austria@example.org", MessageID: "key@example.org", Reference: "ref@example.org", Reason: c.reason}
		if m := mustRead(t, c.raw); !m.Automatic || !reflect.DeepEqual(m.Bounce, want) {
			t.Errorf("%s: Automatic is %v, and Bounce %+v", name, m.Automatic, m.Bounce)
		}
	}
}

func TestBounceCutShortAnywhere(t *testing.T) {
	raw := fromDaemon + multipart("report", "b", "\nNot delivered.",
		"Content-Type: message/delivery-status\n\nFinal-Recipient: rfc822; austria@example.org\nAction: failed\nStatus: 5.1.1\n",
		"Content-Type: message/rfc822\n\n"+returnedHeader+"\n:: Results")
	for end := strings.Index(raw, "delivered.") + len("delivered."); end <= len(raw); end++ {
		m := mustRead(t, raw[:end])
		if !m.Automatic || m.Bounce == nil || m.Bounce.Reason == "" || strings.Contains(raw[:end], "<key@example.org>") != (m.Bounce.MessageID == "key@example.org") {
			t.Fatalf("got %+v from\n%s", m.Bounce, raw[:end])
		}
	}
}

func TestWhatIsNoBounce(t *testing.T) {
	for raw, automatic := range map[string]bool{
		fromDaemon + "Subject: Warning\n\nYour mail could not be delivered yet. We will keep trying.\n\n" + returnedHeader:                         true,
		fromPostmaster + "Subject: Delivery delayed: Results\n\nNothing to do.\n\n" + returnedHeader:                                               true,
		fromDaemon + "\nYour mail was successfully delivered.\n\n" + returnedHeader:                                                                true,
		"From: a@example.org\nReturn-Path: <>\nIn-Reply-To: <key@example.org>\nSubject: Gone\n\nI cannot be reached. Try b@example.org.":           true,
		"From: a@example.org\nSubject: Read: Results\n" + multipart("report; report-type=disposition-notification", "b", "\nIt was not rejected."): true,
		fromPostmaster + "Subject: hello\n\nCREATE danube":                                                                                         false,
		fromPostmaster + "Subject: Re: Results\n\nMy move failed, says italy@example.org.\nA Vie-Gal":                                              false,
		"From: a@example.org\nSubject: Undeliverable press?\n\nIt was not delivered.\n> :: Austria in danube, Spring 1901: press sent":             false,
		"From: a@example.org\nSubject: Fwd: Undeliverable\n\nIt failed.\n\n" + returnedHeader:                                                      false,
	} {
		if m := mustRead(t, raw); m.Automatic != automatic || m.Bounce != nil {
			t.Errorf("Automatic is %v, and Bounce %+v, for\n%s", m.Automatic, m.Bounce, raw)
		}
	}
}
