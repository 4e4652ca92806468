//go:build unix

package archive_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"pbem.example/judge/internal/sharedtest"
	"pbem.example/judge/internal/web/archive"
)

// BenchmarkReaders times 200 readers who ask at once, over loopback, for a map not yet drawn.
func BenchmarkReaders(b *testing.B) {
	l := newLibrary(b)
	l.computersPlay(1906).save()
	for name, suffix := range map[string]string{"png": ".png", "svg": ".svg", "page": ""} {
		b.Run(name, func(b *testing.B) {
			start := sharedtest.CPUTime()
			for b.Loop() {
				server := httptest.NewServer(archive.New(l.db, l.shelf, l.words, l.options))
				var readers sync.WaitGroup
				for range 200 {
					readers.Go(func() {
						response, err := server.Client().Get(server.URL + "/games/vienna/F1906M" + suffix)
						if err != nil {
							b.Error(err)
							return
						}
						defer response.Body.Close()
						if _, err := io.Copy(io.Discard, response.Body); err != nil || response.StatusCode != http.StatusOK {
							b.Error(response.Status, err)
						}
					})
				}
				readers.Wait()
				server.Close()
			}
			b.ReportMetric((sharedtest.CPUTime()-start).Seconds()*1000/float64(b.N), "cpu-ms/op")
		})
	}
}
