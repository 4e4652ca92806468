package daemon

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"strings"

	"pbem.example/judge/internal/daemon/outbox"
	"pbem.example/judge/internal/judge"
)

// ErrNotRunning means that no daemon listens on a database's control socket.
var ErrNotRunning = errors.New("the daemon is not running")

// A Remote is the way to the daemon that has a database open.
type Remote struct{ Database string }

// Status asks the daemon how it is.
func (r Remote) Status(ctx context.Context) (status Status, err error) {
	err = r.ask(ctx, http.MethodGet, "/status", nil, decodeInto(&status))
	return status, err
}

// Backup writes a consistent copy of the database.
func (r Remote) Backup(ctx context.Context, w io.Writer) error {
	return r.ask(ctx, http.MethodGet, "/backup", nil, func(body io.Reader) error {
		_, err := io.Copy(w, body)
		return err
	})
}

// Import has the daemon store a saved game.
func (r Remote) Import(ctx context.Context, file []byte, name, master string) (game judge.Imported, err error) {
	query := url.Values{"name": {name}, "master": {master}}
	err = r.ask(ctx, http.MethodPost, "/import?"+query.Encode(), file, decodeInto(&game))
	return game, err
}

// Outbox lists the mail that has not been delivered.
func (r Remote) Outbox(ctx context.Context) (entries []outbox.Entry, err error) {
	err = r.ask(ctx, http.MethodGet, "/outbox", nil, decodeInto(&entries))
	return entries, err
}

// ChangeOutbox has mail sent again or given up, and returns the number of mails.
func (r Remote) ChangeOutbox(ctx context.Context, request outbox.Request) (mails int, err error) {
	body, err := json.Marshal(request)
	if err == nil {
		err = r.ask(ctx, http.MethodPost, "/outbox", body, decodeInto(&mails))
	}
	return mails, err
}

func (r Remote) ask(ctx context.Context, method, path string, body []byte, read func(io.Reader) error) error {
	conn, err := dialSocket(ctx, r.Database)
	if errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("only the user that runs the daemon may open its control socket: %w", err)
	}
	if err != nil {
		return ErrNotRunning
	}
	defer conn.Close()
	request, err := http.NewRequestWithContext(ctx, method, "http://judge"+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	transport := http.Transport{
		DialContext:       func(context.Context, string, string) (net.Conn, error) { return conn, nil },
		DisableKeepAlives: true,
	}
	response, err := transport.RoundTrip(request)
	if err != nil && method == http.MethodGet && ctx.Err() == nil {
		return ErrNotRunning // it was just stopping, and a question can be asked again
	}
	if err != nil {
		return fmt.Errorf("the control socket: %w", err)
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusNotFound {
		return errors.New("the running judge is an earlier release, which cannot do this; restart it with this one")
	}
	if response.StatusCode != http.StatusOK {
		cause, _ := io.ReadAll(response.Body)
		return errors.New(strings.TrimSpace(string(cause)))
	}
	return read(response.Body)
}

func decodeInto[T any](answer *T) func(io.Reader) error {
	return func(body io.Reader) error { return json.NewDecoder(body).Decode(answer) }
}
