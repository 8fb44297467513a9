package diff

import (
	"image"
	"slices"

	"viewimage/prep/internal/raster"
)

// laidOver tells of a small solid thing that covers a part of another in one picture, as a badge does. It brings a
// colour of its own, and what it hides has none.
func (c *comparison) laidOver(box image.Rectangle, by image.Point) (_ Change, ok bool) {
	if min(box.Dx(), box.Dy()) <= cellSide || longerAxis(box.Size()) > 2*blockSide {
		return Change{}, false
	}
	const solid = 4 // pixels each way, which no stroke of small text has
	covers := func(one, other raster.Plane, box image.Rectangle, by image.Point) bool {
		// A thick letter that takes another colour hides only itself.
		ground := cornerColours(other, box.Sub(by))
		hidesGround := func(square image.Rectangle) bool {
			return coloursIn(other, square.Sub(by))[0].offNearest(ground) < 2*faint
		}
		return slices.ContainsFunc(ownSquares(one, other, box, by, solid, 3*faint), hidesGround) &&
			len(ownSquares(other, one, box.Sub(by), by.Mul(-1), 2, 2*faint)) == 0
	}
	if covers(c.after, c.before, box, by) {
		return Change{Kind: Added, After: box}, true
	}
	return Change{Kind: Removed, Before: box.Sub(by)}, covers(c.before, c.after, box.Sub(by), by.Mul(-1))
}

// ownSquares are the squares of a box whose colours are all far from those near it in the other picture.
func ownSquares(
	one, other raster.Plane, box image.Rectangle, by image.Point, side int, far float32,
) (own []image.Rectangle) {
	around := coloursIn(other, box.Sub(by).Inset(-letterGap).Intersect(bounds(other)))
	slices.SortFunc(around, func(a, b rgb) int { return slices.Compare(a[:], b[:]) })
	around = slices.Compact(around) // each is measured against every pixel
	shared := func(colour rgb) bool { return colour.offNearest(around) < far }
	for square := range squares(box, side) {
		if area(square) == side*side && !slices.ContainsFunc(coloursIn(one, square), shared) {
			own = append(own, square)
		}
	}
	return own
}
