package schedule

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestClockDoesNotRunWhilePaused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := startClock(t.Context(), time.Minute)
		time.Sleep(50 * time.Second)
		first, second := c.pause(), c.pause()
		first()
		time.Sleep(time.Hour)
		second()
		resumed := time.Now()
		<-c.Done()
		if ran := time.Since(resumed); ran != 10*time.Second || !errors.Is(c.Err(), context.DeadlineExceeded) {
			t.Errorf("it ran on for %v, and ended with %v", ran, c.Err())
		}
	})
}

func TestCheapCallPassesCostlyOnesWhichWaitOffTheClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := NewQueue()
		run := func(costly bool) error {
			leave, err := q.Run(t.Context(), time.Minute, func(ctx context.Context, a *Attempt) error {
				if costly {
					a.Costly()
					select {
					case <-ctx.Done():
					case <-time.After(50 * time.Second):
					}
				}
				return ctx.Err()
			})
			leave()
			return err
		}
		var calls sync.WaitGroup
		var failures atomic.Int32
		for range 5 * CallSlots() {
			calls.Go(func() {
				if run(true) != nil {
					failures.Add(1)
				}
			})
		}
		synctest.Wait()
		started := time.Now()
		if err := run(false); err != nil || time.Since(started) > 0 {
			t.Errorf("the cheap call waited %v: %v", time.Since(started), err)
		}
		calls.Wait()
		if failures.Load() > 0 || time.Since(started) != 250*time.Second {
			t.Errorf("%d costly calls failed, and all took %v", failures.Load(), time.Since(started))
		}
	})
}
