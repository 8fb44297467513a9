package label

import "math"

// unknown stands for the size of a container that depends on its content. A percentage of it counts as auto.
const unknown = -1

// length is a distance that may depend on the size of a container.
type length struct {
	pixels, share float64
	auto          bool
}

var auto = length{auto: true}

// or is the length in a container of a size, or the fallback where it is automatic.
func (l length) or(fallback, container float64) float64 {
	if l.auto || l.share != 0 && container == unknown {
		return fallback
	}
	return bounded(l.pixels + l.share*container)
}

// bounded keeps sums and products of lengths finite.
func bounded(pixels float64) float64 {
	const limit = 1 << 25
	if math.IsNaN(pixels) {
		return 0
	}
	return min(max(pixels, -limit), limit)
}

// widths are the min-content and max-content widths of CSS.
type widths struct{ narrowest, widest float64 }

func (w widths) plus(extra float64) widths { return widths{w.narrowest + extra, w.widest + extra} }

func (w widths) fit(room float64) float64 { return max(w.narrowest, min(w.widest, room)) }

// borderBox turns a stated width or height into that of the border box.
func (b *box) borderBox(l length, fallback, container, insets float64) float64 {
	size := l.or(unknown, container)
	switch {
	case size < 0:
		return fallback
	case b.sizesBorder:
		return max(size, insets)
	}
	return size + insets
}

func (b *box) statedWidth(fallback, container float64) float64 {
	return b.borderBox(b.width, fallback, container, b.insets.across())
}

func (b *box) limitWidth(width, container float64) float64 {
	insets := b.insets.across()
	return max(min(width, b.borderBox(b.maxWidth, width, container, insets)),
		b.borderBox(b.minWidth, insets, container, insets))
}

func (b *box) statedHeight(fallback, container float64) float64 {
	return b.borderBox(b.height, fallback, container, b.insets.down())
}

func (b *box) limitHeight(height, container float64) float64 {
	insets := b.insets.down()
	return max(min(height, b.borderBox(b.maxHeight, height, container, insets)),
		b.borderBox(b.minHeight, insets, container, insets))
}

// widthIn is the width of the border box in a container. A box that does not shrink to its content fills the room.
func (t *setter) widthIn(b *box, container float64, shrinks bool) float64 {
	b.resolveEdges(container)
	width := container - b.margins.across()
	if shrinks || b.fitsContent || b.display == table || b.display == cell {
		width = t.contentWidths(b).plus(b.insets.across()).fit(width)
	}
	return t.settleWidth(b, width, container)
}

// settleWidth applies the stated width and its limits to the width that a box would have without them.
func (t *setter) settleWidth(b *box, natural, container float64) float64 {
	width := b.statedWidth(natural, container)
	if b.display != table && b.display != cell {
		return b.limitWidth(width, container)
	}
	narrowest := t.contentWidths(b).narrowest + b.insets.across()
	if b.display == cell {
		return b.limitWidth(max(width, narrowest), container)
	}
	return max(b.limitWidth(width, container), narrowest)
}

// outerWidths are what a box needs of its container, margins included.
func (t *setter) outerWidths(b *box) widths {
	b.resolveEdges(unknown)
	w := t.contentWidths(b).plus(b.insets.across())
	w = widths{t.settleWidth(b, w.narrowest, unknown), t.settleWidth(b, w.widest, unknown)}
	return w.plus(b.margins.across())
}

func (t *setter) contentWidths(b *box) widths {
	if b.intrinsic != nil {
		return *b.intrinsic
	}
	var w widths
	if b.paragraph != nil {
		w = t.paragraphWidths(b.paragraph)
	}
	for _, child := range b.children {
		c := t.outerWidths(child)
		if b.display == flexRow {
			w = widths{w.narrowest + c.narrowest, w.widest + c.widest}
		} else {
			w = widths{max(w.narrowest, c.narrowest), max(w.widest, c.widest)}
		}
	}
	if b.display == flexRow {
		w = w.plus(b.gaps().X)
	}
	b.intrinsic = &w
	return w
}
