package diff

import (
	"image"
	"math"
	"sort"

	"viewimage/prep/internal/diff/align"
)

// outline grows a box to its word, button or block: until plain background surrounds it in both pictures. On a photo it
// stays as it is.
func (c *comparison) outline(pair align.Pair, mark image.Rectangle) image.Rectangle {
	const mostGrowth = 320 // a larger thing is a panel that holds the change, and not what changed
	busy := func(left, top, right, bottom int) bool {
		return !c.blank(image.Rect(left, top, right, bottom).Intersect(pair.After), distance(pair), c.plainStep())
	}
	for box := mark; box.Dx() <= mark.Dx()+mostGrowth && box.Dy() <= mark.Dy()+mostGrowth/4; {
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

// A thing is what some marks lie on. Both boxes are in the picture after.
type thing struct{ marked, outline image.Rectangle }

func (t thing) near(other thing) bool { return near(t.outline, other.outline) }

func (t thing) with(other thing) thing {
	return thing{marked: t.marked.Union(other.marked), outline: t.outline.Union(other.outline)}
}

// changeOf says what happened to a thing.
func (c *comparison) changeOf(pair align.Pair, t thing) Change {
	by := distance(pair)
	// What fills the picture has no background to stand out from, so it has no [ink].
	if all := bounds(c.after); t.outline == all && !plain(c.before, all.Sub(by), faint) && !plain(c.after, all, faint) {
		return Change{Kind: Changed, Before: all.Sub(by), After: all}
	}
	// Where the outline tells nothing, the marks may be a solid thing that touches its neighbours, as a badge does.
	for _, box := range []image.Rectangle{t.outline, t.marked} {
		if change, ok := c.cameOrWent(t, box, by); ok {
			return change
		}
		if move, ok := c.movedWithin(pair, box); ok {
			return move
		}
	}
	if core := c.core(t.marked, by); longerAxis(core.Size()) > 2*cellSide {
		if move, ok := c.movedWithin(pair, core); ok && c.differsOnlyIn(t.marked, core, by) {
			return move
		}
	}
	if change, ok := c.laidOver(t.marked, by); ok {
		return change
	}
	box := t.outline
	if grown := box.Size().Sub(t.marked.Size()); grown.X > 6*wordGap || grown.Y > 2*lineGap {
		box = t.marked // it is more than the rest of a word
	}
	return Change{Kind: Changed, Before: box.Sub(by), After: box}
}

// core is the box round the pixels that differ at least half as much as any. Marks reach further, into neighbours.
func (c *comparison) core(box image.Rectangle, by image.Point) image.Rectangle {
	most := sort.Search(math.MaxUint8, func(tolerance int) bool { return c.alike(box, by, tolerance) })
	return c.unequalPart(box, by, most/2)
}
