package pdf

import (
	"slices"
	"unicode"
)

func isRightToLeft(code rune) bool {
	const firstHebrew = 0x0590
	return code >= firstHebrew && unicode.In(code, unicode.Hebrew, unicode.Arabic, unicode.Syriac, unicode.Thaana) &&
		!unicode.IsDigit(code)
}

// orderRightToLeft puts the letters of each Hebrew or Arabic word as they are read. PDFium gives them in either order,
// depending on how the file draws them, so their positions decide.
func orderRightToLeft(glyphs []glyph) {
	for start := 0; start < len(glyphs); start++ {
		end := start
		for end < len(glyphs) && isRightToLeft(glyphs[end].code) {
			end++
		}
		if end-start > 1 && glyphs[start].isLeftOf(glyphs[end-1]) {
			slices.Reverse(glyphs[start:end])
		}
		start = end
	}
}

// isLeftOf compares two glyphs along their baseline.
func (g glyph) isLeftOf(other glyph) bool {
	return (other.origin.x-g.origin.x)*g.forward.x+(other.origin.y-g.origin.y)*g.forward.y > 0
}
