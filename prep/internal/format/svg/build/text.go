package build

import (
	"slices"
	"strings"

	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/label"
	"viewimage/prep/internal/format/svg/scene"
	"viewimage/prep/internal/format/svg/style"
	"viewimage/prep/internal/format/svg/text"
)

func (b *builder) text(p place) []scene.Node {
	setter := text.Setter{
		Shaper: b.shaper, Tree: b.tree, Findings: &b.findings, Shown: b.shown, Outline: b.textPath,
		Paint: func(outline geom.Path, s *style.Style, box geom.Rect) []scene.Node {
			span := p
			span.Style = s
			return inPaintOrder(s.Get("paint-order"), b.painted(span, outline, func() geom.Rect { return box }), nil)
		},
	}
	if !b.spendOnWords(p.Element) {
		return nil
	}
	nodes, err := setter.Set(b.ctx, p.Element, p.Style)
	if b.fail(err); !hasWords(nodes) { // its visibility is off
		b.noteUndisplayed(p.Element)
	}
	return nodes
}

// textPath is a shape's outline with its transform.
func (b *builder) textPath(e *dom.Element) (path geom.Path) {
	p := b.definition(e)
	outline := b.outline(p).path
	path.Add(outline, b.transform(p, e.Attr("transform"), outline.Bounds))
	return path
}

// foreignObject is not clipped. Mermaid sizes its labels for the author's fonts, and wider ones would lose their ends.
func (b *builder) foreignObject(p place) []scene.Node {
	box := p.box()
	if !box.HasArea() || !b.spendOnWords(p.Element) {
		return nil
	}
	nodes, err := label.Set(b.ctx, p.Element, p.Style, box.Size(), b.shaper, &b.findings)
	b.fail(err)
	if overflow := p.Get("overflow"); overflow != "visible" && overflow != "auto" {
		b.findings.Overflows = b.findings.Overflows || overflows(nodes, box.Size())
	}
	return []scene.Node{scene.NewGroup(geom.Translate(box.Min.X, box.Min.Y), nodes...)}
}

// overflows reports whether half of some letter of a label lies outside its box.
func overflows(label []scene.Node, size geom.Point) bool {
	return slices.ContainsFunc(label, func(node scene.Node) bool {
		words, isWords := node.(*scene.Words)
		return isWords && slices.ContainsFunc(words.Letters, func(l scene.Letter) bool {
			x, y := (l.Cell.Min.X+l.Cell.Max.X)/2, (l.Cell.Min.Y+l.Cell.Max.Y)/2
			return !strings.HasPrefix(words.Text[l.Offset:], " ") && (min(x, y) < 0 || x > size.X || y > size.Y)
		})
	})
}

// spendOnWords counts each character as an element, since its outline takes as much memory as several do.
func (b *builder) spendOnWords(e *dom.Element) bool {
	count := 0
	for inner := range e.All() {
		count += 1 + len(strings.TrimSpace(inner.Text))
	}
	return b.spend(count)
}
