package cli

import (
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"

	"pbem.example/judge/internal/mailtest"
)

func TestCheckSendReportsARewrittenFrom(t *testing.T) {
	t.Parallel()
	const alias = "diplomacy@example.org"
	for _, c := range []struct {
		account hostedAccount
		status  int
		said    string
	}{
		{gmailWithPassword(), 0, "rewritten to " + hostedAddress + "; replies still reach this mailbox"},
		{fastmail(), exitFailure, "Not authorised to send from this header address"},
	} {
		j := c.account.setUp(t, alias)
		j.edit(`address = "`+hostedAddress, `address = "`+alias)
		j.operator.run("check", hostedAddress+" counts as the judge's own")
		j.operator.expect(c.status, "check --send", []string{c.said})
	}
}

func TestCheckSendFailsWherePlayersWouldSuffer(t *testing.T) {
	t.Parallel()
	for said, spoil := range map[string]func(*mailtest.Profile){
		"changed both Message-ID and References": func(p *mailtest.Profile) { p.Replaces = []string{"Message-Id", "References"} },
		"SPF softfail, DKIM none":                func(p *mailtest.Profile) { p.OwnResults = []string{"messagingengine.com; spf=softfail; dkim=none"} },
		"DMARC fail":                             func(p *mailtest.Profile) { p.OwnResults = []string{"messagingengine.com; spf=pass; dmarc=fail"} },
		`calls itself "mx.example.org"`:          func(p *mailtest.Profile) { p.OwnResults = []string{"mx.example.org; spf=pass"} },
		"so replies go there":                    func(p *mailtest.Profile) { p.Replaces = []string{"From"} },
	} {
		account := fastmail()
		spoil(&account.profile)
		j := account.setUp(t)
		j.edit("# authserv_id", "authserv_id")
		j.operator.fail("check --send", said)
	}
}

func TestCheckSendMeetsARefusalThatALoginDoesNot(t *testing.T) {
	t.Parallel()
	account := gmailWithPassword()
	j := account.setUp(t)
	j.host.Refuse(account.profile.Refusals[0])
	j.operator.run("check")
	j.operator.fail("check --send", "Daily user sending limit exceeded", "failed for: sending")
}

func TestCheckSendNeedsTheMailToArrive(t *testing.T) {
	t.Parallel()
	newOperator(t, freePorts(t)).fail("check --send", "there are none")
	j := gmailWithPassword().setUp(t)
	j.edit(`address = "`+hostedAddress, `address = "elsewhere@example.org`)
	j.operator.fail("check --send --wait 200ms", "does mail to elsewhere@example.org reach the mailbox of "+hostedAddress)
	j.host.BounceOutsideMail(true)
	j.operator.fail("check --send", "it bounced", "5.7.708")
}

func TestCheckSendLeavesAllMailUnread(t *testing.T) {
	t.Parallel()
	j := fastmail().setUp(t)
	mailtest.Must(t, j.host.Office.Deliver(hostedAddress, []byte("From: ann@one.example\r\n\r\nHELP\r\n"), time.Now()))
	j.operator.run("check --send")
	client, err := imapclient.DialInsecure(j.host.Office.Addresses.IMAP, nil)
	mailtest.Must(t, err)
	defer client.Close()
	mailtest.Must(t, client.Login(hostedAddress, "any").Wait())
	inbox, err := client.Status("INBOX", &imap.StatusOptions{NumUnseen: true}).Wait()
	mailtest.Must(t, err)
	if *inbox.NumUnseen != 2 {
		t.Errorf("%d of 2 mails are unread", *inbox.NumUnseen)
	}
}
