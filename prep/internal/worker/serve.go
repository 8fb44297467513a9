package worker

import (
	"encoding/gob"
	"errors"
	"image"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"viewimage/prep/internal/format/heif"
	"viewimage/prep/internal/raster"
)

const (
	roleVariable    = "VIEWIMAGE_DECODER"
	memoryLimit     = 1536 << 20
	overLimitStatus = 3
)

// request is for tiles, or else for a page of a PDF.
type request struct {
	Tiles []heif.Tile

	PDF  []byte
	Page int
	Draw *raster.Want // nil asks only for the measures
}

type response struct {
	Images []*raster.Image
	Pages  int
	Size   image.Point

	MarksMissing bool

	Failure     string
	Unsupported bool
}

var errUnsupported = errors.New("it needs a password")

func (r response) err() error {
	switch {
	case r.Unsupported:
		return raster.Unsupported("%s", r.Failure)
	case r.Failure != "":
		return errors.New(r.Failure)
	}
	return nil
}

// A worker takes over here, so that any program that uses prep can be its own.
func init() {
	if os.Getenv(roleVariable) != "" {
		serve()
		os.Exit(0)
	}
}

func serve() {
	requests, responses := gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout)
	os.Stdout = os.Stderr // the libraries print there
	debug.SetMemoryLimit(memoryLimit / 2)
	go watchMemory()
	tidy := time.AfterFunc(time.Hour, debug.FreeOSMemory)
	for {
		var q request
		if requests.Decode(&q) != nil {
			return
		}
		tidy.Stop()
		if responses.Encode(answer(q)) != nil {
			return
		}
		tidy.Reset(time.Second)
	}
}

func answer(q request) (r response) {
	var err error
	if q.PDF != nil {
		r, err = answerPDF(q)
	} else {
		r.Images, err = decodeTiles(q.Tiles)
	}
	if err != nil {
		return response{Failure: err.Error(), Unsupported: errors.Is(err, errUnsupported)}
	}
	return r
}

// watchMemory is a limit that works on every system: WebAssembly's memory is
// part of Go's heap.
func watchMemory() {
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for range time.Tick(20 * time.Millisecond) {
		if metrics.Read(samples); samples[0].Value.Uint64() > memoryLimit {
			os.Exit(overLimitStatus)
		}
	}
}
