// Package align finds which parts of two pictures correspond.
package align

import (
	"context"
	"image"

	"viewimage/prep/internal/raster"
)

// Pair is two rectangles of one size that show the same thing, changed or not.
type Pair struct {
	Before, After image.Rectangle
	Moved         bool
}

// Layout is how two pictures correspond. What it leaves out is mere background.
type Layout struct {
	Pairs          []Pair
	Removed, Added []image.Rectangle
}

// Find aligns two opaque planes of the same scale and number of channels.
func Find(ctx context.Context, before, after raster.Plane, noisy bool) (Layout, error) {
	a, b := image.Rect(0, 0, before.Width, before.Height), image.Rect(0, 0, after.Width, after.Height)
	both := a.Intersect(b)
	beyond := func(r image.Rectangle) (parts []image.Rectangle) {
		if r.Max.X > both.Max.X {
			parts = append(parts, image.Rect(both.Max.X, 0, r.Max.X, both.Max.Y))
		}
		if r.Max.Y > both.Max.Y {
			parts = append(parts, image.Rect(0, both.Max.Y, r.Max.X, r.Max.Y))
		}
		return parts
	}
	return Layout{Pairs: []Pair{{Before: both, After: both}}, Removed: beyond(a), Added: beyond(b)}, ctx.Err()
}
