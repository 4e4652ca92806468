package outbox

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
)

// A State is where a mail stands that has not been delivered.
type State string

// The states.
const (
	Waiting  State = "waiting"
	Deferred State = "deferred"
	Bounced  State = "bounced"
	GivenUp  State = "given up"
)

// An Entry is what an operator is shown of a mail: nothing of its text or
// subject. Monitoring relies on its names.
type Entry struct {
	Serial   uint64    `json:"serial"`
	State    State     `json:"state"`
	Kind     string    `json:"kind"` // answer, report or stranger
	To       string    `json:"to"`
	Game     string    `json:"game,omitempty"`
	Queued   time.Time `json:"queued"`
	Attempts int       `json:"attempts,omitempty"`
	NextTry  time.Time `json:"next_try,omitzero"`
	Reason   string    `json:"reason,omitempty"`
}

// eachUndelivered visits the mail of the outbox and of the lists beside it.
func eachUndelivered(tx *store.Tx, visit func(record.KeptMail, State)) error {
	for _, lane := range []store.Lane{store.Answers, store.Reports, store.Strangers} {
		for o, err := range tx.Waiting(lane) {
			if err != nil {
				return err
			}
			state := Waiting
			if !o.NotBefore.IsZero() {
				state = Deferred
			}
			to, _ := record.AddresseeOf(o)
			visit(record.KeptMail{Mail: o, To: to}, state)
		}
	}
	for state, list := range keptLists() {
		mails, err := list.Oldest(tx, -1)
		if err != nil {
			return err
		}
		for _, k := range mails {
			k.Mail.NotBefore = time.Time{}
			visit(k, state)
		}
	}
	return nil
}

func keptLists() map[State]record.MailList {
	return map[State]record.MailList{Bounced: record.BouncedMail, GivenUp: record.GivenUpMail}
}

// List returns the mail that has not been delivered, by serial.
func List(db *store.DB) ([]Entry, error) {
	entries := []Entry{}
	kinds := map[store.Lane]string{store.Answers: "answer", store.Reports: "report", store.Strangers: "stranger"}
	err := db.View(func(tx *store.Tx) error {
		return eachUndelivered(tx, func(k record.KeptMail, state State) {
			o := k.Mail
			entries = append(entries, Entry{o.Serial, state, kinds[o.Lane], o.To, k.To.Game, o.Queued, o.Attempts, o.NotBefore, o.Reason})
		})
	})
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Compare(a.Serial, b.Serial) })
	return entries, err
}

// A Request has mail sent again at once, or given up.
type Request struct {
	// Serials names the mails. With none, it is all that were refused or came back.
	Serials []uint64 `json:"serials"`
	GiveUp  bool     `json:"give_up"`
}

// Apply carries out a request on a database that no daemon is using, and returns
// the number of mails. It changes nothing if one of them does not exist.
func Apply(db *store.DB, now time.Time, r Request) (mails int, err error) {
	err = db.Update(func(tx *store.Tx) error {
		var changes []func() error
		missing := slices.Clone(r.Serials)
		err := eachUndelivered(tx, func(k record.KeptMail, state State) {
			if slices.Contains(r.Serials, k.Mail.Serial) || len(r.Serials) == 0 && state != Waiting {
				missing = slices.DeleteFunc(missing, func(serial uint64) bool { return serial == k.Mail.Serial })
				changes = append(changes, func() error { return r.change(tx, now, k, state) })
			}
		})
		if err == nil && len(missing) > 0 {
			return fmt.Errorf("no mail with the serial %d waits or is kept", missing[0])
		}
		for _, change := range changes {
			err = errors.Join(err, change())
		}
		mails = len(changes)
		return errors.Join(err, endBouncingIfNoneLeft(tx))
	})
	return mails, err
}

func (r Request) change(tx *store.Tx, now time.Time, k record.KeptMail, state State) (err error) {
	if list, kept := keptLists()[state]; kept {
		err = list.Remove(tx, k)
	} else {
		err = tx.Dequeue(k.Mail)
	}
	if r.GiveUp {
		k.Number, k.Failed, k.Mail.Reason = 0, now, cmp.Or(k.Mail.Reason, "the operator gave it up")
		return errors.Join(err, record.GivenUpMail.Put(tx, &k))
	}
	if state == GivenUp || state == Deferred {
		k.Mail.Tag = "" // its game has gone on without it
	}
	if k.Mail.Lane == store.Strangers {
		k.Mail.Queued = now // or it would be stale
	}
	return errors.Join(err, tx.Requeue(afresh(k.Mail)))
}

// endBouncingIfNoneLeft takes the operator's word that mail gets through again.
// The stall itself ends with the first mail that the server takes.
func endBouncingIfNoneLeft(tx *store.Tx) error {
	stall, err := record.StallNote.Read(tx)
	if err != nil || stall.Bouncing == nil || record.BouncedMail.Count(tx) > 0 {
		return err
	}
	stall.Bouncing = nil
	return record.StallNote.Write(tx, stall)
}
