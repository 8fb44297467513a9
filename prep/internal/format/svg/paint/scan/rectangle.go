package scan

import (
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/paint/outline"
)

func isRectangle(polygons *outline.Polygons) bool {
	p := polygons.Points
	if len(p) == 5 && p[0] == p[4] {
		p = p[:4]
	}
	return len(polygons.Ends) == 1 && len(p) == 4 && AreCorners(p[0], p[1], p[2], p[3])
}

// AreCorners reports whether four points go round an upright rectangle.
func AreCorners(a, b, c, d geom.Point) bool {
	return b == geom.Pt(c.X, a.Y) && d == geom.Pt(a.X, c.Y) || b == geom.Pt(a.X, c.Y) && d == geom.Pt(c.X, a.Y)
}

// Rectangle paints all of r.
func (s *Scanner) Rectangle(r geom.Rect, painter Painter) {
	if !r.HasArea() {
		return
	}
	box := r.Pixels()
	share := func(pixel int, low, high float64) float64 {
		return min(float64(pixel+1), high) - max(float64(pixel), low)
	}
	left, right := share(box.Min.X, r.Min.X, r.Max.X), share(box.Max.X-1, r.Min.X, r.Max.X)
	s.spans = s.spans[:0]
	for y := box.Min.Y; y < box.Max.Y; y++ {
		alpha := 0xffff * share(y, r.Min.Y, r.Max.Y)
		x0, x1 := box.Min.X, box.Max.X
		if left < 1 {
			s.spans = append(s.spans, Span{Y: y, X0: x0, X1: x0 + 1, Alpha: uint32(alpha * left)})
			x0++
		}
		if right < 1 && x0 < x1 {
			s.spans = append(s.spans, Span{Y: y, X0: x1 - 1, X1: x1, Alpha: uint32(alpha * right)})
			x1--
		}
		if x0 < x1 {
			s.spans = append(s.spans, Span{Y: y, X0: x0, X1: x1, Alpha: uint32(alpha)})
		}
	}
	painter.Paint(s.spans, true)
}
