package handler

import (
	"context"
	"errors"
	"runtime"
	"runtime/debug"
	"sync"

	"viewimage/env"
	"viewimage/prep"
)

// A call's cost shows only once its file is open, so every call starts in the quick lane. When it turns out to be
// costly it moves to the slow lane. If that is full, it drops all that it holds, waits there, and starts again. So
// waiting costs no memory, and a cheap call never stands behind a costly one.

// queue is where the calls that read from the same environments wait, so that a slow environment holds up no call that
// does not need it.
type queue struct {
	quick, slow *gate
	largeFiles  *gate // lets one call at a time hold large files, which could otherwise fill memory
}

// route is the ids of the environments of a call's first and last file.
type route [2]string

func newQueue() queue { return queue{newGate(callSlots()), newGate(callSlots()), newGate(1)} }

// callSlots is a call for each core, within reason: at least four, and at most eight for memory's sake.
func callSlots() int { return min(max(runtime.GOMAXPROCS(0), 4), 8) }

const hookSlots = 32

var errSlowLaneFull = errors.New("the slow lane is full")

// attempt is one try at a call's work, under its time limit. It is the call's prep.Scheduler.
type attempt struct {
	queue queue
	clock *clock

	mu         sync.Mutex
	lane       *gate // nil once the attempt has ended
	largeFiles bool  // it holds that gate

	admitting sync.Mutex // or two files could each wait for the gate that the other takes

	memberHooks sync.Mutex // held while hooks see a folder's file, since they add to the call
	filesClosed bool       // guarded by memberHooks
}

// work is a tool's own part of a call: it makes the result from the open files.
type work func(context.Context, prep.Options) (Result, error)

// inLane waits for a lane, opens the files that a call asks for, and does its work. The call keeps its lane through
// OnView, so a client that is slow to read holds back new work.
func (c *call) inLane(ctx context.Context, work work, files ...*file) (result Result, err error) {
	q := c.queues[route{files[0].environment.ID(), files[len(files)-1].environment.ID()}]
	c.files = files
	for _, lane := range []*gate{q.quick, q.slow} {
		if err := lane.enter(ctx); err != nil {
			return Result{}, unreadable(files[0].given, err)
		}
		c.attempt = &attempt{queue: q, lane: lane, clock: startClock(ctx, c.settings.Timeout)}
		result, err = c.openAndWork(prep.WithScheduler(c.attempt.clock, c.attempt), work)
		if !errors.Is(context.Cause(c.attempt.clock), errSlowLaneFull) {
			break
		}
		c.endAttempt()
	}
	return result, err
}

func (c *call) openAndWork(ctx context.Context, work work) (Result, error) {
	defer c.closeFiles()
	for _, f := range c.files {
		if err := c.open(ctx, f); err != nil {
			return Result{}, err
		}
	}
	result, err := c.withinCap(ctx, work)
	if err == nil {
		return result, nil
	}
	for _, f := range c.files {
		if cause := c.readFailure(f, err); cause != nil {
			return Result{}, cause
		}
	}
	return Result{}, err
}

func (c *call) closeFiles() {
	c.attempt.memberHooks.Lock()
	c.attempt.filesClosed = true
	c.attempt.memberHooks.Unlock()
	for _, f := range c.files {
		f.close()
	}
	c.attempt.releaseLargeFiles()
}

func (c *call) endAttempt() {
	if a := c.attempt; a != nil {
		c.attempt = nil
		a.clock.stop()
		a.mu.Lock()
		a.lane.leave()
		a.lane = nil
		a.mu.Unlock()
		a.releaseLargeFiles()
	}
}

// Costly implements prep.Scheduler.
func (a *attempt) Costly() {
	a.mu.Lock()
	defer a.mu.Unlock()
	switch {
	case a.lane != a.queue.quick:
	case a.queue.slow.tryEnter():
		a.lane.leave()
		a.lane = a.queue.slow
	default:
		a.clock.cancel(errSlowLaneFull)
	}
}

// Waiting implements prep.Scheduler.
func (a *attempt) Waiting() (over func()) { return a.clock.pause() }

const (
	cheapFile = 8 << 20
	largeFile = 32 << 20
)

// admitFile comes before a file of this size is read into memory.
func (a *attempt) admitFile(size int64) error {
	a.admitting.Lock()
	defer a.admitting.Unlock()
	if size > cheapFile {
		a.Costly()
	}
	a.mu.Lock()
	enough := size <= largeFile || a.largeFiles
	a.mu.Unlock()
	if enough || a.clock.Err() != nil {
		return a.clock.Err()
	}
	defer a.Waiting()()
	if err := a.queue.largeFiles.enter(a.clock); err != nil {
		return err
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.lane == nil { // the call gave up meanwhile
		a.queue.largeFiles.leave()
		return context.Canceled
	}
	a.largeFiles = true
	return nil
}

func (a *attempt) releaseLargeFiles() {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.largeFiles {
		debug.FreeOSMemory() // left to itself, the collector would let the next file double the heap
		a.largeFiles = false
		a.queue.largeFiles.leave()
	}
}

// noteOutage spares the calls in the queue a remote that has hung.
func (a *attempt) noteOutage(err error) {
	if errors.Is(err, env.ErrNoAnswer) {
		a.queue.quick.failWaiters(err)
		a.queue.slow.failWaiters(err)
	}
}
