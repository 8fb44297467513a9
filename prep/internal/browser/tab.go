package browser

import (
	"context"
	"encoding/json"
	"errors"
	"image"
	"sync"
	"sync/atomic"
	"time"

	"viewimage/env/fault"
	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/document"

	"golang.org/x/sync/semaphore"
)

// Page is what to load.
type Page struct {
	Path        string // of its address
	Serve       Server
	Viewport    document.Viewport
	Transparent bool // it is not laid on white
}

// Tab is a page in a context of its own, which shares no storage with any other. Several goroutines may use it.
type Tab struct {
	Size    image.Point // of all its content, in CSS pixels
	Console Console

	pool                    *Pool
	process                 *process
	context, frame, session string // as the browser names them
	host                    string
	density                 int
	inView                  image.Rectangle // is quicker to draw than the rest
	turn                    *semaphore.Weighted
	life                    context.Context
	end                     context.CancelCauseFunc
	frozen                  chan struct{} // is closed once its scripts are to stop
	requests, answered      atomic.Int64

	mu      sync.Mutex
	serve   Server // nil once it has settled
	serving context.Context
	heard   Console
}

// ErrClosed is a tab that was closed, or whose browser ended, before it was needed again.
var ErrClosed = errors.New("the browser's tab was closed")

var errCrashed = fault.Refused.Errorf("the browser's tab crashed on it, maybe for lack of memory")

// IsOpen reports whether the tab can still be drawn.
func (t *Tab) IsOpen() bool { return t.life.Err() == nil && t.process.life.Err() == nil }

// Close does not wait, but lets a use that has begun finish.
func (t *Tab) Close() {
	go func() {
		_ = t.turn.Acquire(context.Background(), 1) // only a context can make it fail
		defer t.turn.Release(1)
		t.discard()
	}()
}

// discard ends the tab at once. A browser that cannot even do that hangs, and is ended.
func (t *Tab) discard() {
	const patience = 10 * time.Second
	t.end(ErrClosed)
	t.process.tabs.Delete(t.session)
	t.process.tabs.Delete(t.host)
	t.process.tabs.Delete(t.context)
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		_ = t.process.call(ctx, "", "Target.disposeBrowserContext", inContext{t.context}, nil)
		if ctx.Err() != nil {
			t.process.kill()
		}
	}()
}

type inContext struct {
	ID string `json:"browserContextId"`
}

// inTurn does one thing at a time with a settled tab. What fails may have left it busy, so it is then discarded.
func (t *Tab) inTurn(ctx context.Context, work func() error) error {
	if err := admit.Acquire(ctx, t.turn, 1); err != nil {
		return err
	}
	defer t.turn.Release(1)
	defer t.pool.use()()
	if !t.IsOpen() {
		return ErrClosed
	}
	err := work()
	if err != nil {
		t.discard()
	}
	return err
}

func (t *Tab) call(ctx context.Context, method string, params, result any) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(t.life, func() { cancel(context.Cause(t.life)) })()
	return t.process.call(ctx, t.session, method, params, result)
}

// Evaluate decodes the value of a script, which sees the page but none of the page's scripts. It must not wait for
// anything.
func (t *Tab) Evaluate(ctx context.Context, script string, value any) error {
	return t.inTurn(ctx, func() error { return t.evaluateApart(ctx, script, value) })
}

func (t *Tab) evaluateApart(ctx context.Context, script string, value any) error {
	world, err := t.newWorld(ctx)
	if err != nil {
		return err
	}
	return t.evaluate(ctx, world, script, value)
}

// newWorld has the page, but none of its scripts' globals.
func (t *Tab) newWorld(ctx context.Context) (int, error) {
	var world struct{ ExecutionContextID int }
	err := t.call(ctx, "Page.createIsolatedWorld", struct {
		Frame string `json:"frameId"`
	}{t.frame}, &world)
	return world.ExecutionContextID, err
}

// evaluate runs a script in a world, or with 0 among the page's own scripts.
func (t *Tab) evaluate(ctx context.Context, world int, script string, value any) error {
	var evaluated struct {
		Result           struct{ Value json.RawMessage }
		ExceptionDetails *exception
	}
	err := t.call(ctx, "Runtime.evaluate", struct {
		Script  string `json:"expression"`
		World   int    `json:"contextId,omitempty"`
		Await   bool   `json:"awaitPromise"`
		ByValue bool   `json:"returnByValue"`
	}{script, world, true, true}, &evaluated)
	switch {
	case err != nil:
		return err
	case evaluated.ExceptionDetails != nil:
		return &refusal{"a script of ours failed in the page: " + evaluated.ExceptionDetails.String()}
	case value == nil:
		return nil
	}
	return json.Unmarshal(evaluated.Result.Value, value)
}
