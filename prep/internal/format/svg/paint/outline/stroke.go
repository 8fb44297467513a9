package outline

import (
	"math"

	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

// maxPieces bounds one subpath.
const maxPieces = MaxPoints / 4

// piece is a straight part of a subpath. One that stands for part of a curve has the curve's directions at its ends.
type piece struct {
	from, to   geom.Point
	start, end geom.Point // unit directions
	length     float64
	smooth     bool // it continues the curve of the piece before
}

type stroker struct {
	out        *Polygons
	style      scene.Stroke
	toPixels   geom.Matrix
	visible    geom.Rect // where the path can leave ink that is seen
	radius     float64
	tolerance  float64
	arcStep    float64 // the angle that one chord of a round join may span
	pieces     []piece
	dash       []piece
	period     float64 // of the dashes
	dashes     int     // how many have been stepped through
	overflowed bool
}

// Reach is the farthest that a stroke's ink can be from its path.
func Reach(style *scene.Stroke) float64 {
	factor := 1.0
	if style.Cap == "square" {
		factor = math.Sqrt2
	}
	if style.Join != "round" && style.Join != "bevel" {
		factor = max(factor, style.MiterLimit)
	}
	return factor * style.Width / 2
}

// Stroke sets p to the ink of a stroke, which is to be filled by the non-zero rule. It is right only within visible,
// which is in pixels. Dashes that are too fine to see become a solid line, and it returns the share that they cover.
func (p *Polygons) Stroke(path geom.Path, style scene.Stroke, toPixels geom.Matrix, visible geom.Rect) float64 {
	p.reset()
	toShape, ok := toPixels.Inverse()
	if !ok {
		return 0
	}
	scale := max(toPixels.Stretch().X, toPixels.Stretch().Y)
	s := &p.stroker
	s.out, s.style, s.toPixels = p, style, toPixels
	s.period, s.dashes = sum(style.Dashes), len(style.Dashes)
	s.visible = toShape.Bounds(visible).Grow(Reach(&style))
	s.radius, s.tolerance = style.Width/2, tolerance/scale
	s.arcStep = min(max(math.Sqrt(8*s.tolerance/s.radius), 0.002), math.Pi/4)
	density := s.mergeFineDashes(scale)
	for len(path) > 0 && !p.Overflowed() {
		n := 1
		for n < len(path) && path[n].Verb != geom.Move {
			n++
		}
		if n > 1 {
			s.subpath(path[:n])
		}
		path = path[n:]
	}
	return density
}

func (s *stroker) subpath(path geom.Path) {
	s.pieces = s.pieces[:0]
	for i := 1; i < len(path); i++ {
		from, segment := path[i-1].To, &path[i]
		if segment.Verb == geom.Cubic {
			s.addCurve(cubic{from, segment.Control1, segment.Control2, segment.To}, 0, false)
		} else {
			s.addPiece(piece{from: from, to: segment.To})
		}
	}
	closed := path[len(path)-1].Verb == geom.Close
	switch {
	case len(s.pieces) == 0:
		if !closed || len(s.style.Dashes) == 0 {
			s.traceDot(path[0].To)
		}
	case len(s.style.Dashes) > 0:
		s.traceDashes(closed)
	default:
		s.trace(s.pieces, closed)
	}
}

// addPiece fills in what p leaves zero, and drops a piece that is too short to have a direction.
func (s *stroker) addPiece(p piece) {
	chord := p.to.Sub(p.from)
	length := chord.Length()
	if !(length > s.tolerance*1e-6) {
		return
	}
	if len(s.pieces) == maxPieces {
		s.overflowed = true
		return
	}
	along := chord.Times(1 / length)
	// In a bend that is tighter than the pen, the inner edge would run backwards and cancel ink.
	bend := cross(p.start, p.end)
	if min(dot(p.start, along), dot(p.end, along)) < 0.7 || math.Abs(bend)*s.radius > length {
		p.start, p.end = along, along
	}
	// An arc is a little longer than its chord, and dashes would drift by that.
	p.length = max(p.length, length*(1+bend*bend/24))
	s.pieces = append(s.pieces, p)
}

func (s *stroker) addCurve(c cubic, depth int, smooth bool) {
	if s.overflowed {
		return
	}
	if c.misses(s.visible) {
		p := piece{from: c.from, to: c.to, smooth: smooth}
		if len(s.style.Dashes) > 0 {
			p.length = c.length()
			if c.from == c.to { // a loop has no chord to carry its length
				p.to = c.at(0.5)
				p.length /= 2
				s.addPiece(p)
				p.from, p.to = p.to, c.to
			}
		}
		s.addPiece(p)
		return
	}
	chords := c.chords(s.tolerance)
	if chords > maxChords && depth < maxHalves {
		first, second := c.halves()
		s.addCurve(first, depth+1, smooth)
		s.addCurve(second, depth+1, true)
		return
	}
	n := math.Ceil(max(min(chords, maxChords), min(c.turn()/s.arcStep, 256), 1))
	p := piece{to: c.from, end: c.heading(0)}
	for i := 1.0; i <= n; i++ {
		p = piece{from: p.to, start: p.end, to: c.at(i / n), end: c.heading(i / n), smooth: smooth || i > 1}
		s.addPiece(p)
	}
}
