package text

import (
	"math"

	"viewimage/prep/internal/format/svg/geom"
)

// place gives each glyph its place in user space.
func (l *layout) place() {
	var pen, afterTrack geom.Point
	var previous *track
	for _, chunk := range l.chunks {
		lead := l.leadOf(chunk)
		track := lead.span.track
		switch {
		case track == previous:
		case track != nil:
			pen = geom.Point{}
		default:
			pen = afterTrack
		}
		previous = track
		if lead.hasX {
			pen.X = lead.at.X
		}
		if lead.hasY && track == nil {
			pen.Y = lead.at.Y
		}
		for i := range chunk {
			g := &chunk[i]
			g.at = pen.Add(g.nudge)
			pen = g.at.Add(geom.Pt(g.advance+g.gap, 0))
		}
		shift := anchorShift(chunk, lead.span)
		for i := range chunk {
			g := &chunk[i]
			g.at.X += shift
			l.orient(g)
			if track != nil && !g.offPath {
				afterTrack = g.toUser.Apply(geom.Pt(g.advance, 0))
			}
		}
	}
}

// leadOf is the letter of a chunk that is read first.
func (l *layout) leadOf(chunk []glyph) *letter {
	first := chunk[0].first
	for i := range chunk {
		first = min(first, chunk[i].first)
	}
	return &l.letters[first]
}

// anchorShift is how far text-anchor moves a chunk.
func anchorShift(chunk []glyph, lead *span) float64 {
	left, right := math.Inf(1), math.Inf(-1)
	for i := range chunk {
		from, to := chunk[i].at.X, chunk[i].at.X+chunk[i].advance
		left, right = min(left, from, to), max(right, from, to)
	}
	switch anchor := lead.style.Get("text-anchor"); {
	case anchor == "middle":
		return chunk[0].at.X - (left+right)/2
	case (anchor == "end") != lead.font.RightToLeft:
		return chunk[0].at.X - right
	}
	return chunk[0].at.X - left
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
