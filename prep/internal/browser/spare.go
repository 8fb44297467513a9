package browser

import (
	"context"
	"crypto/rand"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"
)

// spareDelay lets the call that has just used the browser finish first.
const spareDelay = 50 * time.Millisecond

// blank is a tab in a fresh context that has shown no page. It may still be opening.
type blank struct {
	tab    *Tab
	opened chan error
}

// openBlank does not stop for any caller, or nobody would know what to discard.
func (p *process) openBlank() *blank {
	t := &Tab{process: p, host: strings.ToLower(rand.Text()) + ".invalid", turn: semaphore.NewWeighted(1)}
	t.frozen = make(chan struct{})
	t.life, t.end = context.WithCancelCause(context.Background())
	b := &blank{t, make(chan error, 1)}
	go func() { b.opened <- t.open(p.life) }()
	return b
}

// keepSpare opens the next page's tab ahead if the browser is idle, since that is about half the work of a load.
func (p *Pool) keepSpare() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.users == 0 && p.current != nil && p.current.spare.Load() == nil {
		p.current.spare.Store(p.current.openBlank())
	}
}

// newTab takes the spare tab, unless there is none or it has crashed meanwhile.
func (p *process) newTab(ctx context.Context) (*Tab, error) {
	if spare := p.spare.Swap(nil); spare != nil {
		if t, err := spare.await(ctx); err == nil || ctx.Err() != nil {
			return t, err
		}
	}
	return p.openBlank().await(ctx)
}

func (b *blank) await(ctx context.Context) (*Tab, error) {
	select {
	case err := <-b.opened:
		if err == nil {
			err = context.Cause(b.tab.life)
		}
		if err != nil {
			b.tab.discard()
		}
		return b.tab, err
	case <-ctx.Done():
		go func() {
			<-b.opened
			b.tab.discard()
		}()
		return nil, ctx.Err()
	}
}
