package web

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/browser"
	"viewimage/prep/internal/document"
)

const (
	maxKept = 6 // tabs

	// What one load may ask for.
	maxFiles = 2000
	maxBytes = 512 << 20

	filesAtOnce = 8
)

// Loads keeps the pages that were loaded last, so that many calls on one load it once.
type Loads struct {
	browsers *browser.Pool

	mu    sync.Mutex
	slots *simplelru.LRU[loadKey, *slot]
}

// NewLoads starts nothing.
func NewLoads(browsers *browser.Pool) *Loads {
	release := func(_ loadKey, s *slot) { go s.release() }
	slots, _ := simplelru.NewLRU(maxKept, release) // only a size below 1 fails
	return &Loads{browsers: browsers, slots: slots}
}

type loadKey struct {
	project, file string
	viewport      document.Viewport
}

// slot holds the latest load of a page. Whoever has its turn may check or replace that.
type slot struct {
	turn     *semaphore.Weighted
	load     *load
	released bool
}

func (s *slot) release() {
	_ = s.turn.Acquire(context.Background(), 1) // only a context can make it fail
	defer s.turn.Release(1)
	if s.released = true; s.load != nil {
		s.load.tab.Close()
	}
}

// load is a page in a tab, and all that it was made of.
type load struct {
	tab      *browser.Tab
	files    map[string]digest // by address
	overfull bool              // it asked for more than it may have

	// A loaded page stands still, so these are found once.
	layout atomic.Pointer[layout]
	text   atomic.Pointer[shownText]
}

// remembered is what is kept, or else what find fills in.
func remembered[T any](kept *atomic.Pointer[T], find func(*T) error) (*T, error) {
	if found := kept.Load(); found != nil {
		return found, nil
	}
	found := new(T)
	err := find(found)
	if err == nil {
		kept.Store(found)
	}
	return found, err
}

// get gives a load whose files are all as the caller would get them now, under its own policy and hooks.
func (l *Loads) get(ctx context.Context, s *site, viewport document.Viewport) (*load, error) {
	kept, err := l.takeTurn(ctx, loadKey{s.project.Name, s.project.File, viewport})
	if err != nil {
		return nil, err
	}
	defer kept.turn.Release(1)
	if kept.load != nil {
		if kept.load.tab.IsOpen() && kept.load.isCurrent(ctx, s) || ctx.Err() != nil {
			return kept.load, ctx.Err()
		}
		kept.load.tab.Close()
	}
	kept.load, err = l.load(ctx, s, viewport)
	return kept.load, err
}

func (l *Loads) takeTurn(ctx context.Context, key loadKey) (*slot, error) {
	for {
		l.mu.Lock()
		s, ok := l.slots.Get(key)
		if !ok {
			s = &slot{turn: semaphore.NewWeighted(1)}
			l.slots.Add(key, s)
		}
		l.mu.Unlock()
		if err := admit.Acquire(ctx, s.turn, 1); err != nil || !s.released {
			return s, err
		}
		s.turn.Release(1)
	}
}

func (l *Loads) load(ctx context.Context, s *site, viewport document.Viewport) (*load, error) {
	r := newRecorder(s)
	tab, err := l.browsers.Open(ctx, browser.Page{Path: s.address, Serve: r.serve, Viewport: viewport})
	if err != nil {
		return nil, err
	}
	return r.finish(tab), nil
}

// recorder serves a site within the limits, and notes what it gave.
type recorder struct {
	site    *site
	reading *semaphore.Weighted

	mu       sync.Mutex
	files    map[string]digest
	requests int
	bytes    int
	overfull bool
	finished bool
}

func newRecorder(s *site) *recorder {
	return &recorder{site: s, files: map[string]digest{}, reading: semaphore.NewWeighted(filesAtOnce)}
}

// finish withholds the files that are still being read, since no later call would know to check them.
func (r *recorder) finish(tab *browser.Tab) *load {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.finished = true
	return &load{tab: tab, files: r.files, overfull: r.overfull}
}

func (r *recorder) serve(ctx context.Context, address string) *browser.File {
	if r.reading.Acquire(ctx, 1) != nil {
		return nil
	}
	defer r.reading.Release(1)
	if !r.admit() {
		return nil
	}
	file := r.site.fileAt(ctx, address)
	sum := digestOf(file)
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.finished {
		return nil
	}
	if _, known := r.files[address]; !known { // if it has changed meanwhile, the next call must see that
		r.files[address] = sum
	}
	if file != nil {
		r.bytes += len(file.Data)
	}
	return file
}

func (r *recorder) admit() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.requests++
	r.overfull = r.requests > maxFiles || r.bytes > maxBytes
	return !r.overfull
}

var errChanged = errors.New("a file has changed")

func (l *load) isCurrent(ctx context.Context, s *site) bool {
	var checks errgroup.Group
	checks.SetLimit(filesAtOnce)
	for address, was := range l.files {
		checks.Go(func() error {
			if digestOf(s.fileAt(ctx, address)) != was {
				return errChanged
			}
			return nil
		})
	}
	return checks.Wait() == nil
}

// version is equal for two loads only if they were made of the same files.
func (l *load) version() string {
	hash := sha256.New()
	for _, address := range slices.Sorted(maps.Keys(l.files)) {
		_, _ = fmt.Fprintf(hash, "%q %x", address, l.files[address]) // a hash takes everything
	}
	return string(hash.Sum(nil))
}

// missing lists the addresses that gave no file.
func (l *load) missing() []string {
	isServed := func(address string) bool { return l.files[address] != digest{} }
	return slices.DeleteFunc(slices.Sorted(maps.Keys(l.files)), isServed)
}
