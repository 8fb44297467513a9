package label

import (
	"math"
	"slices"

	"viewimage/prep/internal/format/svg/geom"
)

// layOutColumn puts the children of a flex container one below another, and returns the height of the column.
// Each keeps its own height, so one that would grow or shrink is reported.
func (t *setter) layOutColumn(b *box, inner geom.Point, containerHeight float64) float64 {
	natural := b.gaps().Y
	for _, item := range b.children {
		_, floats := autoShare(item.margin[left], item.margin[right])
		t.layOut(item, t.widthIn(item, inner.X, floats || !b.stretchesItems()), inner)
		natural += item.outerSize().Y
	}
	height := b.limitHeight(b.statedHeight(natural+b.insets.down(), containerHeight), containerHeight) - b.insets.down()
	spare := height - natural
	if math.Abs(spare) > slack && slices.ContainsFunc(b.children, func(item *box) bool {
		return item.growth > 0 || spare < 0 && !item.rigid && (item.clips || !item.height.auto)
	}) {
		t.findings.Miss("flex")
	}

	perAuto := autoMarginOf(b.children, spare, top, bottom)
	if perAuto > 0 {
		spare = 0
	}
	y, between := distribute(b.justifyContent, spare, len(b.children))
	for _, item := range b.children {
		y += item.margin[top].or(perAuto, inner.X)
		item.corner = geom.Pt(b.insets[left]+b.alignInColumn(item, inner.X), b.insets[top]+y)
		y += item.size.Y + item.margin[bottom].or(perAuto, inner.X) + between + b.itemGap.Y
		if item.hasLines && !b.hasLines {
			baseline := item.corner.Y + item.firstBaseline
			b.addBaselines(baseline, baseline)
		}
	}
	return height
}

// alignInColumn is how far an item's border is from the left of its column.
func (b *box) alignInColumn(item *box, width float64) float64 {
	spare := width - item.outerSize().X
	if share, ok := autoShare(item.margin[left], item.margin[right]); ok {
		return item.margins[left] + max(spare, 0)*share
	}
	before, _ := distribute(b.alignItems, spare, 1)
	return item.margins[left] + before
}
