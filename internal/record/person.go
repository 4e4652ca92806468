package record

import (
	"errors"
	"slices"
	"strconv"
	"time"
)

// A Person is someone across all their games. An address of which nothing is
// stored is a person of its own.
type Person struct {
	ID int `json:"id"` // 0 until stored
	// Addresses are those that the person reads. They became one person's by replies
	// that returned keys sent to them, and no address is among two people's.
	Addresses []Address `json:"addresses"`
	// Senders are further addresses from which the person's replies come. Nothing is
	// sent to them, and nothing is looked up by them: their owners were never asked.
	Senders  []Address `json:"senders,omitempty"`
	Name     string    `json:"name,omitempty"`
	Zone     Zone      `json:"zone,omitempty"`
	TextOnly bool      `json:"text_only,omitempty"`
	// Registered people have asked that WHOIS know them.
	Registered bool `json:"registered,omitempty"`
	// Listed is what WHOIS shows in place of a Name that they have not asked it to show.
	Listed string `json:"listed,omitempty"`
	// Disowned are people who may not have one of Addresses among their Senders.
	Disowned []Address `json:"disowned,omitempty"`
}

// WritesFrom reports whether an address is any of the person's.
func (p *Person) WritesFrom(a Address) bool {
	return slices.Contains(p.Addresses, a) || slices.Contains(p.Senders, a)
}

// Person reads the person who has an address.
func (l *Ledger) Person(a Address) (*Person, error) {
	id, err := Note[int](l, addressTopic, string(a))
	if errors.Is(err, ErrMissing) {
		return &Person{Addresses: []Address{a}}, nil
	}
	if err != nil {
		return nil, err
	}
	return Note[Person](l, personTopic, strconv.Itoa(*id))
}

// PutPerson writes a person, and files them under each of their addresses.
func (l *Ledger) PutPerson(p *Person) (err error) {
	if p.ID == 0 {
		if p.ID, err = l.Next("person"); err != nil {
			return err
		}
	}
	for _, a := range p.Addresses {
		err = errors.Join(err, PutNote(l, addressTopic, string(a), p.ID, time.Time{}))
	}
	return errors.Join(err, PutNote(l, personTopic, strconv.Itoa(p.ID), p, time.Time{}))
}

// DeletePerson deletes a person whose addresses have become another's.
func (l *Ledger) DeletePerson(p *Person) { l.DeleteNote(personTopic, strconv.Itoa(p.ID)) }

// ForgetPerson deletes a person, and frees their addresses.
func (l *Ledger) ForgetPerson(p *Person) {
	for _, a := range p.Addresses {
		l.DeleteNote(addressTopic, string(a))
	}
	l.DeletePerson(p)
}

// A Request waits for the yes or no of whoever reads an address.
type Request struct {
	Kind    RequestKind `json:"kind"`
	Address Address     `json:"address"`
	// Other is the address that asks to be the same person's. In a [TakeMail] it is
	// empty unless it has been proven.
	Other Address `json:"other,omitempty"`
	// By is who has caused it, proven or not.
	By Address `json:"by,omitempty"`
	// Places are where Address goes on file.
	Places []Place `json:"places,omitempty"`
	// Name and Zone are those of a [Reregister].
	Name string `json:"name,omitempty"`
	Zone Zone   `json:"zone,omitempty"`
}

// RequestKind is what a [Request] asks.
type RequestKind string

// The kinds of request.
const (
	TakeMail   RequestKind = "take_mail"   // should a member's mail come here?
	OwnUp      RequestKind = "own_up"      // is Other yours too?
	AllowMail  RequestKind = "allow_mail"  // may mail come again after a STOP?
	Reregister RequestKind = "reregister"  // should Name and Zone replace those on file?
	Disown     RequestKind = "disown"      // is Other wrong to say that they write from here?
	Forget     RequestKind = "forget"      // should the judge forget you?
	DisownGame RequestKind = "disown_game" // was it someone else who played under your address?
)

// A Place is a member of a game, for as long as their keys hold.
type Place struct {
	Game   string   `json:"game"`
	Member MemberID `json:"member"`
	Epoch  int      `json:"epoch,omitempty"`
	// Replaces are the addresses that then go off file.
	Replaces []Address `json:"replaces,omitempty"`
}
