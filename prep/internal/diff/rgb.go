package diff

import (
	"cmp"
	"image"
	"math"
	"slices"

	"viewimage/prep/internal/raster"
)

type rgb [3]float32

func coloursIn(p raster.Plane, box image.Rectangle) (colours []rgb) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for pixel := range slices.Chunk(span(p, box.Min.X, box.Max.X, y), p.Channels) {
			colours = append(colours, rgb{float32(pixel[0]), float32(pixel[1]), float32(pixel[2])})
		}
	}
	return colours
}

// cornersAround are the pixels just outside the corners of a box, which mostly show the ground.
func cornersAround(p raster.Plane, box image.Rectangle) []image.Point {
	frame := box.Inset(-1).Intersect(bounds(p))
	last := frame.Max.Sub(image.Pt(1, 1))
	return []image.Point{frame.Min, {last.X, frame.Min.Y}, {frame.Min.X, last.Y}, last}
}

func cornerColours(p raster.Plane, box image.Rectangle) (colours []rgb) {
	for _, at := range cornersAround(p, box) {
		colours = append(colours, coloursIn(p, image.Rect(at.X, at.Y, at.X+1, at.Y+1))...)
	}
	return colours
}

func (c rgb) plus(other rgb, times float32) rgb {
	return rgb{c[0] + times*other[0], c[1] + times*other[1], c[2] + times*other[2]}
}

func (c rgb) dot(other rgb) float32 { return c[0]*other[0] + c[1]*other[1] + c[2]*other[2] }

func (c rgb) distance(other rgb) float32 {
	apart := c.plus(other, -1)
	return float32(math.Sqrt(float64(apart.dot(apart))))
}

func farthest(colours []rgb, from rgb) rgb {
	return slices.MaxFunc(colours, func(a, b rgb) int { return cmp.Compare(a.distance(from), b.distance(from)) })
}

// offNearest is how far a colour lies from the nearest of some others.
func (c rgb) offNearest(others []rgb) float32 {
	return c.distance(slices.MinFunc(others, func(a, b rgb) int { return cmp.Compare(a.distance(c), b.distance(c)) }))
}

// offBlends is how far a colour lies from the blends of two others.
func (c rgb) offBlends(from, to rgb) float32 {
	along := to.plus(from, -1)
	return c.distance(from.plus(along, min(max(c.plus(from, -1).dot(along)/max(along.dot(along), 1), 0), 1)))
}
