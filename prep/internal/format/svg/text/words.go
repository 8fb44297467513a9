package text

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/bidi"

	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

const lineStep, wordGap, crowded = 0.7, 0.25, 0.05 // in ems

// spell says what the glyphs read as, and where each is.
func (l *layout) spell(glyphs []glyph) *scene.Words {
	inOrder := l.readingOrder(glyphs)
	var text strings.Builder
	cells := make([]scene.Letter, len(inOrder))
	for i, g := range inOrder {
		if i > 0 {
			text.WriteString(l.separator(inOrder[i-1], g))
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
	return &scene.Words{Text: text.String(), Letters: cells}
}

// readingOrder is that of the file, unless it places each letter of a line by itself, as matplotlib does with a
// formula. Those come font by font, or with a space between their tags that is given no room.
func (l *layout) readingOrder(glyphs []glyph) []*glyph {
	inFile := make([]*glyph, len(glyphs))
	for i := range glyphs {
		inFile[i] = &glyphs[i]
	}
	slices.SortFunc(inFile, func(a, b *glyph) int { return a.first - b.first })
	isLoose := func(g *glyph) bool { return l.letters[g.first].r == ' ' && !l.letters[g.first].hasX }
	if slices.ContainsFunc(inFile, func(g *glyph) bool { return !l.letters[g.first].hasX && !isLoose(g) }) {
		return inFile
	}
	placed := slices.DeleteFunc(slices.Clone(inFile), isLoose)
	isJumbled := false
	for i, g := range placed {
		if i > 0 && g.at.X < placed[i-1].at.X+placed[i-1].advance+crowded*g.span.font.Size {
			isJumbled = isJumbled || g.first > placed[i-1].end || g.at.X < placed[i-1].at.X
		}
		class, _ := bidi.LookupRune(l.letters[g.first].r)
		inLine := math.Abs(g.at.Y-placed[0].at.Y) <= lineStep*max(g.span.font.Size, placed[0].span.font.Size)
		if !inLine || g.span.track != nil || class.Class() == bidi.R || class.Class() == bidi.AL {
			return inFile
		}
	}
	if !isJumbled {
		return inFile
	}
	slices.SortStableFunc(placed, func(a, b *glyph) int { return cmp.Compare(a.at.X, b.at.X) })
	return placed
}

// separator is what a reader sees between two glyphs, where the file only moves the second one.
func (l *layout) separator(a, b *glyph) string {
	em := max(a.span.font.Size, b.span.font.Size)
	if a.span.track != b.span.track || math.Abs(b.at.Y-a.at.Y) > lineStep*em {
		return "\n"
	}
	moved := l.startsChunk(b.first) || b.nudge != 0
	spaced := l.letters[a.end-1].r == ' ' || l.letters[b.first].r == ' '
	if moved && !spaced && max(b.at.X-a.at.X-a.advance, a.at.X-b.at.X-b.advance) > wordGap*em {
		return " "
	}
	return ""
}
