package pdf

import (
	"cmp"
	"errors"
	"math"
	"slices"
)

// uprightGlyphs reads a page's text as if the page were turned so that the text is upright. PDFium sorts the pieces of
// a line from left to right as the page is shown, which scrambles a line that runs in another direction. The glyphs'
// places are still those on the page as it is shown.
func (p *page) uprightGlyphs() ([]glyph, error) {
	t := p.toPixels()
	glyphs, err := p.loadGlyphs(t)
	turns := turnsToUpright(glyphs)
	if err != nil || turns == 0 {
		return glyphs, err
	}
	shown := p.exports.call("FPDFPage_GetRotation", p.address)
	p.exports.call("FPDFPage_SetRotation", p.address, (shown+turns)%4)
	defer p.exports.call("FPDFPage_SetRotation", p.address, shown)
	return p.loadGlyphs(t)
}

func (p *page) loadGlyphs(t transform) ([]glyph, error) {
	textPage := p.exports.call("FPDFText_LoadPage", p.address)
	if textPage == 0 {
		return nil, errors.New("the text was not loaded")
	}
	defer p.exports.call("FPDFText_ClosePage", textPage)
	return p.readGlyphs(textPage, t)
}

// turnsToUpright is the clockwise quarter turns after which most of a sample of the glyphs are upright.
func turnsToUpright(glyphs []glyph) uint32 {
	const samples = 50
	var votes [4]int
	for i := 0; i < len(glyphs); i += len(glyphs)/samples + 1 {
		if g := glyphs[i]; g.kind != addedGlyph {
			quarterTurns := math.Atan2(float64(-g.forward.y), float64(g.forward.x)) / (math.Pi / 2)
			votes[int(math.Round(quarterTurns))&3]++
		}
	}
	return uint32(slices.Index(votes[:], slices.Max(votes[:])))
}

// turnVerticalWriting gives ideographs that one object stacks downwards a baseline that runs that way.
func turnVerticalWriting(glyphs []glyph) {
	const firstIdeographic = 0x2e80
	for i := 0; i+1 < len(glyphs); i++ {
		g, next := &glyphs[i], &glyphs[i+1]
		if g.code < firstIdeographic || g.object != next.object || next.kind == addedGlyph {
			continue
		}
		step := point{next.origin.x - g.origin.x, next.origin.y - g.origin.y}
		if step.cross(g.forward) > 2*abs(step.dot(g.forward)) {
			for down := (point{-g.forward.y, g.forward.x}); i < len(glyphs) && glyphs[i].object == g.object; i++ {
				turned := &glyphs[i]
				turned.forward = down
				turned.origin = point{
					turned.cell.centre().x - g.fontSize/2*sign(
						down.x,
					),
					turned.cell.centre().y - g.fontSize/2*sign(down.y),
				}
			}
			i--
		}
	}
}

func sign(v float32) float32 { return float32(cmp.Compare(v, 0)) }
