package mail

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
)

// A Bookmark says how far a mailbox has been read. The zero value is its
// start. It can be stored as JSON.
type Bookmark struct {
	// Since, if set, passes over the mail that arrived before it.
	Since   time.Time         `json:"since,omitzero"`
	Folders map[string]Cursor `json:"folders,omitempty"`
	// Skipped is mail that [Mailbox.Fetch] tries each time, but does not fail
	// for. It leaves the list when it is handed over or gone.
	Skipped []Unfetchable `json:"skipped,omitempty"`
}

// Unfetchable is the error for a mail that a server lists and will not hand over.
type Unfetchable struct {
	Folder      string `json:"folder"`
	UIDValidity uint32 `json:"uid_validity"`
	UID         uint32 `json:"uid"`
}

func (u Unfetchable) Error() string {
	return fmt.Sprintf("the mail with UID %d in folder %q is listed but not handed over", u.UID, u.Folder)
}

// A Cursor is the last mail read in a folder (RFC 3501 §2.3.1.1).
type Cursor struct {
	UIDValidity uint32 `json:"uid_validity"`
	UID         uint32 `json:"uid"`
}

// An Arrival is a mail as the server holds it.
type Arrival struct {
	Raw []byte
	// Time is when it reached the mailbox (INTERNALDATE): by the server's
	// clock, in whole seconds.
	Time time.Time
	// Oversize marks a mail above [MaxSize]. Raw is then its header alone.
	Oversize bool
}

// What is held in memory at once, and named in one command.
const (
	batchMails = 200
	batchBytes = 2 * MaxSize
	headerMost = 256 << 10
)

// listed is a mail whose body has not been fetched.
type listed struct {
	folder   string
	validity uint32
	uid      imap.UID
	time     time.Time
	size     int64
	skipped  bool
}

func (l listed) oversize() bool { return l.size > MaxSize }

// alone reports whether a mail takes a command of its own.
func (l listed) alone() bool { return l.oversize() || l.skipped }

// Fetch hands all mail beyond a bookmark to take, in batches and in order of
// arrival over all folders, and flags what was taken as seen. It returns the
// new bookmark or, with an error, the old one.
//
// So a mail can be handed over again: after an error, and when a server
// renumbers a folder. Recognise it by a hash of its bytes. To get past an
// [Unfetchable], add it to the bookmark's Skipped.
func (m *Mailbox) Fetch(ctx context.Context, from Bookmark, take func([]Arrival) error) (Bookmark, error) {
	to := Bookmark{Since: from.Since, Folders: map[string]Cursor{}}
	maps.Copy(to.Folders, from.Folders)
	m.maySkip, m.skipped = from.Skipped, nil
	var waiting []listed
	for _, folder := range m.folders {
		found, cursor, err := m.list(ctx, folder, from.Folders[folder])
		if err != nil {
			return from, m.fault(err)
		}
		waiting, to.Folders[folder] = append(waiting, found...), cursor
	}
	waiting = slices.DeleteFunc(waiting, func(l listed) bool { return l.time.Before(from.Since) })
	slices.SortStableFunc(waiting, func(a, b listed) int { return a.time.Compare(b.time) })

	for len(waiting) > 0 {
		batch := firstBatch(waiting)
		waiting = waiting[len(batch):]
		arrivals, err := m.bodies(ctx, batch)
		if err != nil {
			return from, m.fault(err)
		}
		if len(arrivals) == 0 {
			continue
		}
		if err := take(arrivals); err != nil {
			return from, err
		}
		if err := m.flagSeen(ctx, batch); err != nil {
			return from, m.fault(err)
		}
	}
	to.Skipped = m.skipped
	return to, nil
}

// list finds the skipped mail of a folder, and that beyond a cursor in order of UID.
func (m *Mailbox) list(ctx context.Context, folder string, cursor Cursor) ([]listed, Cursor, error) {
	state, err := m.open(ctx, folder)
	if err != nil {
		return nil, cursor, err
	}
	if folder == m.folders[0] {
		m.listedTo = state.UIDNext
	}
	// A folder restored from a backup can keep its UIDVALIDITY and lose UIDs.
	wentBack := state.UIDNext != 0 && uint32(state.UIDNext) <= cursor.UID
	if state.UIDValidity != cursor.UIDValidity || wentBack {
		cursor = Cursor{UIDValidity: state.UIDValidity}
	}
	uids, err := m.uidsAfter(ctx, imap.UID(cursor.UID), folder == m.folders[0])
	if err != nil {
		return nil, cursor, err
	}
	if len(uids) > 0 {
		cursor.UID = uint32(uids[len(uids)-1])
	}
	// A skipped mail is asked for alone, or it would spoil the answer for others.
	var groups [][]imap.UID
	skipped := map[imap.UID]bool{}
	for _, u := range m.maySkip {
		if u.Folder == folder && u.UIDValidity == cursor.UIDValidity {
			groups, skipped[imap.UID(u.UID)] = append(groups, []imap.UID{imap.UID(u.UID)}), true
		}
	}
	uids = slices.DeleteFunc(uids, func(uid imap.UID) bool { return skipped[uid] })
	var found []listed
	for _, some := range slices.AppendSeq(groups, slices.Chunk(uids, batchMails)) {
		mails, err := m.fetchEach(ctx, some, imap.FetchOptions{InternalDate: true, RFC822Size: true})
		if err != nil {
			return nil, cursor, err
		}
		for _, mail := range mails {
			found = append(found, listed{folder, cursor.UIDValidity, mail.uid, mail.time, mail.size, skipped[mail.uid]})
		}
	}
	return found, cursor, nil
}

// uidsAfter searches the selected folder. If that is the watched one, the
// search covers whatever was announced before it.
func (m *Mailbox) uidsAfter(ctx context.Context, last imap.UID, watched bool) (uids []imap.UID, err error) {
	if watched && len(m.news) > 0 {
		<-m.news
	}
	err = m.dog.watch(ctx, func() error {
		beyond := imap.UIDSet{{Start: last + 1, Stop: 0}}
		found, err := m.client.UIDSearch(&imap.SearchCriteria{UID: []imap.UIDSet{beyond}}, nil).Wait()
		if err == nil {
			uids = found.AllUIDs()
		}
		return err
	})
	slices.Sort(uids)
	// "n:*" includes the last mail even if its UID is below n (RFC 3501 §6.4.8).
	return slices.DeleteFunc(uids, func(uid imap.UID) bool { return uid <= last }), err
}

// firstBatch returns the mails at the front that one command can fetch.
func firstBatch(waiting []listed) []listed {
	first, size := waiting[0], int64(0)
	for i, mail := range waiting {
		size += mail.size
		if i > 0 && (i == batchMails || size > batchBytes || mail.folder != first.folder || mail.alone() || first.alone()) {
			return waiting[:i]
		}
	}
	return waiting
}

func uidsOf(batch []listed) []imap.UID {
	uids := make([]imap.UID, len(batch))
	for i, mail := range batch {
		uids[i] = mail.uid
	}
	return uids
}

func (m *Mailbox) bodies(ctx context.Context, batch []listed) ([]Arrival, error) {
	first := batch[0]
	if first.folder != m.selected {
		state, err := m.open(ctx, first.folder)
		if err != nil {
			return nil, err
		}
		if state.UIDValidity != first.validity {
			return nil, fmt.Errorf("folder %q was renumbered while it was read", first.folder)
		}
	}
	section := &imap.FetchItemBodySection{Peek: true}
	if first.oversize() {
		section.Specifier, section.Partial = imap.PartSpecifierHeader, &imap.SectionPartial{Size: headerMost}
	}
	mails, err := m.fetchEach(ctx, uidsOf(batch), imap.FetchOptions{InternalDate: true, BodySection: []*imap.FetchItemBodySection{section}})
	arrivals := make([]Arrival, len(mails))
	for i, mail := range mails {
		arrivals[i] = Arrival{Raw: mail.body, Time: mail.time, Oversize: first.oversize()}
	}
	return arrivals, err
}

// fetched is a server's answer about one mail.
type fetched struct {
	uid  imap.UID
	time time.Time
	size int64
	body []byte
}

// fetchEach fetches from every one of the mails, in their order, or fails. It
// leaves out only those that the server says are gone, or that may be skipped.
func (m *Mailbox) fetchEach(ctx context.Context, uids []imap.UID, what imap.FetchOptions) ([]*fetched, error) {
	what.UID = true
	whole, err := m.fetch(ctx, imap.UIDSetNum(uids...), what)
	// For one unreadable mail, Gmail and Yahoo refuse the whole command.
	if err != nil && !refused(err) {
		return nil, err
	}
	var mails []*fetched
	for _, uid := range uids {
		mail := whole[uid]
		if mail == nil {
			if mail, err = m.fetchByNumber(ctx, uid, what); err != nil {
				return nil, err
			}
		}
		if mail != nil {
			mails = append(mails, mail)
		}
	}
	return mails, nil
}

// fetch returns the answers that hold all that was asked for.
func (m *Mailbox) fetch(ctx context.Context, set imap.NumSet, what imap.FetchOptions) (map[imap.UID]*fetched, error) {
	whole := map[imap.UID]*fetched{}
	return whole, m.dog.watch(ctx, func() error {
		command := m.client.Fetch(set, &what)
		for answer := command.Next(); answer != nil; answer = command.Next() {
			if mail := m.collect(answer); !mail.time.IsZero() && (mail.body != nil || what.BodySection == nil) {
				whole[mail.uid] = mail
			}
		}
		return command.Close()
	})
}

// collect stands in for go-imap's, which reads on in a body that was cut short
// while its own goroutine is using the connection again.
func (m *Mailbox) collect(answer *imapclient.FetchMessageData) *fetched {
	mail := new(fetched)
	for item := answer.Next(); item != nil; item = answer.Next() {
		switch item := item.(type) {
		case imapclient.FetchItemDataUID:
			mail.uid = item.UID
		case imapclient.FetchItemDataInternalDate:
			mail.time = item.Time
		case imapclient.FetchItemDataRFC822Size:
			mail.size = item.Size
		case imapclient.FetchItemDataBodySection:
			if item.Literal == nil {
				continue
			}
			if body, err := io.ReadAll(item.Literal); err == nil && int64(len(body)) == item.Literal.Size() {
				mail.body = body
			} else {
				m.dog.Close()
				<-m.client.Closed()
			}
		}
	}
	return mail
}

// fetchByNumber is the second try at a mail. go-imap drops the answer to a UID
// FETCH, with no error, if the UID stands after the body or a change of flags
// comes first. It returns nil for a mail that has been deleted.
func (m *Mailbox) fetchByNumber(ctx context.Context, uid imap.UID, what imap.FetchOptions) (*fetched, error) {
	var numbers []uint32
	err := m.dog.watch(ctx, func() error {
		found, err := m.client.Search(&imap.SearchCriteria{UID: []imap.UIDSet{imap.UIDSetNum(uid)}}, nil).Wait()
		if err == nil {
			numbers = found.AllSeqNums()
		}
		return err
	})
	if err != nil || len(numbers) == 0 {
		return nil, err
	}
	whole, err := m.fetch(ctx, imap.SeqSetNum(numbers...), what)
	if whole[uid] != nil || err != nil && !refused(err) {
		return whole[uid], err
	}
	missing := Unfetchable{m.selected, m.validity, uint32(uid)}
	switch {
	case slices.Contains(m.maySkip, missing):
		m.skipped = append(m.skipped, missing)
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("%w: %w", missing, err)
	}
	return nil, missing
}

// refused tells a server's NO or BAD, after which the connection is still sound.
func refused(err error) bool {
	_, is := errors.AsType[*imap.Error](err)
	return is
}

// flagSeen is a courtesy to people who look into the mailbox. Nothing relies
// on the flag, so a server may refuse it.
func (m *Mailbox) flagSeen(ctx context.Context, batch []listed) error {
	err := m.dog.watch(ctx, func() error {
		seen := &imap.StoreFlags{Op: imap.StoreFlagsAdd, Silent: true, Flags: []imap.Flag{imap.FlagSeen}}
		return m.client.Store(imap.UIDSetNum(uidsOf(batch)...), seen, nil).Close()
	})
	if refused(err) {
		return nil
	}
	return err
}
