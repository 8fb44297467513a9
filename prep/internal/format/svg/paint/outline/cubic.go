package outline

import (
	"math"

	"viewimage/prep/internal/format/svg/geom"
)

type cubic struct{ from, control1, control2, to geom.Point }

func dot(a, b geom.Point) float64   { return a.X*b.X + a.Y*b.Y }
func cross(a, b geom.Point) float64 { return a.X*b.Y - a.Y*b.X }

func between(a, b geom.Point, t float64) geom.Point { return a.Add(b.Sub(a).Times(t)) }

// unit is the direction of v, or zero if it has none.
func unit(v geom.Point) geom.Point {
	if length := v.Length(); length > 0 {
		return v.Times(1 / length)
	}
	return geom.Point{}
}

func (c *cubic) at(t float64) geom.Point {
	u := 1 - t
	w0, w1, w2, w3 := u*u*u, 3*u*u*t, 3*u*t*t, t*t*t
	return geom.Pt(w0*c.from.X+w1*c.control1.X+w2*c.control2.X+w3*c.to.X,
		w0*c.from.Y+w1*c.control1.Y+w2*c.control2.Y+w3*c.to.Y)
}

func (c *cubic) velocity(t float64) geom.Point {
	u := 1 - t
	return c.control1.Sub(c.from).Times(3 * u * u).Add(c.control2.Sub(c.control1).Times(6 * u * t)).
		Add(c.to.Sub(c.control2).Times(3 * t * t))
}

// heading is the direction at t. It looks just inside the ends, where a control point may lie on an end.
func (c *cubic) heading(t float64) geom.Point { return unit(c.velocity(min(max(t, 1e-6), 1-1e-6))) }

func (c *cubic) halves() (first, second cubic) {
	a, b, d := between(c.from, c.control1, 0.5), between(c.control1, c.control2, 0.5), between(c.control2, c.to, 0.5)
	ab, bd := between(a, b, 0.5), between(b, d, 0.5)
	middle := between(ab, bd, 0.5)
	return cubic{c.from, a, ab, middle}, cubic{middle, bd, d, c.to}
}

// chords is how many equal steps stay within a distance of the curve, by Wang's formula.
func (c *cubic) chords(within float64) float64 {
	a, b := c.from.Add(c.control2).Sub(c.control1.Times(2)), c.control1.Add(c.to).Sub(c.control2.Times(2))
	return math.Sqrt(0.75 * math.Sqrt(max(dot(a, a), dot(b, b))) / within)
}

// turn is about the angle through which the curve turns.
func (c *cubic) turn() float64 {
	middle := c.heading(0.5)
	return 1.2 * (middle.Sub(c.heading(0)).Length() + middle.Sub(c.heading(1)).Length())
}

// misses reports whether the curve lies wholly to one side of r.
func (c *cubic) misses(r geom.Rect) bool {
	return sides(c.from, r)&sides(c.control1, r)&sides(c.control2, r)&sides(c.to, r) != 0
}

// sides has a bit for each side of r that p is beyond.
func sides(p geom.Point, r geom.Rect) (bits int) {
	if p.X < r.Min.X {
		bits = 1
	} else if p.X > r.Max.X {
		bits = 2
	}
	if p.Y < r.Min.Y {
		bits |= 4
	} else if p.Y > r.Max.Y {
		bits |= 8
	}
	return bits
}

// length integrates the speed by Simpson's rule.
func (c *cubic) length() float64 {
	const steps = 32
	sum := c.velocity(0).Length() - c.velocity(1).Length()
	for i := 1.0; i < steps; i += 2 {
		sum += 4*c.velocity(i/steps).Length() + 2*c.velocity((i+1)/steps).Length()
	}
	return sum / (3 * steps)
}
