package child

import (
	"context"
	"errors"
	"os"
	"time"
)

const (
	memoryInterval = 50 * time.Millisecond // near the limit
	fastestGrowth  = 8 << 20               // bytes in a millisecond
)

// ErrMemory ends a program that passed the memory of its [Limits].
var ErrMemory = errors.New("it took too much memory")

// watchMemory kills a process and its children if together they pass the limit, which only Linux can tell. Call end
// once the process has been waited for: it fails if that is why the process ended.
//
// A limit set with setrlimit would not do. It holds for each process alone, it counts memory that is only reserved, and
// a program that meets it fails just as it does on a damaged file.
func watchMemory(p *os.Process, limit int64) (end func() error) {
	running, stop := context.WithCancel(context.Background())
	verdict := make(chan error, 1)
	go func() {
		defer close(verdict)
		if passesLimit(running, p.Pid, limit) {
			_ = killGroup(p) // it may just have ended
			verdict <- ErrMemory
		}
	}()
	return func() error {
		stop()
		return <-verdict
	}
}

// passesLimit watches a process group until it passes the limit, or until ctx ends. It looks again by the time that the
// group could have got there, so that an idle browser costs little.
func passesLimit(ctx context.Context, group int, limit int64) bool {
	for room := limit; room >= 0; room = limit - groupMemory(group) {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(max(memoryInterval, time.Duration(room/fastestGrowth)*time.Millisecond)):
		}
	}
	return true
}
