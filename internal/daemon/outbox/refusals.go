package outbox

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"time"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/mail"
	"pbem.example/judge/store"
)

const (
	// mostAsked is how many witnesses the server is asked about after one refusal.
	mostAsked = 5
	// mostRefused bounds the stored list of refused players.
	mostRefused = 20
	// testedFor is how long it is enough that the server took a test mail.
	testedFor = time.Minute
)

// A fault says who is to blame for a refusal.
type fault int

const (
	unknownFault fault = iota
	recipientsFault
	accountsFault
)

// refused gives a player's refused mail its outcome.
func (p *playerLoop) refused(ctx context.Context, a *attempt, refusal *mail.Refusal) error {
	recent, err := p.recent()
	if err != nil {
		return err
	}
	find := p.faultAtRecipient
	if refusal.AtData {
		find = p.faultAtData
	}
	found, err := find(ctx, a, refusal, recent)
	if err != nil {
		return err
	}
	switch found {
	case accountsFault:
		p.blameAccount(a.at, fmt.Sprintf("SMTP server %s refuses the judge's mail: %s", p.box.options.SMTP.Address, refusal.Reason))
		if a.uncounted = true; a.mail.Tag != "" {
			a.outcome = unchanged
		}
	case recipientsFault:
		if !refusal.AtData || p.isStalled() {
			p.getsThrough()
		}
		// A text is refused for many reasons that pass, so it has three tries.
		if refusal.Permanent && (!refusal.AtData || a.mail.Attempts >= 2) || a.mail.Attempts >= mostAttempts {
			a.outcome = givenUp
		}
	case unknownFault:
		if p.isStalled() {
			p.getsThrough()
		}
		// What becomes of the master's notice will tell.
		a.tellMaster = refusal.Permanent && a.mail.Attempts == 1 || a.mail.Attempts == mostAttempts
	}
	return nil
}

// recent returns the last mails to players that the server took, the newest first.
func (p *playerLoop) recent() (mails []record.KeptMail, err error) {
	for _, a := range slices.Backward(p.mailer.attempts) {
		if a.isKept() {
			mails = append(mails, record.KeptMail{To: a.to, Sent: a.at})
		}
	}
	err = p.box.db.View(func(tx *store.Tx) error {
		stored, err := record.SentMail.Newest(tx, recentMails)
		mails = append(mails, stored...)
		return err
	})
	return mails, err
}

func (p *playerLoop) noteRefused(player record.Addressee) {
	if !slices.Contains(p.stall.Refused, player) {
		p.stall.Refused, p.unsaved = append(p.stall.Refused, player), true
		p.stall.Refused = p.stall.Refused[max(len(p.stall.Refused)-mostRefused, 0):]
	}
}

// faultAtRecipient asks the server, without sending anything, whether it would
// take mail for witnesses.
func (p *playerLoop) faultAtRecipient(ctx context.Context, a *attempt, refusal *mail.Refusal, recent []record.KeptMail) (fault, error) {
	p.noteRefused(a.to)
	witnesses := p.witnessesFor(a.to, recent)
	for _, witness := range witnesses[:min(len(witnesses), mostAsked)] {
		if !p.box.vouching(p.stall.Refused, recent)(witness) {
			continue
		}
		too, err := p.mailer.offer(ctx, witness.Address, nil)
		if err != nil {
			return 0, err
		}
		if too != nil {
			p.noteRefused(witness)
			continue
		}
		if refusal.Permanent {
			// A refusal of everyone may have ended just now.
			if again, err := p.mailer.offer(ctx, a.to.Address, nil); again == nil || !again.Permanent {
				return unknownFault, err
			}
		}
		return recipientsFault, nil
	}
	if hitsSeveral(p.stall.Refused, recent) {
		return accountsFault, nil
	}
	own, err := p.mailer.offer(ctx, p.box.options.Address, nil)
	if own != nil {
		return accountsFault, err
	}
	return unknownFault, err
}

// witnessesFor lists other addresses, the most telling first: one of each domain
// outside the player's and the judge's, and those not yet refused before the rest.
func (p *playerLoop) witnessesFor(player record.Addressee, recent []record.KeptMail) (witnesses []record.Addressee) {
	rank := map[record.Addressee]int{}
	ofDomain := map[string]int{domainOf(p.box.options.Address): 1, domainOf(player.Address): 2}
	for _, k := range toOtherAddresses(recent, []record.Addressee{player}) {
		if !among(witnesses, k.To) {
			witnesses, rank[k.To] = append(witnesses, k.To), ofDomain[domainOf(k.To.Address)]
			ofDomain[domainOf(k.To.Address)] += 3
			if among(p.stall.Refused, k.To) {
				rank[k.To] += 3 * recentMails
			}
		}
	}
	slices.SortStableFunc(witnesses, func(a, b record.Addressee) int { return cmp.Compare(rank[a], rank[b]) })
	return witnesses
}

// faultAtData goes by what became of other mail, since a witness cannot be asked
// about a text without being sent it.
func (p *playerLoop) faultAtData(ctx context.Context, a *attempt, _ *mail.Refusal, recent []record.KeptMail) (fault, error) {
	o := a.mail
	lastTried := o.NotBefore.Add(-p.box.options.Pace.deferral(max(o.Attempts-1, 0)))
	othersServedSince := func(t time.Time) bool {
		return o.Attempts > 0 && slices.ContainsFunc(recent, func(k record.KeptMail) bool { return k.Sent.After(t) && k.To.Address != a.to.Address })
	}
	// Press that the server takes for spam must not stop the clocks each time
	// that it is tried. Results must.
	if !othersServedSince(o.Queued) || o.Tag != "" {
		p.noteRefused(a.to)
	}
	if hitsSeveral(p.stall.Refused, recent) {
		return accountsFault, nil
	}
	certain := othersServedSince(lastTried) && people(p.stall.Refused) <= 1
	if p.isStalled() || certain && o.Attempts >= 2 || a.at.Sub(p.tested).Abs() > testedFor {
		if refusal, err := p.sendTest(ctx); refusal != nil || err != nil {
			return accountsFault, err
		}
	}
	if certain {
		return recipientsFault, nil
	}
	return unknownFault, nil
}

// sendTest mails the judge itself, which tells a judge with few players that its
// account is refused.
func (p *playerLoop) sendTest(ctx context.Context) (*mail.Refusal, error) {
	own, now := p.box.options.Address, p.box.options.Now()
	raw, err := mail.Draft{
		From: own, To: own, ID: rand.Text(), Date: now, Generated: true, Subject: "A test of sending",
		Text: "The mail server refused a mail of the judge's. This one tests whether it takes any.\n",
	}.Bytes()
	if err == nil {
		err = p.box.allowance.await(ctx, now)
	}
	if err != nil {
		return nil, err
	}
	refusal, err := p.mailer.offer(ctx, own, raw)
	if refusal == nil && err == nil {
		p.tested = now
		p.box.allowance.count(now, store.Reports)
	}
	return refusal, err
}

// refusedStranger abandons a mail at once if the server rejects its recipient and
// not the judge's own address, and otherwise after a day of attempts.
func (m *mailer) refusedStranger(ctx context.Context, a *attempt, refusal *mail.Refusal) error {
	final := a.mail.Attempts >= mostAttempts
	if !final && refusal.Permanent && !refusal.AtData {
		own, err := m.offer(ctx, m.box.options.Address, nil)
		if err != nil {
			return err
		}
		final = own == nil
	}
	if final {
		a.abandon(droppedRefused)
	}
	return nil
}
