// Package browser has the installed Chrome, Edge or Chromium draw pages that may be hostile. The browser reads no file
// and reaches no address: each tab is served from a made-up origin of its own, by a function of the caller's.
//
// A [Pool] keeps one process warm. That speaks the DevTools protocol (devtools.go), loads a [Tab] (load.go), asks for
// its files (serve.go), stops its scripts (settle.go, workers.go), and draws it (draw.go).
package browser

import (
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"viewimage/env/fault"
	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/convert"
)

const (
	maxLoading = 2
	maxIdle    = time.Minute
)

// Pool starts a browser when one is first needed, and ends it once it has been idle for a minute.
type Pool struct {
	loading  *semaphore.Weighted
	starting *semaphore.Weighted
	ended    sync.WaitGroup // of all processes, with their folders removed

	lifetime context.Context
	end      context.CancelFunc

	mu      sync.Mutex
	current *process
	users   int
	idle    *time.Timer
}

// NewPool starts nothing.
func NewPool() *Pool {
	p := &Pool{loading: semaphore.NewWeighted(maxLoading), starting: semaphore.NewWeighted(1)}
	p.lifetime, p.end = context.WithCancel(context.Background())
	return p
}

// Close ends the browser, and waits until its files are removed.
func (p *Pool) Close() {
	p.end()
	_ = p.starting.Acquire(context.Background(), 1) // only a context can make it fail
	defer p.starting.Release(1)
	p.ended.Wait()
}

// Open loads a page, and waits until it has settled. From then on it runs no script and gets no file. The caller closes
// the tab, which otherwise lasts as long as the browser.
func (p *Pool) Open(ctx context.Context, page Page) (*Tab, error) {
	if err := admit.Acquire(ctx, p.loading, 1); err != nil {
		return nil, err
	}
	defer p.loading.Release(1)
	defer p.use()()
	for {
		running, wasWarm, err := p.process(ctx)
		if err != nil {
			return nil, err
		}
		tab, err := running.load(ctx, page)
		if err == nil {
			tab.pool = p
			return tab, nil
		}
		// A browser that others have used may have ended through no fault of this page.
		if !wasWarm || running.life.Err() == nil || ctx.Err() != nil {
			return nil, err
		}
	}
}

// use keeps the browser from being ended for idleness until done is called.
func (p *Pool) use() (done func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.users++; p.idle != nil {
		p.idle.Stop()
	}
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.users--; p.users == 0 {
			p.idle = time.AfterFunc(maxIdle, p.endIfIdle)
			time.AfterFunc(spareDelay, p.keepSpare)
		}
	}
}

func (p *Pool) endIfIdle() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.users == 0 && p.current != nil {
		p.current.kill()
		p.current = nil
	}
}

// process is the running browser, or else the first of those installed that starts.
func (p *Pool) process(ctx context.Context) (_ *process, wasWarm bool, err error) {
	if err := admit.Acquire(ctx, p.starting, 1); err != nil {
		return nil, false, err
	}
	defer p.starting.Release(1)
	p.mu.Lock()
	current := p.current
	p.mu.Unlock()
	if current != nil && current.life.Err() == nil {
		return current, true, nil
	}
	failure := convert.Missing(convert.Web)
	for _, path := range convert.Browsers() {
		started, err := p.start(ctx, path)
		if err == nil {
			p.mu.Lock()
			defer p.mu.Unlock()
			p.current = started
			return started, false, nil
		}
		if errors.Is(failure, fault.NoProgram) || ctx.Err() != nil {
			failure = err
		}
	}
	return nil, false, failure
}

func (p *Pool) start(ctx context.Context, path string) (*process, error) {
	running, kill := context.WithCancel(p.lifetime)
	program, err := convert.StartBrowser(running, path)
	if err != nil {
		kill()
		return nil, err
	}
	life, die := context.WithCancelCause(context.Background())
	started := &process{life: life, commands: program.Commands, kill: kill}
	p.ended.Go(func() { die(program.Wait()) })
	go func() {
		started.listen(program.Answers)
		time.AfterFunc(time.Second, kill) // time to end by itself, so that its status tells why
	}()
	if err = started.intercept(ctx); err == nil {
		err = started.meetWorkers(ctx, "", sharedWorkers)
	}
	if err != nil {
		kill()
		return nil, err
	}
	return started, nil
}
