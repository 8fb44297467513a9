package effect

import (
	"context"
	"image"
	"image/draw"
	"math"

	"viewimage/prep/internal/format/svg/geom"
)

// Offset moves its input by the nearest whole number of pixels, which keeps it sharp.
type Offset geom.Point

func (o Offset) reach() geom.Point { return geom.Pt(math.Abs(o.X), math.Abs(o.Y)) }
func (Offset) floods() bool        { return false }

func (o Offset) apply(_ context.Context, j job) error {
	bounds := j.layer.Rect
	by := image.Pt(wholePixels(o.X*j.scale.X, bounds.Dx()), wholePixels(o.Y*j.scale.Y, bounds.Dy()))
	draw.Draw(j.layer, bounds.Add(by), j.layer, bounds.Min, draw.Src) //nolint:gocritic // Draw copes with an overlap
	cut(j.layer, bounds.Add(by))
	return nil
}

// wholePixels rounds a distance, and keeps it within limit either way.
func wholePixels(distance float64, limit int) int {
	if math.IsNaN(distance) {
		return 0
	}
	return int(math.Round(min(max(distance, -float64(limit)), float64(limit))))
}
