package jpeg

import (
	"context"
	"image"
	"io"
	"slices"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/codec/kernel"
	"viewimage/prep/internal/raster"
)

// decoder is one pass over a file. It works in MCUs, or minimum coded units: the blocks of all components that cover
// one patch of the picture (A.2.3).
type decoder struct {
	*file
	tables
	channels []*channel
	units    image.Point     // MCUs across and down
	window   image.Rectangle // the MCUs that are turned into samples

	wholeRows   int  // rows of MCUs that the file has; fewer than units.Y once it proves to be cut short
	misnumbered bool // some restart marker has the wrong number
	leftEarly   bool // the rows below the window were not read
	leftOver    bool // some coded data was not used
}

// band is the samples of one row of MCUs, as wide as the window.
type band struct {
	row    int
	planes []raster.Plane
}

func (f *file) newDecoder() *decoder {
	d := &decoder{file: f, units: image.Pt(ceilDiv(f.size.X, 8*f.maxH), ceilDiv(f.size.Y, 8*f.maxV))}
	d.wholeRows = d.units.Y
	for i, c := range f.components {
		d.channels = append(d.channels, &channel{component: c, plane: i, across: d.units.X * c.h})
	}
	return d
}

func (f *file) decode(ctx context.Context, want raster.Want, sink raster.Sink) error {
	if f.unsupported != nil {
		return f.unsupported
	}
	d := f.newDecoder()
	d.plan(want)
	if err := d.run(ctx, sink); err != nil {
		return err
	}
	if d.wholeRows < d.units.Y {
		sink.Warn(caveat.Set{caveat.RowsMissing})
	}
	if d.leftOver {
		sink.Warn(caveat.Set{caveat.DataLeftOver})
	}
	return nil
}

// verify proves that the file is sound. Damage that decode puts up with fails here, since another decoder may not.
func (f *file) verify(ctx context.Context) error {
	d := f.newDecoder()
	switch err := d.run(ctx, nil); {
	case err != nil:
		return err
	case d.wholeRows < d.units.Y:
		return io.ErrUnexpectedEOF
	case d.misnumbered:
		return fault.Damaged.Errorf("its restart markers are misnumbered")
	case d.leftOver:
		return errPixels
	}
	return nil
}

// run decodes the file. The sink may be nil.
func (d *decoder) run(ctx context.Context, sink raster.Sink) error {
	scans, err := d.openScans()
	if err != nil {
		return err
	}
	if d.singleScan() {
		err = d.stream(ctx, scans[0], sink)
	} else {
		err = d.gather(ctx, scans, sink)
	}
	d.leftOver = err == nil && d.hasSurplus(scans)
	return err
}

// openScans goes through the segments in order, since tables may be defined anew between scans.
func (d *decoder) openScans() (scans []*scan, err error) {
	for i, segment := range d.segments {
		if segment.marker != sos {
			if err := d.define(segment); err != nil {
				return nil, err
			}
			continue
		}
		s, err := d.newScan(segment)
		if err != nil {
			return nil, err
		}
		s.isLast = i == len(d.segments)-1
		if scans = append(scans, s); d.singleScan() {
			return scans, nil
		}
	}
	if slices.ContainsFunc(d.channels, func(c *channel) bool { return c.order == nil }) {
		return nil, io.ErrUnexpectedEOF
	}
	return scans, nil
}

// plan picks the part of the picture to make, and for each channel the smallest inverse DCT that is not below the
// size wanted.
func (d *decoder) plan(want raster.Want) {
	shrinkX := float64(want.Region.Dx()) / float64(want.Size.X)
	shrinkY := float64(want.Region.Dy()) / float64(want.Size.Y)
	unit := image.Pt(8*d.maxH, 8*d.maxV)
	reach := want.Region.Inset(-16 * int(max(shrinkX, shrinkY)+1)) // of the resampler's filter
	first := image.Pt(reach.Min.X/unit.X, reach.Min.Y/unit.Y)
	end := image.Pt(ceilDiv(reach.Max.X, unit.X), ceilDiv(reach.Max.Y, unit.Y))
	d.window = image.Rectangle{Min: first, Max: end}.Intersect(image.Rectangle{Max: d.units})
	for i, c := range d.channels {
		// shrink is how many of the channel's samples go to one that is wanted, along a side.
		shrink := min(shrinkX, shrinkY)
		if d.grayOrYCbCr() {
			shrink = min(shrinkX*float64(c.h)/float64(d.maxH), shrinkY*float64(c.v)/float64(d.maxV))
			if i > 0 && d.subsampled() && !want.FullChroma {
				shrink *= 2
			}
		}
		c.side = 8
		for ; shrink >= 2 && c.side > 1; shrink /= 2 {
			c.side /= 2
		}
	}
}

func (f *file) subsampled() bool {
	return slices.ContainsFunc(f.components, func(c component) bool { return c.h < f.maxH || c.v < f.maxV })
}

func (d *decoder) inWindow(row int) bool { return row >= d.window.Min.Y && row < d.window.Max.Y }

func (d *decoder) newBand() *band {
	b := &band{}
	for _, c := range d.channels {
		b.planes = append(b.planes, raster.NewPlane(image.Pt(d.window.Dx()*c.h*c.side, c.v*c.side), 1))
	}
	return b
}

// output starts the sink, if there is one, and returns what gives it the bands that it wants.
func (d *decoder) output(sink raster.Sink) func(*band) error {
	if sink == nil {
		return func(*band) error { return nil }
	}
	give := d.start(sink)
	return func(b *band) error {
		if d.inWindow(b.row) {
			give(b)
		}
		return nil
	}
}

// fill makes a band with makeRow, or makes it grey if the file has ended.
func (d *decoder) fill(ctx context.Context, b *band, makeRow func(*band) error) error {
	err := ctx.Err()
	if err == nil && b.row < d.wholeRows {
		err = makeRow(b)
	}
	if b.row >= d.wholeRows {
		d.fillGrey(b)
	}
	return err
}

// stream decodes a file's only scan on one core, while the sink takes the bands on another.
func (d *decoder) stream(ctx context.Context, s *scan, sink raster.Sink) error {
	bands := make([]*band, 8)
	for i := range bands {
		bands[i] = d.newBand()
	}
	row, makeRow := 0, d.streamRows(s)
	next := func(b *band) (last bool, err error) {
		b.row = row
		row++
		err = d.fill(ctx, b, makeRow)
		// The rows below the window are read only if the file is in doubt.
		trusted := sink != nil && d.ended && !d.misnumbered
		d.leftEarly = trusted && row >= d.window.Max.Y && row < d.units.Y
		return row == d.units.Y || d.leftEarly, err
	}
	return raster.Relay(bands, next, d.output(sink))
}

// target is where in a band the samples of one of an MCU's blocks go.
type target struct {
	*channel
	stride       int
	offset, step int // of its samples in the first MCU, and on to the next
}

// streamRows returns what decodes the scan's next row of MCUs.
func (d *decoder) streamRows(s *scan) func(*band) error {
	// An MCU has h by v blocks of each channel in turn, row by row (A.2.3).
	var targets []target
	for _, c := range s.channels {
		step := c.h * c.side
		stride := d.window.Dx() * step
		for n := range c.h * c.v {
			x, y := n%c.h*c.side, n/c.h*c.side
			targets = append(targets, target{c, stride, y*stride + x, step})
		}
	}
	return func(b *band) error {
		from, to := d.window.Min.X, d.window.Max.X
		if !d.inWindow(b.row) {
			to = 0
		}
		for unit := range d.units.X {
			if !s.nextUnit() {
				return d.failAt(s, b.row)
			}
			// Blocks outside the window must still be read, to find where the next one starts.
			visible := unit >= from && unit < to
			for i := range targets {
				var block kernel.Block
				t, last := &targets[i], uint8(0)
				if visible {
					last = lastNeeded[t.side]
				}
				if !s.block(&block, t.channel, last) {
					return d.failAt(s, b.row)
				}
				if visible {
					kernel.Inverse(b.planes[t.plane].Pix[t.offset+(unit-from)*t.step:], t.stride, &block, t.side)
				}
			}
		}
		d.misnumbered = s.misnumbered
		return nil
	}
}
