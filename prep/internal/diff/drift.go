package diff

import (
	"cmp"
	"image"
	"slices"

	"viewimage/prep/internal/diff/align"
)

// At another scale, the height of each line and border is rounded anew. The errors add up, so a long list may end
// several pixels higher or lower. Aligning follows that in steps, and none of them is a move.
const (
	driftStep  = 2 * maxShift // the most that aligning lets the error grow before it takes a step
	leastSteps = 2            // one step alone may be a margin that changed
)

// forgiveSteps takes back the moves that only follow such steps.
func (c *comparison) forgiveSteps() {
	pairs := slices.Clone(c.layout.Pairs)
	slices.SortStableFunc(pairs, func(a, b align.Pair) int { return cmp.Compare(a.After.Min.Y, b.After.Min.Y) })
	steps := 0
	for i, pair := range pairs {
		above := slices.IndexFunc(pairs[:i], func(other align.Pair) bool { return stepsDownTo(other, pair) })
		if above >= 0 && pair.Moved {
			steps++
			pairs[i].Moved = pairs[above].Moved
		}
	}
	if steps < leastSteps {
		return
	}
	seam := func(block image.Rectangle) bool { return block.Dy() <= driftStep }
	c.layout.Pairs = pairs
	c.layout.Added = slices.DeleteFunc(c.layout.Added, seam)
	c.layout.Removed = slices.DeleteFunc(c.layout.Removed, seam)
}

// stepsDownTo reports whether one pair lies just above another, and went nearly but not quite as far.
func stepsDownTo(upper, lower align.Pair) bool {
	step := distance(lower).Sub(distance(upper))
	gap := lower.After.Min.Y - upper.After.Max.Y
	size := abs(step.Y)
	return step.X == 0 && size > 1 && size <= driftStep && gap >= 0 && gap <= driftStep &&
		upper.After.Inset(-driftStep-1).Overlaps(lower.After)
}
