// Package postoffice is a pair of IMAP and SMTP servers on loopback, for trying
// the judge out and for tests, and a person's mail program to go with them.
//
// Every address has a mailbox, which opens to the address and any password.
// SMTP needs no login. Mail is kept in memory and goes nowhere else.
package postoffice

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
	"github.com/emersion/go-sasl"

	"pbem.example/judge/mail"
)

// AnyPort asks for a free port.
const AnyPort = "127.0.0.1:0"

// Addresses say where a post office listens.
type Addresses struct{ IMAP, SMTP string }

// Mailbox is the way to an address's mailbox.
func (a Addresses) Mailbox(address string) mail.Server {
	return mail.Server{Address: a.IMAP, Security: mail.Cleartext, Login: mail.Login{User: address, Password: "any"}}
}

// Submission is the way to send mail.
func (a Addresses) Submission() mail.Server {
	return mail.Server{Address: a.SMTP, Security: mail.Cleartext}
}

// An Office is a running post office.
type Office struct {
	Addresses Addresses
	judge     string
	closers   []io.Closer

	mu       sync.Mutex
	accounts map[string]*account
	filter   Filter
	// epoch is added to every UIDVALIDITY. Those of imapmemserver start at 1,
	// so that after a restart a reader's cursor would pass over new mail.
	epoch uint32
}

// Open starts the servers. Mail to the judge's address with a "+tag" reaches
// the judge; any other such address has a mailbox of its own.
func Open(at Addresses, judge string) (*Office, error) {
	imapPort, err := listen("IMAP", at.IMAP)
	if err != nil {
		return nil, err
	}
	smtpPort, err := listen("SMTP", at.SMTP)
	if err != nil {
		return nil, errors.Join(err, imapPort.Close())
	}
	o := &Office{
		Addresses: Addresses{IMAP: imapPort.Addr().String(), SMTP: smtpPort.Addr().String()},
		judge:     judge,
		accounts:  map[string]*account{},
		epoch:     uint32(time.Now().UnixMilli() % (1 << 30)),
	}
	o.ServeIMAP(imapPort, IMAPRules{Mechanisms: []string{sasl.Plain}, Authenticate: anyPassword})
	smtpServer := o.newSMTPServer()
	o.closers = append(o.closers, smtpServer, smtpPort)
	go func() { _ = smtpServer.Serve(smtpPort) }() // returns when closed
	return o, nil
}

func listen(protocol, address string) (net.Listener, error) {
	if err := (mail.Server{Address: address, Security: mail.Cleartext}).Validate(); err != nil {
		return nil, fmt.Errorf("the post office's %s server: %w", protocol, err)
	}
	port, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("the post office's %s server: %w", protocol, err)
	}
	return port, nil
}

// Close stops the servers and drops their connections.
func (o *Office) Close() {
	for _, closer := range o.closers {
		closer.Close()
	}
}

// A Delivery is a mail on its way into a folder of an address's mailbox.
type Delivery struct {
	Address, Folder string
	Raw             []byte
}

// A Filter may change each delivery, as a provider does. It must be safe for
// concurrent use.
type Filter func(Delivery) Delivery

// SetFilter puts a filter before all mailboxes.
func (o *Office) SetFilter(filter Filter) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.filter = filter
}

// Deliver puts a mail into an address's INBOX, or where the filter sends it, as
// having arrived at a time.
func (o *Office) Deliver(address string, raw []byte, arrived time.Time) error {
	o.mu.Lock()
	filter := o.filter
	o.mu.Unlock()
	d := Delivery{Address: address, Folder: "INBOX", Raw: raw}
	if filter != nil {
		d = filter(d)
	}
	_, err := o.account(d.Address).add(d.Folder, bytes.NewReader(d.Raw), &imap.AppendOptions{Time: arrived})
	return err
}

// CreateFolder adds a folder to an address's mailbox.
func (o *Office) CreateFolder(address, folder string) error {
	return o.account(address).user.Create(folder, nil)
}

// Renumber gives every folder a new UIDVALIDITY, as a server does that has
// rebuilt its index.
func (o *Office) Renumber() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.epoch += 1000
}

func (o *Office) validity(own uint32) uint32 {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.epoch + own
}

func (o *Office) account(address string) *account {
	address = mail.Normal(address)
	if local, domain, _ := strings.Cut(address, "@"); strings.Split(local, "+")[0]+"@"+domain == o.judge {
		address = o.judge
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.accounts[address] == nil {
		user := imapmemserver.NewUser(address, "")
		_ = user.Create("INBOX", nil) // fails only if it exists
		o.accounts[address] = &account{user: user, grown: make(chan struct{})}
	}
	return o.accounts[address]
}

type account struct {
	user  *imapmemserver.User
	mu    sync.Mutex
	grown chan struct{} // closed and replaced when mail is added
}

func (a *account) add(folder string, raw imap.LiteralReader, options *imap.AppendOptions) (*imap.AppendData, error) {
	added, err := a.user.Append(folder, raw, options)
	a.mu.Lock()
	defer a.mu.Unlock()
	close(a.grown)
	a.grown = make(chan struct{})
	return added, err
}

func (a *account) nextMail() <-chan struct{} {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.grown
}
