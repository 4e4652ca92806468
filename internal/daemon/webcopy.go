package daemon

import (
	"context"
	"crypto/rand"
	"fmt"
	"regexp"
	"strings"
	"time"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/mail"
)

const (
	// copiesAtOnce are left in the mailbox between two readings of it.
	copiesAtOnce = 20
	// copyRetry is the wait after a server has refused one.
	copyRetry = time.Minute
)

var (
	webCopyField = regexp.MustCompile(`(?mi)^X-Judge-Web-Copy: 1\r?$`)
	sealedLine   = regexp.MustCompile(`.{1,64}`)
	sealedText   = regexp.MustCompile(`(?s)\[(.*)\]`)
)

// leaveWebCopies puts the queued copies of changes made on the web into the mailbox, each
// under the time of its change. A server may refuse them, for only a restore reads them.
func (in *inbox) leaveWebCopies(ctx context.Context) error {
	if time.Since(in.copyRefused) < copyRetry {
		return nil
	}
	copies, err := record.QueuedWebCopies(in.daemon.db, copiesAtOnce)
	if err != nil {
		return err
	}
	for i, c := range copies {
		if err := in.leaveWebCopy(ctx, c); err != nil {
			if in.copyRefused.IsZero() && ctx.Err() == nil {
				in.daemon.log.Warn("a restore would lose orders given on the web", "error", err)
			}
			in.copyRefused, copies = time.Now(), copies[:i]
			break
		}
		in.copyRefused = time.Time{}
	}
	if len(copies) == 0 {
		return nil
	}
	return record.DequeueWebCopies(in.daemon.db, copies)
}

func (in *inbox) leaveWebCopy(ctx context.Context, c record.WebCopy) error {
	address := in.daemon.options.Address
	note, err := mail.Draft{
		From: address, To: address, ID: rand.Text(), Date: c.At, Generated: true,
		Subject: "A copy of orders given on the web",
		Text: "The judge reads this if it is restored from an earlier backup. Keep it until you have a later one.\n\n[\n" +
			sealedLine.ReplaceAllString(c.Sealed, "$0\n") + "]\n",
	}.Bytes()
	if err != nil {
		return err
	}
	return in.mailbox.AppendAt(ctx, fmt.Appendf(nil, "X-Judge-Web-Copy: 1\r\n%s", note), c.At.Add(in.reading.Ahead))
}

// webCopyIn returns the sealed text of a mail that is such a copy.
func webCopyIn(raw []byte) string {
	if !webCopyField.Match(headerOf(raw)) {
		return ""
	}
	_, text, _ := skim(raw)
	if match := sealedText.FindStringSubmatch(text[strings.IndexByte(text, '\n')+1:]); match != nil {
		return strings.Join(strings.Fields(match[1]), "")
	}
	return ""
}
