// Package cache keeps finished pictures, and the few opened documents that remember costly work.
package cache

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// Results keeps the most recently used values, up to a number of bytes.
type Results[K comparable, V any] struct {
	limit int64

	mu      sync.Mutex
	used    int64
	entries *simplelru.LRU[K, sized[V]]
}

type sized[V any] struct {
	value V
	bytes int64
}

// NewResults returns an empty cache.
func NewResults[K comparable, V any](limit int64) *Results[K, V] {
	c := &Results[K, V]{limit: limit}
	evicted := func(_ K, entry sized[V]) { c.used -= entry.bytes }
	c.entries, _ = simplelru.NewLRU(math.MaxInt, evicted) // it fails only on a size below 1
	return c
}

// Off reports whether the cache keeps nothing, so that a key is not worth making.
func (c *Results[K, V]) Off() bool { return c.limit == 0 }

// Get finds a value.
func (c *Results[K, V]) Get(key K) (V, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry, ok := c.entries.Get(key)
	return entry.value, ok
}

// Add keeps a value that takes this many bytes, if it can fit at all.
func (c *Results[K, V]) Add(key K, value V, bytes int64) {
	if bytes > c.limit {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Remove(key)
	c.entries.Add(key, sized[V]{value, bytes})
	c.used += bytes
	for c.used > c.limit {
		c.entries.RemoveOldest()
	}
}
