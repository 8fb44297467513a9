package paint

import (
	"image"
	"math"

	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/paint/blend"
)

// aligned shades with a bitmap that has the canvas's own coordinates.
type aligned struct{ bitmap *image.RGBA }

func (a aligned) shade(out []byte, x, y int) {
	clear(out)
	if r := image.Rect(x, y, x+len(out)/4, y+1).Intersect(a.bitmap.Rect); !r.Empty() {
		copy(out[4*(r.Min.X-x):], row(a.bitmap, y, r.Min.X, r.Max.X))
	}
}

// sampler shades with a transformed bitmap.
type sampler struct {
	bitmap     *image.RGBA
	fromPixels geom.Matrix // to the bitmap's coordinates
	repeat     bool        // otherwise its edges go on for ever
	nearest    bool
}

func (s *sampler) shade(out []byte, x, y int) {
	box := s.bitmap.Rect
	at := s.fromPixels.Apply(centre(x, y)).Sub(centre(box.Min.X, box.Min.Y))
	step := geom.Pt(s.fromPixels.A, s.fromPixels.B)
	for ; len(out) >= 4; out, at = out[4:], at.Add(step) {
		left, right, across := s.neighbours(at.X, box.Dx())
		top, bottom, down := s.neighbours(at.Y, box.Dy())
		upper, lower := s.bitmap.Pix[top*s.bitmap.Stride:], s.bitmap.Pix[bottom*s.bitmap.Stride:]
		colour := blend.Load(upper[4*left:])
		if across|down != 0 {
			colour = colour.Towards(blend.Load(upper[4*right:]), across).
				Towards(blend.Load(lower[4*left:]).Towards(blend.Load(lower[4*right:]), across), down)
		}
		colour.Store(out)
	}
}

// neighbours are the pixels on either side of a position along one axis, and the second one's weight out of 256.
func (s *sampler) neighbours(position float64, size int) (first, second int, weight uint32) {
	fine := int64(math.Floor(position*256 + 0.5))
	if s.nearest {
		fine = (fine + 128) &^ 255
	}
	first, weight = int(fine>>8), uint32(fine&255)
	switch {
	case first >= 0 && first < size-1:
		return first, first + 1, weight
	case s.repeat:
		if first %= size; first < 0 {
			first += size
		}
		if first == size-1 {
			return first, 0, weight
		}
		return first, first + 1, weight
	}
	first = min(max(first, 0), size-1)
	return first, first, 0
}

// cacheBytes bounds the tiles and pictures that one Draw keeps.
const cacheBytes = 32 << 20

// bitmapCache forgets everything when it is full.
type bitmapCache struct {
	bitmaps map[any]*image.RGBA
	bytes   int
}

func (c *bitmapCache) put(key any, bitmap *image.RGBA) {
	const overhead = 256
	if c.bytes += len(bitmap.Pix) + overhead; c.bitmaps == nil || c.bytes > cacheBytes {
		c.bitmaps, c.bytes = map[any]*image.RGBA{}, len(bitmap.Pix)+overhead
	}
	c.bitmaps[key] = bitmap
}
