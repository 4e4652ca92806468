package archive

import (
	"context"
	"crypto/sha256"
	"fmt"
	"sync"

	"pbem.example/judge/internal/movemaker"
)

const (
	// maxDrawing is how many maps are drawn at once, so that a crawler cannot take
	// every core from the mail.
	maxDrawing = 2
	// maxCached is how many bytes of drawn maps are kept.
	maxCached = 32 << 20
)

// A picture is all that decides a map's bytes.
type picture struct {
	painter movemaker.Painter
	kind    movemaker.Kind
	scene   movemaker.Scene
	format  format
}

type pictureKey [sha256.Size]byte

func (p *picture) key() pictureKey {
	hash := sha256.New()
	s := p.scene
	for _, part := range [][]byte{[]byte(p.kind), []byte(p.format), []byte(s.Game), s.Rules.RawMessage, s.State.RawMessage, s.Record.RawMessage} {
		fmt.Fprintf(hash, "%d:%s", len(part), part)
	}
	return pictureKey(hash.Sum(nil))
}

// A pictureCache draws maps and keeps those last asked for. They are filed by what
// they show and never by URL, so a caller must first have read the game, and no
// rollback or change of privacy needs to reach the cache.
type pictureCache struct {
	drawing chan struct{}
	limit   int

	mu sync.Mutex
	// When recent holds half the limit, it replaces older.
	recent, older map[pictureKey][]byte
	recentBytes   int
}

func newPictureCache(limit int) *pictureCache {
	return &pictureCache{drawing: make(chan struct{}, maxDrawing), limit: limit, recent: map[pictureKey][]byte{}}
}

// get returns a map's file, which the caller must not change.
func (c *pictureCache) get(ctx context.Context, p *picture) ([]byte, error) {
	key := p.key()
	if file := c.find(key); file != nil {
		return file, nil
	}
	select {
	case c.drawing <- struct{}{}:
		defer func() { <-c.drawing }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	// Readers who came together find what the first of them drew.
	if file := c.find(key); file != nil {
		return file, nil
	}
	draw := p.painter.SVG
	if p.format == asPNG {
		draw = p.painter.PNG
	}
	file, err := draw(p.scene)
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.keep(key, file)
	return file, nil
}

func (c *pictureCache) find(key pictureKey) []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	if file := c.recent[key]; file != nil {
		return file
	}
	file := c.older[key]
	if file != nil {
		c.keep(key, file)
	}
	return file
}

func (c *pictureCache) keep(key pictureKey, file []byte) {
	if cap(file) > c.limit/2 {
		return
	}
	if c.recentBytes += cap(file); c.recentBytes > c.limit/2 {
		c.older, c.recent, c.recentBytes = c.recent, map[pictureKey][]byte{}, cap(file)
	}
	c.recent[key] = file
}
