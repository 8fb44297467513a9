// Package worker runs the WebAssembly decoders in a child process of this same
// binary, because they cannot be cancelled and they keep their memory.
package worker

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"viewimage/env/child"
	"viewimage/prep/internal/format/heif"
	"viewimage/prep/internal/raster"
)

const (
	maxWorkers = 2
	maxIdle    = 10 * time.Second
)

// Pool starts workers when they are needed, and ends them when they are idle.
type Pool struct {
	turns   chan struct{}
	running sync.WaitGroup

	mu   sync.Mutex
	idle []*process
}

// NewPool starts nothing.
func NewPool() *Pool { return &Pool{turns: make(chan struct{}, maxWorkers)} }

// Close ends the workers. No call may be running.
func (p *Pool) Close() {
	for range maxWorkers {
		p.turns <- struct{}{}
	}
	for w := p.takeIdle(); w != nil; w = p.takeIdle() {
		w.kill()
	}
	p.running.Wait()
}

// Tiles is a heif.Codec.
func (p *Pool) Tiles(ctx context.Context, tiles []heif.Tile) ([]*raster.Image, error) {
	r, err := p.ask(ctx, request{Tiles: tiles})
	return r.Images, err
}

func (p *Pool) ask(ctx context.Context, q request) (r response, err error) {
	select {
	case p.turns <- struct{}{}:
		defer func() { <-p.turns }()
	case <-ctx.Done():
		return r, ctx.Err()
	}
	w := p.takeIdle()
	if w == nil {
		if w, err = p.start(); err != nil {
			return r, fmt.Errorf("%w: it could not start: %s", raster.ErrCrashed, err.Error())
		}
	}
	stop := context.AfterFunc(ctx, w.kill)
	if err = w.requests.Encode(q); err == nil {
		err = w.responses.Decode(&r)
	}
	if !stop() {
		return r, ctx.Err()
	}
	if err != nil {
		return r, w.obituary()
	}
	p.rest(w)
	return r, r.err()
}

func (p *Pool) takeIdle() *process {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.idle) > 0 {
		w := p.idle[len(p.idle)-1]
		p.idle = p.idle[:len(p.idle)-1]
		if w.timer.Stop() {
			return w
		}
	}
	return nil
}

func (p *Pool) rest(w *process) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, w)
	w.timer = time.AfterFunc(maxIdle, func() {
		w.kill()
		<-w.ended
		debug.FreeOSMemory()
	})
}

// process is one worker.
type process struct {
	requests  *gob.Encoder
	responses *gob.Decoder
	kill      context.CancelFunc
	timer     *time.Timer
	ended     chan struct{}
	status    error
}

func (p *Pool) start() (*process, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	ctx, kill := context.WithCancel(context.Background())
	cmd := child.Command(ctx, self)
	cmd.Env = append(os.Environ(), roleVariable+"=1")
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err = errors.Join(inErr, outErr); err == nil {
		err = cmd.Start()
	}
	if err != nil {
		kill()
		return nil, err
	}
	w := &process{requests: gob.NewEncoder(in), responses: gob.NewDecoder(out), kill: kill, ended: make(chan struct{})}
	p.running.Go(func() {
		w.status = child.Wait(cmd)
		p.mu.Lock()
		defer p.mu.Unlock()
		p.idle = slices.DeleteFunc(p.idle, func(other *process) bool { return other == w })
		close(w.ended)
	})
	return w, nil
}

func (w *process) obituary() error {
	w.kill()
	<-w.ended
	if exit, ok := errors.AsType[*exec.ExitError](w.status); ok && exit.ExitCode() == overLimitStatus {
		return fmt.Errorf("decoding it takes more than %d MiB: %w", memoryLimit>>20, raster.ErrTooLarge)
	}
	return fmt.Errorf("%w: %s", raster.ErrCrashed, fmt.Sprint(w.status))
}
