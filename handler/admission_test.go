package handler

import (
	"context"
	"errors"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"viewimage/env"
	"viewimage/prep"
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
		folder, _ := filepath.Abs("../testdata")
		local := env.Config{ID: "local", Cwd: folder}
		h := New(Settings{Environments: []env.Config{local}, Timeout: time.Minute, MaxFileBytes: 1 << 20})
		run := func(costly bool) error {
			c := &call{Handler: h, profile: profiles[0]}
			defer c.endAttempt()
			_, err := c.withFiles(t.Context(), func(ctx context.Context, _ prep.Options) (Result, error) {
				if costly {
					c.attempt.Costly()
					select {
					case <-ctx.Done():
					case <-time.After(50 * time.Second):
					}
				}
				return Result{}, ctx.Err()
			}, &file{environment: h.environments[0], given: "quarters.png"})
			return err
		}
		var calls sync.WaitGroup
		var failures atomic.Int32
		for range 5 * callSlots() {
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
