package effect

import (
	"context"
	"math"

	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

// Flood fills its bounds with an sRGB colour.
type Flood scene.Colour

func (Flood) reach() geom.Point { return geom.Point{} }
func (Flood) floods() bool      { return true }

func (f Flood) apply(_ context.Context, j job) error {
	recolour(j.layer, func(scene.Colour) scene.Colour { return scene.Colour(f) })
	return nil
}

// Transfer maps red, green, blue and alpha, each by its own curve. A nil curve changes nothing.
type Transfer [4]*Curve

func (Transfer) reach() geom.Point { return geom.Point{} }
func (t Transfer) floods() bool    { return t.of(3, 0) > 0 }

func (t Transfer) of(channel int, v uint8) uint8 {
	if t[channel] == nil {
		return v
	}
	return t[channel][v]
}

func (t Transfer) apply(_ context.Context, j job) error {
	recolour(j.layer, func(c scene.Colour) scene.Colour {
		return scene.Colour{R: t.of(0, c.R), G: t.of(1, c.G), B: t.of(2, c.B), A: t.of(3, c.A)}
	})
	return nil
}

// Matrix has a row for each of red, green, blue and alpha: the weights of those four, and a constant.
type Matrix [4][5]float64

func (Matrix) reach() geom.Point { return geom.Point{} }
func (m Matrix) floods() bool    { return m[3][4] > 0 }

func (m Matrix) apply(_ context.Context, j job) error {
	recolour(j.layer, func(c scene.Colour) scene.Colour {
		r, g, b, a := float64(c.R), float64(c.G), float64(c.B), float64(c.A)
		by := func(row *[5]float64) uint8 { return toByte(row[0]*r + row[1]*g + row[2]*b + row[3]*a + row[4]*255) }
		return scene.Colour{R: by(&m[0]), G: by(&m[1]), B: by(&m[2]), A: by(&m[3])}
	})
	return nil
}

// Unchanged is the identity matrix.
func Unchanged() Matrix { return Matrix{{0: 1}, {1: 1}, {2: 1}, {3: 1}} }

// OnlyAlpha makes all colours black.
func OnlyAlpha() Matrix { return Matrix{3: {3: 1}} }

func luminance() [5]float64 { return [5]float64{0.2126, 0.7152, 0.0722} }

// LuminanceToAlpha gives black that is as opaque as the colour was light.
func LuminanceToAlpha() Matrix { return Matrix{3: luminance()} }

// Saturate gives grey at 0, and changes nothing at 1.
func Saturate(amount float64) Matrix {
	return Matrix{luminance(), luminance(), luminance(), {3: 1}}.towards(Unchanged(), amount)
}

// Sepia changes nothing at 0, and is complete at 1.
func Sepia(amount float64) Matrix {
	sepia := Matrix{{0.393, 0.769, 0.189}, {0.349, 0.686, 0.168}, {0.272, 0.534, 0.131}, {3: 1}}
	return Unchanged().towards(sepia, amount)
}

// HueRotate turns colours about the axis of greys.
func HueRotate(radians float64) Matrix {
	sin, cos := math.Sincos(radians)
	m := Saturate(cos)
	for i, row := range [3][3]float64{{-0.213, -0.715, 0.928}, {0.143, 0.140, -0.283}, {-0.787, 0.715, 0.072}} {
		for k, weight := range row {
			m[i][k] += sin * weight
		}
	}
	return m
}

func (m Matrix) towards(other Matrix, amount float64) Matrix {
	for i := range m {
		for k := range m[i] {
			m[i][k] += amount * (other[i][k] - m[i][k])
		}
	}
	return m
}
