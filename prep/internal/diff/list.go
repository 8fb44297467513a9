package diff

import (
	"cmp"
	"image"
	"image/color"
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
		if pair.Moved && max(by.X, -by.X, by.Y, -by.Y) > c.drift() {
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

// joined makes one change of the pieces of each thing.
func (c *comparison) joined(changes []Change) []Change {
	// Moves are joined first, since a small part of a large move is no piece of anything else.
	return joinAll(joinAll(changes, join, c.belongTogether), join, func(a, b Change) bool {
		return c.pieceOf(a, b) || c.pieceOf(b, a) || c.belongTogether(a, b)
	})
}

func touch(a, b Change) bool { return near(a.Before, b.Before) || near(a.After, b.After) }

func extent(change Change) int { return max(area(change.Before), area(change.After)) }

// belongTogether holds for moves by one distance, for like changes that touch, and for a block and its replacement.
func (c *comparison) belongTogether(a, b Change) bool {
	if a.Kind == Moved || b.Kind == Moved {
		apart := distanceOf(a).Sub(distanceOf(b))
		return a.Kind == b.Kind && max(apart.X, -apart.X, apart.Y, -apart.Y) <= min(c.drift(), 1)
	}
	if a.Kind == b.Kind {
		return touch(a, b)
	}
	return a.Kind != Changed && b.Kind != Changed && a.Before.Union(a.After).Overlaps(b.Before.Union(b.After))
}

// pieceOf reports whether a change is only the edge or the inside of a larger thing that changed. When a button
// grows, its edge and its label move, and lines are added between them.
func (c *comparison) pieceOf(piece, whole Change) bool {
	if whole.Kind != Changed || 2*extent(piece) > extent(whole) || !touch(piece, whole) {
		return false
	}
	box := cmp.Or(piece.After, piece.Before)
	edge := min(box.Dx(), box.Dy()) <= c.seamWidth()
	inside := piece.Before.In(whole.Before.Inset(-lineGap)) && piece.After.In(whole.After.Inset(-lineGap))
	return edge || inside
}

// joinAll replaces two items by one for as long as any two belong together.
func joinAll[T any](items []T, join func(a, b T) T, together func(a, b T) bool) (joined []T) {
	for _, item := range items {
		for {
			i := slices.IndexFunc(joined, func(other T) bool { return together(item, other) })
			if i < 0 {
				break
			}
			item = join(joined[i], item)
			joined = slices.Delete(joined, i, i+1)
		}
		joined = append(joined, item)
	}
	return joined
}

func join(a, b Change) Change {
	both := Change{Kind: a.Kind, Before: a.Before.Union(b.Before), After: a.After.Union(b.After)}
	if a.Kind != b.Kind {
		both.Kind = Changed
	}
	return both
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

// withColours names both colours where most of a changed box went from one to another.
func withColours(changes []Change, before, after Picture) []Change {
	tolerance := 0
	if before.Lossy || after.Lossy {
		tolerance = 3
	}
	for i, change := range changes {
		if change.Kind != Changed || change.Before.Empty() || change.After.Empty() {
			continue
		}
		was, flatBefore := mainColour(before.Pixels, change.Before, tolerance)
		is, flatAfter := mainColour(after.Pixels, change.After, tolerance)
		if flatBefore && flatAfter && !within(was[:], is[:], tolerance) {
			changes[i].Colours = &[2]color.NRGBA{nrgba(was), nrgba(is)}
		}
	}
	return changes
}

// mainColour is the median colour of a grid of points in a box. It is flat if most of the points have it.
func mainColour(m *raster.Image, box image.Rectangle, tolerance int) (median [4]byte, flat bool) {
	const grid = 16
	var points [][4]byte
	row := rowBuffer(m, 0)
	for y := box.Min.Y; y < box.Max.Y; y += box.Dy()/grid + 1 {
		m.RGBARow(row, y)
		for x := box.Min.X; x < box.Max.X; x += box.Dx()/grid + 1 {
			points = append(points, [4]byte(row[4*x:]))
		}
	}
	for channel := range median {
		slices.SortFunc(points, func(a, b [4]byte) int { return cmp.Compare(a[channel], b[channel]) })
		median[channel] = points[len(points)/2][channel]
	}
	all := len(points)
	others := slices.DeleteFunc(points, func(point [4]byte) bool { return within(point[:], median[:], tolerance) })
	return median, 2*len(others) < all
}

func nrgba(c [4]byte) color.NRGBA { return color.NRGBA{R: c[0], G: c[1], B: c[2], A: c[3]} }
