package label

import (
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

// display is how a box arranges what it holds.
type display uint8

const (
	inline   display = iota
	flow             // blocks and paragraphs, one below another
	flowRoot         // the same, but no margin passes its edge
	table            // a table of one cell, which is never narrower than its content
	cell             // a cell outside a table
	flexRow
	flexColumn
)

// box is an element that is displayed, or the anonymous block around a paragraph.
type box struct {
	frame
	*lettering
	display     display
	parent      *box
	decorations []decoration
	marker      string // of a list item

	children  []*box
	paragraph *paragraph // in place of children

	intrinsic *widths // kept, or nested boxes would be measured again at every depth
	placement
}

// placement is the result of layout.
type placement struct {
	corner  geom.Point // of the border box, from that of the block around it
	size    geom.Point // of the border box
	margins sides
	insets  sides // border and padding

	hasLines                    bool
	firstBaseline, lastBaseline float64 // from the top of the border box

	above, below   gap  // the margins, with those of the content that adjoin them
	marginsThrough bool // it is empty, so above and below adjoin
}

// decoration is a line that runs along all the text in an element.
type decoration struct {
	line   string // "underline", "overline" or "line-through"
	colour scene.Colour
}

// The sides are in the order of CSS's shorthands.
const (
	top = iota
	right
	bottom
	left
)

type sides [4]float64

func (s sides) across() float64 { return s[left] + s[right] }
func (s sides) down() float64   { return s[top] + s[bottom] }

// inside moves each side of r inwards.
func (s sides) inside(r geom.Rect) geom.Rect {
	corner := r.Min.Add(geom.Pt(s[left], s[top]))
	return geom.Rect{Min: corner, Max: geom.Pt(max(corner.X, r.Max.X-s[right]), max(corner.Y, r.Max.Y-s[bottom]))}
}

// gap is a set of margins that collapse into one (CSS 2, 8.3.1).
type gap struct{ positive, negative float64 }

func gapOf(margin float64) gap { return gap{max(margin, 0), min(margin, 0)} }

func (g gap) join(h gap) gap { return gap{max(g.positive, h.positive), min(g.negative, h.negative)} }

func (g gap) size() float64 { return g.positive + g.negative }

// resolveEdges works out margins and insets, whose percentages refer to a width. An automatic margin counts as 0.
func (b *box) resolveEdges(width float64) {
	for side := range 4 {
		b.margins[side] = b.margin[side].or(0, width)
		b.insets[side] = b.border[side].thickness() + max(b.padding[side].or(0, width), 0)
	}
}

// outerSize includes the margins.
func (b *box) outerSize() geom.Point {
	return b.size.Add(geom.Pt(b.margins.across(), b.margins.down()))
}
