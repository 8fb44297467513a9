package png

import (
	"bytes"

	"github.com/klauspost/compress/flate"

	"viewimage/prep/internal/codec/kernel"
	"viewimage/prep/internal/raster"
)

// source is a picture that is being encoded.
type source struct {
	*raster.Image
	rowBytes, pixelBytes int // as they are stored
}

// packer is what one band needs. Making one costs more than using it.
type packer struct {
	matcher         deflater // looks for repeats
	counter         deflater // only gives the commoner bytes shorter codes
	filtered, spare []byte
}

// pack gives all rows of a band one filter, since trying each on every row (12.7) would cost more time than it saves
// bytes.
func (p *packer) pack(m source, top, bottom int) band {
	if size := (bottom - top) * (1 + m.rowBytes); cap(p.filtered) < size {
		p.filtered = make([]byte, size)
	}
	filter, coder := byte(upFilter), &p.matcher
	switch {
	case isFlat(m.Planes[0], top, bottom):
		filter = noFilter
	case p.isPhoto(m, top, bottom):
		filter, coder = averageFilter, &p.counter
	}
	p.filtered = p.filtered[:0]
	p.addRows(m, filter, top, bottom)
	deflated := coder.deflate(p.filtered, bottom == m.Size().Y)
	return band{bytes.Clone(deflated), kernel.Adler32(p.filtered), len(p.filtered)}
}

// isFlat samples a band for runs of one colour. Text on such a ground repeats
// itself best unfiltered, while photos and gradients need the filter.
func isFlat(p raster.Plane, top, bottom int) bool {
	const step = 251 // a prime, so that samples do not line up in a column
	pix, run, score := p.Pix[top*p.Stride():bottom*p.Stride()], 4*p.Channels, 0
	for ; len(pix) >= step; pix = pix[step:] {
		score-- // so a third of the samples must be runs
		if bytes.Equal(pix[:run], pix[p.Channels:][:run]) {
			score += 3
		}
	}
	return score > 0
}

// isPhoto tries both ways of coding on a few strips of a band. Noise leaves a photo few repeats, so it comes out
// smaller, and several times sooner, with a filter that averages the noise and no search for them.
func (p *packer) isPhoto(m source, top, bottom int) bool {
	const strips, share = 4, 16
	height := max((bottom-top)/(strips*share), 1)
	trial := func(filter byte, coder *deflater) int {
		p.filtered = p.filtered[:0]
		for y := top + (bottom-top)/(2*strips); y < bottom; y += (bottom - top + strips - 1) / strips {
			p.addRows(m, filter, y, min(y+height, bottom))
		}
		return len(coder.deflate(p.filtered, false))
	}
	return trial(averageFilter, &p.counter) < trial(upFilter, &p.matcher)
}

// addRows appends rows to p.filtered, which has room for them.
func (p *packer) addRows(m source, filter byte, top, bottom int) {
	width := m.Size().X
	if len(p.spare) < 8*width {
		p.spare = make([]byte, 8*width)
	}
	rowAt := func(y int) []byte {
		switch {
		case y < 0:
			return make([]byte, m.rowBytes)
		case m.Model != raster.YCbCr && m.Planes[0].Stride() == m.rowBytes:
			return m.Planes[0].Row(y)
		}
		// Rows take the two halves of spare in turn, so that the row above is still there.
		return m.RGBRow(p.spare[y%2*4*width:][:4*width], y)
	}
	above := rowAt(top - 1)
	for y := top; y < bottom; y++ {
		start := len(p.filtered) + 1
		p.filtered = append(p.filtered, filter)[:start+m.rowBytes]
		row, dst := rowAt(y), p.filtered[start:]
		switch filter {
		case noFilter:
			copy(dst, row)
		case upFilter:
			kernel.Subtract(dst, row, above)
		case averageFilter:
			kernel.SubtractAverage(dst, row, above, m.pixelBytes)
		}
		above = row
	}
}

// deflater makes its writer on first use.
type deflater struct {
	level  int
	writer *flate.Writer
	out    bytes.Buffer
}

// deflate ends on a byte boundary, where the next band can go on. Its result lasts until the next call. Writing to a
// buffer cannot fail.
func (d *deflater) deflate(data []byte, last bool) []byte {
	if d.writer == nil {
		d.writer, _ = flate.NewWriter(nil, d.level) // the level is valid
	}
	d.out.Reset()
	d.writer.Reset(&d.out)
	_, _ = d.writer.Write(data)
	if last {
		_ = d.writer.Close()
	} else {
		_ = d.writer.Flush()
	}
	return d.out.Bytes()
}
