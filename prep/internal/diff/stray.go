package diff

import (
	"image"
	"math"
	"slices"

	"viewimage/prep/internal/diff/align"
)

// Where a page was drawn anew, any one window may lie a pixel off, so a thing that moved by a pixel passes as noise.
// It still shows, since all its windows stray from the shifts that are usual in the pair.
const (
	strayDistance = 0.6 // beyond the usual shifts, which span up to a third of a pixel
	leastStrays   = 6   // windows; one letter or corner has fewer
)

// slants are steps along lines that are neither level nor upright.
var slants = []shift{{1, 1}, {1, -1}, {0.5, 1}, {0.5, -1}, {1, 0.5}, {1, -0.5}}

// stray is a cell that is unchanged, but lies at an unusual shift.
type stray struct {
	cell image.Rectangle
	by   image.Point // how far it moved beyond the usual, in whole pixels
}

// shiftRange is the shifts that lie between two, on each axis.
type shiftRange struct {
	low, high shift
	shifts    []shift
}

// usualShifts spans the shifts of the middle samples.
func usualShifts(samples []sample, all []shift) shiftRange {
	var low, high shift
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
	return shiftRange{low, high, slices.DeleteFunc(slices.Clone(all), func(by shift) bool {
		return by.x < low.x || by.x > high.x || by.y < low.y || by.y > high.y
	})}
}

// strays reports whether a window fits far better at an unusual shift than at any usual one.
func (n *noise) strays(p *patches, window int) (moved image.Point, ok bool) {
	const goodFit = 0.075 // of the contrast
	contrast := p.contrast(0, window)
	if contrast < groundContrast { // a shadow is rounded apart from the box that casts it
		return image.Point{}, false
	}
	expected := n.usual
	if n.scaled && p.onSide(window) {
		expected = shiftRange{shifts: []shift{{}}} // only text snaps to other rows
	}
	usual := contrast
	for _, by := range expected.shifts {
		usual = min(usual, p.residue(0, window, by).shape)
		if usual < goodFit*contrast {
			return image.Point{}, false
		}
	}
	// This reaches further than noise does, since a move adds to the shift that all windows have.
	best, least := p.bestShift(window, shiftsUpTo(maxShift))
	// An edge fits at any shift along it, so an axis counts only if a usual shift on it fits clearly worse.
	worse := func(by shift) bool { return p.residue(0, window, by).shape > least+goodFit*contrast/2 }
	for _, along := range slants {
		// A slanted line tells neither axis. The step goes towards the middle, where the patch has room.
		by := shift{best.x - float32(math.Copysign(1, float64(best.x)))*along.x, best.y + along.y}
		if abs(by.y) <= maxShift && !worse(by) {
			return image.Point{}, false
		}
	}
	if worse(shift{min(max(best.x, expected.low.x), expected.high.x), best.y}) {
		moved.X = pixelsBeyond(best.x, expected.low.x, expected.high.x)
	}
	if worse(shift{best.x, min(max(best.y, expected.low.y), expected.high.y)}) {
		moved.Y = pixelsBeyond(best.y, expected.low.y, expected.high.y)
	}
	return moved, moved != image.Point{} && 2*least < usual
}

// pixelsBeyond is how far content moved whose shift lies outside a span. A shift points back to where it came from.
func pixelsBeyond(v, low, high float32) int {
	const roundUp = 1 - strayDistance
	return int(max(low-v, 0)+roundUp) - int(max(v-high, 0)+roundUp)
}

// nudged gives the things that moved, among those that stray windows lie on.
func (c *comparison) nudged(pair align.Pair, strays []stray, known []Change) (moves []Change) {
	cells := make([]image.Rectangle, len(strays))
	for i, s := range strays {
		cells[i] = s.cell
	}
	for _, box := range joinNear(grouped(cells)) {
		by, agreeing, count := commonMove(strays, box)
		isKnown := slices.ContainsFunc(known, func(change Change) bool { return near(change.After, box) })
		if count < leastStrays || isKnown {
			continue
		}
		if move, ok := c.strayed(pair, box, by, agreeing); ok {
			moves = append(moves, move)
		}
	}
	// Where the heights of lines add up otherwise, many shapes lie a row off.
	upOrDown := func(move Change) bool { return distanceOf(move).X == distance(pair).X }
	if sideways := slices.DeleteFunc(slices.Clone(moves), upOrDown); c.scaled && len(moves)-len(sideways) > 1 {
		return sideways
	}
	return moves
}

// strayed reports whether the thing under a box of strays moved as a whole.
func (c *comparison) strayed(pair align.Pair, box image.Rectangle, by image.Point, agreeing int) (_ Change, ok bool) {
	box = c.outline(pair, box)
	move, ok := c.movedWithin(pair, box)
	if c.scaled {
		if sideways := distanceOf(move).X != distance(pair).X; ok && sideways {
			return move, true
		}
		return c.shapeMoved(pair, box)
	}
	if ok || agreeing < leastStrays {
		return move, ok
	}
	// The thing has no plain background of its own, but its windows tell how far it went.
	from := box.Sub(distance(pair)).Sub(by).Intersect(bounds(c.before))
	return Change{Kind: Moved, Before: from, After: from.Add(distance(pair)).Add(by)}, !from.Empty()
}

// admitSmallMoves marks the pairs that lie a pixel or so off as moved. Aligning takes that for drift, but where the
// only noise is compression, nothing drifts.
func (c *comparison) admitSmallMoves() {
	if c.drift() > 0 {
		return
	}
	for i, pair := range c.layout.Pairs {
		by := distance(pair)
		if pair.Moved || by == (image.Point{}) || longerAxis(by) > maxShift {
			continue
		}
		inPlace := pair.After.Intersect(pair.Before)
		c.layout.Pairs[i].Moved = !inPlace.Empty() && !c.same(align.Pair{Before: inPlace, After: inPlace})
	}
}

// commonMove is the move that most strays in a box agree on.
func commonMove(strays []stray, box image.Rectangle) (by image.Point, agreeing, all int) {
	votes := map[image.Point]int{}
	for _, s := range strays {
		if !s.cell.In(box) {
			continue
		}
		all++
		votes[s.by]++
		if votes[s.by] > agreeing {
			by, agreeing = s.by, votes[s.by]
		}
	}
	return by, agreeing, all
}
