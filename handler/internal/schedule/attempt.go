// Package schedule decides when a call may work, and for how long.
//
// A call's cost shows only once its file is open, so every call starts in the quick lane. When it turns out to be
// costly it moves to the slow lane. If that is full, it drops all that it holds, waits there, and starts again. So
// waiting costs no memory, and a cheap call never stands behind a costly one.
package schedule

import (
	"context"
	"errors"
	"runtime"
	"runtime/debug"
	"sync"
	"time"
)

// Queue is where the calls that read from the same environments wait, so that a slow environment holds up no call that
// does not need it.
type Queue struct {
	quick, slow *Gate
	largeFiles  *Gate // lets one call at a time hold large files, which could otherwise fill memory
}

// NewQueue returns an empty queue.
func NewQueue() Queue {
	paceCollector(0)
	return Queue{NewGate(CallSlots()), NewGate(CallSlots()), NewGate(1)}
}

// CallSlots is a call for each core, within reason: at least four, and at most eight for memory's sake.
func CallSlots() int { return min(max(runtime.GOMAXPROCS(0), 4), 8) }

// Run waits for a lane and does the work, perhaps twice. The call keeps its lane until it calls leave, so that a client
// which is slow to read holds back new work.
func (q Queue) Run(
	ctx context.Context, limit time.Duration, work func(context.Context, *Attempt) error,
) (leave func(), err error) {
	for lane := q.quick; ; lane = q.slow {
		if err := lane.Enter(ctx); err != nil {
			return func() {}, err
		}
		if lane == q.slow {
			paceCollector(+1)
		}
		a := &Attempt{queue: q, lane: lane, clock: startClock(ctx, limit)}
		if err := a.run(work); !errors.Is(context.Cause(a.clock), errSlowLaneFull) {
			return sync.OnceFunc(a.end), err
		}
		a.end()
	}
}

// FailWaiters fails the calls that wait now. Behind a hung remote, each would otherwise wait out the time limits of all
// before it.
func (q Queue) FailWaiters(err error) {
	q.quick.failWaiters(err)
	q.slow.failWaiters(err)
}

var errSlowLaneFull = errors.New("the slow lane is full")

// Attempt is one try at a call's work, under its time limit.
type Attempt struct {
	queue Queue
	clock *clock

	mu         sync.Mutex
	lane       *Gate // nil once the attempt has ended
	largeFiles bool  // it holds that gate

	admitting sync.Mutex // or two files could each wait for the gate that the other takes
}

func (a *Attempt) run(work func(context.Context, *Attempt) error) error {
	returned := false
	defer func() {
		if a.releaseLargeFiles(); !returned { // a panic must not cost a lane
			a.end()
		}
	}()
	err := work(a.clock, a)
	returned = true
	return err
}

func (a *Attempt) end() {
	a.clock.stop()
	a.mu.Lock()
	if a.lane == a.queue.slow {
		paceCollector(-1)
	}
	a.lane.Leave()
	a.lane = nil
	a.mu.Unlock()
	a.releaseLargeFiles()
}

// Remaining is what is left of the time limit.
func (a *Attempt) Remaining() time.Duration { return a.clock.remaining() }

// Costly comes before slow or large work. It may end the attempt, to start the call again later.
func (a *Attempt) Costly() {
	a.mu.Lock()
	defer a.mu.Unlock()
	switch {
	case a.lane != a.queue.quick:
	case a.queue.slow.tryEnter():
		a.lane.Leave()
		a.lane = a.queue.slow
		paceCollector(+1)
	default:
		a.clock.cancel(errSlowLaneFull)
	}
}

// Waiting stops the clock until over is called.
func (a *Attempt) Waiting() (over func()) { return a.clock.pause() }

const (
	cheapFile = 8 << 20
	largeFile = 32 << 20
)

// AdmitFile comes before a file of this size is read into memory.
func (a *Attempt) AdmitFile(size int64) error {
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
	if err := a.queue.largeFiles.Enter(a.clock); err != nil {
		return err
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.lane == nil { // the call gave up meanwhile
		a.queue.largeFiles.Leave()
		return context.Canceled
	}
	a.largeFiles = true
	return nil
}

func (a *Attempt) releaseLargeFiles() {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.largeFiles {
		debug.FreeOSMemory() // left to itself, the collector would let the next file double the heap
		a.largeFiles = false
		a.queue.largeFiles.Leave()
	}
}
