package jpeg

import (
	"bytes"
	"encoding/binary"
	"image"
	"slices"

	"viewimage/prep/internal/codec/kernel"
	"viewimage/prep/internal/raster"
)

// encoder writes baseline JPEG. Bands of rows are coded on all cores, and
// joined by restart markers.
type encoder struct {
	planes     []raster.Plane
	luma       int // blocks along an MCU's side
	units      image.Point
	quantisers [2][64]byte
	divisors   [2]*kernel.Divisors
}

// bandRows are the MCU rows between restart markers.
const bandRows = 4

// Encode writes the opaque image m as a JPEG file, at a quality from 50 to 100.
// One that is YCbCr already keeps its chroma as it is.
func Encode(m *raster.Image, quality int, fullChroma bool) []byte {
	if m.Model != raster.Gray && m.Model != raster.YCbCr {
		m = m.ToYCbCr(fullChroma)
	}
	e := &encoder{planes: m.Planes, luma: 1}
	if m.HalfChroma() {
		e.luma = 2
	}
	e.units = image.Pt(ceilDiv(m.Size().X, 8*e.luma), ceilDiv(m.Size().Y, 8*e.luma))
	for t, table := range typicalQuantisers {
		for i, q := range table {
			e.quantisers[t][i] = byte(max(1, (int(q)*(200-2*quality)+50)/100)) // libjpeg's scale
		}
		e.divisors[t] = kernel.NewDivisors(&e.quantisers[t])
	}
	bands := make([][]byte, ceilDiv(e.units.Y, bandRows))
	raster.Bands(e.units.Y, bandRows, func(top, bottom int) {
		marker := rst0 + byte(top/bandRows)%8
		if bottom == e.units.Y {
			marker = eoi
		}
		bands[top/bandRows] = e.band(top, bottom, marker)
	})
	return bytes.Join(slices.Insert(bands, 0, e.header()), nil)
}

// header is all that comes before the coded data.
func (e *encoder) header() []byte {
	size, n := e.planes[0], byte(len(e.planes))
	// The precision, the size, and for each component its id, its sampling factors and its quantisers (B.2.2).
	frame := binary.BigEndian.AppendUint16([]byte{8}, uint16(size.Height))
	frame = binary.BigEndian.AppendUint16(frame, uint16(size.Width))
	frame = append(frame, n, 1, byte(e.luma<<4|e.luma), 0)
	// For each component, its id and its two Huffman tables (B.2.3).
	scan := []byte{n, 1, 0x00}
	if n == 3 {
		frame = append(frame, 2, 0x11, 1, 3, 0x11, 1)
		scan = append(scan, 2, 0x11, 3, 0x11)
	}
	var quantisers, codes []byte
	for t := range min(n, 2) {
		quantisers = append(quantisers, t)
		for _, index := range kernel.Zigzag {
			quantisers = append(quantisers, e.quantisers[t][index])
		}
		for class := range byte(2) {
			spec := typicalTables[class][t]
			codes = slices.Concat(codes, []byte{class<<4 | t}, spec.counts[:], spec.symbols)
		}
	}
	out := []byte{0xff, soi}
	for _, s := range []segment{
		{marker: app0, body: []byte("JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00")}, // version 1.1, square pixels
		{marker: dqt, body: quantisers},
		{marker: sof0, body: frame},
		{marker: dht, body: codes},
		{marker: dri, body: binary.BigEndian.AppendUint16(nil, uint16(bandRows*e.units.X))},
		{marker: sos, body: append(scan, 0, 63, 0)}, // all coefficients, and all their bits
	} {
		out = s.appendTo(out)
	}
	return out
}

// band codes some rows of MCUs as one restart interval, which ends with marker.
func (e *encoder) band(top, bottom int, marker byte) []byte {
	w := newBitWriter()
	var predicted [3]int16
	var block kernel.Block
	var edge [64]byte
	for row := top; row < bottom; row++ {
		for unit := range e.units.X {
			for i := range e.planes {
				p, side, table := &e.planes[i], 1, min(i, 1)
				if i == 0 {
					side = e.luma
				}
				for n := range side * side {
					samples, stride := samplesAt(p, 8*(unit*side+n&1), 8*(row*side+n>>1), &edge)
					nonZero := kernel.Forward(&block, samples, stride, e.divisors[table])
					// DC is coded as the difference from the last block's (F.1.1.5.1).
					block[0], predicted[i] = block[0]-predicted[i], block[0]
					w.block(&block, nonZero, &codebooks[table])
				}
			}
		}
	}
	return w.finish(marker)
}

// samplesAt finds a block. One that crosses the edge is copied, with the last
// samples repeated.
func samplesAt(p *raster.Plane, left, top int, edge *[64]byte) ([]byte, int) {
	if left+8 <= p.Width && top+8 <= p.Height {
		return p.Pix[top*p.Width+left:], p.Width
	}
	for i := range edge {
		edge[i] = p.Pix[min(top+i/8, p.Height-1)*p.Width+min(left+i%8, p.Width-1)]
	}
	return edge[:], 8
}
