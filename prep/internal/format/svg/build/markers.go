package build

import (
	"cmp"
	"math"
	"slices"

	"viewimage/prep/internal/format/svg/css"
	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

func (b *builder) markers(p place, o outline) (nodes []scene.Node) {
	if p.clipping || p.hidden() || p.Is("rect") || p.Is("circle") || p.Is("ellipse") {
		return nil
	}
	start, middle := b.linkedBy(p, "marker-start", "marker"), b.linkedBy(p, "marker-mid", "marker")
	end := b.linkedBy(p, "marker-end", "marker")
	if start == nil && middle == nil && end == nil {
		return nil
	}
	add := func(marker *dom.Element, i int, isStart bool) {
		if marker != nil && b.spend(1) {
			nodes = append(nodes, b.marker(p, marker, o.path[i].To, heading(o.path, i), isStart))
		}
	}
	add(start, 0, true)
	for i := 1; i < len(o.path)-1 && middle != nil; i++ {
		if _, inArc := slices.BinarySearch(o.withinArcs, i); !inArc {
			add(middle, i, false)
		}
	}
	add(end, len(o.path)-1, false)
	return nodes
}

// marker places one at a vertex of the shape p.
func (b *builder) marker(p place, e *dom.Element, at geom.Point, heading float64, isStart bool) scene.Node {
	switch orient := e.Attr("orient"); {
	case orient == "auto-start-reverse" && isStart:
		heading += math.Pi
	case orient != "auto" && orient != "auto-start-reverse":
		heading, _ = css.Angle(orient)
	}
	placement := geom.Translate(at.X, at.Y).Mul(geom.Rotate(heading))
	if e.Attr("markerUnits") != userUnits {
		placement = placement.Mul(geom.Scale(p.strokeWidth(), p.strokeWidth()))
	}
	key := repeatKey{definition: e, viewport: p.Viewport, context: p.contextKey()}
	placed := scene.NewGroup(placement, b.once(key, func() *scene.Group { return b.markerContent(p, e) }))
	placed.Unboxed = true
	return placed
}

// markerContent has the marker's reference point at the origin.
func (b *builder) markerContent(shape place, e *dom.Element) *scene.Group {
	def := b.definition(e)
	def.context = shape.Style
	viewport := geom.XYWH(0, 0, def.lengthOr(e.Attr("markerWidth"), "3", shape.Viewport.X),
		def.lengthOr(e.Attr("markerHeight"), "3", shape.Viewport.Y))
	box, hasBox := viewBox(e.Attr("viewBox"))
	if !hasBox {
		box = viewport
	}
	if !viewport.HasArea() || !box.HasArea() {
		return scene.NewGroup(geom.Identity())
	}
	def.Style = def.Within(shape.Viewport)
	content := scene.NewGroup(fit(box, viewport, e.Attr("preserveAspectRatio")), b.children(def)...)
	anchor := content.Transform.Apply(def.point(e.Attr("refX"), e.Attr("refY")))
	return scene.NewGroup(geom.Translate(-anchor.X, -anchor.Y), def.clipOverflow(content, viewport))
}

// heading is the direction at the end of segment i: halfway between the way in and the way out, by SVG 2, 13.7.4.
func heading(path geom.Path, i int) float64 {
	var in, out geom.Point
	if path[i].Verb != geom.Move {
		_, in = tangents(path, i)
	}
	next := i + 1
	if path[i].Verb == geom.Close { // it goes on along its subpath's first segment
		for next = i; path[next-1].Verb != geom.Move; {
			next--
		}
	}
	if next < len(path) && path[next].Verb != geom.Move {
		out, _ = tangents(path, next)
	}
	angleIn, angleOut := math.Atan2(in.Y, in.X), math.Atan2(out.Y, out.X)
	switch {
	case in == geom.Point{}:
		return angleOut
	case out == geom.Point{}:
		return angleIn
	case math.Abs(angleIn-angleOut) > math.Pi:
		return (angleIn+angleOut)/2 + math.Pi
	}
	return (angleIn + angleOut) / 2
}

// tangents are the directions in which a segment starts and ends.
func tangents(path geom.Path, i int) (start, end geom.Point) {
	from, s := path[i-1].To, path[i]
	chord := s.To.Sub(from)
	if s.Verb != geom.Cubic {
		return chord, chord
	}
	return cmp.Or(s.Control1.Sub(from), s.Control2.Sub(from), chord),
		cmp.Or(s.To.Sub(s.Control2), s.To.Sub(s.Control1), chord)
}
