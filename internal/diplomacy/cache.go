package diplomacy

import "sync"

// cacheSize is far above the number of boards and rule sets that a judge's
// games use, and stops masters who try every combination from filling memory.
const cacheSize = 512

// A cache keeps what is costly to make. The zero value is ready.
type cache[K comparable, V any] struct {
	mu   sync.Mutex
	kept map[K]V
}

func (c *cache[K, V]) get(key K, build func() (V, error)) (V, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if value, ok := c.kept[key]; ok {
		return value, nil
	}
	value, err := build()
	if err != nil {
		return value, err
	}
	if c.kept == nil || len(c.kept) >= cacheSize {
		c.kept = map[K]V{}
	}
	c.kept[key] = value
	return value, nil
}
