package handler

import (
	"context"
	"sync/atomic"
)

// gate bounds how much of one kind of work runs at once.
type gate struct {
	slots  chan struct{}
	outage atomic.Pointer[outage]
}

// outage fails the calls that are waiting when it is declared.
type outage struct {
	declared chan struct{}
	err      error
}

func newGate(slots int) *gate {
	g := &gate{slots: make(chan struct{}, slots)}
	g.outage.Store(&outage{declared: make(chan struct{})})
	return g
}

func (g *gate) enter(ctx context.Context) error {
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
func (g *gate) tryEnter() bool {
	select {
	case g.slots <- struct{}{}:
		return true
	default:
		return false
	}
}

func (g *gate) leave() { <-g.slots }

// failWaiters fails all that wait now. Behind a hung remote, each would otherwise wait out the time limits of all
// before it.
func (g *gate) failWaiters(err error) {
	o := g.outage.Swap(&outage{declared: make(chan struct{})})
	o.err = err
	close(o.declared)
}
