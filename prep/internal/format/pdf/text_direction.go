package pdf

import (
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

// turnVerticalWriting gives ideographs that follow each other downwards a baseline that runs that way, and reports
// whether there are any. It misses those that their font or their kind sets off the column's even step.
func turnVerticalWriting(glyphs []glyph) (found bool) {
	const firstIdeographic, leastStacked = 0x2e80, 3
	for i := 0; i < len(glyphs); i++ {
		if glyphs[i].code < firstIdeographic {
			continue
		}
		last, stacked := i, 1
		for j := i + 1; j < len(glyphs); j++ {
			if glyphs[j].kind == addedGlyph {
				continue
			}
			if glyphs[j].code < firstIdeographic || !glyphs[j].isRightBelow(&glyphs[last]) {
				break
			}
			last, stacked = j, stacked+1
		}
		if stacked >= leastStacked {
			turnDown(glyphs[i : last+1])
			i, found = last, true
		}
	}
	return found
}

func (g *glyph) isRightBelow(above *glyph) bool {
	step, along := point{g.origin.x - above.origin.x, g.origin.y - above.origin.y}, g.forward.unit()
	down := step.cross(along)
	return abs(step.dot(along)) < 0.3*g.fontSize && down > 0.7*g.fontSize && down < 1.15*g.fontSize
}

func turnDown(column []glyph) {
	along := column[0].forward.unit()
	for i := range column {
		g := &column[i]
		if g.kind == addedGlyph {
			g.code = 0
		}
		g.forward, g.origin = point{
			-along.y,
			along.x,
		}, point{
			g.origin.x + along.y*g.fontSize,
			g.origin.y - along.x*g.fontSize,
		}
	}
}

func (p point) unit() point {
	length := float32(math.Hypot(float64(p.x), float64(p.y)))
	return point{p.x / length, p.y / length}
}
