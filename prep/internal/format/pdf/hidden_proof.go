package pdf

import (
	"image"
	"math"
	"slices"

	"github.com/klippa-app/go-pdfium/enums"

	"viewimage/prep/internal/block"
)

const (
	proofScale  = 1.5 // pixels to a point
	proofPixels = 4 << 20
)

// proof is a drawing of part of a page.
type proof struct {
	area  image.Rectangle // in pixels of its own scale
	scale float32
	rgb   []byte
}

// settle draws the page with and without the doubted text. What makes no difference is hidden, unless it may stand in
// for words that a picture or shapes show, which makes the result unsure.
func (p *page) settle(doubted []stretch, glyphs []glyph, objects pageObjects, isScan bool) (isUnsure bool, _ error) {
	var region box
	for _, s := range doubted {
		region = region.union(s.ink)
	}
	region = region.grown(2).within(p.box())
	with, err := p.prove(region, annotated)
	if err != nil {
		return false, err
	}
	// PDFium lists only one of two objects that draw the same words in one place, and the other may be the one seen.
	stays := map[uint32]bool{}
	for i := range glyphs {
		stays[glyphs[i].object] = true
	}
	for _, s := range doubted {
		stays[s.glyphs[0].object] = false
	}
	for address := range objects.texts {
		if !stays[address] {
			p.exports.call("FPDFPageObj_SetIsActive", address, 0)
		}
	}
	without, err := p.prove(region, annotated)
	if err != nil {
		return false, err
	}
	for _, s := range doubted {
		if with.differs(without, with.widened(s.core())) {
			if s.atStroke || s.atBar && len(s.glyphs) == 1 {
				s.hideCoveredLetters(with, without)
			}
			continue
		}
		crosses := func(g glyph) bool { return g.box.meets(s.ink) && stays[g.object] }
		if (s.inkless || s.atPicture && isScan) && !without.isFlat(s.core()) && !slices.ContainsFunc(glyphs, crosses) {
			isUnsure = true
		} else {
			s.hide()
		}
	}
	return isUnsure, nil
}

// hideCoveredLetters hides those of which the core or one half does not show.
func (s stretch) hideCoveredLetters(with, without proof) {
	isUnseen := func(part box) bool { return !with.differs(without, with.widened(part)) }
	for i, g := range s.glyphs {
		letter, left, right := stretch{glyphs: s.glyphs[i : i+1], ink: g.box}, g.box, g.box
		left.max.x, right.min.x = g.box.centre().x, g.box.centre().x
		if !g.box.empty() && slices.ContainsFunc([]box{letter.core(), left, right}, isUnseen) {
			letter.hide()
		}
	}
}

// core leaves out the tips of a level word's letters, which may stick out of a bar that hides it.
func (s stretch) core() box {
	ink := s.ink
	letters := 0
	for _, g := range s.glyphs {
		letters += count(g.forward.y == 0 && block.FillsItsHeight(g.code))
	}
	if letters > 0 {
		ink.min.y, ink.max.y = ink.min.y+s.ink.height()/4, ink.max.y-s.ink.height()/4
	}
	var end float32
	switch size := s.glyphs[0].fontSize; {
	case letters > 2: // one is left in the middle
		end = min(size/4, ink.width()/4)
	case letters == 2: // a stroke of one is
		end = min(size/8, ink.width()/6)
	}
	ink.min.x, ink.max.x = ink.min.x+end, ink.max.x-end
	return ink
}

func (p *page) prove(region box, flags enums.FPDF_RENDER_FLAG) (proof, error) {
	const longest = 1 << 14
	f := proof{scale: min(proofScale, float32(math.Sqrt(proofPixels/float64(region.area()))),
		longest/max(region.width(), region.height()))}
	f.area = f.pixels(region)
	picture, err := p.paint(p.reference, f.pixels(p.box()).Sub(f.area.Min), f.area.Size(), flags)
	if err == nil {
		f.rgb = picture.Planes[0].Pix
	}
	return f, err
}

func (f proof) pixels(b box) image.Rectangle {
	down := func(v float32) int { return int(math.Floor(float64(v * f.scale))) }
	return image.Rect(down(b.min.x), down(b.min.y), down(b.max.x)+1, down(b.max.y)+1)
}

// widened makes room round a thin sign, such as a minus, since a glyph is drawn up to a pixel from its place.
func (f proof) widened(b box) box {
	pixel := 1 / f.scale
	if b.height() < 2*pixel {
		b.min.y, b.max.y = b.min.y-pixel, b.max.y+pixel
	}
	if b.width() < 2*pixel {
		b.min.x, b.max.x = b.min.x-pixel, b.max.x+pixel
	}
	return b
}

// anySample reports whether a test holds for the offset of any sample within a box.
func (f proof) anySample(b box, test func(offset, first int) bool) bool {
	r := f.pixels(b).Intersect(f.area).Sub(f.area.Min)
	first := 3 * (r.Min.Y*f.area.Dx() + r.Min.X)
	for y := range r.Dy() {
		for i := range 3 * r.Dx() {
			if test(first+3*y*f.area.Dx()+i, first+i%3) {
				return true
			}
		}
	}
	return false
}

func (f proof) whiten(b box) {
	f.anySample(b, func(i, _ int) bool { f.rgb[i] = 255; return false })
}

func (f proof) differs(other proof, b box) bool {
	return f.anySample(b, func(i, _ int) bool { return distance(f.rgb[i], other.rgb[i]) > block.Faint })
}

func (f proof) isFlat(b box) bool {
	const noise = 24 // of paper, or of JPEG
	return !f.anySample(b, func(i, first int) bool { return distance(f.rgb[i], f.rgb[first]) > noise })
}
