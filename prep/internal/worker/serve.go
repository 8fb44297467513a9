package worker

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"viewimage/env/fault"
	"viewimage/prep/internal/worker/tiles"
)

const (
	roleVariable    = "VIEWIMAGE_DECODER"
	memoryLimit     = tiles.MemoryLimit
	overLimitStatus = 3
)

// A worker takes over here, so that any program that uses prep can be its own.
func init() {
	if os.Getenv(roleVariable) != "" {
		serve()
		os.Exit(0)
	}
}

// server is the state of a worker.
type server struct {
	parent    *pipe
	documents openDocuments
}

func serve() {
	s := server{parent: newPipe(os.Stdin, os.Stdout)}
	os.Stdout = os.Stderr // the libraries print there
	debug.SetMemoryLimit(memoryLimit / 2)
	go watchMemory()
	freeWhenIdle := time.AfterFunc(time.Hour, debug.FreeOSMemory)
	for {
		var q request
		if s.parent.decoder.Decode(&q) != nil {
			return
		}
		freeWhenIdle.Stop()
		r, err := s.answer(q)
		if err != nil {
			r = response{Failure: &failure{fault.Of(err).Kind, err.Error()}}
		}
		r.Kept = s.documents.keys()
		if s.parent.sendResponse(r) != nil {
			return
		}
		freeWhenIdle.Reset(time.Second)
	}
}

func (s *server) answer(q request) (r response, err error) {
	switch {
	case q.Start != nil && q.Start.Library == pdfLibrary:
		s.documents.instances, err = loadPDFium()
	case q.Start != nil:
		err = tiles.Load(q.Start.Library == av1Library)
	case q.PDF != nil:
		r, err = s.documents.answer(*q.PDF, s.parent)
	default:
		err = tiles.Decode(q.Tiles, func(pix []byte) error { return s.parent.send(workerMessage{Tile: true}, pix) })
	}
	return r, err
}

// watchMemory is a limit that works on every system, because PDFium's memory is part of Go's heap.
func watchMemory() {
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for range time.Tick(20 * time.Millisecond) {
		metrics.Read(samples)
		if int64(samples[0].Value.Uint64())+tiles.InUse() > memoryLimit {
			os.Exit(overLimitStatus)
		}
	}
}
