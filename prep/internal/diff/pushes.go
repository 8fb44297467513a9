package diff

import (
	"cmp"
	"image"
	"math"
	"slices"

	"viewimage/prep/internal/diff/align"
	"viewimage/prep/internal/raster"
)

// A block that comes pushes down what follows it, and one that goes pulls it up. Aligning sees only the part of that
// which has much ink and stays in sight. The rest shows as changes, which are here traced back to the push.

// withPushes tells the changes that a block causes as a part of its move.
func (c *comparison) withPushes(changes []Change) []Change {
	changes = c.tracedToPushes(joinAll(changes, join, c.belongTogether))
	return reversed(c.reversed().tracedToPushes(reversed(changes)))
}

// reversed compares the pictures the other way round, so that a pull is a push.
func (c *comparison) reversed() *comparison {
	r := *c
	r.before, r.after, r.noise.shifts, r.layout = c.after, c.before, nil, align.Layout{}
	for _, pair := range c.layout.Pairs {
		r.layout.Pairs = append(r.layout.Pairs, align.Pair{Before: pair.After, After: pair.Before, Moved: pair.Moved})
	}
	for _, by := range c.noise.shifts {
		r.noise.shifts = append(r.noise.shifts, shift{-by.x, -by.y})
	}
	return &r
}

func reversed(changes []Change) (others []Change) {
	for _, change := range changes {
		kind := cmp.Or(map[Kind]Kind{Added: Removed, Removed: Added}[change.Kind], change.Kind)
		others = append(others, Change{Kind: kind, Before: change.After, After: change.Before})
	}
	return others
}

func (c *comparison) tracedToPushes(changes []Change) []Change {
	const most = 64 // changes; more do not come of one block, and the work grows with their square
	if len(changes) > most {
		return changes
	}
	changes = c.withHiddenBlock(changes)
	for _, move := range slices.Clone(changes) {
		if by := distanceOf(move); move.Kind == Moved && by.Y > maxShift && abs(by.X) <= c.noise.reach {
			changes = slices.DeleteFunc(changes, func(change Change) bool { return c.wentAlong(change, move) })
		}
	}
	return changes
}

// wentAlong reports whether a change is only a further part of a move down: all from the move's side to the change
// went as far, in sight or out of it, and left nothing behind.
func (c *comparison) wentAlong(change, move Change) bool {
	by, box := distanceOf(move), change.Before.Union(change.After)
	judged := func(pair align.Pair) bool { // at this distance already, and found to differ
		return distance(pair) == by && (pair.Before.Overlaps(change.Before) || pair.After.Overlaps(change.After))
	}
	if change.Kind == Moved || box.Min.Y < move.Before.Min.Y || slices.ContainsFunc(c.layout.Pairs, judged) ||
		change.Kind != Removed && !c.arrived(change.After, by) {
		return false
	}
	box.Min.X, box.Max.X = min(box.Min.X, move.After.Max.X+thin), max(box.Max.X, move.After.Min.X-thin)
	if box.Max.Y+by.Y > c.after.Height {
		box.Max.Y = c.before.Height
	}
	return c.went(box, by) && c.came(box, by)
}

// went reports whether a box of the picture before is found further on, as far as a viewport shows it.
func (c *comparison) went(box image.Rectangle, by image.Point) bool {
	to := box.Add(by)
	if c.isViewport() {
		to = to.Intersect(bounds(c.after))
	}
	for part := range squares(to, blockSide) {
		if !c.arrived(part, by) {
			return false
		}
	}
	return true
}

// came reports whether a box of the picture after holds only background, and what came from a distance.
func (c *comparison) came(box image.Rectangle, by image.Point) bool {
	for part := range squares(box.Intersect(bounds(c.after)), blockSide) {
		if !plain(c.after, part, c.plainStep()) && !c.arrived(part, by) {
			return false
		}
	}
	return true
}

// arrived reports whether a box of the picture after is a part of something that was pushed there. That may be by a
// fraction of a pixel, which each line rounds on its own.
func (c *comparison) arrived(box image.Rectangle, by image.Point) bool {
	return slices.ContainsFunc([]image.Point{by, {by.X, by.Y + 1}, {by.X, by.Y - 1}}, func(by image.Point) bool {
		d := c.detector(align.Pair{Before: box.Sub(by), After: box, Moved: true})
		d.detours, d.seams = nil, image.Rectangle{}
		return box.In(bounds(c.after)) && box.Sub(by).In(bounds(c.before)) && len(d.marks(box)) == 0
	})
}

// withHiddenBlock finds a block that took the place of one like it, as a new card does. Their frames agree, so aligning
// pairs the two, and it is the old one, further down, that seems new. The shortest account wins.
func (c *comparison) withHiddenBlock(changes []Change) []Change {
	best := changes
	consider := func(from image.Rectangle, by image.Point) {
		if told := c.toldAsPush(changes, c.allThatWent(from, by), by); len(told) <= len(best) {
			best = told
		}
	}
	for _, change := range changes {
		if change.Kind == Changed && change.Before == change.After {
			if by, ok := c.foundBelow(change.Before, changes); ok {
				consider(change.Before, by)
			}
		}
		// Of a block that was pushed to the edge, the top may be all that is left to see.
		if top := change.After.Inset(2 * lineGap); change.Kind != Moved && change.After.Max.Y == c.after.Height {
			if by, ok := c.foundAbove(top); ok {
				consider(top.Sub(by), by)
			}
		}
	}
	return best
}

// foundAbove seeks a box of the picture after straight above its place.
func (c *comparison) foundAbove(box image.Rectangle) (by image.Point, ok bool) {
	least := math.MaxInt
	for down := image.Pt(0, max(box.Dy(), blockSide)); !box.Empty() && box.Sub(down).In(bounds(c.before)); down.Y++ {
		if sum := difference(c.before, c.after, box.Sub(down), down, least); sum < least {
			by, least = down, sum
		}
	}
	return by, by.Y > 0 && !plain(c.after, box, faint) && c.same(box, by)
}

// toldAsPush tells that a new block pushed down a part of the picture before, in place of the changes that it covers.
func (c *comparison) toldAsPush(changes []Change, from image.Rectangle, by image.Point) []Change {
	block := image.Rect(from.Min.X, from.Min.Y, from.Max.X, from.Min.Y+by.Y)
	unchecked := image.Rectangle{Min: image.Pt(from.Min.X, from.Max.Y), Max: block.Max}
	if from.Dx() < blockSide || !c.went(unchecked, by) {
		return changes
	}
	column := block.Union(from.Add(by)).Inset(-lineGap)
	var rest []Change
	var covered image.Rectangle
	for _, other := range changes {
		isNew := other.After.In(column) || other.Kind == Added && c.came(other.After, by)
		if other.Before.Union(other.After).Overlaps(column) && isNew && c.went(other.Before, by) {
			covered = covered.Union(other.After)
		} else {
			rest = append(rest, other)
		}
	}
	to := content(c.after, from.Add(by).Intersect(covered), c.plainStep())
	if to.Empty() {
		return changes
	}
	return append(rest,
		Change{Kind: Added, After: cmp.Or(content(c.after, block, c.plainStep()), block)},
		Change{Kind: Moved, Before: to.Sub(by), After: to})
}

// foundBelow seeks a box of the picture before straight below its place, where something seems to be new.
func (c *comparison) foundBelow(box image.Rectangle, changes []Change) (by image.Point, ok bool) {
	least := math.MaxInt
	for down := image.Pt(0, max(box.Dy(), blockSide)); box.Max.Y+down.Y <= c.after.Height; down.Y++ {
		isNew := func(other Change) bool { return other.Kind != Moved && other.After.Overlaps(box.Add(down)) }
		if !slices.ContainsFunc(changes, isNew) {
			continue
		}
		if sum := difference(c.before, c.after, box, down, least); sum < least {
			by, least = down, sum
		}
	}
	swapped := c.same(box, image.Point{}.Sub(by))
	return by, by.Y > 0 && !swapped && !plain(c.before, box, faint) && c.same(box.Add(by), by)
}

// difference sums how far the samples in a box are from those at a distance. It gives up at a limit.
func difference(before, after raster.Plane, box image.Rectangle, by image.Point, limit int) (sum int) {
	for y := box.Min.Y; y < box.Max.Y && sum < limit; y++ {
		is := span(after, box.Min.X+by.X, box.Max.X+by.X, y+by.Y)
		for i, was := range span(before, box.Min.X, box.Max.X, y) {
			sum += abs(int(was) - int(is[i]))
		}
	}
	return sum
}

// allThatWent grows a box of the picture before on each side, for as long as that went the same distance.
func (c *comparison) allThatWent(box image.Rectangle, by image.Point) image.Rectangle {
	const step = 2 * cellSide
	grow := func(next func() image.Rectangle) {
		for strip := next(); c.arrived(strip.Add(by), by); strip = next() {
			box = box.Union(strip)
		}
	}
	grow(func() image.Rectangle { return image.Rect(box.Min.X, box.Min.Y-step, box.Max.X, box.Min.Y) })
	grow(func() image.Rectangle { return image.Rect(box.Min.X, box.Max.Y, box.Max.X, box.Max.Y+step) })
	grow(func() image.Rectangle { return image.Rect(box.Min.X-step, box.Min.Y, box.Min.X, box.Max.Y) })
	grow(func() image.Rectangle { return image.Rect(box.Max.X, box.Min.Y, box.Max.X+step, box.Max.Y) })
	return box
}
