package diff

import (
	"cmp"
	"image"
	"slices"

	"viewimage/prep/internal/diff/align"
	"viewimage/prep/internal/raster"
)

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
			c.widenToGap(changes, pair, to)
			if band, ok := c.bandAtTop(changes, pair); ok {
				changes = append(changes, band)
			}
			if change, ok := c.stretchedBy(to, by); ok {
				changes = append(changes, change)
			}
		}
	}
	return changes
}

// withGrownButtons calls a label changed if it went half as far as a neighbour in its line, or as the edge below it. So
// it does in the middle of a button that grew or shrank, whose own edges may be too faint to tell.
func (c *comparison) withGrownButtons(changes []Change) []Change {
	isSlight := func(move Change) bool {
		return move.Kind == Moved && abs(distanceOf(move).Y) <= maxShift && move.After.Dy() <= 2*blockSide
	}
	for i, label := range changes {
		half := distanceOf(label)
		if isSlight(label) && slices.ContainsFunc(changes, func(other Change) bool {
			by := distanceOf(other)
			inLine := other.After.Min.Y < label.After.Max.Y && label.After.Min.Y < other.After.Max.Y
			level := max(abs(half.Y), abs(by.Y)) <= c.noise.reach
			wider := inLine && level && abs(half.X) > 1 && abs(by.X-2*half.X) <= 1
			taller := touch(label, other) && abs(half.Y) > c.noise.reach && by.Y == 2*half.Y
			return isSlight(other) && (wider || taller)
		}) {
			both := label.Before.Union(label.After)
			both = both.Intersect(bounds(c.before)).Intersect(bounds(c.after))
			changes[i] = Change{Kind: Changed, Before: both, After: both}
		}
	}
	return changes
}

// stretchedBy tells of a thing, such as a button, that a sideways move cuts through. One part went and the other
// stayed, so it grew or shrank, though the strip between them holds nothing new.
func (c *comparison) stretchedBy(to image.Rectangle, by image.Point) (_ Change, ok bool) {
	if abs(by.X) <= maxShift || abs(by.Y) > c.noise.reach || to.Dy() > 2*blockSide {
		return Change{}, false
	}
	from := to.Sub(by)
	// The edges of the thing run on through the strip that the move left, or will cover.
	runsOn := func(p raster.Plane, box image.Rectangle, beyond int) (strip image.Rectangle, ok bool) {
		side := box.Max.X
		if beyond < 0 {
			side = box.Min.X
		}
		strip = image.Rect(side, box.Min.Y, side+beyond, box.Max.Y).Inset(-1).Intersect(bounds(p))
		hasEdges := func(x int) bool {
			seam := image.Rect(x-letterGap, strip.Min.Y, x+letterGap, strip.Max.Y).Intersect(bounds(p))
			top, bottom := seam, seam
			top.Max.Y, bottom.Min.Y = top.Min.Y+cellSide, bottom.Max.Y-cellSide
			return isEdge(p, top) && isEdge(p, bottom)
		}
		return strip, hasEdges(side) || hasEdges(side+beyond)
	}
	strip, ok := runsOn(c.after, to, -by.X)
	if !ok {
		strip, ok = runsOn(c.before, from, by.X)
	}
	return Change{Kind: Changed, Before: strip.Intersect(bounds(c.before)), After: strip.Intersect(bounds(c.after))}, ok
}

// isEdge reports whether an edge runs through a box from side to side.
func isEdge(p raster.Plane, box image.Rectangle) bool {
	for x := box.Min.X; x < box.Max.X; x++ {
		if plain(p, image.Rect(x, box.Min.Y, x+1, box.Max.Y), rippleStep) {
			return false
		}
	}
	return !box.Empty()
}

// gapAbove is the room that a pair made for a block by moving down, or took from one by moving up.
func gapAbove(pair align.Pair) image.Rectangle {
	return image.Rect(pair.After.Min.X, pair.Before.Min.Y, pair.After.Max.X, pair.After.Min.Y)
}

// widenToGap makes a block that is mostly empty, such as a table's row, as high as the gap that a move opened or closed
// for it, and as wide as what follows it.
func (c *comparison) widenToGap(changes []Change, pair align.Pair, moved image.Rectangle) {
	down, gap := distance(pair).Y, gapAbove(pair)
	gap.Min.X, gap.Max.X = moved.Min.X, moved.Max.X
	for i := range changes {
		block, picture := &changes[i].After, c.after
		if down < 0 {
			block, picture = &changes[i].Before, c.before
		}
		inGap := changes[i].Kind != Moved && block.Overlaps(gap) && block.Min.Y >= gap.Min.Y && block.Max.Y <= gap.Max.Y
		if inGap && distance(pair).X == 0 && 3*area(*block) < area(gap) && 3*block.Dy() < 2*gap.Dy() {
			wide := block.Union(content(picture, gap.Add(image.Pt(0, gap.Dy())), c.plainStep()))
			*block = image.Rect(wide.Min.X, gap.Min.Y, wide.Max.X, gap.Max.Y)
		}
	}
}

// bandAtTop is a flat banner that came or went at the very top, where aligning sees no edge that begins it.
func (c *comparison) bandAtTop(changes []Change, pair align.Pair) (_ Change, ok bool) {
	by := distance(pair)
	band := image.Rect(pair.After.Min.X, 0, pair.After.Max.X, abs(by.Y))
	change, picture := Change{Kind: Added, After: band}, c.after
	if by.Y < 0 {
		change, picture = Change{Kind: Removed, Before: band}, c.before
	}
	isListed := func(other Change) bool {
		return other.Kind != Moved && (other.After.Overlaps(change.After) || other.Before.Overlaps(change.Before))
	}
	seam := image.Rect(band.Min.X, band.Max.Y-1, band.Max.X, band.Max.Y+1)
	return change, by.X == 0 && band.Dy() > maxShift && min(pair.Before.Min.Y, pair.After.Min.Y) <= cellSide &&
		seam.In(bounds(c.before)) && seam.In(bounds(c.after)) && isEdge(picture, seam) &&
		!c.alike(band, image.Point{}, rippleStep) && !slices.ContainsFunc(changes, isListed)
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
			return isRounded(pair) && max(pair.Before.Min.Y, pair.After.Min.Y) <= block.Max.Y
		})
}

// joinsSeam reports whether a box of marks lies along a side of its pair, and belongs to the change beyond that side.
// Noise carries some of a block across, and aligning may miss its end by a few lines.
func (c *comparison) joinsSeam(changes []Change, pair align.Pair, box image.Rectangle) bool {
	width := thin
	if c.noise.kind() == align.Exact {
		width = cellSide // its marks fit tightly
	}
	alongSide := !box.Overlaps(pair.After.Inset(width))
	source, isFaint := box.Sub(distance(pair)), c.alike(box, distance(pair), faint)
	for i := range changes {
		block, part := &changes[i].After, box
		if changes[i].Kind == Removed {
			block, part = &changes[i].Before, source
		} else if changes[i].Kind != Added {
			continue
		}
		if alongSide && near(*block, part) || isFaint && isShadowAbove(*block, part) {
			*block = block.Union(part)
			return true
		}
	}
	return alongSide && slices.ContainsFunc(c.layout.Pairs, func(other align.Pair) bool {
		return other.Moved && (near(other.After, box) || near(other.Before, source))
	})
}

// isShadowAbove reports whether a part lies where the shadow of a card fell, until a block took the card's place.
func isShadowAbove(block, part image.Rectangle) bool {
	return part.In(image.Rect(block.Min.X-blockSide, block.Min.Y-blockSide, block.Max.X+blockSide, block.Min.Y+thin))
}
