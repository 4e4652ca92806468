package daemon

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"regexp"
	"time"

	"pbem.example/judge/mail"
)

const (
	// callEvery is how often a judge that has found another asks whether it is
	// still there, and answerWithin how long it waits for the answer.
	callEvery    = 30 * time.Minute
	answerWithin = 5 * time.Minute
)

// A presence finds a second judge on the same mailbox. A judge that starts puts a
// note into the mailbox, and any other that reads it answers with one that names
// the first. The names are random, so nobody can mail a false answer. Flags would
// be tidier, but Microsoft 365 keeps no keywords.
type presence struct {
	name string
	// due is set while a note is to be written, and caller is whom that answers.
	due    bool
	caller string
	// called is when this judge last called, and answered when another last
	// answered it.
	called, answered time.Time
}

func newPresence() presence { return presence{name: rand.Text(), due: true} }

var presenceField = regexp.MustCompile(`(?m)^(?i:X-Judge-Presence): (\w{1,32})(?: (\w+))?\r?$`)

func (p *presence) found() bool { return time.Since(p.answered) < callEvery+answerWithin }

// take reports whether a mail is such a note, and if so heeds it.
func (p *presence) take(arrival mail.Arrival) bool {
	const largest = 8 << 10
	if len(arrival.Raw) > largest {
		return false
	}
	match := presenceField.FindSubmatch(headerOf(arrival.Raw))
	if match == nil {
		return false
	}
	from, to := string(match[1]), string(match[2])
	// A renumbered folder brings old notes again.
	if from == p.name || time.Since(arrival.Time) > mostAhead {
		return true
	}
	// An answer is answered too if it is news, so that both judges know.
	if to == "" || to == p.name && !p.found() {
		p.due, p.caller = true, from
	}
	if to == p.name {
		p.answered = time.Now()
	}
	return true
}

// announcePresence writes the note that is due, and reports another judge. A server may
// refuse the note, for nothing else rests on it.
func (in *inbox) announcePresence(ctx context.Context) {
	p, d := &in.presence, in.daemon
	var other error
	if p.found() {
		other = errors.New("both answer every mail; stop one of them, and restart the other")
		p.due = p.due || time.Since(p.answered) > callEvery && p.called.Before(p.answered.Add(callEvery))
	}
	if d.noteHealth(mailboxPart, other); !p.due {
		return
	}
	field := p.name
	if p.caller != "" {
		field += " " + p.caller
	} else {
		p.called = time.Now()
	}
	p.due, p.caller = false, ""
	note, err := mail.Draft{
		From: d.options.Address, To: d.options.Address, ID: rand.Text(), Date: d.options.Now(), Generated: true,
		Subject: "A judge is reading this mailbox",
		Text:    "A judge leaves this note to learn whether another reads the same mailbox. You may delete it.\n",
	}.Bytes()
	if err == nil {
		err = in.mailbox.Append(ctx, fmt.Appendf(nil, "X-Judge-Presence: %s\r\n%s", field, note))
	}
	if err != nil && ctx.Err() == nil {
		d.log.Warn("a second judge on this mailbox would go unnoticed", "error", err)
	}
}
