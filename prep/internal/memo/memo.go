// Package memo keeps the results of slow work for a while, and lets calls that want the same result share the work.
package memo

import (
	"context"
	"slices"
	"sync"
	"time"

	"viewimage/prep/internal/admit"
)

const (
	maxBytes = 384 << 20 // of all results but the newest
	maxIdle  = time.Minute
)

// Cache holds results. The zero value is ready.
type Cache struct {
	mu      sync.Mutex
	entries map[any]*entry
	bytes   int64
}

type entry struct {
	key   any
	ended chan struct{} // closed when the work is over, whether or not it has succeeded

	// These are set once it has.
	value  any
	bytes  int64
	used   time.Time
	expiry *time.Timer
}

// Do gives the result that is kept under a key, or else does the work, which also says how many bytes its result holds.
// A failure is not kept. If another call is doing the work, Do waits for it, and takes over if that call fails.
func Do[T any](ctx context.Context, c *Cache, key any, work func() (T, int64, error)) (value T, err error) {
	e, state := c.claim(key)
	for ; state == running; e, state = c.claim(key) {
		if err := await(ctx, e.ended); err != nil {
			return value, err
		}
	}
	if state == kept {
		value, _ = e.value.(T)
		return value, nil
	}
	defer c.end(e)
	value, bytes, err := work()
	if err == nil {
		c.keep(e, value, bytes)
	}
	return value, err
}

func await(ctx context.Context, ended <-chan struct{}) error {
	if err := admit.Costly(ctx); err != nil {
		return err
	}
	defer admit.Waiting(ctx)()
	select {
	case <-ended:
	case <-ctx.Done():
	}
	return ctx.Err()
}

type state int

const (
	claimed state = iota // the caller is to do the work
	running
	kept
)

func (c *Cache) claim(key any) (*entry, state) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.entries[key]
	switch {
	case e == nil:
		if c.entries == nil {
			c.entries = map[any]*entry{}
		}
		c.entries[key] = &entry{key: key, ended: make(chan struct{})}
		return c.entries[key], claimed
	case e.expiry == nil:
		return e, running
	}
	e.used = time.Now()
	e.expiry.Reset(maxIdle)
	return e, kept
}

func (c *Cache) end(e *entry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e.expiry == nil {
		c.remove(e)
	}
	close(e.ended)
}

func (c *Cache) keep(e *entry, value any, bytes int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bytes > maxBytes {
		c.makeRoom()
	}
	e.value, e.bytes, e.used = value, bytes, time.Now()
	c.bytes += bytes
	e.expiry = time.AfterFunc(maxIdle, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.remove(e)
	})
}

// makeRoom removes the results that were used longest ago.
func (c *Cache) makeRoom() {
	var results []*entry
	for _, e := range c.entries {
		if e.expiry != nil {
			results = append(results, e)
		}
	}
	slices.SortFunc(results, func(a, b *entry) int { return a.used.Compare(b.used) })
	for ; c.bytes > maxBytes; results = results[1:] {
		results[0].expiry.Stop()
		c.remove(results[0])
	}
}

func (c *Cache) remove(e *entry) {
	if c.entries[e.key] == e {
		delete(c.entries, e.key)
		c.bytes -= e.bytes
	}
}
