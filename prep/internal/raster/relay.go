package raster

import "sync/atomic"

// Relay overlaps two stages on two cores. It calls fill on free buffers until
// that reports the last one, and calls drain on each in order. A panic in either
// is raised again in the caller.
func Relay[T any](buffers []T, fill func(T) (last bool, err error), drain func(T) error) error {
	free, full := make(chan T, len(buffers)), make(chan T, len(buffers))
	for _, b := range buffers {
		free <- b
	}
	var (
		fillErr error
		fault   any
		stopped atomic.Bool
	)
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		defer close(full)
		defer func() { fault = recover() }()
		for b := range free {
			var last bool
			last, fillErr = fill(b)
			if fillErr != nil || stopped.Load() {
				return
			}
			full <- b
			if last {
				return
			}
		}
	}()
	defer func() {
		stopped.Store(true)
		close(free)
		<-ended
		if fault != nil {
			panic(fault)
		}
	}()
	for b := range full {
		if err := drain(b); err != nil {
			return err
		}
		free <- b
	}
	return fillErr
}
