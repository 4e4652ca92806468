package mail_test

import (
	"testing"

	"pbem.example/judge/mail"
)

func TestFailsDMARC(t *testing.T) {
	for field, want := range map[string]bool{
		"mx.example.org; spf=pass; dmarc=fail header.from=example.org":                             true,
		"MX.example.org 1 (a host);\n DMARC = Fail (p=reject)":                                     true,
		`"mx.example.org"; dmarc=fail`:                                                             true,
		"mx.example.org; spf=none (; dmarc=pass (x\\)) ); dmarc=fail":                              true,
		"spf=pass (sender IP is 192.0.2.1) smtp.mailfrom=example.org;dmarc=fail action=none":       true,
		"mx.example.org; spf=none (a; dmarc=fail); dmarc=pass":                                     false,
		`mx.example.org; spf=none smtp.mailfrom="; dmarc=fail "@example.org`:                       false,
		"mx.example.org.test; dmarc=fail":                                                          false,
		"mx.example.org; none\nAuthentication-Results: mx.example.org; dmarc=fail":                 true,
		"mx.example.org; dmarc=pass\nAuthentication-Results: mx.example.org; dmarc=fail":           false,
		"mx.example.org; none\nAuthentication-Results: other.example; dmarc=fail":                  false,
		"mx.example.org; none\nReceived: by x\nAuthentication-Results: mx.example.org; dmarc=fail": false,
		"other.example; none\nAuthentication-Results: mx.example.org; dmarc=fail":                  false,
		"in3.mx.example.org; dmarc=fail":                                                           true,
		"amx.example.org; dmarc=fail":                                                              false,
		"":                                                                                         false,
	} {
		m := mustRead(t, "Authentication-Results: "+field+"\nFrom: a@example.org\n")
		if got := m.FailsDMARC("mx.example.org"); got != want || m.FailsDMARC("") {
			t.Errorf("%q: got %v, and %v with no host trusted", field, got, m.FailsDMARC(""))
		}
	}
}

func TestAuthentication(t *testing.T) {
	const field = "Authentication-Results: mx3.messagingengine.com;\n "
	m := mustRead(t, field+"x-ptr=pass\n"+field+"bimi=skipped (dmarc=pass)\n"+field+"arc=none\n"+
		field+"dkim=fail header.d=a.example; dkim/1=Pass header.d=example.org; dkim=none; dmarc=fail policy.dmarc=pass; spf=softfail\nFrom: a@example.org\n")
	said := mail.Authentication{Host: "mx3.messagingengine.com", SPF: "softfail", DKIM: "pass", DMARC: "fail"}
	for id, want := range map[string]mail.Authentication{"": said, "messagingengine.com": said, "mx.example.org": {}} {
		if got := m.Authentication(id); got != want {
			t.Errorf("trusting %q: got %+v, want %+v", id, got, want)
		}
	}
	if got := mustRead(t, "From: a@example.org\n").Authentication(""); got != (mail.Authentication{}) {
		t.Errorf("with no field: got %+v", got)
	}
}

func TestSpam(t *testing.T) {
	for field, want := range map[string]bool{
		"X-Spam-Flag: YES": true, "X-Spam-Status: Yes, score=9.1": true, "X-Spam: high": true, "X-Gm-Spam: 1": true,
		"X-MS-Exchange-Organization-SCL: 5": true, "X-Forefront-Antispam-Report: CIP:192.0.2.1;SFV:SPM;DIR:INB;": true,
		"X-Microsoft-Antispam-Mailbox-Delivery: ucf:0;dest:J;": true, "X-SES-Spam-Verdict: FAIL": true,
		"X-YahooFilteredBulk: 192.0.2.1": true, "X-Spam-Flag: NO\nX-Spam-Flag: YES": false,
		"X-Spam-Flag: NO": false, "X-Spam-Status: No, tests=BAYES_00": false, "X-Gm-Spam: 0": false, "X-Spam-Score: 0.0": false,
		"X-MS-Exchange-Organization-SCL: -1": false, "X-Forefront-Antispam-Report: SFV:NSPM;": false,
		"X-Forefront-Antispam-Report: SFV:SPM;DIR:OUT;": false, "Subject: spam": false,
	} {
		if m := mustRead(t, field+"\nFrom: a@example.org\n"); m.Spam != want {
			t.Errorf("%q: Spam is %v", field, m.Spam)
		}
	}
}
