package worker

import (
	"errors"
	"io"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"viewimage/env/fault"
)

const (
	roleVariable    = "VIEWIMAGE_DECODER"
	overLimitStatus = 3
)

// MemoryLimit ends a worker that takes more.
const MemoryLimit = 1536 << 20

// OffHeap is where a module counts the bytes that it holds outside Go's heap.
var OffHeap atomic.Int64

// ErrOverLimit is a file that takes more than [MemoryLimit].
var ErrOverLimit = fault.TooLarge.Errorf("decoding it takes more than %d MiB", MemoryLimit>>20)

// ErrNoMemory is the system's refusal, short of the limit.
var ErrNoMemory = fault.Machine.Errorf("The system refused memory to the decoder's process. " +
	"Free some memory or raise the limit on it, and try again.")

// canBeWorker keeps a program that does not call [TakeOver] from starting copies of itself without end.
var canBeWorker bool

// TakeOver serves the modules and exits, if this process was started as a worker. Otherwise it returns at once. A
// program that uses a [Pool] calls it first, in main or TestMain.
func TakeOver(modules ...AnyModule) {
	canBeWorker = true
	if os.Getenv(roleVariable) == "" {
		return
	}
	byName := map[string]AnyModule{}
	for _, m := range modules {
		byName[m.name()] = m
	}
	serve(byName)
	os.Exit(0)
}

func serve(modules map[string]AnyModule) {
	parent := &Parent{newPipe(os.Stdin, os.Stdout)}
	os.Stdout = os.Stderr // the libraries print there
	debug.SetMemoryLimit(MemoryLimit / 2)
	go watchMemory()
	freeWhenIdle := time.AfterFunc(time.Hour, debug.FreeOSMemory)
	for {
		var q request
		if parent.pipe.decoder.Decode(&q) != nil {
			return
		}
		freeWhenIdle.Stop()
		var r response
		answer, err := modules[q.Module].serve(q, parent)
		if err != nil {
			answer, r.Failure = nil, &failure{fault.Of(err).Kind, err.Error()}
		}
		for _, m := range modules {
			r.Kept = append(r.Kept, m.kept()...)
		}
		if parent.pipe.sendWith(workerMessage{Response: &r}, answer) != nil {
			return
		}
		freeWhenIdle.Reset(time.Second)
	}
}

// watchMemory is a limit that works on every system.
func watchMemory() {
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for range time.Tick(20 * time.Millisecond) {
		metrics.Read(samples)
		if int64(samples[0].Value.Uint64())+OffHeap.Load() > MemoryLimit {
			os.Exit(overLimitStatus)
		}
	}
}

// Parent is a module's way to the [Exchange] of the request that it is answering.
type Parent struct {
	pipe *pipe
}

// Send hands over the next of [Exchange.Pictures].
func (p *Parent) Send(pix []byte) error { return p.pipe.send(workerMessage{Picture: true}, pix) }

// errRead stands for the true error, which the parent keeps.
var errRead = errors.New("the file could not be read")

// Fetch fills dst, which has at most [MaxFetch] bytes, from [Exchange.File].
func (p *Parent) Fetch(dst []byte, offset int64) error {
	if err := p.pipe.send(workerMessage{Read: &readRequest{offset, len(dst)}}); err != nil {
		return err
	}
	var reply readReply
	if err := p.pipe.decoder.Decode(&reply); err != nil {
		return err
	}
	if reply.Failed {
		return errRead
	}
	_, err := io.ReadFull(p.pipe.in, dst)
	return err
}
