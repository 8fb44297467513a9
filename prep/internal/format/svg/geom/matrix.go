package geom

import "math"

// Matrix maps (x, y) to (Ax+Cy+E, Bx+Dy+F), as SVG's matrix(A B C D E F) does.
type Matrix struct{ A, B, C, D, E, F float64 }

// Identity changes nothing.
func Identity() Matrix { return Matrix{A: 1, D: 1} }

// Translate moves by x and y.
func Translate(x, y float64) Matrix { return Matrix{A: 1, D: 1, E: x, F: y} }

// Scale stretches away from the origin.
func Scale(x, y float64) Matrix { return Matrix{A: x, D: y} }

// Rotate turns clockwise about the origin.
func Rotate(radians float64) Matrix {
	sin, cos := math.Sincos(radians)
	return Matrix{A: cos, B: sin, C: -sin, D: cos}
}

// UnitSquareTo maps the square from (0, 0) to (1, 1) onto r.
func UnitSquareTo(r Rect) Matrix { return Matrix{A: r.Size().X, D: r.Size().Y, E: r.Min.X, F: r.Min.Y} }

// Mul is the map that applies inner first, and then m.
func (m Matrix) Mul(inner Matrix) Matrix {
	return Matrix{
		A: m.A*inner.A + m.C*inner.B, B: m.B*inner.A + m.D*inner.B,
		C: m.A*inner.C + m.C*inner.D, D: m.B*inner.C + m.D*inner.D,
		E: m.A*inner.E + m.C*inner.F + m.E, F: m.B*inner.E + m.D*inner.F + m.F,
	}
}

// Apply maps a point.
func (m Matrix) Apply(p Point) Point { return Point{m.A*p.X + m.C*p.Y + m.E, m.B*p.X + m.D*p.Y + m.F} }

// Bounds is the rectangle around the image of r.
func (m Matrix) Bounds(r Rect) Rect {
	if r.IsNowhere() {
		return r
	}
	first := m.Apply(r.Min)
	return Rect{first, first}.Including(m.Apply(r.Max)).
		Including(m.Apply(Pt(r.Min.X, r.Max.Y))).Including(m.Apply(Pt(r.Max.X, r.Min.Y)))
}

// Inverse undoes m. There is none if m flattens the plane, or is not finite.
func (m Matrix) Inverse() (inverse Matrix, ok bool) {
	det := m.A*m.D - m.B*m.C
	inverse = Matrix{
		A: m.D / det, B: -m.B / det, C: -m.C / det, D: m.A / det,
		E: (m.C*m.F - m.D*m.E) / det, F: (m.B*m.E - m.A*m.F) / det,
	}
	sum := det + inverse.A + inverse.B + inverse.C + inverse.D + inverse.E + inverse.F
	return inverse, !math.IsNaN(sum) && !math.IsInf(sum, 0)
}

// Stretch is how long m makes a unit step along each axis.
func (m Matrix) Stretch() Point { return Point{Pt(m.A, m.B).Length(), Pt(m.C, m.D).Length()} }
