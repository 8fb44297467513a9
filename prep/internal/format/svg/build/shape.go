package build

import (
	"cmp"
	"slices"
	"strings"

	"viewimage/prep/internal/format/svg/css"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

func (b *builder) shape(p place) []scene.Node {
	o := b.outline(p)
	if len(o.path) == 0 {
		return nil
	}
	shape := b.painted(p, o.path, o.path.Bounds)
	if declared, ok := css.Number(p.Attr("pathLength")); ok && declared > 0 && shape.Stroke != nil {
		scaleDashes(shape.Stroke, pathLength(o.path)/declared)
	}
	shape.IsFigure = true
	shape.Crisp = slices.Contains([]string{"crispedges", "optimizespeed"}, strings.ToLower(p.Get("shape-rendering")))
	return inPaintOrder(p.Get("paint-order"), shape, b.markers(p, o))
}

func (p place) hidden() bool {
	return p.Get("visibility") == "hidden" || p.Get("visibility") == "collapse"
}

// painted gives an outline the fill and stroke of a style. box is what fractions of a bounding box refer to.
func (b *builder) painted(p place, path geom.Path, box func() geom.Rect) *scene.Shape {
	shape := &scene.Shape{Path: path}
	switch {
	case p.hidden():
	case p.clipping:
		shape.Fill = &scene.Fill{Paint: scene.Black, Opacity: 1, EvenOdd: p.Get("clip-rule") == "evenodd"}
	default:
		if paint := b.paint(p, cmp.Or(p.Get("fill"), "black"), box); paint != nil {
			evenOdd := p.Get("fill-rule") == "evenodd"
			shape.Fill = &scene.Fill{Paint: paint, Opacity: p.Opacity("fill-opacity"), EvenOdd: evenOdd}
		}
		if paint := b.paint(p, p.Get("stroke"), box); paint != nil && p.strokeWidth() > 0 {
			shape.Stroke = p.stroke(paint)
		}
	}
	return shape
}

func (p place) strokeWidth() float64 {
	if width := p.lengthOr(p.Get("stroke-width"), "1", diagonal(p.Viewport)); width >= 0 {
		return width
	}
	return 1
}

func (p place) stroke(paint scene.Paint) *scene.Stroke {
	miterLimit, _ := css.Number(p.Get("stroke-miterlimit"))
	return &scene.Stroke{
		Paint: paint, Opacity: p.Opacity("stroke-opacity"), Width: p.strokeWidth(),
		Cap: cmp.Or(p.Get("stroke-linecap"), "butt"), Join: cmp.Or(p.Get("stroke-linejoin"), "miter"),
		MiterLimit: cmp.Or(miterLimit, 4),
		Dashes:     p.dashes(), DashOffset: p.lengthOr(p.Get("stroke-dashoffset"), "0", diagonal(p.Viewport)),
		NonScaling: p.Get("vector-effect") == "non-scaling-stroke",
	}
}

func (p place) dashes() (dashes []float64) {
	for _, text := range css.Fields(p.Get("stroke-dasharray")) {
		dashes = append(dashes, p.lengthOr(text, "0", diagonal(p.Viewport)))
	}
	if len(dashes) == 0 || slices.Min(dashes) < 0 || slices.Max(dashes) == 0 {
		return nil
	}
	if len(dashes)%2 == 1 {
		dashes = append(dashes, dashes...)
	}
	return dashes
}

func scaleDashes(stroke *scene.Stroke, factor float64) {
	if !(factor > 0) {
		return
	}
	stroke.DashOffset *= factor
	for i := range stroke.Dashes {
		stroke.Dashes[i] *= factor
	}
}

// inPaintOrder takes a shape apart, if its order is not fill, stroke, markers.
func inPaintOrder(order string, shape *scene.Shape, markers []scene.Node) (nodes []scene.Node) {
	parts := strings.Fields(strings.ToLower(order))
	usual := []string{"fill", "stroke", "markers"}
	for i, part := range parts {
		if !slices.Contains(usual, part) || slices.Contains(parts[:i], part) {
			parts = nil
			break
		}
	}
	if len(parts) == 0 {
		return append([]scene.Node{shape}, markers...)
	}
	rest := slices.DeleteFunc(usual, func(part string) bool { return slices.Contains(parts, part) })
	for _, part := range slices.Concat(parts, rest) {
		switch part {
		case "fill":
			nodes = append(nodes, &scene.Shape{Path: shape.Path, Fill: shape.Fill, Crisp: shape.Crisp, IsFigure: true})
		case "stroke":
			nodes = append(nodes, &scene.Shape{
				Path: shape.Path, Stroke: shape.Stroke, Crisp: shape.Crisp, IsFigure: true,
			})
		default:
			nodes = append(nodes, markers...)
		}
	}
	return nodes
}
