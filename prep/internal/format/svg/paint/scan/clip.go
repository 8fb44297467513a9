package scan

import (
	"image"

	"golang.org/x/image/math/fixed"

	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/paint/outline"
)

// clipEdges sets s.edges to those of the polygons, pressed into clip. What lies to either side runs along that side
// instead, which keeps the winding of every point inside.
func (s *Scanner) clipEdges(p *outline.Polygons, clip geom.Rect, origin image.Point) {
	s.edges = s.edges[:0]
	corner := geom.Pt(float64(origin.X), float64(origin.Y))
	var pen fixed.Point26_6
	round := func(p geom.Point) fixed.Point26_6 {
		return fixed.Point26_6{X: fixed.Int26_6((p.X-corner.X)*64 + 0.5), Y: fixed.Int26_6((p.Y-corner.Y)*64 + 0.5)}
	}
	lineTo := func(p geom.Point) {
		to := round(p)
		if n := len(s.edges) - 1; n >= 0 && s.edges[n].to == pen && s.edges[n].from.X == to.X && pen.X == to.X {
			s.edges[n].to = to // a path may go up and down beside the clip many times
		} else if to.Y != pen.Y {
			s.edges = append(s.edges, edge{pen, to})
		}
		pen = to
	}
	start := 0
	for _, end := range p.Ends {
		from := p.Points[end-1]
		pen = round(clamp(from, clip))
		wasInside := holds(clip, from)
		for _, to := range p.Points[start:end] {
			inside := holds(clip, to)
			if wasInside && inside {
				lineTo(to)
			} else {
				for _, point := range pressed(from, to, clip) {
					lineTo(point)
				}
			}
			from, wasInside = to, inside
		}
		start = end
	}
}

func holds(r geom.Rect, p geom.Point) bool {
	return p.X >= r.Min.X && p.X <= r.Max.X && p.Y >= r.Min.Y && p.Y <= r.Max.Y
}

func clamp(p geom.Point, r geom.Rect) geom.Point {
	return geom.Pt(min(max(p.X, r.Min.X), r.Max.X), min(max(p.Y, r.Min.Y), r.Max.Y))
}

// pressed gives the corners, after the first, of a line that is pressed into r.
func pressed(from, to geom.Point, r geom.Rect) [5]geom.Point {
	first, last := clamp(from, r), clamp(to, r)
	if first.Y == last.Y || first.X == last.X {
		return [...]geom.Point{last, last, last, last, last}
	}
	d := to.Sub(from)
	atY := func(y float64) geom.Point { return geom.Pt(from.X+d.X*((y-from.Y)/d.Y), y) }
	within := geom.Rect{Min: first, Max: first}.Including(last)
	beside := func(p geom.Point) geom.Point { // where the line meets the side that p is beyond
		if x := clamp(p, r).X; x != p.X {
			p = geom.Pt(x, from.Y+d.Y*((x-from.X)/d.X))
		}
		return clamp(p, within)
	}
	enter, leave := atY(first.Y), atY(last.Y)
	return [...]geom.Point{clamp(enter, r), beside(enter), beside(leave), clamp(leave, r), last}
}
