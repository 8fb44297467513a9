package label

import (
	"math"
	"slices"
	"strings"

	"viewimage/prep/internal/format/svg/geom"
)

// fragment is a line, the part of an inline element that is on one line, an inline block, or a run of text.
type fragment struct {
	box           *box
	text          string // of a run of text
	isAtom        bool
	left, right   float64 // of the border box, from the left of the paragraph
	drop          float64 // of its baseline below its parent's; for a line, below the top of the paragraph
	opens, closes bool    // the element starts or ends on this line
	children      []*fragment
}

// softHyphen shows only at the end of a line.
const softHyphen = "\u00AD"

// layOutLines wraps the paragraph of an anonymous block, and returns its height.
func (t *setter) layOutLines(b *box, width, containerHeight float64) float64 {
	p := b.paragraph
	p.sizeUnits(width, func(atom *box) float64 {
		t.layOut(atom, t.widthIn(atom, width, true), geom.Pt(width, containerHeight))
		return atom.outerSize().X
	})
	var y float64
	for units := range p.wrap(width, func(b *box) bool { return b.splitsToFit }) {
		if !t.spend(1) {
			break
		}
		if !hasContent(units) {
			continue
		}
		if b.justifies && len(p.lines) > 0 {
			t.findings.Miss("text-align: justify")
		}
		if p.reordersAcrossElements(units) {
			t.findings.Miss("right-to-left text")
		}
		line := t.assemble(b, units, max(width-widthOf(units), 0)*b.align)
		reach := alignLine(line)
		line.drop = y + reach.above
		y = line.drop + reach.below
		b.addBaselines(line.drop, line.drop)
		p.lines = append(p.lines, line)
	}
	return y
}

// assemble turns the units of a line that starts at x into a tree.
func (t *setter) assemble(b *box, units []unit, x float64) *fragment {
	line := &fragment{box: b, left: x}
	open := []*fragment{line}
	add := func(f *fragment) {
		parent := open[len(open)-1]
		parent.children = append(parent.children, f)
	}
	for _, span := range spansAround(units[0]) {
		f := &fragment{box: span, left: x}
		add(f)
		open = append(open, f)
	}
	t.spend(len(open))
	for len(units) > 0 {
		u, count := units[0], max(runLength(units), 1)
		f := &fragment{box: u.box, left: x, right: x + widthOf(units[:count])}
		x = f.right
		switch u.kind {
		case letter, space:
			f.text = string(b.paragraph.text[u.start:units[count-1].end])
			if before, ok := strings.CutSuffix(f.text, softHyphen); ok && count == len(units) {
				f.text = before + "-"
			}
			add(f)
		case atom:
			f.isAtom, f.left = true, f.left+u.box.margins[left]
			add(f)
		case opening:
			f.opens, f.left = true, f.left+u.box.margins[left]
			add(f)
			open = append(open, f)
		case closing:
			closed := open[len(open)-1]
			closed.closes, closed.right = true, x-u.box.margins[right]
			open = open[:len(open)-1]
		}
		units = units[count:]
	}
	for _, f := range open {
		f.right = x
	}
	return line
}

// spansAround lists the inline elements that are open before a unit, outermost first.
func spansAround(u unit) []*box {
	span := u.holder()
	if u.kind == opening {
		span = span.parent
	}
	var spans []*box
	for ; span.display == inline; span = span.parent {
		spans = append(spans, span)
	}
	slices.Reverse(spans)
	return spans
}

// runLength counts the units of text that a list starts with.
func runLength(units []unit) int {
	for i, u := range units {
		if u.kind != letter && u.kind != space {
			return i
		}
	}
	return len(units)
}

// extent is how far something reaches from a baseline.
type extent struct{ above, below float64 }

// pinned is a fragment that is aligned with the top or the bottom of its line, whose height must be known first.
type pinned struct {
	*fragment
	extent
	parentDrop float64 // below the line's baseline
}

// alignLine applies vertical-align (CSS 2, 10.8), and returns the extent of the line.
func alignLine(line *fragment) extent {
	var pins []pinned
	reach := alignChildren(line, 0, &pins)
	for _, pin := range pins {
		lacking := max(pin.above+pin.below-reach.above-reach.below, 0)
		if pin.box.verticalAlign == "top" {
			reach.below += lacking
		} else {
			reach.above += lacking
		}
	}
	for _, pin := range pins {
		if pin.box.verticalAlign == "top" {
			pin.drop = pin.above - reach.above - pin.parentDrop
		} else {
			pin.drop = reach.below - pin.below - pin.parentDrop
		}
	}
	return reach
}

// alignChildren returns the extent of a fragment with all that it holds.
func alignChildren(f *fragment, dropInLine float64, pins *[]pinned) extent {
	reach := f.ownExtent()
	for _, child := range f.children {
		if child.text != "" {
			continue
		}
		child.drop = child.dropBelow(f.box)
		inner := alignChildren(child, dropInLine+child.drop, pins)
		if align := child.box.verticalAlign; align == "top" || align == "bottom" {
			*pins = append(*pins, pinned{child, inner, dropInLine})
			continue
		}
		reach = extent{max(reach.above, inner.above-child.drop), max(reach.below, inner.below+child.drop)}
	}
	return reach
}

func (f *fragment) ownExtent() extent {
	b := f.box
	if f.isAtom {
		above := b.margins[top] + b.atomBaseline()
		return extent{above, b.outerSize().Y - above}
	}
	above := b.ascent + math.Floor((b.lineHeight-b.ascent-b.descent)/2)
	return extent{above, b.lineHeight - above}
}

// atomBaseline is measured from the top of the border box.
func (b *box) atomBaseline() float64 {
	switch {
	case b.hasLines && b.display != flowRoot:
		return b.firstBaseline
	case b.hasLines && !b.clips:
		return b.lastBaseline
	}
	return b.size.Y + b.margins[bottom]
}

func (f *fragment) dropBelow(parent *box) float64 {
	own := f.ownExtent()
	switch f.box.verticalAlign {
	case "sub":
		return parent.fontSize/5 + 1
	case "super":
		return -(parent.fontSize/3 + 1)
	case "middle":
		return (own.above - own.below - parent.metrics.XHeight) / 2
	case "text-top":
		return own.above - parent.ascent
	case "text-bottom":
		return parent.descent - own.below
	}
	return -f.box.raise.or(0, f.box.lineHeight)
}
