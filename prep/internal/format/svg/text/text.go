// Package text lays out SVG's text element, by the algorithm of SVG 2, section 11.5. Where the specification leaves a
// choice, or browsers depart from it, it does as Chromium does.
package text

import (
	"context"
	"strings"
	"sync"

	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/fonts"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
	"viewimage/prep/internal/format/svg/style"
)

// Setter holds what the texts of a scene share.
type Setter struct {
	Shaper   *fonts.Shaper
	Tree     *dom.Tree
	Findings *scene.Findings

	// Paint fills and strokes an outline as the style says. box is the bounding box of the whole text.
	Paint func(outline geom.Path, s *style.Style, box geom.Rect) []scene.Node

	// Outline is the path of a shape, with its transform applied.
	Outline func(e *dom.Element) geom.Path

	// Shown reports whether a span is displayed.
	Shown func(e *dom.Element, s *style.Style) bool
}

// layout is the work on one text. A vertical text is laid out as if it were horizontal, and turned at the end.
type layout struct {
	Setter
	ctx      context.Context
	vertical bool
	spans    []*span // each before those within it
	letters  []letter
	glyphs   []glyph
	chunks   [][]glyph // the stretches of glyphs that are anchored together
	steps    int       // of all its tracks
}

// layouts lend their letters and glyphs to the next text, since a flame graph has many thousands of short ones.
var layouts = sync.Pool{New: func() any { return new(layout) }}

// Set returns the shapes of a text element, and the Words that they spell. The element's own transform, opacity, clip
// and filter are left to the caller.
func (t Setter) Set(ctx context.Context, e *dom.Element, s *style.Style) ([]scene.Node, error) {
	l := layouts.Get().(*layout)
	defer layouts.Put(l)
	*l = layout{Setter: t, ctx: ctx, vertical: isVertical(s), letters: l.letters[:0], glyphs: l.glyphs[:0]}
	if err := l.collect(l.newSpan(e, s, nil)); err != nil {
		return nil, err
	}
	l.trimEnd()
	if len(l.letters) == 0 {
		return nil, nil
	}
	l.reportUnsupported()
	l.readPositions()
	if err := l.shape(); err != nil {
		return nil, err
	}
	l.fitLengths()
	l.place()
	return l.draw()
}

func keyword(s *style.Style, property string) string { return strings.ToLower(s.Get(property)) }

func isVertical(s *style.Style) bool {
	mode := keyword(s, "writing-mode")
	return mode == "tb" || mode == "tb-rl" || mode == "vertical-rl" || mode == "vertical-lr"
}
