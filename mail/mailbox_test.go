package mail_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"

	"pbem.example/judge/internal/mailtest"
	"pbem.example/judge/internal/postoffice"
	"pbem.example/judge/mail"
)

const owner = "judge@example.org"

func about(subject string) []byte { return []byte("Subject: " + subject + "\r\n\r\ntext\r\n") }

func openMailbox(t *testing.T, server mail.Server, folders ...string) *mail.Mailbox {
	t.Helper()
	mailbox, err := mail.OpenMailbox(mailtest.Context(t), server, folders...)
	mailtest.Must(t, err)
	t.Cleanup(func() { mailbox.Close() })
	return mailbox
}

// fetchSubjects moves the bookmark on, and lists the subjects that it passed.
func fetchSubjects(t *testing.T, mailbox *mail.Mailbox, at *mail.Bookmark) (subjects []string, err error) {
	*at, err = mailbox.Fetch(mailtest.Context(t), *at, func(arrivals []mail.Arrival) error {
		for _, arrival := range arrivals {
			message, _ := mail.Read(arrival.Raw)
			subjects = append(subjects, message.Subject)
		}
		return nil
	})
	return subjects, err
}

func wantSubjects(t *testing.T, mailbox *mail.Mailbox, at *mail.Bookmark, want ...string) {
	t.Helper()
	if got, err := fetchSubjects(t, mailbox, at); err != nil || !slices.Equal(got, want) {
		t.Fatalf("fetched %q, %v; want %q", got, err, want)
	}
}

func wantFailure(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Fatalf("got error %v, want one with %q", err, words)
	}
}

func otherProgram(t *testing.T, office *postoffice.Office) *imapclient.Client {
	client, err := imapclient.DialInsecure(office.Addresses.IMAP, nil)
	mailtest.Must(t, err)
	t.Cleanup(func() { client.Close() })
	mailtest.Must(t, client.Login(owner, "any").Wait())
	return client
}

func TestFetchGivesEachMailOnceUntilTheFolderIsRenumbered(t *testing.T) {
	t.Parallel()
	office := mailtest.Office(t, owner)
	mailbox, at := openMailbox(t, office.Addresses.Mailbox(owner)), mail.Bookmark{}
	wantSubjects(t, mailbox, &at)
	var backlog []string
	for i := range 450 {
		backlog = append(backlog, fmt.Sprint(i))
		mailtest.Must(t, office.Deliver(owner, about(backlog[i]), time.Now()))
	}
	wantSubjects(t, mailbox, &at, backlog...)
	wantSubjects(t, mailbox, &at)

	state, err := otherProgram(t, office).Status("INBOX", &imap.StatusOptions{NumUnseen: true, NumMessages: true}).Wait()
	if err != nil || *state.NumUnseen != 0 || *state.NumMessages != 450 {
		t.Errorf("the mail should all be there and seen: %+v, %v", state, err)
	}
	office.Renumber()
	wantSubjects(t, mailbox, &at, backlog...)
	at.Folders["INBOX"] = mail.Cursor{UIDValidity: at.Folders["INBOX"].UIDValidity, UID: 9000}
	wantSubjects(t, mailbox, &at, backlog...)
}

func TestFetchMergesFoldersByArrival(t *testing.T) {
	t.Parallel()
	office, noon := mailtest.Office(t, owner), time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	client := otherProgram(t, office)
	mailtest.Must(t, client.Create("Junk", nil).Wait())
	add := func(folder, subject string, minute time.Duration) {
		command := client.Append(folder, int64(len(about(subject))), &imap.AppendOptions{Time: noon.Add(minute * time.Minute)})
		_, err := command.Write(about(subject))
		mailtest.Must(t, errors.Join(err, command.Close()))
		_, err = command.Wait()
		mailtest.Must(t, err)
	}
	add("INBOX", "old", -1)
	add("INBOX", "third", 3)
	add("INBOX", "first", 1)
	add("Junk", "second", 2)
	wantSubjects(t, openMailbox(t, office.Addresses.Mailbox(owner), "INBOX", "Junk"), &mail.Bookmark{Since: noon}, "first", "second", "third")

	_, err := mail.OpenMailbox(t.Context(), office.Addresses.Mailbox(owner), "INBOX", "Spam")
	wantFailure(t, err, `the account has "INBOX", "Junk"`)
}

func TestMailThatWasNotTakenIsFetchedAgain(t *testing.T) {
	t.Parallel()
	office := mailtest.Office(t, owner)
	mailtest.Must(t, office.Deliver(owner, about("orders"), time.Now()))
	mailbox, full := openMailbox(t, office.Addresses.Mailbox(owner)), errors.New("the disk is full")
	at, err := mailbox.Fetch(t.Context(), mail.Bookmark{}, func([]mail.Arrival) error { return full })
	if !errors.Is(err, full) {
		t.Fatalf("got %v", err)
	}
	wantSubjects(t, mailbox, &at, "orders")
}

func TestOversizeMailGivesItsHeader(t *testing.T) {
	t.Parallel()
	office := mailtest.Office(t, owner)
	for _, raw := range [][]byte{about("small"), append(about("large"), make([]byte, mail.MaxSize)...), about("small")} {
		mailtest.Must(t, office.Deliver(owner, raw, time.Now()))
	}
	var got []string
	_, err := openMailbox(t, office.Addresses.Mailbox(owner)).Fetch(t.Context(), mail.Bookmark{}, func(arrivals []mail.Arrival) error {
		for _, arrival := range arrivals {
			got = append(got, fmt.Sprintf("%t %s", arrival.Oversize, arrival.Raw))
		}
		return nil
	})
	small := "false " + string(about("small"))
	if want := []string{small, "true Subject: large\r\n\r\n", small}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %.100q, %v", got, err)
	}
}

func TestWaitEndsWhenMailComes(t *testing.T) {
	t.Parallel()
	office := mailtest.Office(t, owner)
	mailtest.Must(t, otherProgram(t, office).Create("Junk", nil).Wait())
	for _, folders := range [][]string{{"INBOX"}, {"INBOX", "Junk"}} {
		mailbox, at := openMailbox(t, office.Addresses.Mailbox(owner), folders...), mail.Bookmark{}
		for _, delay := range []time.Duration{0, 50 * time.Millisecond} {
			_, err := fetchSubjects(t, mailbox, &at)
			mailtest.Must(t, err)
			deliver := func() { _ = office.Deliver(owner, about("news"), time.Now()) }
			if delay == 0 {
				deliver()
			} else {
				time.AfterFunc(delay, deliver)
			}
			mailtest.Must(t, mailbox.Wait(mailtest.Context(t), time.Hour, nil))
			wantSubjects(t, mailbox, &at, "news")
		}
	}
}

func TestFailingIMAPServer(t *testing.T) {
	t.Parallel()
	setUp := func(t *testing.T) (*mailtest.Line, mail.Server) {
		t.Parallel()
		office := mailtest.Office(t, owner)
		mailtest.Must(t, office.Deliver(owner, append(about("long"), strings.Repeat("A PAR H\r\n", 1500)...), time.Now()))
		line, server := mailtest.NewLine(t, office.Addresses.IMAP), office.Addresses.Mailbox(owner)
		server.Address, server.Timeout = line.Address, 1500*time.Millisecond
		return line, server
	}
	t.Run("silent from the start", func(t *testing.T) {
		line, server := setUp(t)
		line.Set(mailtest.Silent)
		server.Timeout = 50 * time.Millisecond
		for _, server.Security = range []mail.Security{mail.TLS, mail.StartTLS, mail.Cleartext} {
			_, err := mail.OpenMailbox(t.Context(), server)
			wantFailure(t, err, line.Address+": the server was silent")
		}
	})
	t.Run("silent later", func(t *testing.T) {
		line, server := setUp(t)
		mailbox := openMailbox(t, server)
		wantSubjects(t, mailbox, &mail.Bookmark{}, "long")
		line.Set(mailtest.Silent)
		wantFailure(t, mailbox.Wait(t.Context(), time.Millisecond, nil), "silent")
	})
	t.Run("killed while idle", func(t *testing.T) {
		line, server := setUp(t)
		mailbox := openMailbox(t, server)
		wantSubjects(t, mailbox, &mail.Bookmark{}, "long")
		time.AfterFunc(50*time.Millisecond, func() { line.Set(mailtest.Dead) })
		wantFailure(t, mailbox.Wait(t.Context(), time.Hour, nil), "IMAP server")
	})
	t.Run("slow", func(t *testing.T) {
		line, server := setUp(t)
		line.Set(mailtest.Slow) // the mail takes longer than the timeout
		wantSubjects(t, openMailbox(t, server), &mail.Bookmark{}, "long")
	})
	t.Run("killed within a mail", func(t *testing.T) {
		line, server := setUp(t)
		mailbox, at := openMailbox(t, server), mail.Bookmark{}
		line.Set(mailtest.Slow)
		time.AfterFunc(500*time.Millisecond, func() { line.Set(mailtest.Dead) })
		if got, err := fetchSubjects(t, mailbox, &at); err == nil || got != nil || at.Folders != nil {
			t.Errorf("got %q, %v, and the bookmark %v", got, err, at)
		}
	})
}

// oddServer holds one mail, offers neither SASL nor IDLE, and sends the mail's
// body as it is told to.
func oddServer(t *testing.T, body string) mail.Server {
	const date = `INTERNALDATE "01-Jan-2026 12:00:00 +0000"`
	listener := mailtest.Listen(t)
	go func() {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		defer conn.Close()
		fmt.Fprint(conn, "* OK [CAPABILITY IMAP4rev1] hello\r\n")
		for lines := bufio.NewScanner(conn); lines.Scan(); {
			tag, command, _ := strings.Cut(lines.Text(), " ")
			var answer string
			switch has := func(word string) bool { return strings.Contains(command, word) }; {
			case has("CAPABILITY"):
				answer = "* CAPABILITY IMAP4rev1\r\n"
			case has("SELECT"):
				answer = "* 1 EXISTS\r\n* OK [UIDVALIDITY 7] ok\r\n"
			case has("UID SEARCH"):
				answer = "* SEARCH 5\r\n"
			case has("SEARCH"):
				answer = "* SEARCH 1\r\n"
			case has("BODY") && has("UID FETCH"):
				answer = strings.ReplaceAll(body, "DATE", date)
			case has("BODY"):
				answer = strings.ReplaceAll(body[strings.LastIndex(body, "* 1"):], "DATE", date)
			case has("FETCH"):
				answer = "* 1 FETCH (UID 5 RFC822.SIZE 14 " + date + ")\r\n"
			}
			fmt.Fprintf(conn, "%s%s OK done\r\n", answer, tag)
		}
	}()
	return mail.Server{Address: listener.Addr().String(), Security: mail.Cleartext, Login: mail.Login{User: owner, Password: "any"}}
}

func TestNoMailIsPassedOverWithoutItsBody(t *testing.T) {
	t.Parallel()
	const body = "BODY[] {14}\r\nSubject: x\r\n\r\n"
	for name, answer := range map[string]string{
		"the UID after the body": "* 1 FETCH (DATE " + body + " UID 5)\r\n",
		"flags first":            "* 1 FETCH (UID 5 FLAGS (\\Seen))\r\n* 1 FETCH (UID 5 DATE " + body + ")\r\n",
	} {
		t.Run(name, func(t *testing.T) {
			mailbox, at := openMailbox(t, oddServer(t, answer)), mail.Bookmark{}
			wantSubjects(t, mailbox, &at, "x")
			mailtest.Must(t, mailbox.Wait(t.Context(), time.Millisecond, nil))
			wantSubjects(t, mailbox, &at)
		})
	}
	var at mail.Bookmark
	_, err := fetchSubjects(t, openMailbox(t, oddServer(t, "* 1 FETCH (UID 5 DATE BODY[] NIL)\r\n")), &at)
	if wantFailure(t, err, `UID 5 in folder "INBOX"`); at.Folders != nil {
		t.Errorf("the bookmark moved to %v", at)
	}
}

func TestEncryptionIsNeverLeftOut(t *testing.T) {
	t.Parallel()
	wantFailure(t, mail.Server{Address: "imap.example.org:143", Security: mail.Cleartext}.Validate(), "loopback only")
	office := mailtest.Office(t, owner)
	imap, smtp := office.Addresses.Mailbox(owner), office.Addresses.Submission()
	for _, security := range []mail.Security{mail.StartTLS, mail.TLS} {
		imap.Security, smtp.Security = security, security
		_, err := mail.OpenMailbox(t.Context(), imap)
		wantFailure(t, err, "STARTTLS")
		wantFailure(t, mail.NewSender(smtp, owner).Check(t.Context()), "STARTTLS")
	}
}

func ExampleMailbox() {
	ctx := context.Background()
	office, err := postoffice.Open(postoffice.Addresses{IMAP: "127.0.0.1:0", SMTP: "127.0.0.1:0"}, "")
	if err != nil {
		panic(err)
	}
	defer office.Close()

	sender := mail.NewSender(mail.Server{Address: office.Addresses.SMTP, Security: mail.Cleartext}, "ann@example.org")
	defer sender.Close()
	if err := sender.Send(ctx, "judge@example.org", []byte("From: ann@example.org\r\n\r\nA Par - Bur\r\n")); err != nil {
		panic(err)
	}

	login := mail.Login{User: "judge@example.org", Password: "secret"}
	mailbox, err := mail.OpenMailbox(ctx, mail.Server{Address: office.Addresses.IMAP, Security: mail.Cleartext, Login: login})
	if err != nil {
		panic(err)
	}
	defer mailbox.Close()
	bookmark, err := mailbox.Fetch(ctx, mail.Bookmark{}, func(arrivals []mail.Arrival) error {
		message, err := mail.Read(arrivals[0].Raw)
		fmt.Println(message.Text)
		return err
	})
	fmt.Println(bookmark.Folders["INBOX"].UID, err)
	// Output:
	// A Par - Bur
	// 1 <nil>
}
