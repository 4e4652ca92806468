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

// largestImport is far above the saved form of the longest games.
const largestImport = 64 << 20

// controlHandler is the daemon's side of the control socket, and [Remote] the
// other. They speak HTTP.
func (d *daemon) controlHandler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /status", func(w http.ResponseWriter, _ *http.Request) {
		status, err := Inspect(d.judge, d.db)
		d.health.describe(&status)
		respond(w, status, err)
	})
	mux.HandleFunc("GET /backup", func(w http.ResponseWriter, _ *http.Request) {
		if err := d.db.Backup(w); err != nil {
			d.log.Error("a backup failed", "error", err)
			panic(http.ErrAbortHandler) // so that half a copy does not end like a whole one
		}
	})
	mux.HandleFunc("POST /import", func(w http.ResponseWriter, r *http.Request) {
		var game judge.Imported
		file, err := io.ReadAll(http.MaxBytesReader(w, r.Body, largestImport))
		if err == nil {
			game, err = d.judge.Import(d.options.Now(), file, r.URL.Query().Get("name"), r.URL.Query().Get("master"))
			d.wakeInbox.send()
			d.gamesChanged()
		}
		respond(w, game, err)
	})
	mux.HandleFunc("GET /outbox", func(w http.ResponseWriter, _ *http.Request) {
		entries, err := outbox.List(d.db)
		respond(w, entries, err)
	})
	mux.HandleFunc("POST /outbox", func(w http.ResponseWriter, r *http.Request) {
		var request outbox.Request
		mails, err := 0, json.NewDecoder(r.Body).Decode(&request)
		if err == nil {
			mails, err = d.outbox.Apply(request)
			d.retryOutbox.send()
			d.gamesChanged()
		}
		respond(w, mails, err)
	})
	return mux
}

func respond[T any](w http.ResponseWriter, answer T, err error) {
	if err == nil {
		err = json.NewEncoder(w).Encode(answer)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}

// ErrNotRunning means that no daemon listens on a database's control socket.
var ErrNotRunning = errors.New("the daemon is not running")

// A Remote is the way to the daemon that has a database open.
type Remote struct{ Database string }

// Status asks the daemon how it is.
func (r Remote) Status(ctx context.Context) (status Status, err error) {
	err = r.ask(ctx, http.MethodGet, "/status", nil, func(body io.Reader) error { return json.NewDecoder(body).Decode(&status) })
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
	err = r.ask(ctx, http.MethodPost, "/import?"+query.Encode(), file, func(body io.Reader) error { return json.NewDecoder(body).Decode(&game) })
	return game, err
}

// Outbox lists the mail that has not been delivered.
func (r Remote) Outbox(ctx context.Context) (entries []outbox.Entry, err error) {
	err = r.ask(ctx, http.MethodGet, "/outbox", nil, func(body io.Reader) error { return json.NewDecoder(body).Decode(&entries) })
	return entries, err
}

// ChangeOutbox has mail sent again or given up, and returns the number of mails.
func (r Remote) ChangeOutbox(ctx context.Context, request outbox.Request) (mails int, err error) {
	body, err := json.Marshal(request)
	if err == nil {
		err = r.ask(ctx, http.MethodPost, "/outbox", body, func(body io.Reader) error { return json.NewDecoder(body).Decode(&mails) })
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
