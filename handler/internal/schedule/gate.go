package schedule

import (
	"context"
	"sync/atomic"
)

// Gate bounds how much of one kind of work runs at once.
type Gate struct {
	slots  chan struct{}
	outage atomic.Pointer[outage]
}

// outage fails the calls that are waiting when it is declared.
type outage struct {
	declared chan struct{}
	err      error
}

// NewGate returns a gate that lets so many in.
func NewGate(slots int) *Gate {
	g := &Gate{slots: make(chan struct{}, slots)}
	g.outage.Store(&outage{declared: make(chan struct{})})
	return g
}

// Enter waits for a slot.
func (g *Gate) Enter(ctx context.Context) error {
	o := g.outage.Load()
	select {
	case g.slots <- struct{}{}:
		return nil
	case <-o.declared:
		return o.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// tryEnter enters only if that takes no wait.
func (g *Gate) tryEnter() bool {
	select {
	case g.slots <- struct{}{}:
		return true
	default:
		return false
	}
}

// Leave gives a slot back.
func (g *Gate) Leave() { <-g.slots }

func (g *Gate) failWaiters(err error) {
	o := g.outage.Swap(&outage{declared: make(chan struct{})})
	o.err = err
	close(o.declared)
}
