package png

import (
	"bytes"
	"compress/zlib"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"viewimage/prep/internal/testkit"
)

// build makes a file from filtered rows, with extra chunks before them.
func build(h header, extra, rows []byte) []byte {
	head := []byte{0, 0, 0, byte(h.size.X), 0, 0, 0, byte(h.size.Y), byte(h.depth), h.colourType, 0, 0, 0}
	if h.interlaced {
		head[12] = 1
	}
	var stream bytes.Buffer
	w := testkit.Must(zlib.NewWriterLevel(&stream, zlib.NoCompression))
	testkit.Must(w.Write(rows))
	testkit.Must(0, w.Close())
	file := append(appendChunk([]byte(Signature), "IHDR", head), extra...)
	return appendChunk(appendChunk(file, "IDAT", stream.Bytes()), "IEND")
}

// packRows stores values a bit at a time, each row as its difference from the one above.
func packRows(h header, values [][]float64) (rows []byte) {
	for _, p := range h.passes() {
		above := make([]byte, h.rowBytes(p.size.X))
		for y := p.corner.Y; y < h.size.Y; y += p.step.Y {
			row, at := make([]byte, len(above)), 0
			for x := p.corner.X; x < h.size.X; x += p.step.X {
				for _, value := range values[y][x*h.channels():][:h.channels()] {
					for bit := h.depth - 1; bit >= 0; bit-- {
						row[at/8] |= byte(int(value)>>bit&1) << (7 - at%8)
						at++
					}
				}
			}
			rows = append(rows, upFilter)
			for i := range row {
				rows = append(rows, row[i]-above[i])
			}
			above = row
		}
	}
	return rows
}

func TestSamplesAreTheStoredValues(t *testing.T) {
	for seed := range uint64(400) {
		r := rand.New(rand.NewPCG(seed, 0))
		h := header{size: image.Pt(1+r.IntN(20), 1+r.IntN(20)), interlaced: seed%2 == 0}
		h.colourType = []byte{gray, rgb, indexed, grayAlpha, rgbAlpha}[seed%5]
		h.depth = depths[h.colourType][r.IntN(len(depths[h.colourType]))]
		values := make([][]float64, h.size.Y)
		for y := range values {
			for range h.size.X * h.channels() {
				values[y] = append(values[y], float64(r.IntN(1<<h.depth)))
			}
		}
		s := codec.Page(build(h, appendChunk(nil, "PLTE", make([]byte, 768)), packRows(h, values))).Samples
		if s.Channels != h.channels() || int(s.White) != 1<<h.depth-1 || s.Indexed != (h.colourType == indexed) {
			t.Fatalf("%+v is described as %+v", h, s)
		}
		top := r.IntN(h.size.Y)
		for _, span := range [][2]int{{0, h.size.Y}, {top, top + 1 + r.IntN(h.size.Y-top)}} {
			next := span[0]
			err := s.Rows(t.Context(), span[0], span[1], func(y int, got []float64) {
				if y != next || !slices.Equal(got, values[y]) {
					t.Errorf("%+v: row %d came for row %d, as %v", h, y, next, got)
				}
				next++
			})
			if err != nil || next != span[1] {
				t.Fatalf("%+v: rows %v ended at %d: %v", h, span, next, err)
			}
		}
	}
}
