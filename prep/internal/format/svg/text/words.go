package text

import (
	"math"
	"strings"

	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

const lineStep, wordGap, crowded = 0.7, 0.25, 0.05 // in ems

// spell says what the glyphs read as, and where each is.
func (l *layout) spell(glyphs []glyph) *scene.Words {
	inOrder, isFormula := l.readingOrder(glyphs)
	hasStack := isFormula && (sortStacks(inOrder) || l.isNested(inOrder))
	var text strings.Builder
	cells := make([]scene.Letter, len(inOrder))
	for i, g := range inOrder {
		if i > 0 {
			text.WriteString(l.separator(inOrder[i-1], g, isFormula))
		}
		m := g.span.metrics
		cell := geom.Nowhere().Including(geom.Pt(0, -m.Ascent)).Including(geom.Pt(g.advance, m.Descent))
		cells[i] = scene.Letter{
			Offset: text.Len(), Cell: g.toUser.Bounds(cell), Struck: g.span.decorations[lineThrough] != nil,
			Baseline: [2]geom.Point{g.toUser.Apply(geom.Point{}), g.toUser.Apply(geom.Pt(g.advance, 0))},
			Em:       g.span.font.Size * g.toUser.Stretch().Y, Shifted: g.span.shift != 0,
		}
		for _, c := range l.letters[g.first:g.end] {
			text.WriteRune(c.r)
		}
	}
	return &scene.Words{Text: text.String(), Letters: cells, HasStack: hasStack}
}

// separator is what a reader sees between two glyphs, where the file only moves the second one.
func (l *layout) separator(a, b *glyph, inFormula bool) string {
	em := max(a.span.font.Size, b.span.font.Size)
	if a.span.track != b.span.track || !inFormula && math.Abs(b.at.Y-a.at.Y) > lineStep*em {
		return "\n"
	}
	moved := l.startsChunk(b.first) || b.nudge != 0
	spaced := l.letters[a.end-1].r == ' ' || l.letters[b.first].r == ' '
	hasAccent := l.isAccent(a) || l.isAccent(b)
	if moved && !spaced && !hasAccent && max(b.at.X-a.at.X-a.advance, a.at.X-b.at.X-b.advance) > wordGap*em {
		return " "
	}
	return ""
}
