package diff

import (
	"cmp"
	"context"
	"image"
	"slices"

	"viewimage/prep/internal/diff/align"
	"viewimage/prep/internal/raster"
)

const (
	letterGap = 3  // letters lie closer than this, and words mostly do not
	wordGap   = 12 // changes in a line that are closer than this are one
	lineGap   = 8  // and so are those in lines that are closer than this

	thin = 2*cellSide - 1 // less than the marks of one changed letter take
)

// name is the fourth stage. Each mark, each block without a pair and each move ends up in a change, and the pieces of
// one thing in the same one.
func (c *comparison) name(ctx context.Context, marks [][]image.Rectangle) []Change {
	changes := c.layoutChanges()
	blocks := len(changes)
	for i, pair := range c.layout.Pairs {
		var things []thing
		for _, box := range grouped(marks[i]) {
			if ctx.Err() == nil && !c.joinsSeam(changes[:blocks], pair, box) {
				things = append(things, thing{marked: box, outline: c.outline(pair, box)})
			}
		}
		for _, t := range joinAll(things, thing.with, thing.near) {
			change := c.changeOf(pair, t)
			// Across scales, a browser itself places things up to a pixel apart.
			if !c.scaled || change.Kind != Moved || longerAxis(distanceOf(change).Sub(distance(pair))) > 1 {
				changes = append(changes, change)
			}
		}
	}
	return c.withoutSpecks(c.withoutIgnored(c.joined(c.matchRemovedWithAdded(changes))))
}

// layoutChanges are the blocks that were added, removed or moved.
func (c *comparison) layoutChanges() (changes []Change) {
	for _, block := range c.layout.Removed {
		if !c.pastBottom(block, 1) && !c.isLeftOver(block) {
			changes = append(changes, Change{Kind: Removed, Before: block})
		}
	}
	for _, block := range c.layout.Added {
		if !c.pastBottom(block, -1) && !c.isLeftOver(block) {
			changes = append(changes, Change{Kind: Added, After: block})
		}
	}
	for _, pair := range c.layout.Pairs {
		if by := distance(pair); pair.Moved {
			to := c.movedPart(pair)
			changes = append(changes, Change{Kind: Moved, Before: to.Sub(by), After: to})
			widenToGap(changes, pair, to)
		}
	}
	return changes
}

// widenToGap makes a block that is mostly empty, such as a table's row, as large as the gap that a move opened or
// closed for it.
func widenToGap(changes []Change, pair align.Pair, moved image.Rectangle) {
	down, top := distance(pair).Y, max(pair.Before.Min.Y, pair.After.Min.Y)
	gap := image.Rect(moved.Min.X, top-abs(down), moved.Max.X, top)
	for i := range changes {
		block := &changes[i].After
		if down < 0 {
			block = &changes[i].Before
		}
		inGap := changes[i].Kind != Moved && block.Overlaps(gap) && block.Min.Y >= gap.Min.Y && block.Max.Y <= gap.Max.Y
		if inGap && distance(pair).X == 0 && 4*area(*block) < area(gap) {
			*block = block.Union(gap)
		}
	}
}

// movedPart is what is seen to move in a pair: not its background, nor a line that looks the same wherever it lies.
func (c *comparison) movedPart(pair align.Pair) image.Rectangle {
	// Only once the edge of a side bar is left out do the empty rows beside it show as plain.
	all := cmp.Or(content(c.after, pair.After, c.plainStep()), pair.After)
	all = cmp.Or(content(c.after, all, c.plainStep()), all)
	swept := all.Union(all.Sub(distance(pair))).Intersect(bounds(c.before)).Intersect(bounds(c.after))
	if isRounded(pair) && all.Dy() > blockSide {
		return all
	}
	differs := c.unequalPart(swept, image.Point{}, c.noise.flatStep()+gradientStep)
	return cmp.Or(all.Intersect(differs).Intersect(differs.Add(distance(pair))), all)
}

// isLeftOver reports whether a block is only a strip beside a move that both pictures show, or the row or two that
// rounding leaves.
func (c *comparison) isLeftOver(block image.Rectangle) bool {
	width := min(block.Dx(), block.Dy())
	return width <= c.noise.reach || width <= thin && c.same(block, image.Point{}) ||
		block.Dy() <= maxShift+1 && slices.ContainsFunc(c.layout.Pairs, func(pair align.Pair) bool {
			return isRounded(pair) && min(pair.Before.Min.Y, pair.After.Min.Y) < block.Min.Y
		})
}

// joinsSeam reports whether a box of marks lies along a side of its pair, and belongs to the change beyond that side.
// Noise carries some of a block across, and aligning may miss its end by a few lines.
func (c *comparison) joinsSeam(changes []Change, pair align.Pair, box image.Rectangle) bool {
	width := thin
	if c.noise.kind() == align.Exact {
		width = cellSide // its marks fit tightly
	}
	along := func(from, to, pairFrom, pairTo int) bool { return to <= pairFrom+width || from >= pairTo-width }
	if !along(box.Min.X, box.Max.X, pair.After.Min.X, pair.After.Max.X) &&
		!along(box.Min.Y, box.Max.Y, pair.After.Min.Y, pair.After.Max.Y) {
		return false
	}
	source := box.Sub(distance(pair))
	for i, change := range changes {
		switch {
		case change.Kind == Added && near(change.After, box):
			changes[i].After = change.After.Union(box)
			return true
		case change.Kind == Removed && near(change.Before, source):
			changes[i].Before = change.Before.Union(source)
			return true
		}
	}
	return slices.ContainsFunc(c.layout.Pairs, func(other align.Pair) bool {
		return other.Moved && (near(other.After, box) || near(other.Before, source))
	})
}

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
	const far = 8 // times as much ink
	by := distance(pair)
	// Where the outline tells nothing, the marks may be a solid thing that touches its neighbours, as a badge does.
	for _, box := range []image.Rectangle{t.outline, t.marked} {
		least := int(gradientStep*c.noise.floor()) * longerAxis(box.Size()) // the ink of the faintest line
		if box != t.outline && 2*area(box) > area(t.outline) {
			least = faint * area(box)
		}
		switch was, is := ink(c.before, box.Sub(by), c.noise), ink(c.after, box, c.noise); {
		case far*was+least < is:
			return Change{Kind: Added, After: box}
		case far*is+least < was:
			return Change{Kind: Removed, Before: box.Sub(by)}
		}
		if move, ok := c.movedWithin(pair, box); ok {
			return move
		}
	}
	box := t.outline
	if grown := box.Size().Sub(t.marked.Size()); grown.X > 6*wordGap || grown.Y > 2*lineGap {
		box = t.marked // it is more than the rest of a word
	}
	return Change{Kind: Changed, Before: box.Sub(by), After: box}
}

// ink is how much a box stands out from what lies on both of its long sides. Where two backgrounds meet, there is none.
func ink(p raster.Plane, box image.Rectangle, n noise) (sum int) {
	around := box.Inset(-1).Intersect(bounds(p))
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			one, other := span(p, x, x+1, around.Min.Y), span(p, x, x+1, around.Max.Y-1)
			if box.Dy() > box.Dx() {
				one, other = span(p, around.Min.X, around.Min.X+1, y), span(p, around.Max.X-1, around.Max.X, y)
			}
			for i, v := range span(p, x, x+1, y) {
				beyond := max(int(v)-int(max(one[i], other[i])), int(min(one[i], other[i]))-int(v))
				sum += max(beyond-int(n.ripple), 0)
			}
		}
	}
	return sum
}

// withoutSpecks leaves out what is both tiny and faint, if there is more to tell. On a flat colour of an exact pair it
// counts all the same, but a browser smooths a curve anew when anything else in its box changes.
func (c *comparison) withoutSpecks(changes []Change) []Change {
	rest := slices.DeleteFunc(slices.Clone(changes), func(change Change) bool {
		before, after := cmp.Or(change.Before, change.After), cmp.Or(change.After, change.Before)
		if change.Kind == Moved || longerAxis(after.Size()) > 2*cellSide || before.Size() != after.Size() ||
			!before.In(
				bounds(c.before),
			) || !after.In(bounds(c.after)) || !c.alike(after, after.Min.Sub(before.Min), faint) {
			return false
		}
		return c.noise.kind() != align.Exact || longerAxis(after.Size()) <= letterGap &&
			!plain(c.before, before.Inset(-1), 0) && !plain(c.after, after.Inset(-1), 0)
	})
	if len(rest) == 0 {
		return changes
	}
	return rest
}
