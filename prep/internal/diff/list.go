package diff

import (
	"cmp"
	"image"
	"math"
	"slices"

	"viewimage/prep/internal/diff/align"
	"viewimage/prep/internal/raster"
)

// maxChanges bounds the list. Beyond it, neighbours are joined.
const maxChanges = 20

func distanceOf(move Change) image.Point { return move.After.Min.Sub(move.Before.Min) }

// withLayout adds the blocks that were added, removed or moved to the changes within pairs.
func (c *comparison) withLayout(changes []Change) []Change {
	var gaps []Change
	note := func(change Change, p raster.Plane, block image.Rectangle) {
		if plain(p, block.Inset(min(c.drift(), block.Dx()/2, block.Dy()/2)), c.plainStep()) {
			gaps = append(gaps, change)
			return
		}
		// A thick block may be the copy of its neighbour. A thin one is the edge of something beside what moved.
		thin := min(block.Dx(), block.Dy()) <= c.seamWidth()
		if !thin || !c.stayed(block.Inset(-windowStep)) {
			changes = append(changes, change)
		}
	}
	for _, block := range c.layout.Removed {
		if !c.pastBottom(block, 1) {
			note(Change{Kind: Removed, Before: block}, c.before, block)
		}
	}
	for _, block := range c.layout.Added {
		if !c.pastBottom(block, -1) {
			note(Change{Kind: Added, After: block}, c.after, block)
		}
	}
	for _, gap := range gaps {
		size := gap.Before.Union(gap.After).Size()
		if min(size.X, size.Y) > c.drift() {
			changes = append(changes, gap)
		}
	}
	changes = slices.DeleteFunc(c.matchRemovedWithAdded(changes), func(change Change) bool {
		return change.Kind == Moved && change.Before == change.After // it stayed while its surroundings moved
	})
	for _, pair := range c.layout.Pairs {
		by := distance(pair)
		if pair.Moved && longerAxis(by) > c.drift() {
			to := c.movedPart(pair)
			changes = append(changes, Change{Kind: Moved, Before: to.Sub(by), After: to})
		}
	}
	return changes
}

// pastBottom reports whether a block was only pushed out of a viewport of fixed height (direction 1), or pulled into
// it (-1), by the move of what lies above it.
func (c *comparison) pastBottom(block image.Rectangle, direction int) bool {
	bottom := max(c.before.Height, c.after.Height) - c.drift()
	if min(c.before.Height, c.after.Height) < bottom {
		return false
	}
	return slices.ContainsFunc(c.layout.Pairs, func(pair align.Pair) bool {
		upper := pair.Before
		if direction < 0 {
			upper = pair.After
		}
		down := direction * distance(pair).Y
		top := block.Min.Y
		if upper.Overlaps(block) {
			top = upper.Max.Y // the edge of the viewport cuts the block, whose top is still seen
		}
		if !pair.Moved || down <= 0 || !upper.Inset(-down).Overlaps(block) {
			return false
		}
		end := upper.Max.Y + down
		return top+down >= bottom || top >= upper.Max.Y-c.seamWidth() && c.fixedFooter(end)
	})
}

// fixedFooter reports whether the lowest rows, from the given one on, are few and did not move. Such a bar ends the
// viewport for what scrolls above it.
func (c *comparison) fixedFooter(top int) bool {
	footer := bounds(c.before).Intersect(bounds(c.after))
	height := footer.Dy()
	footer.Min.Y = top + c.seamWidth()
	return !footer.Empty() && 5*footer.Dy() < height && c.stayed(footer)
}

// drift is how far drawing the same page anew may move a part of it.
func (c *comparison) drift() int {
	if c.noise == nil {
		return 0
	}
	return c.noise.reach
}

// matchRemovedWithAdded finds the things that left one place and came to another.
func (c *comparison) matchRemovedWithAdded(changes []Change) []Change {
	for i := range changes {
		for j := 0; j < len(changes) && changes[i].Kind == Removed; j++ {
			if changes[j].Kind != Added {
				continue
			}
			if move, ok := c.asMove(changes[i].Before, changes[j].After); ok {
				changes[i], changes[j] = move, Change{}
			}
		}
	}
	return slices.DeleteFunc(changes, func(change Change) bool { return change.Kind == "" })
}

// ranked bounds the list and puts the largest change first. Moves come last, since they mostly follow from others.
func ranked(changes []Change) []Change {
	place := func(change Change) image.Rectangle { return cmp.Or(change.After, change.Before) }
	for gap := wordGap; len(changes) > maxChanges; gap += gap / 2 {
		changes = joinAll(changes, join, func(a, b Change) bool {
			return (a.Kind == Moved) == (b.Kind == Moved) && place(a).Inset(-gap).Overlaps(place(b))
		})
	}
	rank := func(change Change) int {
		if change.Kind == Moved {
			return math.MaxInt - extent(change)
		}
		return -extent(change)
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Compare(rank(a), rank(b)) })
	return changes
}
