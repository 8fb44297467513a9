package paint

import (
	"context"
	"image"

	"viewimage/env/fault"
	"viewimage/prep/internal/raster"
)

const (
	// Layers may hold this many canvases at once, within the two bounds below.
	layersPerCanvas = 32
	leastLayerBytes = 64 << 20
	mostLayerBytes  = 256 << 20

	// scratchBytes is for the polygons and edges of one shape, of up to about a million points.
	scratchBytes = 128 << 20

	// Work is counted in units of about one painted pixel.
	maxWork        = 1 << 34
	workPerNode    = 128
	workPerSegment = 16
	workPerLook    = 1 << 20 // between looks at the context
	workPerShade   = 8
	workPerFilter  = 64
	bytesPerPixel  = 4
	bytesPerMiB    = 1 << 20
)

func bytesOf(size image.Point) int64 { return bytesPerPixel * int64(size.X) * int64(size.Y) }

func layerBytes(canvas image.Point) int64 {
	room := max(raster.MaxMemory-bytesOf(canvas)-cacheBytes-scratchBytes, 0)
	return min(max(layersPerCanvas*bytesOf(canvas), leastLayerBytes), mostLayerBytes, room)
}

// budget counts memory and work. After its first error, all drawing is skipped.
type budget struct {
	ctx            context.Context
	err            error
	held, mostHeld int64
	work, mostWork int64
	nextLook       int64
}

func newBudget(ctx context.Context, canvas image.Point) budget {
	return budget{ctx: ctx, mostHeld: layerBytes(canvas), mostWork: maxWork}
}

func (b *budget) fail(err error) {
	if b.err == nil {
		b.err = err
	}
}

// spend reports whether drawing may go on.
func (b *budget) spend(work int) bool {
	if b.work += int64(work); b.work >= b.nextLook {
		b.nextLook = b.work + workPerLook
		b.fail(b.ctx.Err())
		if b.work > b.mostWork {
			b.fail(fault.TooLarge.Errorf("drawing it takes more than the limit of %d pixel operations", b.mostWork))
		}
	}
	return b.err == nil
}

// newLayer returns a transparent layer, or nil if it is empty or drawing has to stop.
func (b *budget) newLayer(box image.Rectangle) *image.RGBA {
	if b.held+bytesOf(box.Size()) > b.mostHeld {
		b.fail(fault.TooLarge.Errorf("its layers need more than the limit of %d MiB at once", b.mostHeld/bytesPerMiB))
	}
	if box.Empty() || !b.spend(2*box.Dx()*box.Dy()) {
		return nil
	}
	b.held += bytesOf(box.Size())
	return image.NewRGBA(box)
}

func (b *budget) release(layer *image.RGBA) { b.held -= bytesOf(layer.Rect.Size()) }
