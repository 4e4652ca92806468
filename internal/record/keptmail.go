package record

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"pbem.example/judge/store"
)

// An Addressee is the person whom an outgoing mail is for.
type Addressee struct {
	Address string   `json:"address"`
	Game    string   `json:"game,omitempty"`
	Member  MemberID `json:"member,omitempty"` // 0 if the mail is for no member
}

// AddresseeOf reads whom a queued mail is for, and the token of its Message-ID.
// A damaged mail is for no member.
func AddresseeOf(o store.Outgoing) (to Addressee, token string) {
	var body Queued
	if json.Unmarshal(o.Body, &body) != nil {
		return Addressee{Address: o.To}, ""
	}
	return Addressee{o.To, body.Game, body.Member}, body.Token
}

// A KeptMail has left the outbox, and can be put back.
type KeptMail struct {
	Number uint64         `json:"-"` // in its list; 0 before it is put there
	Mail   store.Outgoing `json:"mail"`
	To     Addressee      `json:"to"`
	// ID is the [MailID] by which a bounce names it.
	ID     string    `json:"id,omitempty"`
	Sent   time.Time `json:"sent,omitzero"`
	Failed time.Time `json:"failed,omitzero"` // when it bounced or was given up
	// Reported is set once the master has been told of a bounce.
	Reported bool `json:"reported,omitempty"`
	// Later is the number in [SentMail] of a later mail to another player. If
	// that one does not bounce too, the fault is this recipient's.
	Later uint64 `json:"later,omitempty"`
}

// A MailList is a list of kept mail, in the order in which it was added.
type MailList store.List

// The lists.
const (
	// SentMail holds the players' mail that the server took and that has not come back.
	SentMail MailList = "sent"
	// NewBounces holds only the ID, time and reason of each bounce that the
	// outbox has yet to look at.
	NewBounces MailList = "bounces"
	// BouncedMail came back, by a fault that is not known to be the recipient's.
	BouncedMail MailList = "bounced"
	GivenUpMail MailList = "given up"
)

// sentTopic is the index of [SentMail] by ID.
const sentTopic store.Topic = "sent"

// MailID is short, and gives away nothing of the token, which may be a key.
func MailID(token string) string {
	return fmt.Sprintf("%.12x", sha256.Sum256([]byte(strings.ToLower(token))))
}

// Put adds a mail to the list, or replaces it if it has a number.
func (l MailList) Put(tx *store.Tx, k *KeptMail) error {
	body, err := json.Marshal(k)
	if err != nil {
		return err
	}
	if k.Number, err = tx.PutItem(store.List(l), k.Number, body); err != nil || l != SentMail {
		return err
	}
	return tx.PutNote(sentTopic, k.ID, strconv.AppendUint(nil, k.Number, 10), time.Time{})
}

// Remove takes a mail out of the list.
func (l MailList) Remove(tx *store.Tx, k KeptMail) error {
	_, err := tx.PutItem(store.List(l), k.Number, nil)
	if l == SentMail && sentNumber(tx, k.ID) == k.Number {
		err = errors.Join(err, tx.PutNote(sentTopic, k.ID, nil, time.Time{}))
	}
	return err
}

// Move takes a mail out of the list and adds it to another.
func (l MailList) Move(tx *store.Tx, k KeptMail, to MailList) error {
	err := l.Remove(tx, k)
	k.Number = 0
	return errors.Join(err, to.Put(tx, &k))
}

// Get returns the mail of a number, or nil.
func (l MailList) Get(tx *store.Tx, number uint64) (*KeptMail, error) {
	body := tx.Item(store.List(l), number)
	if body == nil {
		return nil, nil
	}
	k, err := l.decode(number, body)
	return &k, err
}

func (l MailList) decode(number uint64, body []byte) (KeptMail, error) {
	k := KeptMail{Number: number}
	if err := json.Unmarshal(body, &k); err != nil {
		return k, fmt.Errorf("mail %d of the list %q: %w", number, l, err)
	}
	return k, nil
}

// Oldest returns up to so many mails from the front of the list.
func (l MailList) Oldest(tx *store.Tx, most int) ([]KeptMail, error) { return l.first(tx, most, false) }

// Newest returns up to so many mails from the end of the list, the last first.
func (l MailList) Newest(tx *store.Tx, most int) ([]KeptMail, error) { return l.first(tx, most, true) }

func (l MailList) first(tx *store.Tx, most int, newest bool) (mails []KeptMail, _ error) {
	for number, body := range tx.Items(store.List(l), newest) {
		if len(mails) == most {
			break
		}
		k, err := l.decode(number, body)
		if err != nil {
			return nil, err
		}
		mails = append(mails, k)
	}
	return mails, nil
}

// Count returns the length of the list.
func (l MailList) Count(tx *store.Tx) (mails int) {
	for range tx.Items(store.List(l), false) {
		mails++
	}
	return mails
}

func sentNumber(tx *store.Tx, id string) uint64 {
	number, _ := strconv.ParseUint(string(tx.Note(sentTopic, id)), 10, 64) // 0 names no mail
	return number
}

// FindSent returns the mail of [SentMail] with an ID, or nil.
func FindSent(tx *store.Tx, id string) (*KeptMail, error) {
	return SentMail.Get(tx, sentNumber(tx, id))
}

// RoundMails is how many mails of a lane the outbox may have sent and not yet dequeued.
const RoundMails = 50

// AddBounce passes a bounce on to the outbox. It reports whether the outbox has
// the mail, and so will have the master told.
func (l *Ledger) AddBounce(token, reason string, at time.Time) (kept bool) {
	bounce := KeptMail{ID: MailID(token), Failed: at, Mail: store.Outgoing{Reason: reason}}
	l.writes = append(l.writes, func() error { return NewBounces.Put(l.tx, &bounce) })
	return sentNumber(l.tx, bounce.ID) != 0 || underWay(l.tx, store.Answers, bounce.ID) || underWay(l.tx, store.Reports, bounce.ID)
}

// underWay finds a mail whose bounce was quicker than the outbox's commit.
func underWay(tx *store.Tx, lane store.Lane, id string) bool {
	seen := 0
	for o, err := range tx.Waiting(lane) {
		if seen++; err != nil || seen > RoundMails {
			break
		}
		if _, token := AddresseeOf(o); MailID(token) == id {
			return true
		}
	}
	return false
}
