package text

import (
	"math"

	"viewimage/prep/internal/format/svg/geom"
)

// place gives each glyph its place in user space.
func (l *layout) place() {
	var pen geom.Point
	var previous *track
	first := 0
	for _, chunk := range l.chunks {
		end := first
		for i := range chunk {
			end = max(end, chunk[i].end)
		}
		lead := &l.letters[first]
		track := lead.span.track
		switch {
		case track == previous:
		case track != nil:
			pen = geom.Point{}
		default:
			pen = previous.end
		}
		if lead.hasX {
			pen.X = lead.at.X
		}
		if lead.hasY && track == nil {
			pen.Y = lead.at.Y
		}
		pen = l.placeChunk(chunk, first, end, pen)
		first, previous = end, track
	}
}

// placeChunk sets the glyphs of some letters at the pen, and returns where the text goes on.
func (l *layout) placeChunk(chunk []glyph, first, end int, pen geom.Point) geom.Point {
	// Nudges add up in the order of reading, which need not be that of the glyphs.
	nudged := make([]geom.Point, end-first)
	for i := range nudged {
		pen = pen.Add(l.letters[first+i].nudge)
		nudged[i] = pen
	}
	width := 0.0
	for i := range chunk {
		g := &chunk[i]
		g.at = nudged[g.first-first].Add(geom.Pt(width, 0))
		width += g.advance + g.gap
	}
	shift := anchorShift(chunk, l.letters[first].span, nudged[0].X)
	for i := range chunk {
		chunk[i].at.X += shift
		l.orient(&chunk[i])
	}
	if l.spans[0].font.RightToLeft {
		width = -width
	}
	return pen.Add(geom.Pt(width, 0))
}

// anchorShift is how far text-anchor moves a chunk that is anchored at x.
func anchorShift(chunk []glyph, lead *span, x float64) float64 {
	left, right := math.Inf(1), math.Inf(-1)
	for i := range chunk {
		from, to := chunk[i].at.X, chunk[i].at.X+chunk[i].advance
		left, right = min(left, from, to), max(right, from, to)
	}
	switch anchor := lead.style.Get("text-anchor"); {
	case anchor == "middle":
		return x - (left+right)/2
	case (anchor == "end") != lead.font.RightToLeft:
		return x - right
	}
	return x - left
}

func (l *layout) orient(g *glyph) {
	across := g.at.Y + g.span.drop()
	g.toUser = geom.Translate(g.at.X, across)
	if track := g.span.track; track != nil {
		middle, ok := track.frameAt(g.at.X + g.advance/2)
		g.toUser, g.offPath = middle.Mul(geom.Translate(-g.advance/2, across)), !ok
	} else if l.vertical {
		g.toUser = geom.Matrix{B: 1, C: -1}.Mul(g.toUser)
	}
	if turn := l.letters[g.first].turn; turn != 0 {
		g.toUser = g.toUser.Mul(geom.Rotate(turn))
	}
}
