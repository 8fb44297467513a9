package diff

import (
	"context"
	"image"
)

const (
	letterGap = 3  // letters lie closer than this, and words mostly do not
	wordGap   = 12 // changes in a line that are closer than this are one
	lineGap   = 8  // and so are those in lines that are closer than this

	thin = 2*cellSide - 1 // less than the marks of one changed letter take

	fewChanges = 16 // among more, none gets a search of its own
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
	changes = c.withSlides(c.withPushes(c.matchRemovedWithAdded(changes)))
	changes = c.withoutAftermath(c.withPushedEnds(c.joined(c.withGrownButtons(changes))))
	return c.withoutIgnored(c.withStretches(changes))
}
