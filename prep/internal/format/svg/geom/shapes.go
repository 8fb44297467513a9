package geom

import "math"

// RectPath goes clockwise from the top left corner.
func RectPath(r Rect) Path {
	return Path{
		{Verb: Move, To: r.Min},
		{Verb: Line, To: Pt(r.Max.X, r.Min.Y)},
		{Verb: Line, To: r.Max},
		{Verb: Line, To: Pt(r.Min.X, r.Max.Y)},
		{Verb: Close, To: r.Min},
	}
}

// RoundedRect has quarters of an ellipse for corners.
func RoundedRect(r Rect, radius Point) Path {
	radius = Pt(min(radius.X, r.Size().X/2), min(radius.Y, r.Size().Y/2))
	if radius.X <= 0 || radius.Y <= 0 {
		return RectPath(r)
	}
	p := make(Path, 0, 10)
	p.MoveTo(Pt(r.Min.X+radius.X, r.Min.Y))
	p.LineTo(Pt(r.Max.X-radius.X, r.Min.Y))
	p.quarterTo(Pt(r.Max.X, r.Min.Y), Pt(r.Max.X, r.Min.Y+radius.Y))
	p.LineTo(Pt(r.Max.X, r.Max.Y-radius.Y))
	p.quarterTo(r.Max, Pt(r.Max.X-radius.X, r.Max.Y))
	p.LineTo(Pt(r.Min.X+radius.X, r.Max.Y))
	p.quarterTo(Pt(r.Min.X, r.Max.Y), Pt(r.Min.X, r.Max.Y-radius.Y))
	p.LineTo(Pt(r.Min.X, r.Min.Y+radius.Y))
	p.quarterTo(r.Min, Pt(r.Min.X+radius.X, r.Min.Y))
	p.Close()
	return p
}

// Ellipse goes clockwise from its rightmost point.
func Ellipse(centre, radius Point) Path {
	r := Rect{centre.Sub(radius), centre.Add(radius)}
	p := make(Path, 0, 6)
	p.MoveTo(Pt(r.Max.X, centre.Y))
	p.quarterTo(r.Max, Pt(centre.X, r.Max.Y))
	p.quarterTo(Pt(r.Min.X, r.Max.Y), Pt(r.Min.X, centre.Y))
	p.quarterTo(r.Min, Pt(centre.X, r.Min.Y))
	p.quarterTo(Pt(r.Max.X, r.Min.Y), Pt(r.Max.X, centre.Y))
	p.Close()
	return p
}

// quarterTo adds a quarter of an ellipse, whose tangents meet in corner.
func (p *Path) quarterTo(corner, to Point) {
	const handle = 4 * (math.Sqrt2 - 1) / 3 // this puts the curve's middle on the ellipse
	from := p.End()
	p.CubicTo(from.Add(corner.Sub(from).Times(handle)), to.Add(corner.Sub(to).Times(handle)), to)
}

// ArcTo adds an elliptical arc, by the implementation notes of SVG 2, B.2.4 and B.2.5.
func (p *Path) ArcTo(radius Point, tilt float64, large, clockwise bool, to Point) {
	from := p.End()
	if from == to {
		return
	}
	fromCircle := Rotate(tilt).Mul(Scale(math.Abs(radius.X), math.Abs(radius.Y)))
	toCircle, ok := fromCircle.Inverse()
	half := toCircle.Apply(to.Sub(from).Times(0.5))
	if !ok || !(half.Length() > 0) || math.IsInf(half.Length(), 0) {
		p.LineTo(to)
		return
	}
	if reach := half.Length(); reach > 1 { // radii that are too small grow
		fromCircle, half = fromCircle.Mul(Scale(reach, reach)), half.Times(1/reach)
	}
	sweep := 2 * math.Asin(min(half.Length(), 1))
	if large {
		sweep = 2*math.Pi - sweep
	}
	if !clockwise {
		sweep = -sweep
	}
	// The first tangent is half the sweep away from the chord.
	heading := math.Atan2(half.Y, half.X) - sweep/2
	pieces := int(math.Ceil(math.Abs(sweep)/(math.Pi/2) - 1e-9))
	step := sweep / float64(max(pieces, 1))
	along := func(angle, length float64) Point { return fromCircle.Mul(Rotate(angle)).Apply(Pt(length, 0)) }
	handle, chord := 4.0/3*math.Tan(math.Abs(step)/4), 2*math.Sin(math.Abs(step)/2)
	for i := range max(pieces, 1) {
		end := from.Add(along(heading+step/2, chord))
		if i >= pieces-1 {
			end = to
		}
		p.CubicTo(from.Add(along(heading, handle)), end.Sub(along(heading+step, handle)), end)
		from, heading = end, heading+step
	}
}
