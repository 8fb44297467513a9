package text

import (
	"math"
	"strings"

	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
	"viewimage/prep/internal/format/svg/style"
)

// The lines of text-decoration.
const (
	underline = iota
	overline
	lineThrough
)

// decorations hold, for each line, the style that asked for it and that paints it, or nil.
type decorations [lineThrough + 1]*style.Style

func (sp *span) decorate(s *style.Style) {
	for word := range strings.FieldsSeq(keyword(s, "text-decoration") + " " + keyword(s, "text-decoration-line")) {
		switch word {
		case "underline":
			sp.decorations[underline] = s
		case "overline":
			sp.decorations[overline] = s
		case "line-through":
			sp.decorations[lineThrough] = s
		}
	}
}

// decorateAs takes up the lines of a group around a text, and of those around that. They are not inherited.
func (sp *span) decorateAs(group *dom.Element) {
	if group != nil {
		sp.decorateAs(group.Parent)
		sp.decorate(sp.style.Child(group))
	}
}

// decoration draws one kind of line along glyphs of one span.
func (l *layout) decoration(line int, glyphs []glyph, box geom.Rect) []scene.Node {
	sp := glyphs[0].span
	if sp.decorations[line] == nil {
		return nil
	}
	thickness := sp.font.Size / 10
	top := [...]float64{
		underline:   thickness / 2,
		overline:    -sp.metrics.Ascent - thickness,
		lineThrough: -sp.metrics.Ascent/3 - thickness/2,
	}[line]
	var outline geom.Path
	for from, to := 0, 0; from < len(glyphs); from = to {
		width := glyphs[from].advance
		for to = from + 1; to < len(glyphs) && adjoins(&glyphs[to-1], &glyphs[to]); to++ {
			width += glyphs[to].advance
		}
		outline.Add(geom.RectPath(geom.XYWH(0, top, width, thickness)), glyphs[from].toUser)
	}
	return l.Paint(outline, sp.decorations[line], box)
}

// adjoins reports whether the baseline of b goes straight on from that of a.
func adjoins(a, b *glyph) bool {
	const tolerance = 1e-6
	apart := a.toUser.Apply(geom.Pt(a.advance, 0)).Sub(b.toUser.Apply(geom.Point{}))
	return apart.Length() < tolerance && math.Hypot(a.toUser.A-b.toUser.A, a.toUser.B-b.toUser.B) < tolerance
}
