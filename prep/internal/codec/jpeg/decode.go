package jpeg

import (
	"context"
	"image"
	"slices"

	"viewimage/prep/internal/codec/kernel"
	"viewimage/prep/internal/raster"
)

// decoder is one pass over a file.
type decoder struct {
	*file
	tables
	channels []*channel
	units    image.Point     // MCUs across and down
	window   image.Rectangle // the MCUs that are turned into samples
}

// band is the samples of one row of the window.
type band struct {
	row    int
	planes []raster.Plane
}

// decode only proves that the file decodes if sink is nil.
func (f *file) decode(ctx context.Context, want raster.Want, sink raster.Sink) error {
	if f.unsupported != nil {
		return f.unsupported
	}
	d := &decoder{file: f, units: image.Pt(ceilDiv(f.size.X, 8*f.maxH), ceilDiv(f.size.Y, 8*f.maxV))}
	for _, c := range f.components {
		d.channels = append(d.channels, &channel{component: c, across: d.units.X * c.h})
	}
	if sink != nil {
		d.plan(want)
	}
	for _, segment := range f.segments {
		if segment.marker != sos {
			if err := d.define(segment); err != nil {
				return err
			}
			continue
		}
		s, err := d.newScan(segment)
		if err != nil {
			return err
		}
		if f.streams() {
			return d.deliver(ctx, sink, d.streamRows(s))
		}
		if err := d.gather(ctx, s); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(d.channels, func(c *channel) bool { return c.blocks == nil }) {
		return raster.ErrCutShort
	}
	return d.deliver(ctx, sink, d.gatheredRow)
}

// plan picks the part of the picture to make, and for each channel the smallest
// inverse DCT that is not below the size wanted.
func (d *decoder) plan(want raster.Want) {
	scaleX, scaleY := float64(want.Region.Dx())/float64(want.Size.X), float64(want.Region.Dy())/float64(want.Size.Y)
	unit := image.Pt(8*d.maxH, 8*d.maxV)
	reach := want.Region.Inset(-16 * int(max(scaleX, scaleY)+1)) // of the resampler's filter
	d.window = image.Rect(reach.Min.X/unit.X, reach.Min.Y/unit.Y, ceilDiv(reach.Max.X, unit.X), ceilDiv(reach.Max.Y, unit.Y)).
		Intersect(image.Rectangle{Max: d.units})
	for i, c := range d.channels {
		spare := min(scaleX, scaleY)
		if d.grayOrYCbCr() {
			spare = min(scaleX*float64(c.h)/float64(d.maxH), scaleY*float64(c.v)/float64(d.maxV))
			if i > 0 && d.subsampled() && !want.FullChroma {
				spare *= 2
			}
		}
		c.side = 8
		for ; spare >= 2 && c.side > 1; spare /= 2 {
			c.side /= 2
		}
	}
}

func (f *file) subsampled() bool {
	return slices.ContainsFunc(f.components, func(c component) bool { return c.h < f.maxH || c.v < f.maxV })
}

// deliver makes bands on one core while the sink takes them on another.
func (d *decoder) deliver(ctx context.Context, sink raster.Sink, makeRow func(*band) error) error {
	rows, drain := d.units.Y, func(*band) error { return nil }
	if sink != nil {
		drain = d.start(sink)
		if d.ended { // otherwise, go on to see if the file is cut short
			rows = d.window.Max.Y
		}
	}
	bands := make([]*band, 8)
	for i := range bands {
		bands[i] = &band{}
		for _, c := range d.channels {
			bands[i].planes = append(bands[i].planes, raster.NewPlane(image.Pt(d.window.Dx()*c.h*c.side, c.v*c.side), 1))
		}
	}
	row := 0
	return raster.Relay(bands, func(b *band) (bool, error) {
		b.row = row
		row++
		if err := ctx.Err(); err != nil {
			return true, err
		}
		return row == rows, makeRow(b)
	}, func(b *band) error {
		if b.row < d.window.Min.Y || b.row >= d.window.Max.Y {
			return nil
		}
		return drain(b)
	})
}

// slot is the place of one of an MCU's blocks in a band.
type slot struct {
	*channel
	plane, stride int
	offset, step  int // of its samples in the first MCU, and on to the next
}

// streamRows returns what decodes the scan's next row of MCUs.
func (d *decoder) streamRows(s *scan) func(*band) error {
	var slots []slot
	for _, c := range s.channels {
		step := c.h * c.side
		for n, stride := 0, d.window.Dx()*step; n < c.h*c.v; n++ {
			slots = append(slots, slot{c, slices.Index(d.channels, c), stride, (n/c.h*stride + n%c.h) * c.side, step})
		}
	}
	return func(b *band) error {
		from, to := d.window.Min.X, d.window.Max.X
		if b.row < d.window.Min.Y || b.row >= d.window.Max.Y {
			to = 0
		}
		for unit := range d.units.X {
			if !s.nextUnit() {
				return s.failure()
			}
			visible := unit >= from && unit < to
			for i := range slots {
				var block kernel.Block
				slot, last := &slots[i], uint8(0)
				if visible {
					last = lastNeeded[slot.side]
				}
				if !s.block(&block, slot.channel, last) {
					return s.failure()
				}
				if visible {
					kernel.Inverse(b.planes[slot.plane].Pix[slot.offset+(unit-from)*slot.step:], slot.stride, &block, slot.side)
				}
			}
		}
		return nil
	}
}
