package diff

import (
	"cmp"
	"context"
	"image"
	"slices"

	"viewimage/prep/internal/diff/align"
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
			changes = append(changes, c.changeOf(pair, t))
		}
	}
	changes = c.withPushes(c.withGrownButtons(c.matchRemovedWithAdded(changes)))
	return c.withoutSpecks(c.withoutIgnored(c.joined(changes)))
}

// withoutSpecks leaves out what is both tiny and faint, if there is more to tell.
func (c *comparison) withoutSpecks(changes []Change) []Change {
	if rest := slices.DeleteFunc(slices.Clone(changes), c.isSpeck); len(rest) > 0 {
		return rest
	}
	return changes
}

func (c *comparison) isSpeck(change Change) bool {
	before, after := cmp.Or(change.Before, change.After), cmp.Or(change.After, change.Before)
	inBoth := before.Size() == after.Size() && before.In(bounds(c.before)) && after.In(bounds(c.after))
	if change.Kind == Moved || !inBoth || !c.alike(after, after.Min.Sub(before.Min), faint) {
		return false
	}
	if c.noise.kind() != align.Exact {
		return longerAxis(after.Size()) <= 2*cellSide
	}
	// On a flat colour any pixel counts, but a browser smooths a curve anew when anything else in its box changes.
	onEdge := !plain(c.before, before.Inset(-1), 0) && !plain(c.after, after.Inset(-1), 0)
	return onEdge && longerAxis(after.Size()) <= letterGap
}
