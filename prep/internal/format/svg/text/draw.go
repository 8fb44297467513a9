package text

import (
	"slices"
	"unicode"

	"viewimage/prep/internal/format/svg/filter"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

func (l *layout) draw() ([]scene.Node, error) {
	glyphs := slices.DeleteFunc(l.glyphs, func(g glyph) bool { return g.offPath })
	if len(glyphs) == 0 {
		return nil, nil
	}
	words := l.spell(glyphs)
	box := words.Box()
	var nodes []scene.Node
	anyVisible := false
	for from, to := 0, 0; from < len(glyphs); from = to {
		sp := glyphs[from].span
		for to < len(glyphs) && glyphs[to].span == sp {
			to++
		}
		if sp.visible() {
			nodes, anyVisible = append(nodes, l.drawSpan(glyphs[from:to], box)...), true
		}
		if err := l.ctx.Err(); err != nil {
			return nil, err
		}
	}
	if !anyVisible { // it has a bounding box, but a search must not find it
		return []scene.Node{&scene.Shape{Path: geom.RectPath(box)}}, nil
	}
	words.Ink = nodes
	return append(nodes, words), nil
}

func (l *layout) drawSpan(glyphs []glyph, box geom.Rect) []scene.Node {
	nodes := slices.Concat(l.decoration(underline, glyphs, box), l.decoration(overline, glyphs, box),
		l.drawLetters(glyphs, box), l.decoration(lineThrough, glyphs, box))
	if !l.spans[0].element.Parent.Is("clipPath") {
		nodes = filter.Shadowed(nodes, filter.TextShadows(glyphs[0].span.style, l.Findings))
	}
	if opacity := glyphs[0].span.opacity; opacity < 1 {
		faded := scene.NewGroup(geom.Identity(), nodes...)
		faded.Opacity = opacity
		return []scene.Node{faded}
	}
	return nodes
}

func (l *layout) drawLetters(glyphs []glyph, box geom.Rect) []scene.Node {
	s := glyphs[0].span.style
	first := slices.IndexFunc(glyphs, func(g glyph) bool { return len(g.outline) > 0 })
	if first < 0 {
		return nil
	}
	// Copies of outlines would take a kilobyte for each letter. A plain colour looks the same wherever its shape is
	// moved to, so those letters share their outlines.
	if model := plainShape(l.Paint(glyphs[first].outline, s, box)); model != nil {
		return l.likeModel(glyphs, model)
	}
	var outline geom.Path
	for i := range glyphs {
		outline.Add(glyphs[i].outline, l.outlineToUser(&glyphs[i]))
	}
	return l.Paint(outline, s, box)
}

// likeModel draws each glyph as a shape like the model, in a group that moves it into place.
func (l *layout) likeModel(glyphs []glyph, model *scene.Shape) []scene.Node {
	nodes := make([]scene.Node, 0, len(glyphs))
	parts := make([]struct { // one allocation serves them all
		group    scene.Group
		children [1]scene.Node
		shape    scene.Shape
	}, len(glyphs))
	for i := range glyphs {
		if g, p := &glyphs[i], &parts[i]; len(g.outline) > 0 {
			p.shape, p.children[0] = *model, &p.shape
			p.shape.Path = g.outline
			p.group = *scene.NewGroup(l.outlineToUser(g), p.children[:]...)
			nodes = append(nodes, &p.group)
		}
	}
	return nodes
}

// plainShape returns the only node, if that is a shape with a colour for its fill and no stroke.
func plainShape(nodes []scene.Node) *scene.Shape {
	if len(nodes) != 1 {
		return nil
	}
	shape, ok := nodes[0].(*scene.Shape)
	if !ok || shape.Fill == nil || shape.Stroke != nil {
		return nil
	}
	if _, ok := shape.Fill.Paint.(scene.Colour); !ok {
		return nil
	}
	return shape
}

func (l *layout) outlineToUser(g *glyph) geom.Matrix {
	toUser := g.toUser.Mul(geom.Scale(g.stretch, 1))
	if !l.vertical || !standsUpright(l.letters[g.first].r) {
		return toUser
	}
	x, y := g.span.font.Size/2, (g.span.metrics.Descent-g.span.metrics.Ascent)/2
	return toUser.Mul(geom.Matrix{B: -1, C: 1, E: x, F: y}).Mul(geom.Translate(-x, -y))
}

// standsUpright reports whether a character is not turned with a vertical line.
func standsUpright(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Bopomofo)
}
