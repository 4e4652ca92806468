package archive

import (
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	"pbem.example/judge/internal/movemaker"
)

// countingPainter draws a kilobyte that starts with the game's name.
type countingPainter struct{ drawn atomic.Int32 }

func (p *countingPainter) PNG(scene movemaker.Scene) ([]byte, error) { return p.SVG(scene) }

func (p *countingPainter) SVG(scene movemaker.Scene) ([]byte, error) {
	p.drawn.Add(1)
	return append(make([]byte, 0, 1000), scene.Game...), nil
}

func (p *countingPainter) ask(t *testing.T, cache *pictureCache, game string) {
	file, err := cache.get(t.Context(), &picture{painter: p, scene: movemaker.Scene{Game: game}})
	if string(file) != game || err != nil {
		t.Errorf("asked for %s, and got %q, %v", game, file, err)
	}
}

func TestReadersWhoComeTogetherShareAMap(t *testing.T) {
	var painter countingPainter
	var readers sync.WaitGroup
	cache := newPictureCache(maxCached)
	for range 200 {
		readers.Go(func() { painter.ask(t, cache, "vienna") })
	}
	readers.Wait()
	if drawn := painter.drawn.Load(); drawn > maxDrawing {
		t.Errorf("it was drawn %d times", drawn)
	}
}

func TestTheCacheIsBoundedAndKeepsWhatIsAskedFor(t *testing.T) {
	const limit, others = 10_000, 100
	var painter countingPainter
	cache := newPictureCache(limit)
	for i := range others {
		painter.ask(t, cache, "popular")
		painter.ask(t, cache, strconv.Itoa(i))
		if kept := 1000 * (len(cache.recent) + len(cache.older)); kept > limit {
			t.Fatalf("%d bytes are kept", kept)
		}
	}
	if drawn := painter.drawn.Load(); drawn != others+1 {
		t.Errorf("%d maps were drawn, want %d", drawn, others+1)
	}
}
