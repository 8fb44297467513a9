package label

import (
	"slices"
	"strings"

	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/style"
)

// filler gathers the content of one block. A block inside an inline element ends the paragraph and becomes its
// sibling (CSS 2, 9.2.1.1).
type filler struct {
	*setter
	block     *box
	paragraph *paragraph
	items     int // the number of the last list item
}

// fill makes the boxes inside a block.
func (t *setter) fill(block *box, e *dom.Element, s *style.Style) {
	f := filler{setter: t, block: block, paragraph: newParagraph(), items: integerOf(e, "start", 1) - 1}
	f.addChildren(block, e, s, 1)
	if block.marker != "" && len(block.children) == 0 && len(f.paragraph.text) == 0 {
		f.paragraph.add(newline, block, "\n") // the marker of an empty item still takes a line
	}
	f.endParagraph()
}

func newParagraph() *paragraph { return &paragraph{inSpace: true} }

// addChildren takes the opacity of the inline elements around them, since a block leaves those behind.
func (f *filler) addChildren(parent *box, e *dom.Element, s *style.Style, opacity float64) {
	for _, child := range e.Children {
		switch {
		case !f.spend(1):
			return
		case child.Name == "":
			f.addText(f.paragraph, parent, parent.transform(child.Text))
		default:
			f.addElement(parent, child, s.Child(child, defaultsOf(child)...), opacity)
		}
	}
}

func (f *filler) addElement(parent *box, e *dom.Element, s *style.Style, opacity float64) {
	if s.Get("display") == "none" {
		return
	}
	f.reportUnsupported(e, s)
	b := &box{frame: f.frameOf(s), lettering: f.letteringOf(s, parent.lettering), parent: parent}
	var inLine bool
	b.display, inLine = f.displayOf(s)
	if (parent.display == flexRow || parent.display == flexColumn) && e.Name != "br" {
		inLine = false
		if b.display == inline || b.display == flow {
			b.display = flowRoot
		}
	}
	if b.display == flow && b.clips {
		b.display = flowRoot
	}
	if b.display == inline || !inLine {
		b.decorations = parent.decorations
	}
	b.decorations = f.withDecorations(b.decorations, s)

	switch {
	case e.Name == "br":
		f.paragraph.add(newline, parent, "\n")
	case e.Name == "wbr":
		f.addText(f.paragraph, parent, "\u200B")
	case b.display == inline:
		f.paragraph.add(opening, b, "")
		f.addChildren(b, e, s, opacity*b.opacity)
		f.paragraph.add(closing, b, "")
	case inLine:
		f.fill(b, e, s)
		f.paragraph.add(atom, b, objectReplacement)
	default:
		if s.Get("display") == "list-item" {
			f.items = integerOf(e, "value", f.items+1)
			b.marker = f.markerOf(b.listStyle, f.items)
		}
		b.opacity *= opacity
		f.fill(b, e, s)
		f.endParagraph()
		f.addBlock(b)
	}
}

func (f *filler) addBlock(b *box) {
	siblings := f.block.children
	if b.display == cell {
		b.margin = [4]length{}
		if len(siblings) > 0 && siblings[len(siblings)-1].display == cell {
			f.findings.Miss("table")
		}
	}
	f.block.children = append(f.block.children, b)
}

func (f *filler) endParagraph() {
	p := f.paragraph
	f.paragraph = newParagraph()
	if len(p.text) == 0 && !slices.ContainsFunc(p.units, func(u unit) bool { return u.box.takesRoomInLine() }) {
		return
	}
	p.markWords()
	f.addBlock(&box{frame: plainFrame(), lettering: f.block.lettering, display: flow, paragraph: p})
}

func (t *setter) displayOf(s *style.Style) (d display, inLine bool) {
	switch name := strings.ToLower(s.Get("display")); name {
	case "", "inline", "contents":
		return inline, true
	case "block", "list-item":
		return flow, false
	case "flow-root", "inline-block":
		return flowRoot, name == "inline-block"
	case "table", "inline-table":
		return table, name == "inline-table"
	case "table-cell":
		return cell, false
	case "flex", "inline-flex":
		if keyword(s, "flex-direction") == "column" {
			return flexColumn, name == "inline-flex"
		}
		return flexRow, name == "inline-flex"
	default:
		t.findings.Miss("display: " + name)
		return flow, false
	}
}
