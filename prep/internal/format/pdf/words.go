package pdf

import (
	"math"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/layout"
)

// words gives those of a page, in no set order.
func (p *page) words() (words []layout.Word, unread block.Unread, err error) {
	glyphs, err := p.uprightGlyphs()
	orderRightToLeft(glyphs)
	var text []byte
	var ink, cell box
	var first glyph
	endWord := func() {
		if len(text) > 0 {
			turns := math.Round(math.Atan2(float64(first.forward.y), float64(first.forward.x)) / (math.Pi / 2))
			words = append(words, layout.Word{
				Word:   block.Word{Text: string(text), Box: ink.pixels(p.size)},
				Bounds: layout.Rect{Left: cell.min.x, Top: cell.min.y, Right: cell.max.x, Bottom: cell.max.y},
				Origin: layout.Point{X: first.origin.x, Y: first.origin.y},
				Size:   first.fontSize, Turns: uint8(int(turns) & 3),
			})
		}
		text, ink, cell = text[:0], box{}, box{}
	}
	for i, g := range glyphs {
		code := character(glyphs, i)
		if unicode.IsSpace(code) {
			endWord()
		} else if code != 0 {
			if len(text) == 0 {
				first = g
			}
			ink, cell = ink.union(g.box), cell.union(g.cell)
			if code == 0x02 || code == 0xfffe { // PDFium's two marks for a hyphen that ends a line
				text = append(text, '-')
				endWord()
			} else {
				text = utf8.AppendRune(text, code)
			}
		}
	}
	endWord()
	return words, "", err
}

// character is what a glyph adds to the text, or 0.
func character(glyphs []glyph, i int) rune {
	code := glyphs[i].code
	switch {
	case code == '\r':
		return 0
	case !utf16.IsSurrogate(code):
		return code
	case i+1 < len(glyphs) && utf16.DecodeRune(code, glyphs[i+1].code) != utf8.RuneError:
		return utf16.DecodeRune(code, glyphs[i+1].code)
	}
	return 0
}
