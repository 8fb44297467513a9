package pdf

import "math"

// figure is what a small path looks like.
type figure uint8

const (
	otherFigure figure = iota
	squareFigure
	roundFigure
	tickFigure
)

// figureOf goes by a path's points, those that steer its curves included.
func (e *exports) figureOf(s shape) figure {
	const mostPoints = 200
	if s.kind != pathKind || s.points < 3 || s.points > mostPoints {
		return otherFigure
	}
	toPixels, first := s.toPixels.after(e.matrixOf(s.address)), e.call("FPDFPath_GetPathSegment", s.address, 0)
	points := make([]point, s.points)
	for i := range points {
		points[i] = toPixels.place(e.point(first + uint32(i)*pathPointBytes))
	}
	if len(points) == 3 {
		if a, b, c := points[0], points[1], points[2]; !s.filled && (isTick(a, b, c) || isTick(c, b, a)) {
			return tickFigure
		}
		return otherFigure
	}
	around := box{points[0], points[0]}
	for _, p := range points {
		around = around.with(p)
	}
	centre, radius := around.centre(), around.width()/2
	if around.empty() || abs(around.width()-around.height()) > radius/5 {
		return otherFigure
	}
	isRound, isSquare := len(points) >= 12, s.slanted == 0 || len(points) >= 12
	for _, p := range points {
		x, y := abs(p.x-centre.x)/radius, abs(p.y-centre.y)/radius
		distance := math.Hypot(float64(x), float64(y))
		isRound, isSquare = isRound && 0.9 < distance && distance < 1.17, isSquare && max(x, y) > 0.8
	}
	switch {
	case isRound:
		return roundFigure
	case isSquare:
		return squareFigure
	}
	return otherFigure
}

// isTick holds for a short stroke down to the right, and a longer one up.
func isTick(a, b, c point) bool {
	return a.x < b.x && b.x < c.x && a.y < b.y && b.y-c.y > 1.3*(b.y-a.y)
}
