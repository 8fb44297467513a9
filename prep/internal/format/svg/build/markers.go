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
	key := repeatKey{definition: e, viewport: p.Viewport, context: p.lend().key()}
	placed := scene.NewGroup(placement, b.once(key, func() *scene.Group { return b.markerContent(p, e) }))
	placed.Unboxed = true
	return placed
}

// markerContent has the marker's reference point at the origin.
func (b *builder) markerContent(shape place, e *dom.Element) *scene.Group {
	def := b.definition(e)
	def.context = shape.lend()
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
// As in browsers, a segment of no length points along the x axis.
func heading(path geom.Path, i int) float64 {
	before, after := neighbours(path, i)
	var in, out float64
	hasIn, hasOut := path[before].Verb != geom.Move, after < len(path) && path[after].Verb != geom.Move
	if hasIn {
		_, end := tangents(path, before)
		in = math.Atan2(end.Y, end.X)
	}
	if hasOut {
		start, _ := tangents(path, after)
		out = math.Atan2(start.Y, start.X)
	}
	switch {
	case !hasIn:
		return out
	case !hasOut:
		return in
	case math.Abs(in-out) > math.Pi:
		return (in+out)/2 + math.Pi
	}
	return (in + out) / 2
}

// neighbours are the segments that lead to and from the end of segment i. A closed subpath is a ring.
func neighbours(path geom.Path, i int) (before, after int) {
	switch path[i].Verb {
	case geom.Close:
		for after = i; path[after-1].Verb != geom.Move; {
			after--
		}
		return i, after
	case geom.Move:
		for last := i + 1; last < len(path) && path[last].Verb != geom.Move; last++ {
			if path[last].Verb == geom.Close {
				return last, i + 1
			}
		}
	}
	return i, i + 1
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
