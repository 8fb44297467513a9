package diff

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"slices"

	"viewimage/prep/internal/diff/align"
	"viewimage/prep/internal/raster"
)

const (
	letterGap  = 3   // letters lie closer than this, and words mostly do not
	wordGap    = 12  // changes in a line that are closer than this are one
	lineGap    = 8   // and so are those in lines that are closer than this
	maxGrowth  = 320 // a larger thing is a panel that holds the change, and not what changed
	noisyPlain = 16  // the step between neighbours that ringing leaves in a plain area

	gradientStep = 3 // between neighbours in a gradient, which is dithered
)

// changesIn gives the changes within a pair. Marks along its seams are left for when the blocks beyond are known.
func (c *comparison) changesIn(ctx context.Context, pair align.Pair) (changes []Change, slivers []sliver) {
	found := c.mark(ctx, pair)
	var boxes []image.Rectangle
	marked := len(found.changed)
	found.changed = c.withoutGround(pair, found.changed)
	groundStayed := pair.Moved && len(found.changed) < marked
	for _, box := range grouped(found.changed) {
		if ctx.Err() != nil || c.forgiven(pair, box) || groundStayed && c.onOtherGround(pair, box) {
			continue
		}
		if s, ok := c.asSliver(pair, box); ok {
			slivers = append(slivers, s)
		} else {
			boxes = append(boxes, box)
		}
	}
	changes = slices.DeleteFunc(c.things(pair, boxes), func(change Change) bool {
		box := cmp.Or(change.After, change.Before.Add(distance(pair)))
		return pair.Moved && c.stayed(box) && c.stayed(box.Sub(distance(pair)))
	})
	return append(changes, c.nudged(pair, found.strays, changes)...), slivers
}

// things widens boxes of marks to the words, buttons or blocks that they lie on, and says what happened to each.
func (c *comparison) things(pair align.Pair, boxes []image.Rectangle) (changes []Change) {
	var outlines []image.Rectangle
	for _, box := range boxes {
		outlines = append(outlines, c.outline(pair, box))
	}
	for _, box := range joinNear(outlines) {
		changes = append(changes, c.name(pair, box))
	}
	return changes
}

// forgiven reports whether a shift accounts for a box of marks as a whole.
func (c *comparison) forgiven(pair align.Pair, box image.Rectangle) bool {
	if c.noise == nil {
		return pair.Before != pair.After && c.smoothedAnew(pair, box) || c.shiftedSlightly(pair, box)
	}
	// Drift takes a line over the edge of a pair, where there is nothing to compare it with.
	inner := pair.After.Inset(windowSide)
	return c.drift() > 0 && !inner.Empty() && !box.Overlaps(inner)
}

// plainStep is how much neighbours may differ in a background, which may be a gradient.
func (c *comparison) plainStep() int {
	if c.noise != nil && c.noise.compressed {
		return noisyPlain
	}
	return gradientStep
}

// plain reports whether a part has no step between neighbours that is larger than the given one.
func plain(p raster.Plane, part image.Rectangle, step int) bool {
	part = part.Intersect(bounds(p))
	for y := part.Min.Y; y < part.Max.Y; y++ {
		row := span(p, part.Min.X, part.Max.X, y)
		above := span(p, part.Min.X, part.Max.X, max(y-1, part.Min.Y))
		if y > part.Min.Y && bytes.Equal(row, above) {
			continue
		}
		if !within(row[p.Channels:], row, step) || !within(row, above, step) {
			return false
		}
	}
	return true
}

// outline grows a box until plain background surrounds it in both pictures. On a photo it stays as it is.
func (c *comparison) outline(pair align.Pair, mark image.Rectangle) image.Rectangle {
	busy := func(left, top, right, bottom int) bool {
		strip := image.Rect(left, top, right, bottom).Intersect(pair.After)
		return !plain(c.after, strip, c.plainStep()) || !plain(c.before, strip.Sub(distance(pair)), c.plainStep())
	}
	for box := mark; box.Dx() <= mark.Dx()+maxGrowth && box.Dy() <= mark.Dy()+maxGrowth/4; {
		grown := box
		if busy(box.Min.X-letterGap, box.Min.Y-1, box.Min.X, box.Max.Y+1) {
			grown.Min.X--
		}
		if busy(box.Max.X, box.Min.Y-1, box.Max.X+letterGap, box.Max.Y+1) {
			grown.Max.X++
		}
		if busy(box.Min.X-1, box.Min.Y-1, box.Max.X+1, box.Min.Y) {
			grown.Min.Y--
		}
		if busy(box.Min.X-1, box.Max.Y, box.Max.X+1, box.Max.Y+1) {
			grown.Max.Y++
		}
		if grown = grown.Intersect(pair.After); grown == box {
			return box
		}
		box = grown
	}
	return mark
}

func near(a, b image.Rectangle) bool {
	gap := image.Pt(wordGap, lineGap)
	return !a.Empty() && b.Overlaps(image.Rectangle{Min: a.Min.Sub(gap), Max: a.Max.Add(gap)})
}

func joinNear(boxes []image.Rectangle) []image.Rectangle {
	return joinAll(boxes, image.Rectangle.Union, near)
}

// content is a box without the plain background at its sides. It is empty if there is nothing else.
func content(p raster.Plane, box image.Rectangle, step int) image.Rectangle {
	box = box.Intersect(bounds(p))
	around := box.Inset(-1)
	for !box.Empty() && plain(p, image.Rect(around.Min.X, box.Min.Y, around.Max.X, box.Min.Y+1), step) {
		box.Min.Y++
	}
	for !box.Empty() && plain(p, image.Rect(around.Min.X, box.Max.Y-1, around.Max.X, box.Max.Y), step) {
		box.Max.Y--
	}
	if box.Empty() {
		return image.Rectangle{}
	}
	// Columns are judged row by row too, since that is how they lie in memory.
	left, right := box.Max.X, box.Min.X
	for y := max(box.Min.Y, 1); y <= min(box.Max.Y, p.Height-1); y++ {
		steps := func(from, to int) bool {
			row, above := span(p, from, to, y), span(p, from, to, y-1)
			return !bytes.Equal(row, above) && !within(row, above, step)
		}
		if steps(box.Min.X, left) {
			for left = box.Min.X; !steps(left, left+1); {
				left++
			}
		}
		if steps(right, box.Max.X) {
			for right = box.Max.X; !steps(right-1, right); {
				right--
			}
		}
	}
	return box.Intersect(image.Rectangle{Min: image.Pt(left, box.Min.Y), Max: image.Pt(right, box.Max.Y)})
}

// name says what happened in a box of the picture after.
func (c *comparison) name(pair align.Pair, box image.Rectangle) Change {
	source := box.Sub(distance(pair))
	blankBefore := plain(c.before, source.Inset(-1), c.plainStep())
	blankAfter := plain(c.after, box.Inset(-1), c.plainStep())
	switch {
	case blankBefore && !blankAfter:
		return Change{Kind: Added, After: box}
	case blankAfter && !blankBefore:
		return Change{Kind: Removed, Before: source}
	}
	if move, ok := c.movedWithin(pair, box); ok {
		return move
	}
	return Change{Kind: Changed, Before: source, After: box}
}
