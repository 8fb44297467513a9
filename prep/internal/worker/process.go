package worker

import (
	"bytes"
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"viewimage/env/child"
	"viewimage/env/fault"
)

// process is the parent's handle on one worker. One goroutine at a time uses it.
type process struct {
	cmd    *child.Cmd
	pipe   *pipe
	stderr memoryComplaints

	alive context.Context
	kill  context.CancelFunc
	ended chan struct{}

	idleTimer *time.Timer
	loaded    map[string]bool // by the module's name
	kept      []string        // the keys of its open documents
}

func newProcess(ctx context.Context) (*process, error) {
	if !canBeWorker {
		return nil, errors.New("this program does not call TakeOver")
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	w := &process{ended: make(chan struct{}), loaded: map[string]bool{}}
	w.alive, w.kill = context.WithCancel(ctx)
	w.cmd = child.Command(w.alive, self)
	// The user's own GOTRACEBACK could change the exit status of a panic.
	w.cmd.Env = append(os.Environ(), roleVariable+"=1", "GOTRACEBACK=single")
	w.cmd.Stderr = &w.stderr
	in, inErr := w.cmd.StdinPipe()
	out, outErr := w.cmd.StdoutPipe()
	if err = errors.Join(inErr, outErr); err == nil {
		err = w.cmd.Start()
	}
	if err != nil {
		w.kill()
		return nil, err
	}
	w.pipe = newPipe(out, in)
	return w, nil
}

func (w *process) wait() {
	_ = w.cmd.Wait() // cmd.ProcessState says how it ended
	w.kill()
	close(w.ended)
}

// readiness is higher the less a worker must do before it can answer a request.
func (w *process) readiness(module, key string) int {
	switch {
	case !w.loaded[module]:
		return 0
	case !slices.Contains(w.kept, key):
		return 1
	}
	return 2
}

// start returns when the worker can decode. No file has reached it yet, so every failure is the machine's.
func (w *process) start(module string) error {
	ctx, cancel := context.WithTimeout(context.Background(), maxStart)
	defer cancel()
	err := w.ask(ctx, request{Module: module, Load: true}, &exchange{})
	if err == nil {
		w.loaded[module] = true
		return nil
	}
	w.kill()
	if errors.Is(err, fault.Machine) {
		return err
	}
	return cannotStart(err)
}

// ask kills the worker if ctx ends first, since nothing else can stop a decoder.
func (w *process) ask(ctx context.Context, q request, e *exchange) error {
	stop, settled := context.AfterFunc(ctx, w.kill), false
	// After a cancel, or a panic in the sink, the next call must not get the rest of this answer.
	defer func() {
		if !settled {
			w.kill()
		}
	}()
	r, err := e.run(w.pipe, q)
	if settled = stop(); !settled {
		return ctx.Err()
	}
	if err != nil {
		return w.whyItEnded(err)
	}
	w.kept = r.Kept
	if e.readErr != nil {
		return e.readErr
	}
	if r.Failure != nil {
		return r.Failure.Kind.Errorf("%s", r.Failure.Text)
	}
	return nil
}

// panicStatus is how a Go program exits on a panic or a fatal error.
const panicStatus = 2

// whyItEnded tells a fault of the file from one of the machine, once the pipe to a worker has failed.
func (w *process) whyItEnded(pipeErr error) error {
	w.kill()
	<-w.ended
	switch status := w.cmd.ProcessState.ExitCode(); {
	case status == overLimitStatus:
		return ErrOverLimit
	case w.stderr.seen:
		return ErrNoMemory
	case status == panicStatus:
		return fault.Crashed.Errorf("%s", w.cmd.ProcessState)
	case errors.Is(pipeErr, errProtocol):
		return fault.Crashed.Errorf("%s", pipeErr.Error())
	}
	return fault.Machine.Errorf("The decoder's process was ended from outside (%s), "+
		"as happens when memory runs out. Try again, and free some memory if it recurs.", w.cmd.ProcessState)
}

func cannotStart(err error) error {
	return fault.Machine.Errorf("The decoder's process could not start (%v). Restart the server "+
		"if its program was moved or replaced; otherwise check the limits on processes and memory.", err)
}

// memoryComplaints watches a worker's stderr for the Go runtime's report that it could get no memory, which has the
// same exit status as a panic.
type memoryComplaints struct {
	seen bool
}

func (m *memoryComplaints) Write(text []byte) (int, error) {
	for _, words := range []string{"runtime: out of memory", "fatal error: out of memory", "cannot allocate memory"} {
		m.seen = m.seen || bytes.Contains(text, []byte(words))
	}
	return len(text), nil
}
