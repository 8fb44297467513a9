// Package geom holds the plane geometry of drawings: points, rectangles, affine maps and paths. Y grows downwards.
package geom

import (
	"image"
	"math"
)

// Point is a position or a direction.
type Point struct{ X, Y float64 }

// Pt is shorthand for a Point.
func Pt(x, y float64) Point { return Point{x, y} }

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p-q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Times returns p scaled by k.
func (p Point) Times(k float64) Point { return Point{p.X * k, p.Y * k} }

// Length is the distance from the origin.
func (p Point) Length() float64 { return math.Sqrt(p.X*p.X + p.Y*p.Y) }

// Rect includes its edges, so that a line or a point has bounds.
type Rect struct{ Min, Max Point }

// Nowhere is the rectangle that holds no point. It adds nothing to a union.
func Nowhere() Rect { return Rect{Pt(math.Inf(1), math.Inf(1)), Pt(math.Inf(-1), math.Inf(-1))} }

// XYWH is the rectangle with a corner and a size.
func XYWH(x, y, width, height float64) Rect { return Rect{Pt(x, y), Pt(x+width, y+height)} }

// Size is the width and height.
func (r Rect) Size() Point { return r.Max.Sub(r.Min) }

// IsNowhere reports whether r holds no point.
func (r Rect) IsNowhere() bool { return !(r.Min.X <= r.Max.X && r.Min.Y <= r.Max.Y) }

// HasArea reports whether r has both width and height.
func (r Rect) HasArea() bool { return r.Min.X < r.Max.X && r.Min.Y < r.Max.Y }

// Including grows r to hold p.
func (r Rect) Including(p Point) Rect {
	return Rect{Pt(min(r.Min.X, p.X), min(r.Min.Y, p.Y)), Pt(max(r.Max.X, p.X), max(r.Max.Y, p.Y))}
}

// Union holds both rectangles.
func (r Rect) Union(s Rect) Rect {
	switch {
	case s.IsNowhere():
		return r
	case r.IsNowhere():
		return s
	}
	return r.Including(s.Min).Including(s.Max)
}

// Intersect is what both rectangles hold.
func (r Rect) Intersect(s Rect) Rect {
	return Rect{Pt(max(r.Min.X, s.Min.X), max(r.Min.Y, s.Min.Y)), Pt(min(r.Max.X, s.Max.X), min(r.Max.Y, s.Max.Y))}
}

// Grow moves each side outwards.
func (r Rect) Grow(by float64) Rect {
	if r.IsNowhere() {
		return r
	}
	return Rect{r.Min.Sub(Pt(by, by)), r.Max.Add(Pt(by, by))}
}

// Pixels are those that r touches, within a range that sums of them cannot overflow.
func (r Rect) Pixels() image.Rectangle {
	if r.IsNowhere() {
		return image.Rectangle{}
	}
	whole := func(v float64) int { return int(min(max(v, -1<<28), 1<<28)) }
	return image.Rect(whole(math.Floor(r.Min.X)), whole(math.Floor(r.Min.Y)),
		whole(math.Ceil(r.Max.X)), whole(math.Ceil(r.Max.Y)))
}
