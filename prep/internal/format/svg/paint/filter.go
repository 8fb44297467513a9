package paint

import (
	"math"

	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

// mostPixels bounds a filter's layer, a pattern's tile and a decoded picture. A larger one is made coarser.
func (p *painter) mostPixels() float64 { return max(1<<22, 2*float64(p.size.X)*float64(p.size.Y)) }

// coarsening is the scale, at most 1, that brings a bitmap within mostPixels.
func (p *painter) coarsening(size geom.Point) float64 {
	const longestSide = 1 << 16
	return min(1, math.Sqrt(p.mostPixels()/(size.X*size.Y)), longestSide/max(size.X, size.Y))
}

// filtered draws the children of g through its filters.
func (p *painter) filtered(g *scene.Group, v view) {
	fromPixels, ok := v.toPixels.Inverse()
	if !ok {
		return
	}
	inside := p.childrenInk(g)
	input := inside.bounds.Grow(inside.nonScaling * longest(fromPixels.Mul(v.root)))
	area := filterArea(g.Filters, input, fromPixels.Bounds(rectOf(v.canvas.Rect).Grow(1)))
	if !area.HasArea() {
		return
	}
	toLayer, stretch := v.toPixels, v.toPixels.Stretch()
	scale := p.coarsening(geom.Pt(area.Size().X*stretch.X, area.Size().Y*stretch.Y))
	if scale < 1 || toLayer.B != 0 || toLayer.C != 0 || toLayer.A < 0 || toLayer.D < 0 {
		toLayer = geom.Scale(stretch.X*scale, stretch.Y*scale).Mul(geom.Translate(-area.Min.X, -area.Min.Y))
	}
	// Rounding error must not add a row of pixels.
	layer := p.newLayer(toLayer.Bounds(area).Grow(-1e-6).Pixels())
	if layer == nil {
		return
	}
	defer p.release(layer)
	inner := viewOf(layer, toLayer)
	inner.root = toLayer.Mul(fromPixels).Mul(v.root)
	p.children(g, inner)
	result := layer
	for _, filter := range g.Filters {
		if !p.spend(workPerFilter * layer.Rect.Dx() * layer.Rect.Dy()) {
			return
		}
		var err error
		if result, err = filter.Apply(p.ctx, result, toLayer); err != nil {
			p.fail(err)
			return
		}
	}
	if toLayer == v.toPixels {
		p.scanner.Rectangle(v.clip.Intersect(rectOf(result.Rect)), p.brush.dip(v.canvas, aligned{result}, 1))
	} else if fromLayer, ok := toLayer.Inverse(); ok {
		p.polygons.Fill(geom.RectPath(rectOf(result.Rect)), v.toPixels.Mul(fromLayer), v.clip)
		source := &sampler{bitmap: result, fromPixels: toLayer.Mul(fromPixels)}
		p.scanner.Fill(&p.polygons, false, v.clip, p.brush.dip(v.canvas, source, 1))
	}
}

// filterArea is the part of the filters' regions that can affect what is visible.
func filterArea(filters []scene.Filter, input, visible geom.Rect) geom.Rect {
	area, region := geom.Nowhere(), input
	for _, filter := range filters {
		region = filter.Region(region)
		area = area.Union(region)
		visible = geom.Rect{Min: visible.Min.Sub(filter.Reach()), Max: visible.Max.Add(filter.Reach())}
	}
	return area.Intersect(visible)
}
