package effect

import (
	"image"
	"math"
	"sync"

	"viewimage/prep/internal/format/svg/scene"
)

// bitmap is premultiplied pixels that know their colour space.
type bitmap struct {
	*image.RGBA
	linear bool
}

// in converts the pixels, in place, to linear light or to sRGB.
func (b bitmap) in(linear bool) bitmap {
	if b.linear == linear {
		return b
	}
	curve := toSRGB()
	if linear {
		curve = toLinear()
	}
	recolour(b.RGBA, curve.ofColour)
	return bitmap{b.RGBA, linear}
}

// Curve is the new value for each value of a channel.
type Curve [256]uint8

// NewCurve samples a function from 0 to 1, and clamps it to that range.
func NewCurve(f func(float64) float64) *Curve {
	var curve Curve
	for i := range curve {
		curve[i] = toByte(255 * f(float64(i)/255))
	}
	return &curve
}

func (c *Curve) ofColour(in scene.Colour) scene.Colour {
	return scene.Colour{R: c[in.R], G: c[in.G], B: c[in.B], A: in.A}
}

var (
	toLinear = sync.OnceValue(func() *Curve { return NewCurve(decodeSRGB) })
	toSRGB   = sync.OnceValue(func() *Curve { return NewCurve(encodeSRGB) })
)

func decodeSRGB(v float64) float64 {
	if v <= 0.04045 {
		return v / 12.92
	}
	return math.Pow((v+0.055)/1.055, 2.4)
}

func encodeSRGB(v float64) float64 {
	if v <= 0.0031308 {
		return v * 12.92
	}
	return 1.055*math.Pow(v, 1/2.4) - 0.055
}

// toByte rounds and clamps. NaN gives 0.
func toByte(v float64) uint8 {
	if v >= 255 {
		return 255
	}
	if v > 0 {
		return uint8(v + 0.5)
	}
	return 0
}

// times multiplies two fractions of 255.
func times(a, b uint8) uint8 { return uint8((uint32(a)*uint32(b) + 127) / 255) }

func premultiplied(c scene.Colour) [4]uint8 {
	return [4]uint8{times(c.R, c.A), times(c.G, c.A), times(c.B, c.A), c.A}
}

func straight(p [4]uint8) scene.Colour {
	alpha := uint32(p[3])
	if alpha == 0 || alpha == 255 {
		return scene.Colour{R: p[0], G: p[1], B: p[2], A: p[3]}
	}
	divided := func(v uint8) uint8 { return uint8(min((uint32(v)*255+alpha/2)/alpha, 255)) }
	return scene.Colour{R: divided(p[0]), G: divided(p[1]), B: divided(p[2]), A: p[3]}
}

// recolour maps each pixel's straight colour. Drawings are mostly flat, so a run of one colour is worked out once.
func recolour(layer *image.RGBA, change func(scene.Colour) scene.Colour) {
	before, after := [4]uint8{}, premultiplied(change(scene.Colour{}))
	for y := layer.Rect.Min.Y; y < layer.Rect.Max.Y; y++ {
		for row := rowOf(layer, y); len(row) >= 4; row = row[4:] {
			pixel := (*[4]uint8)(row)
			if *pixel != before {
				before, after = *pixel, premultiplied(change(straight(*pixel)))
			}
			*pixel = after
		}
	}
}

func rowOf(layer *image.RGBA, y int) []uint8 {
	return layer.Pix[layer.PixOffset(layer.Rect.Min.X, y):][:4*layer.Rect.Dx()]
}

func copyPixels(to, from *image.RGBA) {
	for y := to.Rect.Min.Y; y < to.Rect.Max.Y; y++ {
		copy(rowOf(to, y), rowOf(from, y))
	}
}

// cut clears all that is outside keep.
func cut(layer *image.RGBA, keep image.Rectangle) {
	keep = keep.Intersect(layer.Rect)
	for y := layer.Rect.Min.Y; y < layer.Rect.Max.Y; y++ {
		row := rowOf(layer, y)
		if y < keep.Min.Y || y >= keep.Max.Y {
			clear(row)
			continue
		}
		clear(row[:4*(keep.Min.X-layer.Rect.Min.X)])
		clear(row[4*(keep.Max.X-layer.Rect.Min.X):])
	}
}
