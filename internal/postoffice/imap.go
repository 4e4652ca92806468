package postoffice

import (
	"crypto/tls"
	"io"
	"log"
	"net"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
	"github.com/emersion/go-sasl"
)

// IMAPRules say how an IMAP server lets people in, and where it fails.
type IMAPRules struct {
	TLS        *tls.Config // from the first byte, or nil
	Mechanisms []string
	// Authenticate begins a login, which calls admit if it succeeds. The LOGIN
	// command is taken as the mechanism PLAIN.
	Authenticate func(mechanism string, admit func(address string)) (sasl.Server, error)
	// Unreadable, if set, matches mail whose body makes a whole FETCH fail.
	Unreadable *imap.SearchCriteria
}

// anyPassword opens every mailbox to whoever names it.
func anyPassword(_ string, admit func(address string)) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, address, _ string) error {
		admit(address)
		return nil
	}), nil
}

// ServeIMAP offers the mailboxes on a port, until the office is closed.
func (o *Office) ServeIMAP(port net.Listener, rules IMAPRules) {
	server := imapserver.New(&imapserver.Options{
		NewSession: func(*imapserver.Conn) (imapserver.Session, *imapserver.GreetingData, error) {
			return &imapSession{office: o, rules: rules}, nil, nil
		},
		Caps:         imap.CapSet{imap.CapIMAP4rev1: {}, imap.CapUIDPlus: {}, imap.CapMove: {}, imap.CapNamespace: {}},
		InsecureAuth: true,
		Logger:       log.New(io.Discard, "", 0), // it would log every client that hangs up
	})
	if rules.TLS != nil {
		port = tls.NewListener(port, rules.TLS)
	}
	o.closers = append(o.closers, server, port)
	go func() { _ = server.Serve(port) }() // returns when closed
}

// An imapSession is imapmemserver's, with our own logins, our own UIDVALIDITY,
// and an IDLE that misses nothing.
type imapSession struct {
	office *Office
	rules  IMAPRules
	// Both are nil before the login.
	account *account
	memory  *imapmemserver.UserSession
}

func (s *imapSession) AuthenticateMechanisms() []string { return s.rules.Mechanisms }

func (s *imapSession) Authenticate(mechanism string) (sasl.Server, error) {
	return s.rules.Authenticate(mechanism, func(address string) {
		s.account = s.office.account(address)
		s.memory = imapmemserver.NewUserSession(s.account.user)
	})
}

func (s *imapSession) Login(address, password string) error {
	plain, err := s.Authenticate(sasl.Plain)
	if err == nil {
		_, _, err = plain.Next([]byte("\x00" + address + "\x00" + password))
	}
	return err
}

func (s *imapSession) Select(folder string, options *imap.SelectOptions) (*imap.SelectData, error) {
	data, err := s.memory.Select(folder, options)
	if err == nil {
		data.UIDValidity = s.office.validity(data.UIDValidity)
	}
	return data, err
}

func (s *imapSession) Status(folder string, options *imap.StatusOptions) (*imap.StatusData, error) {
	data, err := s.memory.Status(folder, options)
	if err == nil {
		data.UIDValidity = s.office.validity(data.UIDValidity)
	}
	return data, err
}

func (s *imapSession) Append(folder string, raw imap.LiteralReader, options *imap.AppendOptions) (*imap.AppendData, error) {
	data, err := s.account.add(folder, raw, options)
	if err == nil {
		data.UIDValidity = s.office.validity(data.UIDValidity)
	}
	return data, err
}

// Idle also announces mail that came just before it, which the library's does not.
func (s *imapSession) Idle(w *imapserver.UpdateWriter, stop <-chan struct{}) error {
	for {
		next := s.account.nextMail()
		if err := s.Poll(w, true); err != nil {
			return err
		}
		select {
		case <-next:
		case <-stop:
			return nil
		}
	}
}

func (s *imapSession) Fetch(w *imapserver.FetchWriter, set imap.NumSet, options *imap.FetchOptions) error {
	if s.rules.Unreadable != nil && len(options.BodySection) > 0 {
		criteria := *s.rules.Unreadable
		switch set := set.(type) {
		case imap.UIDSet:
			criteria.UID = []imap.UIDSet{set}
		case imap.SeqSet:
			criteria.SeqNum = []imap.SeqSet{set}
		}
		if found, err := s.memory.Search(imapserver.NumKindUID, &criteria, &imap.SearchOptions{}); err != nil || len(found.AllUIDs()) > 0 {
			return &imap.Error{Type: imap.StatusResponseTypeNo, Text: "Some messages could not be FETCHed (Failure)"}
		}
	}
	return s.memory.Fetch(w, set, options)
}

// The rest of the protocol is the library's.

func (s *imapSession) Close() error                            { return s.memory.Close() }
func (s *imapSession) Unselect() error                         { return s.memory.Unselect() }
func (s *imapSession) Delete(folder string) error              { return s.memory.Delete(folder) }
func (s *imapSession) Subscribe(folder string) error           { return s.memory.Subscribe(folder) }
func (s *imapSession) Unsubscribe(folder string) error         { return s.memory.Unsubscribe(folder) }
func (s *imapSession) Namespace() (*imap.NamespaceData, error) { return s.memory.Namespace() }

func (s *imapSession) Create(folder string, options *imap.CreateOptions) error {
	return s.memory.Create(folder, options)
}

func (s *imapSession) Rename(folder, name string, options *imap.RenameOptions) error {
	return s.memory.Rename(folder, name, options)
}

func (s *imapSession) List(w *imapserver.ListWriter, ref string, patterns []string, options *imap.ListOptions) error {
	return s.memory.List(w, ref, patterns, options)
}

func (s *imapSession) Poll(w *imapserver.UpdateWriter, allowExpunge bool) error {
	if s.memory == nil {
		return nil
	}
	return s.memory.Poll(w, allowExpunge)
}

func (s *imapSession) Expunge(w *imapserver.ExpungeWriter, uids *imap.UIDSet) error {
	return s.memory.Expunge(w, uids)
}

func (s *imapSession) Search(kind imapserver.NumKind, criteria *imap.SearchCriteria, options *imap.SearchOptions) (*imap.SearchData, error) {
	return s.memory.Search(kind, criteria, options)
}

func (s *imapSession) Store(w *imapserver.FetchWriter, set imap.NumSet, flags *imap.StoreFlags, options *imap.StoreOptions) error {
	return s.memory.Store(w, set, flags, options)
}

func (s *imapSession) Copy(set imap.NumSet, folder string) (*imap.CopyData, error) {
	return s.memory.Copy(set, folder)
}

func (s *imapSession) Move(w *imapserver.MoveWriter, set imap.NumSet, folder string) error {
	return s.memory.Move(w, set, folder)
}
