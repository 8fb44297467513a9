package diff

import (
	"image"
	"slices"

	"viewimage/prep/internal/diff/align"
)

// A seam is a side of a pair beyond which the pictures show different things. Compression and antialiasing carry
// some of that across, and a cut may miss the end of a block by a few lines, so marks there prove little.

// sliver is a box of marks that lies wholly along a seam. Both rectangles are in the picture after.
type sliver struct {
	pair      align.Pair
	box, seam image.Rectangle
}

// seamWidth is less than the marks of one changed letter take.
func (c *comparison) seamWidth() int {
	if c.noise == nil {
		return windowSide
	}
	return 2*windowStep - 1
}

// sides are the strips along the inside of a rectangle.
func sides(r image.Rectangle, width int) [4]image.Rectangle {
	return [4]image.Rectangle{
		image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+width),
		image.Rect(r.Min.X, r.Max.Y-width, r.Max.X, r.Max.Y),
		image.Rect(r.Min.X, r.Min.Y, r.Min.X+width, r.Max.Y),
		image.Rect(r.Max.X-width, r.Min.Y, r.Max.X, r.Max.Y),
	}
}

// asSliver reports whether a box lies along a side of the pair, other than one where both pictures end.
func (c *comparison) asSliver(pair align.Pair, box image.Rectangle) (_ sliver, ok bool) {
	width := c.seamWidth()
	endsBefore, endsAfter := sides(bounds(c.before), width), sides(bounds(c.after), width)
	for i, side := range sides(pair.After, width) {
		bothEnd := side.In(endsAfter[i]) && side.Sub(distance(pair)).In(endsBefore[i])
		if box.In(side) && !bothEnd {
			return sliver{pair: pair, box: box, seam: side}, true
		}
	}
	return sliver{}, false
}

// absorb makes a sliver part of the change that caused it, and reports whether there is one.
func (c *comparison) absorb(changes []Change, s sliver) bool {
	by := distance(s.pair)
	reach := s.box
	if c.noise != nil {
		reach = s.seam.Inset(-wordGap) // a block is reported without its margin and its faint parts
	}
	for i, change := range changes {
		switch {
		case change.Kind == Added && near(change.After, reach):
			changes[i].After = change.After.Union(s.box)
			return true
		case change.Kind == Removed && near(change.Before, reach.Sub(by)):
			changes[i].Before = change.Before.Union(s.box.Sub(by))
			return true
		}
	}
	// What scrolls under a footer may show a row or two more of itself.
	leaks := c.noise != nil && s.pair.Moved || !s.pair.Moved && c.fixedFooter(s.box.Min.Y)
	return leaks && slices.ContainsFunc(changes, func(change Change) bool {
		return change.Kind == Moved && near(change.After, s.box)
	})
}

// withSlivers adds the slivers that stand alone to the changes, and widens the changes that the others belong to.
func (c *comparison) withSlivers(changes []Change, slivers []sliver) []Change {
	alone := map[align.Pair][]image.Rectangle{}
	for _, s := range slivers {
		if !c.absorb(changes, s) {
			alone[s.pair] = append(alone[s.pair], s.box)
		}
	}
	for _, pair := range c.layout.Pairs {
		changes = append(changes, c.things(pair, alone[pair])...)
	}
	return changes
}
