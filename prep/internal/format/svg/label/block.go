package label

import "viewimage/prep/internal/format/svg/geom"

// layOut places the content of a box whose border box has a width, and finds its height. It runs once for each box.
func (t *setter) layOut(b *box, width float64, container geom.Point) {
	if !t.spend(1) {
		return
	}
	b.resolveEdges(container.X)
	b.size.X = width
	b.above, b.below = gapOf(b.margins[top]), gapOf(b.margins[bottom])
	inner := geom.Pt(max(width-b.insets.across(), 0), unknown)
	if stated := b.statedHeight(unknown, container.Y); stated != unknown {
		inner.Y = b.limitHeight(stated, container.Y) - b.insets.down()
	}

	var content float64
	switch {
	case b.paragraph != nil:
		content = t.layOutLines(b, inner.X, container.Y)
	case b.display == flexRow:
		content = t.layOutRow(b, inner, container.Y)
	case b.display == flexColumn:
		content = t.layOutColumn(b, inner, container.Y)
	default:
		content = t.layOutStack(b, inner)
	}
	natural := content + b.insets.down()
	b.size.Y = b.limitHeight(b.statedHeight(natural, container.Y), container.Y)
	if b.display == table || b.display == cell {
		b.size.Y = max(b.size.Y, natural)
	}
	if b.display == cell {
		b.lowerContent((b.size.Y - natural) * cellAlignment(b.verticalAlign))
	}
	b.marginsThrough = b.display == flow && b.size.Y == 0 && !b.hasLines
}

// layOutStack puts each child below the one before it, and returns the height of them all.
func (t *setter) layOutStack(b *box, inner geom.Point) float64 {
	var y float64
	var pending gap
	atOpenTop := b.display == flow && b.insets[top] == 0
	for _, child := range b.children {
		if b.display == table && child.display == cell {
			child.height = length{share: 1}
			child.sizesBorder = true
			t.layOut(child, inner.X, inner)
		} else {
			t.layOut(child, t.widthIn(child, inner.X, false), inner)
		}
		pending = pending.join(child.above)
		child.corner = geom.Pt(b.insets[left]+b.indentOf(child, inner.X), b.insets[top]+y)
		if !atOpenTop {
			child.corner.Y += pending.size()
		}
		if child.marginsThrough {
			pending = pending.join(child.below)
			continue
		}
		if atOpenTop {
			b.above, atOpenTop = b.above.join(pending), false
		}
		y, pending = child.corner.Y+child.size.Y-b.insets[top], child.below
		if child.hasLines {
			b.addBaselines(child.corner.Y+child.firstBaseline, child.corner.Y+child.lastBaseline)
		}
	}
	switch {
	case atOpenTop:
		b.above = b.above.join(pending)
	case b.display == flow && b.insets[bottom] == 0 && inner.Y == unknown:
		b.below = b.below.join(pending)
	default:
		y += pending.size()
	}
	return max(y, 0)
}

// indentOf is how far a child's border is from the left of the content.
func (b *box) indentOf(child *box, width float64) float64 {
	spare := max(width-child.outerSize().X, 0)
	if share, ok := autoShare(child.margin[left], child.margin[right]); ok {
		return child.margins[left] + spare*share
	}
	if b.alignsBlocks {
		return child.margins[left] + spare*b.align
	}
	return child.margins[left]
}

// autoShare is the part of the spare room that comes before a box, if it has an automatic margin.
func autoShare(before, after length) (share float64, ok bool) {
	switch {
	case before.auto && after.auto:
		return 0.5, true
	case before.auto:
		return 1, true
	}
	return 0, after.auto
}

func (b *box) addBaselines(first, last float64) {
	if !b.hasLines {
		b.hasLines, b.firstBaseline = true, first
	}
	b.lastBaseline = last
}

func (b *box) lowerContent(by float64) {
	for _, child := range b.children {
		child.corner.Y += by
	}
	b.firstBaseline += by
	b.lastBaseline += by
}

func cellAlignment(verticalAlign string) float64 {
	switch verticalAlign {
	case "middle":
		return 0.5
	case "bottom":
		return 1
	}
	return 0
}
