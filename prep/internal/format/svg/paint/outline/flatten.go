// Package outline turns fills and strokes into polygons, and spends no effort on what is out of sight.
//
// It strokes in floating point. The rasterx stroker works in 26.6 fixed point, where a line 0.09 units wide loses 30%
// of its ink. So it cannot stroke in a shape's own coordinates, which an uneven transform calls for.
package outline

import (
	"math"

	"viewimage/prep/internal/format/svg/geom"
)

const (
	tolerance = 0.04 // how far, in pixels, a polygon may stray from its curve
	maxChords = 24   // a curve that needs more is halved first, since a half may be out of sight
	maxHalves = 24

	// MaxPoints bounds the polygons of one shape.
	MaxPoints = 1 << 22
)

// Polygons are closed outlines in pixels. They keep their memory from one shape to the next.
type Polygons struct {
	Points []geom.Point
	Ends   []int // where in Points each polygon stops

	stroker stroker
}

// Overflowed reports whether the last shape needed more than MaxPoints, and so is incomplete.
func (p *Polygons) Overflowed() bool { return len(p.Points) >= MaxPoints || p.stroker.overflowed }

// Steps counts the points and dashes that the last shape took.
func (p *Polygons) Steps() int { return len(p.Points) + p.stroker.dashes }

func (p *Polygons) reset() {
	p.Points, p.Ends = p.Points[:0], p.Ends[:0]
	p.stroker.dashes, p.stroker.overflowed = 0, false
}

func (p *Polygons) add(point geom.Point) {
	if len(p.Points) < MaxPoints {
		p.Points = append(p.Points, point)
	}
}

func (p *Polygons) close() {
	if n := len(p.Ends); len(p.Points) > 0 && (n == 0 || p.Ends[n-1] < len(p.Points)) {
		p.Ends = append(p.Ends, len(p.Points))
	}
}

// Fill sets p to the inside of a path. It is right only within visible, which is in pixels.
func (p *Polygons) Fill(path geom.Path, toPixels geom.Matrix, visible geom.Rect) {
	p.reset()
	var from geom.Point
	for i := range path {
		s := &path[i]
		to := toPixels.Apply(s.To)
		switch s.Verb {
		case geom.Move:
			p.close()
			p.add(to)
		case geom.Line:
			p.add(to)
		case geom.Cubic:
			p.addCurve(cubic{from, toPixels.Apply(s.Control1), toPixels.Apply(s.Control2), to}, visible, 0)
		case geom.Close:
		}
		from = to
	}
	p.close()
}

func (p *Polygons) addCurve(c cubic, visible geom.Rect, depth int) {
	chords := c.chords(tolerance)
	switch {
	case !(chords > 1) || c.misses(visible) || p.Overflowed():
	case chords > maxChords && depth < maxHalves:
		first, second := c.halves()
		p.addCurve(first, visible, depth+1)
		p.addCurve(second, visible, depth+1)
		return
	default:
		n := math.Ceil(min(chords, maxChords))
		for i := 1.0; i < n; i++ {
			p.add(c.at(i / n))
		}
	}
	p.add(c.to)
}
