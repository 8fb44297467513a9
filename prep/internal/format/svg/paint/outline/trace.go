package outline

import (
	"math"

	"viewimage/prep/internal/format/svg/geom"
)

// trace goes out along the left edge of the ink, and back along the right.
func (s *stroker) trace(pieces []piece, closed bool) {
	first, last := &pieces[0], &pieces[len(pieces)-1]
	for i := 1; i < len(pieces); i++ {
		s.joinLeft(&pieces[i-1], &pieces[i])
	}
	if closed {
		s.joinLeft(last, first)
		s.out.close()
	} else {
		s.addCap(last.to, last.end)
	}
	for i := len(pieces) - 1; i > 0; i-- {
		s.joinRight(&pieces[i-1], &pieces[i])
	}
	if closed {
		s.joinRight(last, first)
	} else {
		s.addCap(first.from, first.start.Times(-1))
	}
	s.out.close()
}

// traceDot draws the caps of a line that has no length. They are upright.
func (s *stroker) traceDot(at geom.Point) {
	s.trace([]piece{{from: at, to: at, start: geom.Pt(1, 0), end: geom.Pt(1, 0)}}, false)
}

func (s *stroker) joinLeft(a, b *piece) {
	s.join(b.from, a.end, b.start, min(a.length, b.length), b.smooth)
}

func (s *stroker) joinRight(a, b *piece) {
	s.join(b.from, b.start.Times(-1), a.end.Times(-1), min(a.length, b.length), b.smooth)
}

func left(direction geom.Point) geom.Point { return geom.Pt(direction.Y, -direction.X) }

// add puts a point on the edge, at an offset in radii from the path.
func (s *stroker) add(at, offset geom.Point) {
	s.out.add(s.toPixels.Apply(at.Add(offset.Times(s.radius))))
}

// join leads the left edge round a corner. room is the length of the shorter piece there.
func (s *stroker) join(at, in, out geom.Point, room float64, smooth bool) {
	sin, cos := cross(in, out), dot(in, out)
	before, after := left(in), left(out)
	if cos > 0 && math.Abs(sin)*s.radius < s.tolerance/4 {
		s.add(at, after)
		return
	}
	miter := before.Add(after).Times(1 / (1 + cos))
	switch {
	case sin < 0 && -sin*s.radius < room*min(1, (1+cos)/2): // the inner edges meet
		s.add(at, miter)
	case sin < 0: // they do not, and a detour through the corner keeps both pieces whole
		s.add(at, before)
		s.add(at, geom.Point{})
		s.add(at, after)
	case smooth || s.style.Join == "round":
		s.addArc(at, before, after, math.Abs(math.Atan2(sin, cos)))
	case s.style.Join != "bevel" && (1+cos)*s.style.MiterLimit*s.style.MiterLimit >= 2:
		s.add(at, before)
		s.add(at, miter)
		s.add(at, after)
	default:
		s.add(at, before)
		s.add(at, after)
	}
}

// addCap leads from the left edge to the right one.
func (s *stroker) addCap(at, outwards geom.Point) {
	side := left(outwards)
	if s.style.Cap == "round" {
		s.addArc(at, side, side.Times(-1), math.Pi)
		return
	}
	s.add(at, side)
	if s.style.Cap == "square" {
		s.add(at, outwards.Add(side))
		s.add(at, outwards.Sub(side))
	}
	s.add(at, side.Times(-1))
}

// addArc turns clockwise about a point.
func (s *stroker) addArc(at, from, to geom.Point, angle float64) {
	s.add(at, from)
	if n := math.Ceil(angle / s.arcStep); n > 1 && sides(at, s.visible) == 0 && !s.out.Overflowed() {
		step := geom.Rotate(angle / n)
		for range int(n) - 1 {
			from = step.Apply(from)
			s.add(at, from)
		}
	}
	s.add(at, to)
}
