package pdf

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/encoding/charmap"

	"viewimage/prep/internal/symbol"
)

// openSymbol is what LibreOffice draws in place of any font of symbols, under that font's codes.
const openSymbol = "opensymbol"

// symbolFontName allows for a subset's tag, and for a style or an encoding after the name.
var symbolFontName = regexp.MustCompile(
	`^(?:[a-z]{6}\+)?(symbol|opensymbol|webdings|wingdings) ?([23]?)(?:mt)?(?:$|[-,])`)

// nameSymbols gives the glyphs of fonts of symbols the characters that they show, where a file names them by their
// places in the font. One that is not known becomes the replacement character.
func (p *page) nameSymbols(glyphs []glyph, objects pageObjects) {
	fonts, settled := map[uint32]string{0: ""}, map[namedGlyph]rune{}
	var address uint32
	var font string
	for i := range glyphs {
		g := &glyphs[i]
		if g.font != address {
			address = g.font
			if _, known := fonts[address]; !known {
				fonts[address] = symbolFont(p.exports.narrowText("FPDFFont_GetBaseFontName", address))
			}
			font = fonts[address]
		}
		if font == "" || g.kind == addedGlyph || g.code <= ' ' || !isPlace(g.code, font) {
			continue
		}
		switch {
		case g.box.empty():
			g.code = ' '
		case font == openSymbol:
			key := namedGlyph{font, g.code, g.roughShape()}
			if settled[key] == 0 {
				s := p.drawObject(g, objects.texts[g.object].toPixels).sketch(g)
				settled[key] = s.symbolAt(g.code)
			}
			g.code = settled[key]
		case g.kind == unmappedGlyph: // its code may be only its number in a subset
			g.code = unicode.ReplacementChar
		default:
			g.code = inFont(g.code, font)
		}
	}
}

// symbolFont is the name by which package symbol knows a font, or [openSymbol], or "".
func symbolFont(name string) string {
	parts := symbolFontName.FindStringSubmatch(strings.ToLower(name))
	if parts == nil {
		return ""
	}
	return strings.TrimSpace(parts[1] + " " + parts[2])
}

// isPlace reports whether a code is no character that the font has, and so can only be a place in it.
func isPlace(code rune, font string) bool {
	if (font == "symbol" || font == openSymbol) && strings.ContainsRune("!#%&()*+,-./0123456789:;<=>?[]_{|}~", code) ||
		font == "symbol" && strings.ContainsRune("©¬®°±µ·×÷ƒ", code) {
		return false
	}
	_, isWestern := charmap.Windows1252.EncodeRune(code)
	return symbol.IsPrivate(code) || code <= unicode.MaxLatin1 || isWestern && unicode.IsLetter(code)
}

func inFont(code rune, font string) rune {
	if place, isWestern := charmap.Windows1252.EncodeRune(code); isWestern {
		code = rune(place)
	}
	return []rune(symbol.InFont(string(code), font))[0]
}

// symbolAt is the character that a sketch plainly shows, of the code's own and those that any font has in its place.
func (s *sketch) symbolAt(code rune) rune {
	best, most := unicode.ReplacementChar, float32(0.65)
	try := func(candidate rune) {
		if likeness := s.likeness(candidate); likeness > most {
			best, most = candidate, likeness
		}
	}
	for _, font := range symbol.Fonts {
		try(inFont(code, font))
	}
	try(code)
	try(unicode.ReplacementChar)
	return best
}
