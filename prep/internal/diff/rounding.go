package diff

import (
	"cmp"
	"image"
	"slices"

	"viewimage/prep/internal/diff/align"
)

// A page is laid out in fractions of a pixel. When a part of it moves down by 56.4 px, each line and edge is rounded
// on its own: some go 56 px and some 57, and boxes grow or shrink by one. That is still one move.

const (
	leastRounded = 2 // such differences show a fraction; one alone may be a thing that really moved by a pixel
	roundedEdge  = 3 // rows: the one that a box gained or lost, and the ends of its round corners
)

// withoutRounding makes the differences that rounding accounts for part of the move that they lie in.
func (c *comparison) withoutRounding(changes []Change) []Change {
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Compare(extent(b), extent(a)) })
	for i := 0; i < len(changes); i++ {
		move := changes[i]
		by := distanceOf(move)
		if move.Kind != Moved || abs(by.Y) <= maxShift {
			continue
		}
		whole, twoLargeMoves := move, false
		rest := slices.DeleteFunc(slices.Clone(changes), func(other Change) bool {
			rounded := other != move && c.rounded(other, move)
			if rounded && other.Kind == Moved {
				whole.Before = whole.Before.Union(other.Before)
				twoLargeMoves = twoLargeMoves || 4*extent(other) > extent(move)
			}
			return rounded
		})
		if len(changes)-len(rest) >= leastRounded || twoLargeMoves {
			whole.Before = whole.Before.Intersect(bounds(c.after).Sub(by))
			whole.After = whole.Before.Add(by)
			i = slices.Index(rest, move)
			changes, rest[i] = rest, whole
		}
	}
	return changes
}

// rounded reports whether a change is nothing but a part of a move, one row off.
func (c *comparison) rounded(change, move Change) bool {
	by := distanceOf(move)
	box := cmp.Or(change.After, change.Before.Add(by))
	apart := distanceOf(change).Sub(by)
	switch {
	case change.Kind == Moved && apart.X == 0 && abs(apart.Y) == 1:
		return true
	case box.Min.Y < min(move.After.Min.Y, move.Before.Min.Y):
		return false // what lies above a move has not been rounded anew
	case change.Kind != Changed:
		return box.Dy() <= roundedEdge
	case c.drift() > 0 || !near(move.After, box): // where things drift, a row has been allowed for already
		return false
	}
	return box.Inset(-1).In(bounds(c.after)) && box.Sub(by).Inset(-1).In(bounds(c.before)) && c.rowsOff(box, by)
}

// rowsOff reports whether each small piece of a box came from a distance, or from one row more or less.
func (c *comparison) rowsOff(box image.Rectangle, by image.Point) bool {
	offs := []image.Point{{0, 0}, {0, 1}, {0, -1}}
	if c.noise != nil {
		unexplained := map[image.Rectangle]int{}
		for _, off := range offs {
			whole := align.Pair{Before: box.Sub(by.Add(off)), After: box}
			for _, cell := range c.beyondNoise(whole, box).changed {
				if unexplained[cell]++; unexplained[cell] == len(offs) {
					return false
				}
			}
		}
		return true
	}
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x += markCellSide {
			piece := image.Rect(x, y, min(x+markCellSide, box.Max.X), y+1)
			// Both ways, or a line that is gone would pass for the blank row beside it.
			came := func(off image.Point) bool { return c.alike(piece, by.Add(off), gradientStep) }
			went := func(off image.Point) bool { return c.alike(piece.Add(off), by.Add(off), gradientStep) }
			if !slices.ContainsFunc(offs, came) || !slices.ContainsFunc(offs, went) {
				return false
			}
		}
	}
	return true
}
