package diff

import (
	"image"
	"slices"
)

// withStretches renames each lone move in which only one edge has gone anywhere, as when a chart's bar grows. The strip
// that the edge has swept is what has changed.
func (c *comparison) withStretches(changes []Change) []Change {
	for i, move := range changes {
		if move.Kind != Moved {
			continue
		}
		by, whole := distanceOf(move), move.Before.Union(move.After)
		isTouched := slices.ContainsFunc(changes, func(other Change) bool {
			return other.Kind != Moved && (other.Before.Overlaps(whole) || other.After.Overlaps(whole))
		})
		if isTouched || (by.X == 0) == (by.Y == 0) {
			continue
		}
		const softEdge = 2
		strip := c.differing(whole.Inset(-softEdge))
		swept, core := strip.Dy(), strip.Inset(softEdge)
		if by.X != 0 {
			swept = strip.Dx()
		}
		if swept <= abs(by.X+by.Y)+softEdge && !core.Empty() && c.differing(core) == core {
			changes[i] = Change{Kind: Changed, Before: strip, After: strip}
		}
	}
	return changes
}

// differing is around the pixels of a part that differ where they stand.
func (c *comparison) differing(part image.Rectangle) image.Rectangle {
	part = part.Intersect(bounds(c.before)).Intersect(bounds(c.after))
	isSame := func(left, top, right, bottom int) bool {
		return c.alike(image.Rect(left, top, right, bottom), image.Point{}, c.noise.flatStep())
	}
	for !part.Empty() && isSame(part.Min.X, part.Min.Y, part.Max.X, part.Min.Y+1) {
		part.Min.Y++
	}
	for !part.Empty() && isSame(part.Min.X, part.Max.Y-1, part.Max.X, part.Max.Y) {
		part.Max.Y--
	}
	for !part.Empty() && isSame(part.Min.X, part.Min.Y, part.Min.X+1, part.Max.Y) {
		part.Min.X++
	}
	for !part.Empty() && isSame(part.Max.X-1, part.Min.Y, part.Max.X, part.Max.Y) {
		part.Max.X--
	}
	return part
}
