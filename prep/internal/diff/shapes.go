package diff

import (
	"image"
	"math"

	"viewimage/prep/internal/diff/align"
	"viewimage/prep/internal/raster"
)

// At another scale, each line of text snaps to a baseline of its own, and so strays as far as a thing that moved by a
// pixel. The sides of a filled shape, such as a button, are only rounded, so its middle can be trusted.

// leastTravel lies between the half pixel that rounding gives a shape, and a move by a whole one.
const leastTravel = 0.7

// shape is the part of a box that stands out from the background.
type shape struct {
	box    image.Rectangle
	middle shift
}

// shapeMoved reports whether a box holds one filled shape, whose middle moved.
func (c *comparison) shapeMoved(pair align.Pair, box image.Rectangle) (_ Change, ok bool) {
	box = box.Inset(-1).Intersect(pair.After)
	before, filledBefore := filledShape(c.before, box.Sub(distance(pair)))
	after, filledAfter := filledShape(c.after, box)
	if !filledBefore || !filledAfter {
		return Change{}, false
	}
	pixels := func(travel float32) int { return int(travel + float32(math.Copysign(1-leastTravel, float64(travel)))) }
	by := image.Pt(pixels(after.middle.x-before.middle.x), pixels(after.middle.y-before.middle.y))
	from := after.box.Sub(distance(pair)).Sub(by)
	return Change{Kind: Moved, Before: from, After: after.box}, by != image.Point{} && from.In(bounds(c.before))
}

// filledShape reports whether what stands out from the top row of a box, which may be a gradient, fills most of its own
// bounds. The middle is counted from the box's corner.
func filledShape(p raster.Plane, box image.Rectangle) (s shape, filled bool) {
	columns, rows := make([]int, box.Dx()), make([]int, box.Dy()) // the strongest contrast in each
	count := 0
	for dot := range squares(box, 1) {
		background := span(p, dot.Min.X, dot.Max.X, box.Min.Y)
		contrast := 0
		for i, v := range span(p, dot.Min.X, dot.Max.X, dot.Min.Y) {
			contrast = max(contrast, int(max(v, background[i])-min(v, background[i])))
		}
		if contrast > edgeContrast {
			at := dot.Min.Sub(box.Min)
			columns[at.X], rows[at.Y] = max(columns[at.X], contrast), max(rows[at.Y], contrast)
			s.box = s.box.Union(dot)
			count++
		}
	}
	s.middle = shift{centre(columns), centre(rows)}
	thick := min(s.box.Dx(), s.box.Dy()) > wordGap // a rule or a bar follows the baseline of its text
	return s, thick && 3*count > 2*area(s.box) && s.box.In(box.Inset(1))
}

// centre is the mean of the indices, by their weights.
func centre(weights []int) float32 {
	var sum, moment int
	for i, weight := range weights {
		sum += weight
		moment += i * weight
	}
	return float32(moment) / float32(max(sum, 1))
}
