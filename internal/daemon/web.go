package daemon

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"
)

const webTimeout = time.Minute

// serve answers HTTP until ctx is done. A timeout of 0 is none.
func (d *daemon) serve(ctx context.Context, listener net.Listener, handler http.Handler, timeout time.Duration) {
	if listener == nil {
		return
	}
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       timeout,
		WriteTimeout:      timeout,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(d.log.Handler(), slog.LevelWarn),
	}
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			d.log.Error("no longer listening", "address", listener.Addr(), "error", err)
		}
	}()
	<-ctx.Done()
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	if server.Shutdown(grace) != nil {
		server.Close()
	}
}

func (d *daemon) webHandler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", d.healthz)
	if d.options.Pages != nil {
		mux.Handle("/", d.options.Pages(d.wakeAll))
	}
	return mux
}
