package pdf

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"viewimage/prep/internal/strike"
)

// glyph is one of PDFium's characters. Its places are in source pixels.
type glyph struct {
	code     rune // perhaps half of a surrogate pair
	kind     glyphKind
	box      box     // around its ink
	cell     box     // as high as its font and as wide as its advance
	origin   point   // on its baseline
	forward  point   // the direction of that baseline
	fontSize float32 // as it is shown
	object   uint32  // the text object that draws it, or 0; [exports] can ask it for font, colour and render mode
	font     uint32  // that object's
	hidden   bool    // a person cannot see it
	struck   strike.Verdict

	start, end float32 // along its baseline; [runsOf] sets them
}

type glyphKind uint8

const (
	drawnGlyph    glyphKind = iota
	addedGlyph              // a space or a line break that PDFium has inferred
	unmappedGlyph           // its font does not say which character it is
)

// Where a CPDF_TextPage keeps its vector of CharInfo, and what lies where in each of those. To ask for the same by
// function would take five calls a character, and several times as long as PDFium takes to find them.
const (
	charListAt = 16
	charBytes  = 80

	kindAt, codeAt, originAt, boxAt, cellAt, matrixAt, objectAt = 0, 4, 12, 20, 36, 52, 76
)

// readGlyphs copies all the characters of a text page. The result is valid until the next call.
func (p *page) readGlyphs(textPage uint32, t transform) ([]glyph, error) {
	e := p.exports
	count := e.call("FPDFText_CountChars", textPage)
	start, end := e.word(textPage+charListAt), e.word(textPage+charListAt+4)
	list, ok := e.memory.Read(start, end-start) // no call below allocates, so the memory stays in place
	if !ok || len(list) != int(count)*charBytes {
		return nil, errors.New("the list of characters is not where it should be")
	}
	p.glyphs = slices.Grow(p.glyphs[:0], int(count))[:count]
	var object, font uint32
	var fontSize float32
	for i := range p.glyphs {
		c, g := (*[charBytes]byte)(list[i*charBytes:]), &p.glyphs[i]
		pointAt := func(at int) point { return point{floatAt(c[:], at), floatAt(c[:], at+4)} }
		g.code, g.kind = rune(binary.LittleEndian.Uint32(c[codeAt:])), glyphKind(c[kindAt])
		g.box = between(t.place(pointAt(boxAt)), t.place(pointAt(boxAt+8)))
		g.cell = between(t.place(pointAt(cellAt)), t.place(pointAt(cellAt+8)))
		g.origin, g.forward = t.place(pointAt(originAt)), t.direction(pointAt(matrixAt))
		if g.object = binary.LittleEndian.Uint32(c[objectAt:]); g.object != object && g.kind != addedGlyph {
			up := t.direction(pointAt(matrixAt + 8))
			object, font = g.object, e.call("FPDFTextObj_GetFont", g.object)
			fontSize = float32(math.Abs(math.Float64frombits(e.call64("FPDFText_GetFontSize", textPage, uint32(i)))) *
				math.Hypot(float64(up.x), float64(up.y)))
		}
		g.font, g.fontSize, g.hidden, g.struck = font, fontSize, false, strike.Live
	}
	return p.glyphs, e.err
}
