// Package tiles decodes the HEVC and AV1 pictures that HEIC and AVIF files are made of. It runs libheif and libavif
// as WebAssembly, which cannot be cancelled, so only a worker uses it.
package tiles

import (
	"errors"
	"runtime"
	"sync/atomic"

	"viewimage/env/fault"
	"viewimage/prep/internal/format/heif"
	"viewimage/prep/internal/raster"

	"viewimage/prep/internal/worker"
)

var errCodec = fault.Damaged.Errorf("its codec could not decode it") // the libraries' own words are stack traces

// Decode hands on the RGBA pixels of each tile in turn, while other cores decode the next ones. The pixels are gone
// once emit returns.
func Decode(tiles []heif.Tile, emit func(pix []byte) error) (err error) {
	if tiles[0].Frame > 0 {
		return lastSequence.emitFrame(tiles[0], emit)
	}
	lastSequence.forget()
	var failed atomic.Bool
	queue := make(chan chan decoded, lookAhead(tiles[0]))
	go func() {
		defer close(queue)
		for i := 0; i < len(tiles) && !failed.Load(); i++ {
			result := make(chan decoded, 1)
			queue <- result
			go func() { result <- decode(tiles[i], likelyRoom(tiles[i])) }()
		}
	}()
	for result := range queue {
		d := <-result
		if err == nil {
			err = d.err
		}
		if err == nil {
			err = emit(d.pix)
		}
		d.instance.close()
		failed.Store(err != nil)
	}
	return err
}

// lookAhead is how many tiles are decoded beside the one that is awaited. A pixel takes up to 20 bytes meanwhile.
func lookAhead(t heif.Tile) int {
	const mostCores, mostPixels = 8, 32 << 20
	return min(runtime.GOMAXPROCS(0), mostCores, int(mostPixels/max(raster.Bytes(t.Size, 1), 1)))
}

// decoded has pixels that may lie in the instance's memory.
type decoded struct {
	pix      []byte
	frame    func(index int) []byte // of AV1
	instance *instance
	err      error
}

// likelyRoom is ample for a tile. Reserving the whole limit for each would fail where addresses are rationed, as by
// ulimit -v.
func likelyRoom(t heif.Tile) int {
	const fixedBytes, pixelBytes = 32 << 20, 32
	return int(min(fixedBytes+raster.Bytes(t.Size, pixelBytes)+2*int64(len(t.Data)), worker.MemoryLimit))
}

// decode starts again with all the room there is, if the tile needs more than it was given.
func decode(t heif.Tile, room int) decoded {
	d := decodeIn(t, room)
	if errors.Is(d.err, errOutgrown) {
		d.instance.close()
		return decodeIn(t, worker.MemoryLimit)
	}
	return d
}

// decodeIn gives each tile an instance of its own, so that one cannot spoil the next.
func decodeIn(t heif.Tile, room int) (d decoded) {
	if d.instance, d.err = newInstance(t.AV1, room); d.err != nil {
		return d
	}
	if t.AV1 {
		if d.frame = decodeAV1(d.instance, t); !d.instance.failed {
			d.pix = d.frame(t.Frame)
			d.instance.failed = d.pix == nil
		}
	} else {
		d.pix = decodeHEVC(d.instance, t)
	}
	d.err = d.instance.fault()
	return d
}
