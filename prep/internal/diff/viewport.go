package diff

import (
	"image"
	"slices"

	"viewimage/prep/internal/diff/align"
)

// isViewport reports whether the pictures have one height, and so did not grow with what they show.
func (c *comparison) isViewport() bool { return abs(c.before.Height-c.after.Height) <= c.noise.reach }

// pastBottom reports whether a block was only pushed out of a viewport of fixed height (direction 1), or pulled into
// it (-1), by the move of what lies above it.
func (c *comparison) pastBottom(block image.Rectangle, direction int) bool {
	bottom := max(c.before.Height, c.after.Height) - c.noise.reach
	if !c.isViewport() {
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
		return top+down >= bottom || top >= upper.Max.Y-thin && c.fixedFooter(end)
	})
}

// fixedFooter reports whether the lowest rows, from the given one on, are few and did not move. Such a bar ends the
// viewport for what scrolls above it.
func (c *comparison) fixedFooter(top int) bool {
	footer := bounds(c.before).Intersect(bounds(c.after))
	height := footer.Dy()
	footer.Min.Y = top + thin
	return !footer.Empty() && 5*footer.Dy() < height && c.same(footer, image.Point{})
}
