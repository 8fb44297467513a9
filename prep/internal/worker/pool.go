package worker

import (
	"context"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"viewimage/prep/internal/admit"
)

const (
	maxWorkers = 2
	maxIdle    = 10 * time.Second

	// maxStart ends a worker that hangs while it starts, which no call's time limit would do.
	maxStart = 10 * time.Minute
)

// Pool starts workers when they are needed, and ends them when they are idle.
type Pool struct {
	slots   *semaphore.Weighted // one is held for each worker that is busy
	running sync.WaitGroup

	open    context.Context // every worker is killed when it ends
	killAll context.CancelFunc

	mu   sync.Mutex
	idle []*process // the one that was used last comes last

	ahead sync.Map // for a module's name, the context.CancelFunc that ends its [Pool.LoadAhead]
}

// NewPool starts nothing.
func NewPool() *Pool {
	open, killAll := context.WithCancel(context.Background())
	return &Pool{slots: semaphore.NewWeighted(maxWorkers), open: open, killAll: killAll}
}

// Close ends the workers. No call may be running.
func (p *Pool) Close() {
	p.killAll()
	_ = p.slots.Acquire(context.Background(), maxWorkers) // only a context can make it fail
	defer p.slots.Release(maxWorkers)
	p.running.Wait()
}

// LoadAhead loads a module in a worker of low priority, if that is worthwhile, for the sake of what loading leaves on
// disk. It does not wait, and does nothing after its first call or the module's first request.
func (p *Pool) LoadAhead(module string, worthwhile func() bool) {
	ctx, cancel := context.WithCancel(p.open)
	if _, begun := p.ahead.LoadOrStore(module, cancel); begun {
		cancel()
		return
	}
	p.running.Go(func() {
		defer cancel()
		if !worthwhile() {
			return
		}
		if w, err := newProcess(ctx); err == nil {
			p.running.Go(w.wait)
			w.cmd.LowerPriority()
			_ = w.start(module) // the first request meets the same failure, and reports it
		}
	})
}

// stopLoadingAhead keeps a request from waiting for a process that a busy machine would starve.
func (p *Pool) stopLoadingAhead(module string) {
	stored, _ := p.ahead.LoadOrStore(module, context.CancelFunc(func() {}))
	if cancel, ok := stored.(context.CancelFunc); ok {
		cancel()
	}
}

// acquire returns a worker that is ready for the request. The caller releases it.
func (p *Pool) acquire(ctx context.Context, module, key string) (*process, error) {
	if err := admit.Acquire(ctx, p.slots, 1); err != nil {
		return nil, err
	}
	w := p.takeIdle(module, key)
	if w != nil && w.loaded[module] {
		return w, nil
	}
	p.stopLoadingAhead(module)
	if w == nil {
		var err error
		if w, err = p.spawn(); err != nil {
			p.slots.Release(1)
			return nil, cannotStart(err)
		}
	}
	if err := p.awaitStart(ctx, w, module); err != nil {
		return nil, err
	}
	return w, nil
}

// awaitStart waits for a worker to be ready, which may take a compile of several seconds. That is no fault of the
// file's, so the call's clock stops. If the call ends first, the worker carries on for the sake of the next call.
// Unless awaitStart succeeds, it sees to the worker's release.
func (p *Pool) awaitStart(ctx context.Context, w *process, module string) error {
	defer admit.Waiting(ctx)()
	started := make(chan error)
	go func() {
		err := w.start(module)
		select {
		case started <- err:
		case <-ctx.Done():
			p.release(w)
		}
	}()
	select {
	case err := <-started:
		if err != nil {
			p.release(w)
		}
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// takeIdle returns the idle worker that has the least to do for the request, or nil if there is none.
func (p *Pool) takeIdle(module, key string) *process {
	p.mu.Lock()
	defer p.mu.Unlock()
	var best *process
	for _, w := range p.idle {
		if best == nil || w.readiness(module, key) >= best.readiness(module, key) {
			best = w
		}
	}
	if best != nil {
		best.idleTimer.Stop()
		p.removeIdle(best)
	}
	return best
}

// removeIdle reports whether the worker was idle. The caller holds p.mu.
func (p *Pool) removeIdle(w *process) bool {
	i := slices.Index(p.idle, w)
	if i >= 0 {
		p.idle = slices.Delete(p.idle, i, i+1)
	}
	return i >= 0
}

// release frees a worker's slot, and keeps the worker for a while if it is alive.
func (p *Pool) release(w *process) {
	defer p.slots.Release(1)
	p.mu.Lock()
	defer p.mu.Unlock()
	if w.alive.Err() == nil {
		p.idle = append(p.idle, w)
		w.idleTimer = time.AfterFunc(maxIdle, func() { p.endIfIdle(w) })
	}
}

func (p *Pool) endIfIdle(w *process) {
	p.mu.Lock()
	wasIdle := p.removeIdle(w)
	p.mu.Unlock()
	if wasIdle {
		w.kill()
		<-w.ended
		debug.FreeOSMemory()
	}
}

// spawn starts a worker, and forgets it when it ends.
func (p *Pool) spawn() (*process, error) {
	w, err := newProcess(p.open)
	if err != nil {
		return nil, err
	}
	p.running.Go(func() {
		w.wait()
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.removeIdle(w) {
			w.idleTimer.Stop()
		}
	})
	return w, nil
}
