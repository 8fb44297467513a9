package jpeg

import (
	"context"

	"viewimage/prep/internal/codec/kernel"
	"viewimage/prep/internal/raster"
)

// gathered is one channel's blocks in a row of MCUs, as far as the scans have given them.
type gathered struct {
	blocks  []kernel.Block
	nonZero []uint64 // for each block, a bit for each AC coefficient in zigzag order
}

// sharedRow is a row of MCUs that the scans add to in turn.
type sharedRow struct {
	number      int
	channels    []gathered
	failed      *scan // the first that could not go on
	misnumbered bool
}

func (r *sharedRow) reset(number int) {
	for _, g := range r.channels {
		clear(g.blocks)
		clear(g.nonZero)
	}
	r.number = number
}

// gather decodes a file with several scans. Each scan keeps its place in the file and adds its part to one row of MCUs
// after another, so the picture's coefficients are never held. One core reads the early scans. The other reads the
// late ones, and makes the samples. The rows below the window are read too, since damage may show only there.
func (d *decoder) gather(ctx context.Context, scans []*scan, sink raster.Sink) error {
	early, late := shareOut(scans)
	var (
		number int
		failed *scan
	)
	begin := func(r *sharedRow) (last bool, err error) {
		r.reset(number)
		r.failed = failed
		d.addScans(r, early)
		number, failed = number+1, r.failed
		return number == d.units.Y, nil
	}
	b, give := d.newBand(), d.output(sink)
	return raster.Relay(d.newSharedRows(), begin, func(r *sharedRow) error {
		b.row = r.number
		if err := d.fill(ctx, b, func(b *band) error { return d.finish(b, r, late) }); err != nil {
			return err
		}
		return give(b)
	})
}

// shareOut leaves about a third of the bytes to the core that has other work too. That always gets the last scan, the
// only one that a file may end within.
func shareOut(scans []*scan) (early, late []*scan) {
	total := 0
	for _, s := range scans {
		total += len(s.coded)
	}
	n := 0
	for taken := 0; n < len(scans)-1 && 3*taken < 2*total; n++ {
		taken += len(scans[n].coded)
	}
	return scans[:n], scans[n:]
}

// sharedRows is how far one core may get ahead of the other.
const sharedRows = 6

// gatherBytes bounds what gather holds: the shared rows, and the Huffman tables of all scans at once.
func (f *file) gatherBytes() (total int64) {
	const blockBytes, tableBytes = 128 + 8, 280 << 10
	for _, c := range f.components {
		total += int64(sharedRows * ceilDiv(f.size.X, 8*f.maxH) * c.h * c.v * blockBytes)
	}
	for _, s := range f.scans {
		total += int64(s.body[0]) * 2 * tableBytes // DC and AC, for each component
	}
	return total
}

func (d *decoder) newSharedRows() []*sharedRow {
	rows := make([]*sharedRow, min(d.units.Y, sharedRows))
	for i := range rows {
		rows[i] = d.newSharedRow()
	}
	return rows
}

func (d *decoder) newSharedRow() *sharedRow {
	r := &sharedRow{}
	for _, c := range d.channels {
		r.channels = append(r.channels, gathered{make([]kernel.Block, c.across*c.v), make([]uint64, c.across*c.v)})
	}
	return r
}

// finish adds the late scans to a row, and turns it into samples.
func (d *decoder) finish(b *band, r *sharedRow, late []*scan) error {
	if d.addScans(r, late); r.failed != nil {
		return d.failAt(r.failed, r.number)
	}
	d.misnumbered = d.misnumbered || r.misnumbered
	if d.inWindow(r.number) {
		d.transform(b, r.channels)
	}
	return nil
}

func (d *decoder) addScans(r *sharedRow, scans []*scan) {
	for _, s := range scans {
		if r.failed != nil {
			return
		}
		if !d.addScan(s, r.channels, r.number) {
			r.failed = s
		}
		r.misnumbered = r.misnumbered || s.misnumbered
	}
}

// addScan adds a scan's part to the row of that number, and reports whether it was sound.
func (d *decoder) addScan(s *scan, row []gathered, number int) bool {
	if len(s.channels) > 1 {
		return d.addInterleaved(s, row)
	}
	c := s.channels[0]
	g, needed := row[c.plane], lastNeeded[c.side]
	if !d.inWindow(number) {
		needed = 0
	}
	// Such a scan leaves out the blocks that only pad the frame's MCUs (A.2.4).
	for y := range min(c.v, s.units.Y-number*c.v) {
		blocks, nonZero := g.blocks[y*c.across:][:s.units.X], g.nonZero[y*c.across:][:s.units.X]
		for x := range blocks {
			sound := s.nextUnit()
			switch {
			case !sound:
			case s.first == 0:
				sound = d.fromDC(s, &blocks[x], c)
			case s.refines:
				sound = s.refineBand(&blocks[x], &nonZero[x], c, needed)
			case s.emptyBlocks > 0:
				s.emptyBlocks--
			default:
				sound = s.firstBand(&blocks[x], &nonZero[x], c)
			}
			if !sound {
				return false
			}
		}
	}
	return true
}

func (d *decoder) addInterleaved(s *scan, row []gathered) bool {
	for unit := range s.units.X {
		if !s.nextUnit() {
			return false
		}
		for _, c := range s.channels {
			blocks := row[c.plane].blocks
			for y := range c.v {
				for x := range c.h {
					if !d.fromDC(s, &blocks[y*c.across+unit*c.h+x], c) {
						return false
					}
				}
			}
		}
	}
	return true
}

// fromDC reads a block of a scan that starts with the DC coefficient. A progressive one has no other.
func (d *decoder) fromDC(s *scan, dst *kernel.Block, c *channel) bool {
	if d.process == sof2 {
		return s.progressiveDC(dst, c)
	}
	return s.block(dst, c, lastNeeded[c.side])
}

// transform turns the window's part of a row into samples.
func (d *decoder) transform(b *band, row []gathered) {
	for i, c := range d.channels {
		p, dcFactor := b.planes[i], d.dcFactor(c)
		for y := range c.v {
			blocks := row[i].blocks[y*c.across:][d.window.Min.X*c.h : d.window.Max.X*c.h]
			for x := range blocks {
				blocks[x][0] *= dcFactor
				kernel.Inverse(p.Pix[(y*p.Width+x)*c.side:], p.Width, &blocks[x], c.side)
			}
		}
	}
}

// dcFactor is what a gathered DC coefficient has yet to be multiplied by. The others have been.
func (d *decoder) dcFactor(c *channel) int16 {
	if d.process == sof2 {
		return c.order[0].quantiser
	}
	return 1
}
