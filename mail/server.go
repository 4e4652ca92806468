package mail

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync/atomic"
	"time"
)

// Security is how a connection is encrypted. Certificates are always verified.
type Security int

// The kinds of [Security].
const (
	TLS       Security = iota // from the first byte, as on ports 993 and 465
	StartTLS                  // after the greeting; a server that cannot is refused
	Cleartext                 // on loopback only
)

// A Server is an IMAP or SMTP server and the way to log in to it.
type Server struct {
	Address  string // "host:port"
	Security Security
	RootCAs  *x509.CertPool // nil for the system's
	Login    Login
	// Timeout is how long the server may stay silent; 0 is a minute. A server
	// that is slow but not silent has ten times as long for one exchange.
	Timeout time.Duration
}

const slownessFactor = 10

// Validate reports a malformed address, or cleartext that would leave this
// machine. Connecting does the same.
func (s Server) Validate() error {
	host, _, err := net.SplitHostPort(s.Address)
	if err != nil {
		return err
	}
	if s.Security == Cleartext && !strings.EqualFold(host, "localhost") && !net.ParseIP(host).IsLoopback() {
		return fmt.Errorf("a connection without TLS is allowed on loopback only, not to %s", host)
	}
	return nil
}

func (s Server) tlsConfig() *tls.Config {
	host, _, _ := net.SplitHostPort(s.Address)
	return &tls.Config{ServerName: host, RootCAs: s.RootCAs, MinVersion: tls.VersionTLS12}
}

// dial connects. It returns the watchdog, and the connection to speak on.
func (s Server) dial(ctx context.Context) (*watchdog, net.Conn, error) {
	if err := s.Validate(); err != nil {
		return nil, nil, err
	}
	timeout := cmp.Or(s.Timeout, time.Minute)
	conn, err := (&net.Dialer{Timeout: timeout}).DialContext(ctx, "tcp", s.Address)
	if err != nil {
		return nil, nil, err
	}
	dog := &watchdog{conn: conn, timeout: timeout}
	if s.Security != TLS {
		return dog, dog, nil
	}
	secure := tls.Client(dog, s.tlsConfig())
	if err := dog.watch(ctx, secure.Handshake); err != nil {
		conn.Close()
		if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
			err = fmt.Errorf("%w; this port may want STARTTLS", err)
		}
		return nil, nil, err
	}
	return dog, secure, nil
}

// A watchdog is a connection that hangs up on a silent server. The protocol
// libraries take no context, and would wait for ever.
type watchdog struct {
	conn    net.Conn
	timeout time.Duration
	silence atomic.Pointer[time.Timer] // set while an exchange is watched
}

func (w *watchdog) Read(p []byte) (int, error)  { return w.moved(w.conn.Read(p)) }
func (w *watchdog) Write(p []byte) (int, error) { return w.moved(w.conn.Write(p)) }

func (w *watchdog) Close() error                       { return w.conn.Close() }
func (w *watchdog) LocalAddr() net.Addr                { return w.conn.LocalAddr() }
func (w *watchdog) RemoteAddr() net.Addr               { return w.conn.RemoteAddr() }
func (w *watchdog) SetDeadline(t time.Time) error      { return w.conn.SetDeadline(t) }
func (w *watchdog) SetReadDeadline(t time.Time) error  { return w.conn.SetReadDeadline(t) }
func (w *watchdog) SetWriteDeadline(t time.Time) error { return w.conn.SetWriteDeadline(t) }

func (w *watchdog) moved(n int, err error) (int, error) {
	if timer := w.silence.Load(); timer != nil && n > 0 {
		timer.Reset(w.timeout)
	}
	return n, err
}

// watch runs one exchange with the server. It closes the connection, which
// ends the exchange, if the server is silent or too slow or ctx is done.
func (w *watchdog) watch(ctx context.Context, exchange func() error) error {
	limit := slownessFactor * w.timeout
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("the server took more than %v", limit))
	defer cancel()
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	timer := time.AfterFunc(w.timeout, func() { giveUp(fmt.Errorf("the server was silent for %v", w.timeout)) })
	defer timer.Stop()
	w.silence.Store(timer)
	defer w.silence.Store(nil)

	spare := context.AfterFunc(ctx, func() { w.Close() })
	err := exchange()
	if !spare() && err != nil {
		return context.Cause(ctx)
	}
	return err
}
