package label

import (
	"strings"

	"viewimage/prep/internal/format/svg/geom"
)

// layOutRow puts the children of a flex container side by side, and returns the height of the row.
func (t *setter) layOutRow(b *box, inner geom.Point, containerHeight float64) float64 {
	spare, height := inner.X-b.gaps().X, 0.0
	for i, width := range t.flexWidths(b.children, inner.X, b.gaps().X) {
		item := b.children[i]
		t.layOut(item, width, inner)
		spare -= item.outerSize().X
		height = max(height, item.outerSize().Y)
	}
	height = b.limitHeight(b.statedHeight(height+b.insets.down(), containerHeight), containerHeight) - b.insets.down()

	perAuto := autoMarginOf(b.children, spare, left, right)
	if perAuto > 0 {
		spare = 0
	}
	x, between := distribute(b.justifyContent, spare, len(b.children))
	for _, item := range b.children {
		x += item.margin[left].or(perAuto, inner.X)
		item.corner = geom.Pt(b.insets[left]+x, b.insets[top]+b.alignInRow(item, height))
		x += item.size.X + item.margin[right].or(perAuto, inner.X) + between + b.itemGap.X
		if item.hasLines && !b.hasLines {
			baseline := item.corner.Y + item.firstBaseline
			b.addBaselines(baseline, baseline)
		}
	}
	return height
}

// flexWidths shrinks items in proportion to their widths until they fit, but none below its content, or lets them
// grow into the room that is spare (CSS Flexbox, 9.7).
func (t *setter) flexWidths(items []*box, room, gaps float64) []float64 {
	sizes, floors := make([]float64, len(items)), make([]float64, len(items))
	excess := gaps - room
	for i, item := range items {
		content := t.contentWidths(item)
		item.resolveEdges(room)
		content = content.plus(item.insets.across())
		sizes[i] = item.limitWidth(item.statedWidth(content.widest, room), room)
		floors[i] = item.limitWidth(0, room)
		if item.minWidth.auto && !item.clips {
			floors[i] = min(content.narrowest, sizes[i])
		}
		if item.rigid {
			floors[i] = sizes[i]
		}
		if item.startsEmpty {
			sizes[i] = floors[i]
		}
		excess += sizes[i] + item.margins.across()
	}
	if excess < 0 {
		grow(items, sizes, -excess, room)
	}
	// Each round either removes the excess or brings an item to its floor.
	for excess > slack && t.spend(len(items)) {
		var flexible float64
		for i := range items {
			if sizes[i] > floors[i] {
				flexible += sizes[i]
			}
		}
		if flexible == 0 {
			break
		}
		kept := 1 - excess/flexible
		for i, size := range sizes {
			sizes[i] = max(size*kept, floors[i])
			excess -= size - sizes[i]
		}
	}
	return sizes
}

// autoMarginOf shares spare room among the automatic margins on some sides.
func autoMarginOf(items []*box, spare float64, along ...int) float64 {
	count := 0.0
	for _, item := range items {
		for _, side := range along {
			if item.margin[side].auto {
				count++
			}
		}
	}
	if count == 0 {
		return 0
	}
	return max(spare, 0) / count
}

// alignInRow is how far an item's border is from the top of its row. It stretches an item that asks for that.
func (b *box) alignInRow(item *box, height float64) float64 {
	spare := height - item.outerSize().Y
	if share, ok := autoShare(item.margin[top], item.margin[bottom]); ok {
		return item.margins[top] + max(spare, 0)*share
	}
	if b.stretchesItems() && item.height.auto {
		item.size.Y = item.limitHeight(item.size.Y+spare, height)
	}
	before, _ := distribute(b.alignItems, spare, 1)
	return item.margins[top] + before
}

func (b *box) stretchesItems() bool {
	return b.alignItems == "" || b.alignItems == "normal" || b.alignItems == "stretch"
}

// distribute says how much spare room an alignment puts before a number of items, and between each two.
func distribute(alignment string, spare float64, count int) (before, between float64) {
	if strings.HasPrefix(alignment, "safe ") || strings.HasPrefix(alignment, "space-") {
		spare = max(spare, 0)
	}
	n := float64(max(count, 1))
	switch alignment[strings.LastIndexByte(alignment, ' ')+1:] {
	case "center":
		return spare / 2, 0
	case "flex-end", "self-end", "end", "right":
		return spare, 0
	case "space-between":
		return 0, spare / max(n-1, 1)
	case "space-around":
		return spare / n / 2, spare / n
	case "space-evenly":
		return spare / (n + 1), spare / (n + 1)
	}
	return 0, 0
}
