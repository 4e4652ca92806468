package mailtest

import (
	"io"
	"net"
	"sync"
	"testing"
	"time"
)

// A Condition is the state of a [Line].
type Condition int

// The conditions.
const (
	Sound  Condition = iota
	Dead             // hangs up, as a killed server does
	Silent           // stays connected and passes nothing on
	Slow             // passes the server's words on a few at a time
)

// A Line stands before a server and makes it seem to fail.
type Line struct {
	Address string

	mu        sync.Mutex
	condition Condition
	open      []net.Conn
}

// NewLine puts a sound line before a server.
func NewLine(tb testing.TB, server string) *Line {
	listener := Listen(tb)
	l := &Line{Address: listener.Addr().String()}
	tb.Cleanup(func() { l.Set(Dead) })
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go l.connect(client, server)
		}
	}()
	return l
}

// Set changes the condition, also of open connections.
func (l *Line) Set(c Condition) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if c == Dead || l.condition == Silent {
		for _, conn := range l.open {
			conn.Close()
		}
		l.open = nil
	}
	l.condition = c
}

func (l *Line) now() Condition {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.condition
}

func (l *Line) connect(client net.Conn, address string) {
	defer client.Close()
	l.mu.Lock()
	l.open = append(l.open, client)
	l.mu.Unlock()
	if l.now() == Dead {
		return
	}
	server, err := net.Dial("tcp", address)
	if err != nil {
		return
	}
	go func() {
		defer server.Close()
		_, _ = io.Copy(wire{l, server, false}, client) // ends when either side hangs up
	}()
	_, _ = io.Copy(wire{l, client, true}, server)
}

type wire struct {
	line     *Line
	to       io.Writer
	toClient bool
}

func (w wire) Write(p []byte) (int, error) {
	const few = 64
	for rest := p; len(rest) > 0; {
		n := len(rest)
		switch c := w.line.now(); {
		case c == Silent:
			return len(p), nil
		case c == Slow && w.toClient:
			time.Sleep(10 * time.Millisecond)
			n = min(n, few)
		}
		if _, err := w.to.Write(rest[:n]); err != nil {
			return 0, err
		}
		rest = rest[n:]
	}
	return len(p), nil
}
