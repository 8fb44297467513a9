package geom

import (
	"iter"
	"math"
)

// Verb is a kind of segment.
type Verb uint8

// The verbs of a path.
const (
	Move Verb = iota
	Line
	Cubic
	Close // a line back to the start of the subpath
)

// Segment leads from the end of the one before it to To.
type Segment struct {
	Verb               Verb
	Control1, Control2 Point // of a Cubic
	To                 Point
}

// Path is an outline. Each of its subpaths starts with a Move, also after a Close.
type Path []Segment

// End is the current point.
func (p Path) End() Point {
	if len(p) == 0 {
		return Point{}
	}
	return p[len(p)-1].To
}

// MoveTo starts a subpath.
func (p *Path) MoveTo(to Point) { *p = append(*p, Segment{Verb: Move, To: to}) }

// LineTo adds a straight line.
func (p *Path) LineTo(to Point) { p.extend(Segment{Verb: Line, To: to}) }

// CubicTo adds a Bézier curve.
func (p *Path) CubicTo(control1, control2, to Point) {
	p.extend(Segment{Cubic, control1, control2, to})
}

// QuadTo adds a quadratic curve, as the cubic that equals it.
func (p *Path) QuadTo(control, to Point) {
	from := p.End()
	p.CubicTo(from.Add(control.Sub(from).Times(2.0/3)), to.Add(control.Sub(to).Times(2.0/3)), to)
}

func (p *Path) extend(s Segment) {
	if n := len(*p); n == 0 || (*p)[n-1].Verb == Close {
		p.MoveTo(p.End())
	}
	*p = append(*p, s)
}

// Close ends a subpath where it began.
func (p *Path) Close() {
	for i := len(*p) - 1; i >= 0 && (*p)[i].Verb != Close; i-- {
		if (*p)[i].Verb == Move {
			*p = append(*p, Segment{Verb: Close, To: (*p)[i].To})
			return
		}
	}
}

// Add appends the image of another path under m.
func (p *Path) Add(other Path, m Matrix) {
	for _, s := range other {
		*p = append(*p, Segment{s.Verb, m.Apply(s.Control1), m.Apply(s.Control2), m.Apply(s.To)})
	}
}

// Steps yields each segment with the point where it starts.
func (p Path) Steps() iter.Seq2[Point, Segment] {
	return func(yield func(Point, Segment) bool) {
		var from Point
		for _, s := range p {
			if !yield(from, s) {
				return
			}
			from = s.To
		}
	}
}

// At is the point of a cubic segment for a t from 0 to 1.
func (s Segment) At(from Point, t float64) Point {
	u := 1 - t
	return from.Times(u * u * u).Add(s.Control1.Times(3 * u * u * t)).
		Add(s.Control2.Times(3 * u * t * t)).Add(s.To.Times(t * t * t))
}

// Bounds is the tight rectangle around the outline. As in browsers, a Move counts unless it is all there is.
func (p Path) Bounds() Rect {
	r := Nowhere()
	if len(p) < 2 {
		return r
	}
	for from, s := range p.Steps() {
		r = r.Including(s.To)
		if s.Verb != Cubic || r.Including(s.Control1).Including(s.Control2) == r {
			continue
		}
		x1, x2 := turningPoints(from.X, s.Control1.X, s.Control2.X, s.To.X)
		y1, y2 := turningPoints(from.Y, s.Control1.Y, s.Control2.Y, s.To.Y)
		for _, t := range [...]float64{x1, x2, y1, y2} {
			if t > 0 && t < 1 {
				r = r.Including(s.At(from, t))
			}
		}
	}
	return r
}

// turningPoints are where a cubic's derivative is zero. One that does not exist is NaN or infinite.
func turningPoints(p0, p1, p2, p3 float64) (t1, t2 float64) {
	a, b, c := p3-3*p2+3*p1-p0, 2*(p2-2*p1+p0), p1-p0
	q := -(b + math.Copysign(math.Sqrt(b*b-4*a*c), b)) / 2 // this form stays exact as a nears 0
	return q / a, c / q
}
