package memo

import (
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestCallsShareWorkButNoFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c Cache
		runs := 0
		work := func() (int, int64, error) {
			time.Sleep(time.Second)
			if runs++; runs == 1 {
				return 0, 0, errors.New("cancelled")
			}
			return runs, 1, nil
		}
		var calls sync.WaitGroup
		results := make([]int, 5)
		for i := range results {
			calls.Go(func() { results[i], _ = Do(t.Context(), &c, "a", work) })
		}
		calls.Wait()
		if sum := results[0] + results[1] + results[2] + results[3] + results[4]; runs != 2 || sum != 8 {
			t.Errorf("got %v in %d runs, want one failure and the second run's result for the rest", results, runs)
		}
		time.Sleep(maxIdle + time.Second)
		if got, _ := Do(t.Context(), &c, "a", work); got != 3 {
			t.Errorf("got the result of run %d after the time to keep it, want 3", got)
		}
	})
}

func TestTheLeastUsedResultMakesRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c Cache
		made := ""
		for _, key := range "abacab" {
			time.Sleep(time.Second)
			_, _ = Do(t.Context(), &c, key, func() (rune, int64, error) {
				made += string(key)
				return key, maxBytes * 2 / 3, nil
			})
		}
		if made != "abcb" {
			t.Errorf("made %q, want abcb", made)
		}
	})
}
