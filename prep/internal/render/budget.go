package render

import (
	"image"
	"math"
)

// Budget is the most that a model takes: a longest side, and a number of
// square patches.
type Budget struct {
	Side, Patches, PatchSide int
	ShortSide                int // above 0, the most that the shorter side may have
}

// Count is the number of patches that cover an image of this size.
func (b Budget) Count(size image.Point) int {
	return ceilDiv(size.X, b.PatchSide) * ceilDiv(size.Y, b.PatchSide)
}

// Holds reports whether a picture of this size is within the budget.
func (b Budget) Holds(size image.Point) bool {
	shortEnough := b.ShortSide == 0 || min(size.X, size.Y) <= b.ShortSide
	return shortEnough && max(size.X, size.Y) <= b.Side && b.Count(size) <= b.Patches
}

// Fit shrinks size into the budget. The order of the floating-point operations
// is Codex's, so that Codex finds nothing left to shrink.
func (b Budget) Fit(size image.Point) image.Point {
	if b.Holds(size) {
		return size
	}
	bySides := min(1, float64(b.Side)/float64(max(size.X, size.Y)))
	if b.ShortSide > 0 {
		bySides = min(bySides, float64(b.ShortSide)/float64(min(size.X, size.Y)))
	}
	size = Scaled(size, bySides)
	if b.Holds(size) {
		return size
	}
	w, h, patch := float64(size.X), float64(size.Y), float64(b.PatchSide)
	scale := math.Sqrt(patch * patch * float64(b.Patches) / w / h)
	across, down := w*scale/patch, h*scale/patch
	scale *= min(math.Floor(across)/across, math.Floor(down)/down)
	return image.Pt(max(1, int(w*scale)), max(1, int(h*scale)))
}

// Scaled multiplies a size, and leaves each side at least 1.
func Scaled(size image.Point, scale float64) image.Point {
	side := func(n int) int { return max(1, int(math.Round(float64(n)*scale))) }
	return image.Pt(side(size.X), side(size.Y))
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// Rescale moves r from a picture of one size to the same picture at another, and rounds outward.
func Rescale(r image.Rectangle, from, to image.Point) image.Rectangle {
	return image.Rect(
		r.Min.X*to.X/from.X, r.Min.Y*to.Y/from.Y,
		ceilDiv(r.Max.X*to.X, from.X), ceilDiv(r.Max.Y*to.Y, from.Y),
	)
}
