package config

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pbem.example/judge/internal/mailtest"
)

func TestDraftsSuitTheAccount(t *testing.T) {
	const entra = "https://login.microsoftonline.com/"
	for request, want := range map[Request]string{
		{Provider: " Gmail", Address: "Ann@Gmail.com"}:               "ann@gmail.com smtp.gmail.com:465 500",
		{Provider: Gmail, Address: "j@example.org", ClientID: "c"}:   "j@example.org smtp.gmail.com:465 2000 https://oauth2.googleapis.com/token",
		{Provider: Microsoft, Address: "j@live.example.org"}:         "j@live.example.org smtp.office365.com:587 10000 " + entra + "live.example.org/oauth2/v2.0/token",
		{Provider: Microsoft, Address: "j@example.org", Tenant: "T"}: "j@example.org smtp.office365.com:587 10000 " + entra + "t/oauth2/v2.0/token",
		{Provider: Microsoft, Address: "j@hotmail.co.uk"}:            "j@hotmail.co.uk smtp-mail.outlook.com:587 300 " + entra + "consumers/oauth2/v2.0/token",
		{Provider: Fastmail, Address: "o'j@bücher.example"}:          "o'j@xn--bcher-kva.example smtp.fastmail.com:465 4000",
	} {
		draft, err := NewDraft(request)
		mailtest.Must(t, err)
		c := draft.Config
		got := fmt.Sprint(c.Address, " ", c.SMTP.Server, " ", c.Limits.SendPerDay)
		if c.OAuth != nil {
			got += " " + c.OAuth.TokenURL
		}
		if got != want || c.IMAP.User != c.Address || len(c.IMAP.Folders) != 2 || strings.Contains(draft.Steps, "login\n") != (c.OAuth != nil) {
			t.Errorf("%+v: got %s\n%s\n%s", request, got, draft.Text, draft.Steps)
		}
	}
}

func TestWhatIsAskedForStaysText(t *testing.T) {
	const odd = "a\\b \"c\" 'd'\n[log]\x7f"
	data := filepath.Join(t.TempDir(), odd)
	for _, request := range []Request{{Data: data}, {Provider: Gmail, Address: "j@example.org", ClientID: odd, Data: data}} {
		draft, err := NewDraft(request)
		mailtest.Must(t, err)
		if c := draft.Config; c.Database != filepath.Join(data, "judge.db") || c.OAuth != nil && c.OAuth.ClientID != odd {
			t.Errorf("got\n%s", draft.Text)
		}
	}
	if draft, err := NewDraft(Request{}); err != nil || draft.Text != Sample {
		t.Errorf("with nothing asked: %v\n%s", err, draft.Text)
	}
}

func TestFaultyRequestsNameTheirFlag(t *testing.T) {
	for request, want := range map[Request]string{
		{Provider: "../common"}: "none of gmail, microsoft, fastmail",
		{Provider: Gmail}:       "needs --address",
		{Provider: Gmail, Address: "Judge <j@example.org>"}:  "--address:",
		{Provider: Fastmail, Address: "j@x", ClientID: "c"}:  "--client-id",
		{Provider: Gmail, Address: "j@x", Tenant: "t"}:       "--tenant",
		{Provider: Microsoft, Address: "j@x", Tenant: "t/u"}: "--tenant:",
	} {
		if _, err := NewDraft(request); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", request, err, want)
		}
	}
}

func TestLoginAddresses(t *testing.T) {
	for users, want := range map[[2]string][]string{
		{"judge", "AKIA123"}:                     nil,
		{"Judge@example.org", "apikey"}:          nil,
		{"Club@example.org", "club@example.org"}: {"club@example.org"},
		{"in@example.org", "out@example.org"}:    {"in@example.org", "out@example.org"},
	} {
		c := load(t, t.TempDir(), fmt.Sprintf(`address = "judge@example.org"
			imap = {server = "127.0.0.1:1", user = %q, password_env = "P"}
			smtp = {server = "127.0.0.1:1", user = %q, password_env = "P"}`, users[0], users[1]))
		if got := c.LoginAddresses(); !slices.Equal(got, want) {
			t.Errorf("%v: got %v", users, got)
		}
	}
}
