package pdf

import (
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/layout"
)

// bullets gives a word for each dot that is drawn just before a line, as a browser draws those of a list.
func (p *page) bullets(runs []run, objects pageObjects) (words []layout.Word) {
	for i := range runs {
		g := &runs[i].glyphs[0]
		text := objects.texts[g.object]
		startsLine := i == 0 || abs(runs[i].across-runs[i-1].across) > mostRise*g.fontSize
		if text.above == 0 || !startsLine || g.hidden || runs[i].angle != 0 {
			continue
		}
		if s := objects.shapes[text.above-1]; s.order+1 == text.order && s.isBulletOf(g) &&
			(!s.filled || s.colour == p.exports.fillColour(g.object)) { // a chart's key has colours of its own
			words = append(words, layout.Word{
				Word:   block.Word{Text: "•", Box: s.box.pixels(p.size)},
				Bounds: s.box.rect(),
				Origin: layout.Point{X: s.box.min.x, Y: g.origin.y},
				Size:   g.fontSize,
			})
		}
	}
	return words
}

// isBulletOf reports whether a shape has the size and the place of a bullet before a letter.
func (s shape) isBulletOf(g *glyph) bool {
	width, height := s.box.width()/g.fontSize, s.box.height()/g.fontSize
	gap, rise := (g.origin.x-s.box.max.x)/g.fontSize, (g.origin.y-s.box.centre().y)/g.fontSize
	return s.kind == pathKind && (s.filled || s.slanted > 0) && 0.2 < width && width < 0.5 &&
		abs(width-height) < 0.05 && 0.3 < gap && gap < 1.2 && 0.15 < rise && rise < 0.5
}
