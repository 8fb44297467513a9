package schedule

import (
	"context"
	"errors"
	"sync"
	"time"
)

// clock is a context with a time limit that does not run while it is paused.
type clock struct {
	context.Context
	cancel context.CancelCauseFunc

	mu      sync.Mutex
	timer   *time.Timer
	left    time.Duration
	resumed time.Time
	pauses  int
}

func startClock(parent context.Context, limit time.Duration) *clock {
	c := &clock{left: limit, resumed: time.Now()}
	c.Context, c.cancel = context.WithCancelCause(parent)
	c.timer = time.AfterFunc(limit, func() { c.cancel(context.DeadlineExceeded) })
	return c
}

// Err tells a time-out from a cancel, as a context with a deadline does.
func (c *clock) Err() error {
	if errors.Is(context.Cause(c.Context), context.DeadlineExceeded) {
		return context.DeadlineExceeded
	}
	return c.Context.Err()
}

// pause may be called again before resume is. The clock runs on once all have resumed.
func (c *clock) pause() (resume func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pauses++
	if c.pauses == 1 {
		c.timer.Stop()
		c.left -= time.Since(c.resumed)
	}
	return c.resume
}

func (c *clock) resume() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pauses--
	if c.pauses == 0 && c.Context.Err() == nil {
		c.resumed = time.Now()
		c.timer.Reset(c.left)
	}
}

func (c *clock) remaining() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.pauses > 0 {
		return c.left
	}
	return c.left - time.Since(c.resumed)
}

func (c *clock) stop() {
	c.cancel(nil)
	c.timer.Stop()
}
