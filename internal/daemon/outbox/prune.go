package outbox

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
)

// The times for which mail is kept after it has left the outbox.
const (
	keepSent    = 3 * 24 * time.Hour
	keepGivenUp = 7 * 24 * time.Hour
)

// prune forgets some of the mail that has been kept long enough. The last mails
// sent stay, since they name players who are known to get mail.
func (p *playerLoop) prune() error {
	const atOnce = 500
	now := p.box.options.Now()
	if now.Before(p.nextPruning) && p.nextPruning.Sub(now) <= time.Hour {
		return nil
	}
	var sent, givenUp []record.KeptMail
	err := p.box.db.View(func(tx *store.Tx) (err error) {
		if sent, err = record.SentMail.Oldest(tx, atOnce+recentMails); err == nil {
			givenUp, err = record.GivenUpMail.Oldest(tx, atOnce)
		}
		return err
	})
	sent = slices.DeleteFunc(sent[:max(len(sent)-recentMails, 0)], func(k record.KeptMail) bool { return now.Sub(k.Sent) < keepSent })
	givenUp = slices.DeleteFunc(givenUp, func(k record.KeptMail) bool { return now.Sub(k.Failed) < keepGivenUp })
	if err == nil && len(sent)+len(givenUp) > 0 {
		err = p.box.db.Update(func(tx *store.Tx) (err error) {
			for _, k := range sent {
				err = errors.Join(err, record.SentMail.Remove(tx, k))
			}
			for _, k := range givenUp {
				err = errors.Join(err, record.GivenUpMail.Remove(tx, k))
			}
			return err
		})
	}
	if err != nil {
		return fmt.Errorf("forgetting old mail: %w", err)
	}
	if len(sent) < atOnce && len(givenUp) < atOnce {
		p.nextPruning = now.Add(time.Hour)
	}
	return nil
}
