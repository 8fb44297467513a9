package text

import (
	"context"
	"runtime"
	"time"

	"viewimage/env/fault"
)

// InOrder runs jobs 0 to n-1, a few at once, and gives take their results in order until it returns false. Once the
// deadline has come, if there is one, all jobs but the first are dropped, so that every call gets somewhere. It returns
// how many results were taken.
func InOrder[T any](
	ctx context.Context, deadline time.Time, n int, job func(ctx context.Context, i int) (T, error), take func(T) bool,
) (taken int, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	timed := ctx
	if !deadline.IsZero() {
		timed, cancel = context.WithDeadline(ctx, deadline)
		defer cancel()
	}
	type outcome struct {
		result T
		err    error
	}
	start := func(ctx context.Context, i int) chan outcome {
		done := make(chan outcome, 1)
		go func() {
			var o outcome
			defer func() { done <- o }()
			defer fault.Catch(&o.err)
			if o.err = ctx.Err(); o.err == nil {
				o.result, o.err = job(ctx, i)
			}
		}()
		return done
	}
	const mostAtOnce = 8 // for memory's sake
	atOnce := min(max(runtime.GOMAXPROCS(0), 2), mostAtOnce)
	var running []chan outcome
	for ; taken < n; taken++ {
		for i := taken + len(running); i < min(taken+atOnce, n); i++ {
			if i == 0 {
				running = append(running, start(ctx, i))
			} else {
				running = append(running, start(timed, i))
			}
		}
		o := <-running[0]
		switch running = running[1:]; {
		case o.err != nil && ctx.Err() == nil && timed.Err() != nil && taken > 0:
			return taken, nil
		case o.err != nil:
			return taken, o.err
		case !take(o.result):
			return taken + 1, nil
		}
	}
	return taken, nil
}
