// Package admit tells whoever schedules calls what a call is about to cost. It travels in the context, because the
// cost often shows only deep inside a format.
package admit

import (
	"context"

	"golang.org/x/sync/semaphore"
)

// Scheduler is told what a call is about to cost, so that cheap calls need not wait behind costly ones. Its methods may
// be called many times, and from several goroutines.
type Scheduler interface {
	// Costly comes before slow or large work. It may end the call's context, to start the call again later.
	Costly()

	// Waiting comes before a wait for a worker, a converter or memory, and over is called after it.
	Waiting() (over func())
}

type schedulerKey struct{}

// With returns a context whose work reports to s.
func With(ctx context.Context, s Scheduler) context.Context {
	return context.WithValue(ctx, schedulerKey{}, s)
}

// Costly comes before slow or large work. If it fails, the call is to end now and start again later.
func Costly(ctx context.Context) error {
	if s, ok := ctx.Value(schedulerKey{}).(Scheduler); ok {
		s.Costly()
	}
	return ctx.Err()
}

// Waiting stops the call's clock until over is called, so that a wait for others is not blamed on its file.
func Waiting(ctx context.Context) (over func()) {
	if s, ok := ctx.Value(schedulerKey{}).(Scheduler); ok {
		return s.Waiting()
	}
	return func() {}
}

// Acquire takes n units of something scarce, such as workers or memory. The caller releases them.
func Acquire(ctx context.Context, scarce *semaphore.Weighted, n int64) error {
	if err := Costly(ctx); err != nil {
		return err
	}
	if scarce.TryAcquire(n) {
		return nil
	}
	defer Waiting(ctx)()
	return scarce.Acquire(ctx, n)
}
