package postoffice_test

import (
	"strings"
	"testing"
	"time"

	"pbem.example/judge/internal/mailtest"
	"pbem.example/judge/internal/postoffice"
	"pbem.example/judge/mail"
)

const judge = "judge@localhost"

func TestPeopleWriteAndReply(t *testing.T) {
	office, ctx := mailtest.Office(t, judge), mailtest.Context(t)
	ann, err := office.Addresses.Visit(ctx, "Ann@Example.org", "judge+vienna@localhost")
	mailtest.Must(t, err)
	defer ann.Close()
	reader, err := office.Addresses.Visit(ctx, judge, "ann@example.org")
	mailtest.Must(t, err)
	defer reader.Close()

	const text = "Grüße\n.\n> quoted"
	id, err := ann.Write(ctx, "Süd", text)
	mailtest.Must(t, err)
	letter, err := reader.Await(ctx, func(postoffice.Letter) bool { return true })
	if err != nil || letter.Subject != "Süd" || letter.Text != text+"\n" || letter.ID != id {
		t.Fatalf("got %+v, %v", letter, err)
	}
	_, err = reader.Reply(ctx, letter, "noted")
	mailtest.Must(t, err)
	if answer, err := ann.Answer(ctx, id); err != nil || answer.Subject != "Re: Süd" {
		t.Errorf("got %+v, %v", answer, err)
	}
}

func TestACursorFromBeforeARestartMissesNothing(t *testing.T) {
	var at mail.Bookmark
	for start := range 2 {
		office := mailtest.Office(t, judge)
		mailtest.Must(t, office.Deliver(judge, []byte("Subject: x\r\n\r\n"), time.Now()))
		mailbox, err := mail.OpenMailbox(t.Context(), office.Addresses.Mailbox(judge))
		mailtest.Must(t, err)
		got := 0
		at, err = mailbox.Fetch(t.Context(), at, func(arrivals []mail.Arrival) error {
			got += len(arrivals)
			return mailbox.Wait(t.Context(), 2*time.Millisecond, nil)
		})
		if mailbox.Close(); err != nil || got != 1 {
			t.Fatalf("start %d: %d mails, %v", start, got, err)
		}
	}
}

func TestOnlyLoopback(t *testing.T) {
	_, err := postoffice.Open(postoffice.Addresses{IMAP: postoffice.AnyPort, SMTP: "192.0.2.1:0"}, judge)
	if err == nil || !strings.Contains(err.Error(), "loopback only") {
		t.Errorf("got %v", err)
	}
}
