package diff

import (
	"image"
	"slices"

	"viewimage/prep/internal/diff/align"
	"viewimage/prep/internal/raster"
)

// Where a page was drawn anew, any one window may lie a pixel off, so a thing that moved by a pixel passes as noise.
// It still shows, since all its windows stray from the shifts that are usual in the pair.
const (
	strayDistance = 0.6 // beyond the usual shifts, which span up to a third of a pixel
	leastStrays   = 6   // windows; one letter or corner has fewer
)

// usualShifts spans the shifts of the middle samples, on each axis.
func usualShifts(samples []sample) (low, high shift) {
	middle := func(of func(sample) (float32, bool)) (_, _ float32) {
		var values []float32
		for _, s := range samples {
			if v, telling := of(s); telling {
				values = append(values, v)
			}
		}
		if len(values) == 0 {
			return -maxShift, maxShift
		}
		slices.Sort(values)
		return values[len(values)/6], values[len(values)*5/6]
	}
	low.x, high.x = middle(func(s sample) (float32, bool) { return s.best.x, s.tellsX })
	low.y, high.y = middle(func(s sample) (float32, bool) { return s.best.y, s.tellsY })
	return low, high
}

// strays reports whether a window fits far better at an unusual shift than at any usual one.
func (n *noise) strays(p *patches, window int, contrast float32) bool {
	if n.reach == 0 || contrast < edgeContrast {
		return false
	}
	usual := contrast
	for _, by := range n.usual {
		usual = min(usual, p.residue(0, window, by).shape)
		if usual < n.rates[0].shape*contrast/2 {
			return false
		}
	}
	best, least := p.bestShift(window, n.shifts)
	beyond := max(n.low.x-best.x, best.x-n.high.x, n.low.y-best.y, best.y-n.high.y)
	return beyond > strayDistance && 2*least < usual
}

// nudged gives the things that moved, among those that stray windows lie on.
func (c *comparison) nudged(pair align.Pair, strays []image.Rectangle, known []Change) (moves []Change) {
	for _, box := range joinNear(grouped(strays)) {
		count := 0
		for _, cell := range strays {
			if cell.In(box) {
				count++
			}
		}
		isKnown := slices.ContainsFunc(known, func(change Change) bool { return near(change.After, box) })
		if count < leastStrays || isKnown {
			continue
		}
		box = c.outline(pair, box)
		move, ok := c.movedWithin(pair, box)
		// At another scale, each line of text snaps to a baseline of its own. Only a filled shape can be trusted.
		sideways := distanceOf(move).X != distance(pair).X
		if ok && (!c.scaled || sideways || filled(c.after, box)) {
			moves = append(moves, move)
		}
	}
	return moves
}

// filled reports whether most of a box stands out from the background at its corner.
func filled(p raster.Plane, box image.Rectangle) bool {
	corner := box.Inset(-1).Intersect(bounds(p)).Min
	background := span(p, corner.X, corner.X+1, corner.Y)
	count := 0
	for dot := range squares(box, 1) {
		if !within(background, span(p, dot.Min.X, dot.Max.X, dot.Min.Y), edgeContrast) {
			count++
		}
	}
	return 3*count > 2*area(box)
}
