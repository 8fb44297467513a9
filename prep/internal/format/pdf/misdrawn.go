package pdf

import (
	"math"
	"slices"
	"unicode"
)

// namedGlyph is one glyph of a font, as far as it can be told from others on any page.
type namedGlyph struct {
	font  string
	code  rune
	shape int // its box's, in rough steps
}

func (g *glyph) roughShape() int { return int(20 * (g.box.width() + 3*g.box.height()) / g.fontSize) }

// sample is what has been judged of a font on one page.
type sample struct {
	name                  string
	seen                  [unicode.MaxLatin1 + 1]bool
	others                []rune // those seen beyond Latin-1
	letters, wrongLetters int
	wrongDigits           int
}

// hasMisdrawnGlyphs reports whether a font's glyphs look like other letters or digits than it names. It tries all its
// digits, since one swap changes an amount, but only its first letters, since a font with wrong ones has few right.
func (p *page) hasMisdrawnGlyphs(glyphs []glyph, objects pageObjects) bool {
	const mostLetters, endOfCyrillic = 8, 0x500
	fonts := map[uint32]*sample{}
	var font *sample
	var drawn objectDrawing
	var address uint32
	for i := range glyphs {
		g := &glyphs[i]
		if g.code < '0' || g.code >= endOfCyrillic || g.hidden || g.box.empty() || g.object == 0 {
			continue
		}
		if font == nil || g.font != address {
			if address = g.font; fonts[address] == nil {
				fonts[address] = &sample{name: p.exports.narrowText("FPDFFont_GetBaseFontName", address)}
			}
			font = fonts[address]
		}
		isDigit := g.code <= '9'
		if !isDigit && (font.letters == mostLetters || !unicode.IsLetter(g.code)) || isInCluster(glyphs, i) ||
			!font.isFirst(g.code) {
			continue
		}
		key := namedGlyph{font.name, g.code, g.roughShape()}
		isWrong, known := p.misdrawn[key]
		if !known {
			if drawn.object != g.object {
				drawn = p.drawObject(g, objects.texts[g.object].toPixels)
			}
			s := drawn.sketch(g)
			isWrong = s.showsAnother(g.code)
			p.misdrawn[key] = isWrong
		}
		font.letters += count(!isDigit)
		font.wrongLetters += count(isWrong && !isDigit)
		font.wrongDigits += count(isWrong && isDigit)
	}
	for _, f := range fonts {
		if f.wrongDigits >= 2 || f.wrongLetters >= 3 && 2*f.wrongLetters >= f.letters { // odd designs have fewer
			return true
		}
	}
	return false
}

func (s *sample) isFirst(code rune) (is bool) {
	if code <= unicode.MaxLatin1 {
		is, s.seen[code] = !s.seen[code], true
	} else if is = !slices.Contains(s.others, code); is {
		s.others = append(s.others, code)
	}
	return is
}

// isInCluster holds for the letters of a ligature, which share its box.
func isInCluster(glyphs []glyph, i int) bool {
	return i > 0 && glyphs[i-1].box == glyphs[i].box || i+1 < len(glyphs) && glyphs[i+1].box == glyphs[i].box
}

// objectDrawing is the ink of one text object, drawn by itself.
type objectDrawing struct {
	object        uint32
	pixels        []byte // four to each, with alpha last
	width, height int
	fromPixels    matrix // from source pixels to those of the drawing
}

// drawObject takes one of its glyphs, and the matrix of the forms that hold it. What cannot be drawn is blank.
func (p *page) drawObject(g *glyph, toPixels matrix) objectDrawing {
	const mostPixels = 1 << 20
	e, d := p.exports, objectDrawing{object: g.object}
	e.call("FPDFPageObj_GetBounds", g.object, e.scratch, e.scratch+4, e.scratch+8, e.scratch+12)
	bounds := box{e.point(e.scratch), e.point(e.scratch + 8)}
	scale := sketchPixels / g.fontSize * float32(math.Hypot(float64(toPixels[0]), float64(toPixels[1])))
	if !(bounds.area()*scale*scale < mostPixels) {
		return d
	}
	bitmap := e.call("FPDFTextObj_GetRenderedBitmap",
		p.openDocument.address, p.address, g.object, math.Float32bits(scale))
	if bitmap == 0 {
		return d
	}
	defer e.call("FPDFBitmap_Destroy", bitmap)
	d.width, d.height = int(e.call("FPDFBitmap_GetWidth", bitmap)), int(e.call("FPDFBitmap_GetHeight", bitmap))
	pixels, _ := e.memory.Read(e.call("FPDFBitmap_GetBuffer", bitmap), uint32(4*d.width*d.height))
	d.pixels = slices.Clone(pixels)
	d.fromPixels = matrix{scale, 0, 0, -scale, -scale * bounds.min.x, scale * bounds.max.y}.after(toPixels.inverse())
	return d
}

// sketch is blank for a glyph whose baseline is slanted, since the box around it says little.
func (d objectDrawing) sketch(g *glyph) sketch {
	along := g.forward.unit()
	if !(abs(along.x*along.y) < 0.01) {
		return sketch{}
	}
	size, centre := point{g.box.width(), g.box.height()}, g.box.centre()
	width, height := abs(size.dot(along)), abs(size.cross(along))
	inGlyph := d.fromPixels.after(matrix{along.x, along.y, -along.y, along.x, centre.x, centre.y})
	return sketchOf(width, height, func(x, y float32) uint8 {
		at := inGlyph.place(point{(x - 0.5) * width, (y - 0.5) * height})
		if column, row := int(at.x), int(at.y); column >= 0 && column < d.width && row >= 0 && row < d.height {
			return d.pixels[4*(row*d.width+column)+3]
		}
		return 0
	})
}

func (m matrix) inverse() matrix {
	area := m[0]*m[3] - m[1]*m[2]
	undo := matrix{m[3] / area, -m[1] / area, -m[2] / area, m[0] / area}
	return undo.after(matrix{1, 0, 0, 1, -m[4], -m[5]})
}
