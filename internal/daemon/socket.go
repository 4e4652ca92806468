package daemon

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
)

const (
	socketName = "control.sock"
	// longestSocket is what fits a socket address on macOS, the tightest system.
	longestSocket = 103
)

// Folder holds a daemon's socket and files, beside the database. Only its owner
// may enter it, which guards the socket from the moment that it exists.
func Folder(database string) string { return database + ".run" }

// Listen opens the control socket of a database. The caller must have that
// database open, which proves that no other daemon is using the socket.
func Listen(database string) (net.Listener, error) {
	folder := Folder(database)
	socket := &controlSocket{folder: folder}
	socket.remove() // after a crash, which may leave other files that are needed
	err := errors.Join(os.MkdirAll(folder, 0o700), os.Chmod(folder, 0o700))
	if err == nil {
		err = withSocketPath(folder, func(path string) (err error) {
			if socket.listener, err = net.ListenUnix("unix", &net.UnixAddr{Name: path, Net: "unix"}); err != nil {
				return err
			}
			socket.listener.SetUnlinkOnClose(false)
			return os.Chmod(path, 0o600)
		})
	}
	if err != nil {
		return nil, fmt.Errorf("the control socket: %w", err)
	}
	return socket, nil
}

type controlSocket struct {
	listener *net.UnixListener
	folder   string
}

func (s *controlSocket) Accept() (net.Conn, error) { return s.listener.Accept() }
func (s *controlSocket) Addr() net.Addr            { return s.listener.Addr() }

func (s *controlSocket) Close() error {
	defer s.remove()
	return s.listener.Close()
}

func (s *controlSocket) remove() {
	os.Remove(filepath.Join(s.folder, socketName))
	os.Remove(s.folder)
}

func dialSocket(ctx context.Context, database string) (conn net.Conn, err error) {
	err = withSocketPath(Folder(database), func(path string) (err error) {
		conn, err = new(net.Dialer).DialContext(ctx, "unix", path)
		return err
	})
	return conn, err
}

// withSocketPath reaches a socket in a deep folder through a short link.
func withSocketPath(folder string, use func(path string) error) error {
	if path := filepath.Join(folder, socketName); len(path) <= longestSocket {
		return use(path)
	}
	short, err := os.MkdirTemp("", "judge")
	if err != nil {
		return err
	}
	link := filepath.Join(short, "run")
	if err = os.Symlink(folder, link); err == nil {
		err = use(filepath.Join(link, socketName))
	}
	return errors.Join(err, os.RemoveAll(short))
}
