package strike

import (
	"cmp"
	"math"
	"slices"
)

// Point is a place on a page, whose y grows downwards.
type Point struct{ X, Y float32 }

func (p Point) minus(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) length() float32     { return float32(math.Sqrt(float64(p.X*p.X + p.Y*p.Y))) }

// seenAlong turns a point so that a direction, of length 1, becomes level.
func (p Point) seenAlong(d Point) Point { return Point{p.X*d.X + p.Y*d.Y, p.Y*d.X - p.X*d.Y} }

// Line is a stroke or a thin bar that is about straight.
type Line struct {
	From, To  Point
	Thickness float32
	Order     int // in which it is drawn, among lines and letters

	wobble    float32 // how wide its points spread across it
	scribbled bool    // it is one step of a hand's stroke, which may as well circle the words
}

// Figure is a path, from one move to the next.
type Figure struct {
	Points []Point // with those that control its curves
	Pen    float32
	Order  int

	IsStroked, IsCurved, IsByHand bool // one that is not stroked is filled
}

// Lines gives the line that a figure is, if it is long and thin, and each step of a Z or of a scribble.
func (f Figure) Lines() (lines []Line) {
	const mostSteps = 3
	line, spread := axisOf(f.Points)
	line.Thickness, line.Order, line.wobble = f.Pen, f.Order, spread
	if !f.IsStroked {
		line.Thickness = spread / 2
	}
	if spread < line.To.minus(line.From).length() {
		lines = append(lines, line)
	}
	if steps := len(f.Points) - 1; f.IsStroked && steps > 1 && (f.IsByHand || !f.IsCurved && steps <= mostSteps) {
		for i := range steps {
			lines = append(lines, Line{f.Points[i], f.Points[i+1], f.Pen, f.Order, 0, f.IsByHand})
		}
	}
	return lines
}

// Through is the line along the middle of a box around words, whose first two corners are those of its top or bottom.
func Through(corners [4]Point, order int) Line {
	a, b, c, d := corners[0], corners[1], corners[2], corners[3]
	if c.minus(a).length() > d.minus(a).length() { // they go round, and not as a Z
		c, d = d, c
	}
	middle := func(p, q Point) Point { return Point{(p.X + q.X) / 2, (p.Y + q.Y) / 2} }
	return Line{From: middle(a, c), To: middle(b, d), Order: order}
}

// axisOf gives the line between two points that are far apart, and how wide the others spread across it. For a bar,
// that is its diagonal and twice its thickness.
func axisOf(points []Point) (line Line, spread float32) {
	if len(points) == 0 {
		return line, 0
	}
	farthest := func(from Point) Point {
		return slices.MaxFunc(points, func(a, b Point) int {
			return cmp.Compare(a.minus(from).length(), b.minus(from).length())
		})
	}
	line.From = farthest(points[0])
	line.To = farthest(line.From)
	along := line.To.minus(line.From)
	var low, high float32
	for _, p := range points {
		across := p.minus(line.From).seenAlong(along).Y
		low, high = min(low, across), max(high, across)
	}
	if high > low {
		spread = (high - low) / along.length()
	}
	return line, spread
}
