package mail

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
)

// A Mailbox is a connection to an IMAP account. It never moves or deletes mail.
// It is for one goroutine, and after an error must be closed and opened anew.
type Mailbox struct {
	server  Server
	folders []string
	dog     *watchdog
	client  *imapclient.Client
	canIdle bool

	selected string
	validity uint32 // of the selected folder
	// During a Fetch, skipped gathers the mails of maySkip that fail again.
	maySkip, skipped []Unfetchable
	// news is signalled when the server announces mail.
	news chan struct{}
	// listedTo is the UIDNEXT of the first folder when it was last listed.
	listedTo imap.UID
}

// OpenMailbox logs in and checks that the folders exist. With none it reads
// INBOX.
func OpenMailbox(ctx context.Context, server Server, folders ...string) (*Mailbox, error) {
	if len(folders) == 0 {
		folders = []string{"INBOX"}
	}
	m := &Mailbox{server: server, folders: folders, news: make(chan struct{}, 1)}
	err := server.Login.attempt(ctx, func(secret string) error { return m.connect(ctx, secret) })
	if err != nil {
		return nil, m.fault(err)
	}
	for _, folder := range folders {
		if _, err := m.open(ctx, folder); err != nil {
			defer m.Close()
			return nil, m.fault(m.withFolderNames(ctx, err))
		}
	}
	return m, nil
}

func (m *Mailbox) fault(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("IMAP server %s: %w", m.server.Address, err)
}

func (m *Mailbox) connect(ctx context.Context, secret string) error {
	dog, conn, err := m.server.dial(ctx)
	if err != nil {
		return err
	}
	m.dog = dog
	err = dog.watch(ctx, func() error {
		if err := m.greet(conn); err != nil {
			return err
		}
		if err := m.logIn(secret); err != nil {
			return err
		}
		m.canIdle = m.client.Caps().Has(imap.CapIdle)
		return nil
	})
	if err != nil {
		dog.Close()
	}
	return err
}

func (m *Mailbox) greet(conn net.Conn) (err error) {
	options := &imapclient.Options{
		TLSConfig: m.server.tlsConfig(),
		UnilateralDataHandler: &imapclient.UnilateralDataHandler{
			Mailbox: func(data *imapclient.UnilateralDataMailbox) {
				if data.NumMessages != nil {
					m.announce()
				}
			},
		},
	}
	if m.server.Security == StartTLS {
		m.client, err = imapclient.NewStartTLS(conn, options)
		return err
	}
	m.client = imapclient.New(conn, options)
	return m.client.WaitGreeting()
}

// announce never blocks, since it runs on the connection's only reader.
func (m *Mailbox) announce() {
	select {
	case m.news <- struct{}{}:
	default:
	}
}

func (m *Mailbox) logIn(secret string) error {
	login, caps := m.server.Login, m.client.Caps()
	if caps == nil {
		return errHungUp
	}
	mechanism, err := login.choose(caps.AuthMechanisms(), secret)
	switch {
	case err == nil:
		return login.failed(m.client.Authenticate(mechanism))
	case login.Token == nil && login.Mechanism != AuthPlain && !caps.Has(imap.CapLoginDisabled):
		// IMAP has a login of its own, without SASL (RFC 3501 §6.2.3).
		return login.failed(m.client.Login(login.User, secret).Wait())
	}
	return err
}

var errHungUp = errors.New("the server hung up")

// open selects a folder, also if it is selected already: only that is sure to
// show both new mail and a new UIDVALIDITY.
func (m *Mailbox) open(ctx context.Context, folder string) (state *imap.SelectData, err error) {
	err = m.dog.watch(ctx, func() (err error) {
		state, err = m.client.Select(folder, nil).Wait()
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("folder %q: %w", folder, err)
	}
	m.selected, m.validity = folder, state.UIDValidity
	if folder == m.folders[0] && state.UIDNext != m.listedTo {
		m.announce()
	}
	return state, nil
}

// withFolderNames adds the folders that do exist, since every provider has
// another name for the spam folder.
func (m *Mailbox) withFolderNames(ctx context.Context, err error) error {
	var names []string
	failed := m.dog.watch(ctx, func() error {
		folders, err := m.client.List("", "*", nil).Collect()
		for _, folder := range folders {
			names = append(names, fmt.Sprintf("%q", folder.Mailbox))
		}
		return err
	})
	if failed != nil {
		return err
	}
	return fmt.Errorf("%w; the account has %s", err, strings.Join(names, ", "))
}

// Wait returns when mail may have come to the first folder, when the time has
// passed, or when wake, which may be nil, delivers. A server without IDLE
// announces no mail. Keep the time short: IDLE does not notice a dead server.
func (m *Mailbox) Wait(ctx context.Context, most time.Duration, wake <-chan struct{}) error {
	if m.selected != m.folders[0] {
		if _, err := m.open(ctx, m.folders[0]); err != nil {
			return m.fault(err)
		}
	}
	if most <= 0 || len(m.news) > 0 {
		return nil
	}
	var idle *imapclient.IdleCommand
	if m.canIdle {
		err := m.dog.watch(ctx, func() (err error) {
			idle, err = m.client.Idle()
			return err
		})
		if refused(err) {
			m.canIdle = false
		} else if err != nil {
			return m.fault(err)
		}
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-m.client.Closed():
		return m.fault(errHungUp)
	case <-m.news:
	case <-wake:
	case <-time.After(most):
	}
	if idle == nil {
		return nil
	}
	return m.fault(m.dog.watch(ctx, func() error {
		if err := idle.Close(); err != nil {
			return err
		}
		return idle.Wait()
	}))
}

// Append adds a mail to the first folder, flagged as seen.
func (m *Mailbox) Append(ctx context.Context, raw []byte) error {
	return m.AppendAt(ctx, raw, time.Time{})
}

// AppendAt is [Mailbox.Append] for a mail that counts as having arrived at a time
// (RFC 3501 §6.3.11). The zero time is the server's present.
func (m *Mailbox) AppendAt(ctx context.Context, raw []byte, arrived time.Time) error {
	defer m.announce()
	return m.fault(m.dog.watch(ctx, func() error {
		command := m.client.Append(m.folders[0], int64(len(raw)), &imap.AppendOptions{Flags: []imap.Flag{imap.FlagSeen}, Time: arrived})
		_, err := command.Write(raw)
		err = cmp.Or(err, command.Close())
		_, reply := command.Wait()
		return cmp.Or(reply, err)
	}))
}

// Close hangs up at once.
func (m *Mailbox) Close() error { return m.dog.Close() }
