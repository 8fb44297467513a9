package png

import (
	"bytes"
	"encoding/binary"
	"sync"

	"github.com/klauspost/compress/flate"

	"viewimage/prep/internal/codec/kernel"
	"viewimage/prep/internal/raster"
)

// Effort trades time for bytes.
type Effort int

// The efforts.
const (
	Fast Effort = iota
	Small
)

// levels are the deflate levels of the efforts.
var levels = [...]int{Fast: 1, Small: 7}

// packer is what one band needs. Making one costs more than using it.
type packer struct {
	deflater        *flate.Writer
	filtered, spare []byte
	out             bytes.Buffer
}

var packers [len(levels)]sync.Pool

// bandBytes is about how much is deflated in one piece.
const bandBytes = 384 << 10

// band is some rows, filtered and deflated.
type band struct {
	deflated []byte
	sum      uint32 // the Adler-32 of the filtered rows
	size     int    // their bytes
}

// Encode writes m as a PNG file. Bands of rows are deflated on all cores, and
// joined into one stream.
func Encode(m *raster.Image, effort Effort) []byte {
	h := header{size: m.Size(), depth: 8, colourType: rgb}
	if m.Model == raster.Gray {
		h.colourType = gray
	} else if m.Transparent() {
		h.colourType = rgbAlpha
	}
	height := bandBytes/h.rowBytes(h.size.X) + 1
	bands := make([]band, (h.size.Y+height-1)/height)
	raster.Bands(h.size.Y, height, func(top, bottom int) {
		p, _ := packers[effort].Get().(*packer)
		if p == nil {
			p = &packer{}
			p.deflater, _ = flate.NewWriter(nil, levels[effort]) // the level is valid
		}
		p.filter(m, &h, top, bottom)
		bands[top/height] = band{p.deflate(bottom == h.size.Y), kernel.Adler32(p.filtered), len(p.filtered)}
		packers[effort].Put(p)
	})
	return assemble(&h, bands)
}

// assemble writes the file. Its one IDAT is a zlib stream: a header, the bands, and their checksum (RFC 1950, 2.2).
func assemble(h *header, bands []band) []byte {
	stream := [][]byte{{0x78, 0x01}} // deflate, with a window of 32 KB
	sum, total := kernel.Adler32(nil), 0
	for _, b := range bands {
		stream = append(stream, b.deflated)
		sum = kernel.JoinAdler32(sum, b.sum, b.size)
		total += len(b.deflated)
	}
	stream = append(stream, binary.BigEndian.AppendUint32(nil, sum))
	size := binary.BigEndian.AppendUint64(nil, uint64(h.size.X)<<32|uint64(h.size.Y))
	out := append(make([]byte, 0, total+64), Signature...)
	out = appendChunk(out, "IHDR", size, []byte{byte(h.depth), h.colourType, 0, 0, 0})
	out = appendChunk(out, "IDAT", stream...)
	return appendChunk(out, "IEND")
}

// filter fills p.filtered with a band's rows. They all get one filter, since trying each on every row (12.7) would
// cost more time than it saves bytes.
func (p *packer) filter(m *raster.Image, h *header, top, bottom int) {
	stride := h.rowBytes(h.size.X)
	p.filtered, p.spare = resized(p.filtered, (bottom-top)*(1+stride)), resized(p.spare, 8*h.size.X)
	rowAt := func(y int) []byte {
		if m.Model != raster.YCbCr && m.Planes[0].Stride() == stride {
			return m.Planes[0].Row(y)
		}
		// Rows take the two halves of spare in turn, so that the row above is still there.
		return m.RGBRow(p.spare[y%2*4*h.size.X:][:4*h.size.X], y)
	}
	above := make([]byte, stride)
	if top > 0 {
		above = rowAt(top - 1)
	}
	flat := isFlat(m.Planes[0], top, bottom)
	for y := top; y < bottom; y++ {
		row, dst := rowAt(y), p.filtered[(y-top)*(1+stride):][:1+stride]
		if flat {
			dst[0] = noFilter
			copy(dst[1:], row)
		} else {
			dst[0] = upFilter
			kernel.Subtract(dst[1:], row, above)
		}
		above = row
	}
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

func resized(buffer []byte, n int) []byte {
	if cap(buffer) < n {
		return make([]byte, n)
	}
	return buffer[:n]
}

// deflate ends on a byte boundary, where the next band can go on. Writing to a
// buffer cannot fail.
func (p *packer) deflate(last bool) []byte {
	p.out.Reset()
	p.deflater.Reset(&p.out)
	_, _ = p.deflater.Write(p.filtered)
	if last {
		_ = p.deflater.Close()
	} else {
		_ = p.deflater.Flush()
	}
	return bytes.Clone(p.out.Bytes())
}
