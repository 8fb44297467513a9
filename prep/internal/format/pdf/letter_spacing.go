package pdf

import (
	"slices"
	"unicode"
)

// Letter spacing, in ems.
const (
	leastSpacing   = 0.08
	evenSpacing    = 0.05 // how far a gap may be from the usual one
	mostKerning    = 0.17
	narrowestSpace = 0.22 // in justified text
	usualSpace     = 0.4  // at most; the gap of a missing digit is wider
	widestSpace    = 3
)

// step leads from one glyph to the next in its line, over any spaces.
type step struct {
	from, to int
	gap      float32 // in ems
	hasSpace bool    // of the file's own
}

// closeLetterSpacing makes the even gaps of spaced-out text part of its glyphs, and drops the spaces that PDFium has
// inferred in them. It looks at each stretch of a line in which no two steps in a row are tight, as a kerned one is.
func closeLetterSpacing(glyphs []glyph) {
	var stretch []step
	var along point
	last, hasSpace, wasTight := -1, false, false
	for i := range glyphs {
		g := &glyphs[i]
		if g.kind == addedGlyph || g.code == ' ' || g.code == '\u00a0' {
			hasSpace = hasSpace || g.kind != addedGlyph
			continue
		}
		if last < 0 || g.forward != glyphs[last].forward {
			along = g.forward.unit()
		}
		g.measure(along)
		if last >= 0 {
			before := &glyphs[last]
			s := step{last, i, (g.start - before.end) / g.fontSize, hasSpace}
			isTight := s.gap < leastSpacing
			goesOn := s.gap > -wordGap && s.gap < widestSpace && g.fontSize == before.fontSize &&
				g.forward == before.forward &&
				abs(g.origin.cross(along)-before.origin.cross(along)) < samePlace*g.fontSize
			if !goesOn || isTight && wasTight {
				closeStretch(glyphs, stretch)
				stretch = stretch[:0]
			}
			if goesOn {
				stretch = append(stretch, s)
			}
			wasTight = isTight
		}
		last, hasSpace = i, false
	}
	closeStretch(glyphs, stretch)
}

func closeStretch(glyphs []glyph, stretch []step) {
	spacing, isSpaced := spacingOf(glyphs, stretch)
	if !isSpaced {
		return
	}
	for at, s := range stretch {
		width := min(2*spacing, s.gap-narrowestSpace) // a space is spaced out too
		if !s.hasSpace && s.gap < spacing+2*evenSpacing && !bordersPlainWord(stretch, at, spacing) {
			width = s.gap
			for i := s.from + 1; i < s.to; i++ {
				glyphs[i].code = 0
			}
		}
		g := &glyphs[s.from]
		along, width := g.forward.unit(), max(width, 0)*g.fontSize
		moved := func(p point) point { return point{p.x + width*along.x, p.y + width*along.y} }
		g.cell = g.cell.union(box{moved(g.cell.min), moved(g.cell.max)})
	}
}

// spacingOf gives the usual gap of a stretch, and whether that lies within words. The single digits of a table or of a
// chart's axis stand evenly too, so it takes letters, a space between words, or a gap that is too narrow to be one.
// A gap as wide as that between columns takes two of these signs.
func spacingOf(glyphs []glyph, stretch []step) (spacing float32, isSpaced bool) {
	const leastSteps = 3
	if len(stretch) < leastSteps {
		return 0, false
	}
	gaps := make([]float32, 0, 64)
	for _, s := range stretch {
		if !s.hasSpace && s.gap >= leastSpacing {
			gaps = append(gaps, s.gap)
		}
	}
	if len(gaps) < leastSteps {
		return 0, false
	}
	slices.Sort(gaps)
	spacing = gaps[(len(gaps)-1)/2]
	var even, inWords, letters, spaces int
	for at, s := range stretch {
		a, b := glyphs[s.from].code, glyphs[s.to].code
		switch rest := s.gap - 2*spacing; {
		case narrowestSpace < rest && rest < usualSpace: // PDFium often drops the file's own space there
			spaces++
		case !s.hasSpace && abs(s.gap-spacing) < evenSpacing && !bordersPlainWord(stretch, at, spacing):
			even++
			inWords += count(unicode.In(a, unicode.L, unicode.Nd) && unicode.In(b, unicode.L, unicode.Nd))
			letters += count(isCased(a) && isCased(b))
		}
	}
	signs := count(letters >= leastSteps) + count(spaces > 0) + count(spacing < narrowestSpace)
	return spacing, 2*even > len(gaps) && inWords >= leastSteps && signs > count(spacing > columnGap)
}

// bordersPlainWord holds for a step beside letters that stand closer than kerning explains, so that it is a space.
func bordersPlainWord(stretch []step, at int, spacing float32) bool {
	plain := min(leastSpacing, spacing-mostKerning)
	return at > 0 && stretch[at-1].gap < plain || at+1 < len(stretch) && stretch[at+1].gap < plain
}

func isCased(code rune) bool { return unicode.In(code, unicode.Upper, unicode.Lower) }
