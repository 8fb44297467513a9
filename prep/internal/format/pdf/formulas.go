package pdf

import (
	"slices"
	"strings"
	"unicode"

	"viewimage/prep/internal/layout"
)

// hasLooseFormula reports whether a page has mathematics in two dimensions, which a line of its signs would misstate.
// The fractions that can be read must have been taken from its glyphs.
func hasLooseFormula(glyphs []glyph, rules []layout.Rule) bool {
	const mostTries = 5000
	var shown []*glyph
	tries := 0
	near := func(b box) []*glyph {
		if tries++; tries > mostTries {
			return nil
		}
		if shown == nil {
			shown = shownFromTheTop(glyphs)
		}
		return glyphsNear(shown, b.grown(barReach))
	}
	var base *glyph
	inShift := false // the base is part of a power or an index
	for i := range glyphs {
		g := &glyphs[i]
		if g.hidden || g.kind == addedGlyph || g.code == ' ' {
			continue
		}
		startsShift := base != nil && g.isShiftedOn(base)
		if isLargeSign(g.code) || g.hangs() || g.mayBeStretched() && g.towersOver(near(g.box)) ||
			isOperator(g.code) && g.isBetweenRows(near(g.box)) ||
			startsShift && (inShift || g.isStacked(base, near(g.box))) {
			return true
		}
		inShift = startsShift || inShift && g.fontSize == base.fontSize && g.origin.y == base.origin.y
		base = g
	}
	return slices.ContainsFunc(rules, func(rule layout.Rule) bool {
		bar := boxOf(layout.Rect(rule))
		return bar.height() <= 2 && bar.height() < bar.width() && isFormulaBar(bar, near(bar))
	})
}

// isLargeSign covers the operators that have limits, and the pieces that tall brackets are built from.
func isLargeSign(code rune) bool {
	return code >= '∏' && (strings.ContainsRune("∏∐∑∫∬∭∮⋀⋁⋂⋃⌠⌡", code) || '⎛' <= code && code <= '⎷' ||
		0xf8e5 <= code && code <= 0xf8fe) // where Adobe has the same pieces
}

// hangs holds for TeX's large signs, which lie wholly below their baseline and are often named as letters.
func (g *glyph) hangs() bool {
	return g.box.min.y > g.origin.y-samePlace*g.fontSize && g.box.height() > 0.9*g.fontSize &&
		g.forward.x > 0 && g.forward.y == 0
}

// mayBeStretched holds for a bracket, and for a glyph with no name, as a browser's large signs are.
func (g *glyph) mayBeStretched() bool {
	return g.box.height() > 1.1*g.box.width() && g.forward.y == 0 &&
		(g.kind == unmappedGlyph || meansNothing(g.code) || strings.ContainsRune("()[]{}|‖√", g.code))
}

// towersOver reports whether a sign is far taller than all that stands close beside it.
func (g *glyph) towersOver(near []*glyph) bool {
	var largest float32
	for _, other := range near {
		gap := max(other.cell.min.x-g.box.max.x, g.box.min.x-other.cell.max.x)
		if other != g && !other.mayBeStretched() && gap < other.fontSize &&
			g.box.holds(point{g.box.min.x, other.box.centre().y}) {
			largest = max(largest, other.fontSize)
		}
	}
	return largest > 0 && g.box.height() > 1.6*largest
}

// isShiftedOn reports whether a glyph starts a power or an index of the one before it.
func (g *glyph) isShiftedOn(base *glyph) bool {
	rise := abs(g.origin.y-base.origin.y) / base.fontSize
	return g.fontSize < 0.9*base.fontSize && samePlace < rise && rise < mostRise &&
		abs(g.origin.x-base.cell.max.x) < wordGap*base.fontSize
}

// isStacked reports whether the base has both a power and an index.
func (g *glyph) isStacked(base *glyph, near []*glyph) bool {
	return slices.ContainsFunc(near, func(other *glyph) bool {
		return other.isShiftedOn(base) && (other.origin.y < base.origin.y) != (g.origin.y < base.origin.y)
	})
}

// isOperator leaves out the signs that are more often rules or ornaments.
func isOperator(code rune) bool { return code != '|' && code != '~' && unicode.Is(unicode.Sm, code) }

// isBetweenRows reports whether an operator has a neighbour that is neither in its line nor a whole line away, as
// beside a fraction or a matrix, or under the word "lim".
func (g *glyph) isBetweenRows(near []*glyph) bool {
	return slices.ContainsFunc(near, func(other *glyph) bool {
		size := max(g.fontSize, other.fontSize)
		rise := abs(other.origin.y-g.origin.y) / size
		gap := max(other.cell.min.x-g.cell.max.x, g.cell.min.x-other.cell.max.x) / size
		isAlike := min(g.fontSize, other.fontSize) > 0.9*size
		return other.code != g.code && rise > 0.35 &&
			(isAlike && rise < 0.85 && gap < 1.5 || rise < 0.7 && gap < -2*touching)
	})
}

// isFormulaBar holds for the bar of a root, and for one that fits what it parts, if that has an operator or a variable.
func isFormulaBar(bar box, near []*glyph) bool {
	var above, below box
	isMathematics, y := false, bar.centre().y
	for _, g := range near {
		drop := (g.origin.y - y) / g.fontSize
		switch {
		case strings.ContainsRune("√∛∜", g.code) && abs(g.box.max.x-bar.min.x) < wordGap*g.fontSize &&
			abs(g.box.min.y-y) < wordGap*g.fontSize:
			return true
		case drop < -0.75 || drop > 1.25 || !bar.holds(point{g.cell.centre().x, y}):
			continue
		case drop < 0:
			above = above.union(g.cell)
		default:
			below = below.union(g.cell)
		}
		isMathematics = isMathematics || isOperator(g.code) || '𝐀' <= g.code && g.code <= '𝟿'
	}
	const slack = 2
	return isMathematics && !above.empty() && !below.empty() && abs(above.centre().x-below.centre().x) < slack &&
		abs(bar.width()-max(above.width(), below.width())) < 2*slack
}
