package convert

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"time"

	"viewimage/prep/internal/raster"
)

const (
	// memoryLimit is for one run of a program, with all that it starts. docs/formats.md has what large files need.
	memoryLimit    = 4 << 30
	memoryInterval = 50 * time.Millisecond
)

// overMemory names a program that was ended for passing the limit.
type overMemory string

func (program overMemory) Error() string {
	return fmt.Sprintf("reading it with %s takes more than %d MiB of memory", string(program), memoryLimit>>20)
}

func (overMemory) Unwrap() error { return raster.ErrTooLarge }

// watchMemory kills a started command and its children if together they pass the limit, which only Linux can tell. Call
// end once the command has been waited for: it fails if that is why the command ended.
//
// A limit set with setrlimit would not do. It holds for each process alone, it counts memory that is only reserved, and
// a program that meets it fails just as it does on a damaged file.
func watchMemory(cmd *exec.Cmd) (end func() error) {
	running, stop := context.WithCancel(context.Background())
	verdict := make(chan error, 1)
	go func() {
		defer close(verdict)
		if passesLimit(running, cmd.Process.Pid) {
			_ = cmd.Cancel() // it may just have ended
			verdict <- overMemory(filepath.Base(cmd.Path))
		}
	}()
	return func() error {
		stop()
		return <-verdict
	}
}

// passesLimit watches a process group until it passes the limit, or until ctx ends.
func passesLimit(ctx context.Context, group int) bool {
	for ticks := time.Tick(memoryInterval); ; {
		select {
		case <-ctx.Done():
			return false
		case <-ticks:
			if groupMemory(group) > memoryLimit {
				return true
			}
		}
	}
}
