package postoffice

import (
	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
)

// An imapSession is imapmemserver's, with an open door, a UIDVALIDITY of our
// own, and an IDLE that misses nothing.
type imapSession struct {
	*imapmemserver.UserSession // nil before the login
	office                     *Office
	account                    *account
}

func (s *imapSession) Login(address, _ string) error {
	s.account = s.office.account(address)
	s.UserSession = imapmemserver.NewUserSession(s.account.user)
	return nil
}

func (s *imapSession) Select(folder string, options *imap.SelectOptions) (*imap.SelectData, error) {
	data, err := s.UserSession.Select(folder, options)
	if err == nil {
		data.UIDValidity = s.office.validity(data.UIDValidity)
	}
	return data, err
}

func (s *imapSession) Status(folder string, options *imap.StatusOptions) (*imap.StatusData, error) {
	data, err := s.UserSession.Status(folder, options)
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
