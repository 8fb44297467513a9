package paint

import (
	"math"

	"viewimage/env/fault"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/paint/outline"
	"viewimage/prep/internal/format/svg/scene"
)

// thinnest is the width in pixels below which a stroke gets fainter instead, as the rasteriser works in 64ths.
const thinnest = 0.25

func (p *painter) shape(s *scene.Shape, v *view) {
	if s.Fill == nil && s.Stroke == nil || !p.spend(workPerSegment*len(s.Path)) {
		return
	}
	bounds := v.toPixels.Bounds(hull(s.Path))
	if s.Fill != nil {
		p.fill(s, bounds, v)
	}
	if s.Stroke != nil {
		p.stroke(s, bounds, v)
	}
}

func (p *painter) fill(s *scene.Shape, bounds geom.Rect, v *view) {
	area := bounds.Grow(1).Intersect(v.clip)
	if !v.shows(area) || !p.load(s.Fill.Paint, s.Fill.Opacity, area, v) {
		return
	}
	toPixels := v.toPixels
	if s.Crisp {
		if r, ok := rectangle(s.Path, toPixels); ok {
			p.scanner.Rectangle(snapped(r).Intersect(v.clip), &p.brush)
			return
		}
		p.brush.crisp, toPixels = true, nudged(toPixels)
	}
	p.polygons.Fill(s.Path, toPixels, v.clip)
	p.scanPolygons(s.Fill.EvenOdd, v)
}

func (p *painter) stroke(s *scene.Shape, bounds geom.Rect, v *view) {
	style, path, toPixels := *s.Stroke, s.Path, v.toPixels
	if style.NonScaling {
		toRoot, ok := v.root.Inverse()
		if !ok {
			return
		}
		path, toPixels = transformed(path, toRoot.Mul(v.toPixels)), v.root
	}
	if pen := toPixels.Stretch().Times(style.Width); s.Crisp && len(style.Dashes) == 0 && (pen.X < 1) != (pen.Y < 1) {
		// An uneven scale has made the pen too thin along one axis, and only that one is widened.
		x, y := min(pen.X, 1), min(pen.Y, 1)
		path, toPixels = transformed(path, geom.Scale(x, y)), toPixels.Mul(geom.Scale(1/x, 1/y))
	}
	stretch := toPixels.Stretch()
	scale := max(stretch.X, stretch.Y)
	if width := style.Width * scale; s.Crisp && width < 1 {
		style.Width = 1 / scale
	} else if width < thinnest {
		style.Width, style.Opacity = thinnest/scale, style.Opacity*width/thinnest
	}
	area := bounds.Grow(1 + outline.Reach(&style)*stretch.Length()).Intersect(v.clip)
	if !v.shows(area) || !p.load(style.Paint, style.Opacity, area, v) {
		return
	}
	if s.Crisp {
		p.brush.crisp, toPixels = true, nudged(toPixels)
	}
	if density := p.polygons.Stroke(path, style, toPixels, v.clip); density < 1 {
		p.brush.opacity = level(v.opacity * style.Opacity * density)
	}
	p.scanPolygons(false, v)
}

func (p *painter) scanPolygons(evenOdd bool, v *view) {
	if p.polygons.Overflowed() {
		p.fail(
			fault.TooLarge.Errorf("the outline of one shape needs more than the limit of %d points", outline.MaxPoints),
		)
	}
	if p.spend(workPerSegment * p.polygons.Steps()) {
		p.scanner.Fill(&p.polygons, evenOdd, v.clip, &p.brush)
	}
}

func transformed(path geom.Path, m geom.Matrix) geom.Path {
	result := make(geom.Path, 0, len(path))
	result.Add(path, m)
	return result
}

// hull holds a path's points and control points. It is quicker to find than the path's bounds.
func hull(path geom.Path) geom.Rect {
	r := geom.Nowhere()
	for i := range path {
		s := &path[i]
		if r = r.Including(s.To); s.Verb == geom.Cubic {
			r = r.Including(s.Control1).Including(s.Control2)
		}
	}
	return r
}

// nudged settles which pixel gets a crisp edge that runs through the middle of it.
func nudged(toPixels geom.Matrix) geom.Matrix { return geom.Translate(1.0/64, 1.0/64).Mul(toPixels) }

// snapped moves the sides of r to whole pixels, and keeps a thin rectangle in sight.
func snapped(r geom.Rect) geom.Rect {
	if !r.HasArea() {
		return r
	}
	snap := func(low, high float64) (float64, float64) {
		if a, b := math.Floor(low+0.5), math.Floor(high+0.5); a < b {
			return a, b
		}
		middle := math.Floor((low + high) / 2)
		return middle, middle + 1
	}
	r.Min.X, r.Max.X = snap(r.Min.X, r.Max.X)
	r.Min.Y, r.Max.Y = snap(r.Min.Y, r.Max.Y)
	return r
}
