package prep

import (
	"context"
	"runtime/debug"

	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render/resample"
)

// decode reads the region's rows and scales them as they come. The result is
// not yet upright.
func decode(ctx context.Context, j *job) (err error) {
	turn := j.page.Orientation
	want := raster.Want{Region: turn.Stored(j.region, j.page.Size), Size: turn.Size(j.size), FullChroma: !j.photo}
	scaler := resample.New(want, turn)
	if err := j.holding(ctx, func() error { return j.page.Decode(ctx, want, scaler) }); err != nil {
		return err
	}
	j.out.Caveats = raster.JoinCaveats(j.page.Caveats, scaler.Caveats())
	j.pixels, err = scaler.Image()
	return err
}

func verify(ctx context.Context, j *job) error {
	return j.holding(ctx, func() error { return j.page.Verify(ctx) })
}

// holding does work once there is room for what the page's decoder holds.
func (j *job) holding(ctx context.Context, work func() error) error {
	if j.alreadyHeld {
		return work()
	}
	release, err := j.page.preparer.hold(ctx, j.page.Memory)
	if err != nil {
		return err
	}
	defer release()
	return work()
}

// hold waits until a bitmap of this many bytes fits beside those of other calls.
func (p *Preparer) hold(ctx context.Context, bytes int64) (release func(), err error) {
	if bytes == 0 {
		return func() {}, nil // no reason to queue behind large ones
	}
	if err := p.memory.Acquire(ctx, bytes); err != nil {
		return nil, err
	}
	return func() {
		// Left to itself, the collector would let the next bitmap double the heap.
		if bytes > raster.MaxMemory/4 {
			debug.FreeOSMemory()
		}
		p.memory.Release(bytes)
	}, nil
}
