package main

import (
	"bytes"
	"io"
	"os"
	"runtime"
	"runtime/debug"
)

const (
	// gcPercent is below Go's 100 because the heap is mostly pixels, which cost little to collect.
	gcPercent = 50

	// headroom is what a usual call allocates. Without it, Go would stop three times in each call to collect.
	headroom = 20 << 20

	// longReply tells a reply with a picture from those that leave little garbage.
	longReply = 64 << 10
)

// ballast makes the headroom, since Go has no setting for a least heap. It is never touched, so it takes no memory.
var ballast []byte //nolint:unused // it only has to exist

// tuneCollector leaves the collector alone if the user has set it. It must run before anything is freed: Go would
// clear, and so touch, a ballast that lay in used memory.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(gcPercent)
		ballast = make([]byte, headroom*100/gcPercent)
	}
}

// collectingWriter collects garbage once a picture has been written. Nobody waits for that, and the next call then
// reuses the memory of the last.
type collectingWriter struct {
	out     io.Writer
	written int // since the last collection
	due     chan struct{}
}

func collectBetweenCalls(out io.Writer) io.Writer {
	w := &collectingWriter{out: out, due: make(chan struct{}, 1)}
	go func() {
		for range w.due {
			runtime.GC()
		}
	}()
	return w
}

func (w *collectingWriter) Write(p []byte) (int, error) {
	n, err := w.out.Write(p)
	w.written += n
	if w.written >= longReply && bytes.HasSuffix(p, []byte("\n")) {
		w.written = 0
		select {
		case w.due <- struct{}{}:
		default:
		}
	}
	return n, err
}
