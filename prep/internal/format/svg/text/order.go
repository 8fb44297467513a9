package text

import (
	"cmp"
	"math"
	"slices"
	"unicode"

	"golang.org/x/text/unicode/bidi"
)

const longestFormula = 1000 // letters; each is held against each other

// readingOrder is that of the file, unless it places each letter of a line by itself, as matplotlib does with a
// formula. Those come font by font, or with a space between their tags that is given no room.
func (l *layout) readingOrder(glyphs []glyph) (_ []*glyph, isFormula bool) {
	inFile := make([]*glyph, len(glyphs))
	for i := range glyphs {
		inFile[i] = &glyphs[i]
	}
	slices.SortFunc(inFile, func(a, b *glyph) int { return a.first - b.first })
	isLoose := func(g *glyph) bool { return l.letters[g.first].r == ' ' && !l.letters[g.first].hasX }
	if slices.ContainsFunc(inFile, func(g *glyph) bool { return !l.letters[g.first].hasX && !isLoose(g) }) {
		return inFile, false
	}
	placed := slices.DeleteFunc(slices.Clone(inFile), isLoose)
	isJumbled := false
	for i, g := range placed {
		if i > 0 && g.at.X < placed[i-1].at.X+placed[i-1].advance+crowded*g.span.font.Size {
			isJumbled = isJumbled || g.first > placed[i-1].end || g.at.X < placed[i-1].at.X
		}
		class, _ := bidi.LookupRune(l.letters[g.first].r)
		if g.span.track != nil || class.Class() == bidi.R || class.Class() == bidi.AL {
			return inFile, false
		}
	}
	if !isJumbled || len(placed) > longestFormula || l.hasSeveralLines(placed) {
		return inFile, false
	}
	slices.SortStableFunc(placed, func(a, b *glyph) int { return cmp.Compare(l.leftOf(a), l.leftOf(b)) })
	return placed, true
}

// leftOf puts an accent over its letter, since it is drawn to the left of its place.
func (l *layout) leftOf(g *glyph) float64 {
	if l.isAccent(g) {
		return g.at.X - g.span.font.Size/4
	}
	return g.at.X
}

func (l *layout) isAccent(g *glyph) bool { return unicode.Is(unicode.Mn, l.letters[g.first].r) }

// hasSeveralLines reports whether anything stands a line above or below one of the largest letters. The parts of a
// formula stand over each other, or over a sign.
func (l *layout) hasSeveralLines(glyphs []*glyph) bool {
	letters := slices.DeleteFunc(slices.Clone(glyphs), func(g *glyph) bool {
		return !unicode.In(l.letters[g.first].r, unicode.Letter, unicode.Digit)
	})
	em := 0.0
	for _, g := range letters {
		em = max(em, g.span.font.Size)
	}
	return slices.ContainsFunc(letters, func(large *glyph) bool {
		return large.span.font.Size == em && slices.ContainsFunc(letters, func(g *glyph) bool {
			return math.Abs(g.at.Y-large.at.Y) > lineStep*em && areStacked(g, large)
		})
	})
}

func areStacked(a, b *glyph) bool {
	shared := min(a.at.X+a.advance, b.at.X+b.advance) - max(a.at.X, b.at.X)
	return shared > max(min(a.advance, b.advance)/4, 0) && math.Abs(a.at.Y-b.at.Y) > a.span.font.Size/2
}

// sortStacks reads each part of a formula that has several levels from the top down, and reports whether it has any.
func sortStacks(glyphs []*glyph) (found bool) {
	for start, end := 0, 0; start < len(glyphs); start = end {
		end = start + 1
		for i := start; i < end; i++ {
			for j := end; j < len(glyphs); j++ {
				if areStacked(glyphs[i], glyphs[j]) {
					end = j + 1
				}
			}
			// The next letter of a numerator or a denominator.
			sameLevel := func(g *glyph) bool { return g.at.Y == glyphs[end].at.Y }
			if end > start+1 && end < len(glyphs) && slices.ContainsFunc(glyphs[start:end], sameLevel) {
				end++
			}
		}
		slices.SortStableFunc(glyphs[start:end], func(a, b *glyph) int { return cmp.Compare(a.at.Y, b.at.Y) })
		found = found || end > start+1
	}
	return found
}

// isNested holds for a formula with a root, or with a power of a power.
func (l *layout) isNested(glyphs []*glyph) bool {
	sizes := map[float64]bool{}
	for _, g := range glyphs {
		sizes[g.span.font.Size] = true
	}
	return len(sizes) > 2 || slices.ContainsFunc(glyphs, func(g *glyph) bool { return l.letters[g.first].r == '√' })
}
