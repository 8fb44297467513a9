package admit

import (
	"context"
	"runtime/debug"

	"golang.org/x/sync/semaphore"

	"viewimage/prep/internal/raster"
)

// smallBitmap is the most that needs no reservation. So few calls run at once that these cannot add up to much, and
// they must not queue behind large ones.
const smallBitmap = 32 << 20

// Memory bounds the bytes of the whole bitmaps that all calls hold at once.
type Memory struct {
	free *semaphore.Weighted
}

// NewMemory has room for one bitmap of the largest size that is allowed.
func NewMemory() *Memory { return &Memory{semaphore.NewWeighted(raster.MaxMemory)} }

type reservedKey struct{}

// Reserve does work once there is room for this many bytes. They must cover all that work holds: a reservation inside
// it passes at once, because two calls that each waited for a second one could wait for ever.
func (m *Memory) Reserve(ctx context.Context, bytes int64, work func(context.Context) error) error {
	if bytes <= smallBitmap || ctx.Value(reservedKey{}) != nil {
		return work(ctx)
	}
	bytes = min(bytes, raster.MaxMemory)
	if err := Acquire(ctx, m.free, bytes); err != nil {
		return err
	}
	defer m.free.Release(bytes)
	if bytes > raster.MaxMemory/4 {
		defer debug.FreeOSMemory() // left to itself, the collector would let the next bitmap double the heap
	}
	return work(context.WithValue(ctx, reservedKey{}, true))
}
