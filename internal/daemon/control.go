package daemon

import (
	"encoding/json"
	"io"
	"net/http"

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
			d.wakeAll()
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
