package diff

import (
	"bytes"
	"hash/maphash"
	"image"
	"slices"
	"sync/atomic"

	"viewimage/prep/internal/raster"
)

const bandHeight = 64

// planes gives both pictures the same channels, and shares their pixels where it can.
func planes(a, b *raster.Image) (_, _ raster.Plane) {
	if a.Model == raster.RGBA && b.Model == raster.RGBA && a.Size() == b.Size() {
		top, bottom := rowsInQuestion(a.Planes[0], b.Planes[0])
		if raster.Opaque(rows(a.Planes[0], top, bottom).Pix) && raster.Opaque(rows(b.Planes[0], top, bottom).Pix) {
			return a.Planes[0], b.Planes[0] // transparency in the equal rows changes nothing
		}
	}
	if a.Transparent() || b.Transparent() {
		return onGrey(a), onGrey(b)
	}
	if a.Model == raster.RGBA && b.Model == raster.RGBA {
		return a.Planes[0], b.Planes[0]
	}
	return asRGB(a), asRGB(b)
}

func asRGB(m *raster.Image) raster.Plane {
	if m.Model == raster.RGB {
		return m.Planes[0]
	}
	p := raster.NewPlane(m.Size(), 3)
	raster.Bands(p.Height, bandHeight, func(top, bottom int) {
		buffer := rowBuffer(m, top)
		for y := top; y < bottom; y++ {
			copy(p.Row(y), m.RGBRow(buffer, y))
		}
	})
	return p
}

func asImage(p raster.Plane) *raster.Image {
	if p.Channels == raster.RGBA.Channels() {
		return &raster.Image{Model: raster.RGBA, Planes: []raster.Plane{p}}
	}
	return &raster.Image{Model: raster.RGB, Planes: []raster.Plane{p}}
}

// onGrey lays a picture on grey, where both black and white shapes show and a colour counts as much as it is seen.
// Alpha stays as the fourth channel.
func onGrey(m *raster.Image) raster.Plane {
	p := raster.NewPlane(m.Size(), 4)
	raster.Bands(p.Height, bandHeight, func(top, bottom int) {
		for y := top; y < bottom; y++ {
			row := p.Row(y)
			m.RGBARow(row, y)
			for x := 0; x < len(row); x += 4 {
				alpha := int(row[x+3])
				for i := x; i < x+3 && alpha < 255; i++ {
					row[i] = byte((int(row[i])*alpha + 128*(255-alpha) + 127) / 255)
				}
			}
		}
	})
	return p
}

func bounds(p raster.Plane) image.Rectangle { return image.Rect(0, 0, p.Width, p.Height) }

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

func abs[T int | float32](v T) T { return max(v, -v) }

// longerAxis is how far a step goes, across or down, whichever is more.
func longerAxis(step image.Point) int { return max(abs(step.X), abs(step.Y)) }

func rows(p raster.Plane, top, bottom int) raster.Plane {
	p.Pix, p.Height = p.Pix[top*p.Stride():bottom*p.Stride()], bottom-top
	return p
}

// span is the samples of the pixels from left to right in row y.
func span(p raster.Plane, left, right, y int) []byte {
	return p.Pix[(y*p.Width+left)*p.Channels : (y*p.Width+right)*p.Channels]
}

// within reports whether no two samples are further apart than the tolerance.
func within(a, b []byte, tolerance int) bool {
	for i, v := range a {
		if uint(int(v)-int(b[i])+tolerance) > uint(2*tolerance) {
			return false
		}
	}
	return true
}

// rowsInQuestion spans the rows that differ between two planes of one size, if there are any.
func rowsInQuestion(a, b raster.Plane) (top, bottom int) {
	const margin = 128 // rows, which show what a changed block lies between
	bottom = a.Height
	for top < bottom && bytes.Equal(a.Row(top), b.Row(top)) {
		top++
	}
	for top < bottom && bytes.Equal(a.Row(bottom-1), b.Row(bottom-1)) {
		bottom--
	}
	if top == bottom {
		return 0, 0
	}
	return max(top-margin, 0), min(bottom+margin, a.Height)
}

// sharePixels reports whether most details of one picture are in the other bit for bit, at whatever height. Then
// nothing has disturbed the pixels. It looks at a few narrow strips only. A gradient is no detail: that of the window
// stays as it is when all on it is drawn anew.
func sharePixels(a, b raster.Plane) bool {
	const strips, stripWidth = 12, 16
	seed := maphash.MakeSeed()
	width := min(a.Width, b.Width)
	count := min(strips, width/stripWidth)
	var inA, inB, inBoth atomic.Int64
	raster.Bands(count, 1, func(strip, _ int) {
		left := strip * (width / count)
		details := func(p raster.Plane) (hashes []uint64) {
			for y := range p.Height {
				piece := span(p, left, left+stripWidth, y)
				if !within(piece[p.Channels:], piece, gradientStep) {
					hashes = append(hashes, maphash.Bytes(seed, piece))
				}
			}
			return hashes
		}
		ofA, ofB := details(a), details(b)
		slices.Sort(ofA)
		slices.Sort(ofB)
		ofA, ofB = slices.Compact(ofA), slices.Compact(ofB)
		inA.Add(int64(len(ofA)))
		inB.Add(int64(len(ofB)))
		shared := slices.DeleteFunc(ofA, func(detail uint64) bool {
			_, found := slices.BinarySearch(ofB, detail)
			return !found
		})
		inBoth.Add(int64(len(shared)))
	})
	return 3*inBoth.Load() >= 2*min(inA.Load(), inB.Load())
}
