package mail

import (
	"context"

	"github.com/emersion/go-imap/v2"
)

// Find returns the newest mail that has a word in its subject, from the first
// folder that holds one, or nil if none does. It sets no flag, so it does not
// disturb another reader of the mailbox.
func (m *Mailbox) Find(ctx context.Context, word string) (raw []byte, folder string, err error) {
	criteria := &imap.SearchCriteria{Header: []imap.SearchCriteriaHeaderField{{Key: "Subject", Value: word}}, Smaller: MaxSize}
	for _, folder := range m.folders {
		if _, err := m.open(ctx, folder); err != nil {
			return nil, "", m.fault(err)
		}
		var newest imap.UID
		err := m.dog.watch(ctx, func() error {
			found, err := m.client.UIDSearch(criteria, nil).Wait()
			if err == nil {
				for _, uid := range found.AllUIDs() {
					newest = max(newest, uid)
				}
			}
			return err
		})
		if err != nil {
			return nil, "", m.fault(err)
		}
		if newest == 0 {
			continue
		}
		mails, err := m.fetchEach(ctx, []imap.UID{newest}, imap.FetchOptions{InternalDate: true, BodySection: []*imap.FetchItemBodySection{{Peek: true}}})
		if err != nil {
			return nil, "", m.fault(err)
		}
		if len(mails) > 0 {
			return mails[0].body, folder, nil
		}
	}
	return nil, "", nil
}
