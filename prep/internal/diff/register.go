package diff

import (
	"cmp"
	"context"
	"image"
	"slices"

	"viewimage/prep/internal/diff/align"
)

// expectedNoise is the noise to allow for in aligning, before it can be measured.
func (c *comparison) expectedNoise(top, bottom int) align.Noise {
	switch {
	case c.scaled || c.twoRenderers:
		return align.Redrawn
	case c.lossy:
		return align.Compressed
	case 4*(bottom-top) < c.after.Height || sharePixels(c.before, c.after):
		return align.Exact
	default:
		return align.Redrawn
	}
}

// rowsToAlign leaves out the equal rows at the top and the bottom, which are most of a usual pair.
func (c *comparison) rowsToAlign() (top, bottom int) {
	if bounds(c.before) != bounds(c.after) {
		return 0, max(c.before.Height, c.after.Height)
	}
	return rowsInQuestion(c.before, c.after)
}

// register is the first stage. It gives the pairs of rectangles that show the same thing, changed or not, and the
// blocks that only one picture has. A pair counts as moved only if noise of the given kind cannot have put it there.
func (c *comparison) register(ctx context.Context, top, bottom int, noise align.Noise) align.Layout {
	if top == bottom {
		return align.Layout{}
	}
	before, after := rows(c.before, top, min(bottom, c.before.Height)), rows(c.after, top, min(bottom, c.after.Height))
	layout := align.Find(ctx, before, after, noise)
	down := image.Pt(0, top)
	for i := range layout.Pairs {
		pair := &layout.Pairs[i]
		pair.Before, pair.After = pair.Before.Add(down), pair.After.Add(down)
		if pair.Moved && pair.After.In(bounds(c.before)) &&
			c.blank(pair.After.Inset(1), distance(*pair), gradientStep) &&
			c.alike(pair.After, image.Point{}, gradientStep) {
			*pair = align.Pair{Before: pair.After, After: pair.After} // empty background goes nowhere
		}
	}
	for _, blocks := range [][]image.Rectangle{layout.Added, layout.Removed} {
		for i := range blocks {
			blocks[i] = blocks[i].Add(down)
		}
	}
	if c.scaled {
		followDrift(&layout)
		for i, pair := range layout.Pairs {
			by := distance(pair)
			layout.Pairs[i].Moved = pair.Moved && (abs(by.X) > 1 || abs(by.Y) > maxShift)
		}
		if bounds(c.before) == bounds(c.after) && liesWithinAPixel(layout) {
			// Windows reach that far by themselves. From a pixel further they would reach a thing that has moved.
			layout = inPlace(bounds(c.after))
		}
	} else if len(layout.Pairs) == 1 && distance(layout.Pairs[0]) == (image.Point{}) {
		c.followFarEdges(&layout)
	}
	return layout
}

func (c *comparison) moves() []align.Pair {
	return slices.DeleteFunc(slices.Clone(c.layout.Pairs), func(pair align.Pair) bool { return !pair.Moved })
}

func inPlace(all image.Rectangle) align.Layout {
	return align.Layout{Pairs: []align.Pair{{Before: all, After: all}}}
}

// followsRipples reports whether aligning has taken the ripples along a strong edge for a move by a pixel.
func (c *comparison) followsRipples() bool {
	moves := c.moves()
	isReal := func(pair align.Pair) bool {
		return longerAxis(distance(pair)) > 1 || !c.same(pair.Before.Union(pair.After), image.Point{})
	}
	return c.noise.kind() == align.Compressed && bounds(c.before) == bounds(c.after) &&
		len(moves) > 0 && !slices.ContainsFunc(moves, isReal)
}

func liesWithinAPixel(layout align.Layout) bool {
	isFurther := func(pair align.Pair) bool { return longerAxis(distance(pair)) > 1 }
	isBlock := func(r image.Rectangle) bool { return min(r.Dx(), r.Dy()) > 1 }
	return !slices.ContainsFunc(slices.Concat(layout.Added, layout.Removed), isBlock) &&
		!slices.ContainsFunc(layout.Pairs, isFurther)
}

// followFarEdges pairs the right and the bottom edges of a picture that grew or shrank a little, if they hold the same.
// In the screenshot of one element, they are its border, which has too little ink for aligning to follow.
func (c *comparison) followFarEdges(layout *align.Layout) {
	growth := bounds(c.after).Max.Sub(bounds(c.before).Max)
	inner := layout.Pairs[0].After
	if growth == (image.Point{}) || longerAxis(growth) > thin || min(inner.Dx(), inner.Dy()) < blockSide {
		return
	}
	var edges []align.Pair
	inner.Max = inner.Max.Sub(image.Pt(min(abs(growth.X), 1), min(abs(growth.Y), 1)).Mul(thin))
	for by, edge := range map[image.Point]image.Rectangle{
		{growth.X, 0}: image.Rect(c.after.Width-thin, 0, c.after.Width, inner.Max.Y),
		{0, growth.Y}: image.Rect(0, c.after.Height-thin, inner.Max.X, c.after.Height),
	} {
		if by == (image.Point{}) {
			continue
		}
		if !c.alike(edge, by, 2*faint) || plain(c.after, edge, gradientStep) {
			return
		}
		edges = append(edges, align.Pair{Before: edge.Sub(by), After: edge, Moved: true})
	}
	slices.SortFunc(edges, func(a, b align.Pair) int { return a.After.Min.Y - b.After.Min.Y })
	*layout = align.Layout{Pairs: append(edges, align.Pair{Before: inner, After: inner})}
}

// distance is how far a pair went.
func distance(pair align.Pair) image.Point { return pair.After.Min.Sub(pair.Before.Min) }

// driftStep is the most that aligning lets an error grow before it follows it.
const driftStep = 2 * maxShift

// followDrift tells drift from moves. At another scale, the height of each line and border is rounded anew, so a long
// list may end several pixels higher or lower. That takes several small steps; one alone may be a margin that changed.
func followDrift(layout *align.Layout) {
	pairs := slices.Clone(layout.Pairs)
	slices.SortStableFunc(pairs, func(a, b align.Pair) int { return cmp.Compare(a.After.Min.Y, b.After.Min.Y) })
	steps := 0
	for i, pair := range pairs {
		above := slices.IndexFunc(pairs[:i], func(other align.Pair) bool { return stepsDownTo(other, pair) })
		if above >= 0 && pair.Moved {
			steps++
			pairs[i].Moved = pairs[above].Moved
		}
	}
	if steps > 1 {
		isStep := func(block image.Rectangle) bool { return block.Dy() <= driftStep }
		layout.Pairs = pairs
		layout.Added = slices.DeleteFunc(layout.Added, isStep)
		layout.Removed = slices.DeleteFunc(layout.Removed, isStep)
	}
}

// stepsDownTo reports whether one pair lies just above another, and went nearly but not quite as far.
func stepsDownTo(upper, lower align.Pair) bool {
	step := distance(lower).Sub(distance(upper))
	gap := lower.After.Min.Y - upper.After.Max.Y
	return step.X == 0 && abs(step.Y) > 1 && abs(step.Y) <= driftStep && gap >= 0 && gap <= driftStep &&
		upper.After.Inset(-driftStep-1).Overlaps(lower.After)
}
