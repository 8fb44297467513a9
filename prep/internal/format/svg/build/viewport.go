package build

import (
	"strings"

	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

// root draws the outermost svg element into a size.
func (b *builder) root(size geom.Point, aspect string) *scene.Group {
	p, window := b.definition(b.tree.Root), geom.Rect{Max: size}
	whole := scene.NewGroup(geom.Identity())
	if !b.shown(p.Element, p.Style) || p.isZero("width") || p.isZero("height") {
		return whole
	}
	if !b.extent.HasViewBox {
		aspect = "none"
	}
	if p.Attr("transform") != "" {
		b.findings.Miss("transform")
	}
	content := b.children(p)
	if len(content) > 0 {
		content = []scene.Node{scene.NewGroup(fit(b.extent.ViewBox, window, aspect), content...)}
	}
	whole.Children = b.withEffects(p, content, 0)
	if background := b.background(p); background.A > 0 {
		fill := &scene.Shape{Path: geom.RectPath(window), Fill: &scene.Fill{Paint: background, Opacity: 1}}
		whole.Children = append([]scene.Node{fill}, whole.Children...)
	}
	return whole
}

func (b *builder) background(root place) (colour scene.Colour) {
	for _, d := range root.Declared() {
		if d.Name != "background" && d.Name != "background-color" {
			continue
		}
		var ok bool
		if colour, ok = root.Colour(d.Value); !ok && !isNeutral(d.Value) {
			b.findings.Miss(d.Name)
		}
	}
	return colour
}

// viewport draws the children of a nested svg or a symbol into a rectangle.
func (b *builder) viewport(p place, rect geom.Rect) []scene.Node {
	box, hasBox := viewBox(p.Attr("viewBox"))
	if !hasBox {
		box = geom.Rect{Max: rect.Size()}
	}
	if !rect.HasArea() || !box.HasArea() {
		return nil
	}
	p.Style = p.Within(box.Size())
	content := scene.NewGroup(fit(box, rect, p.Attr("preserveAspectRatio")), b.children(p)...)
	return []scene.Node{p.clipOverflow(content, rect)}
}

// clipOverflow cuts content to a viewport, unless the style lets it out.
func (p place) clipOverflow(content *scene.Group, viewport geom.Rect) *scene.Group {
	if overflow := p.Get("overflow"); overflow == "visible" || overflow == "auto" {
		return content
	}
	clipped := scene.NewGroup(geom.Identity(), content)
	clipped.Clip = scene.ClipTo(geom.RectPath(viewport))
	return clipped
}

// fit maps a view box into a rectangle as a value of preserveAspectRatio says, by SVG 2, 8.2.
func fit(box, into geom.Rect, aspect string) geom.Matrix {
	scale := geom.Pt(into.Size().X/box.Size().X, into.Size().Y/box.Size().Y)
	switch {
	case strings.Contains(aspect, "none"):
	case strings.Contains(aspect, "slice"):
		scale = geom.Pt(max(scale.X, scale.Y), max(scale.X, scale.Y))
	default:
		scale = geom.Pt(min(scale.X, scale.Y), min(scale.X, scale.Y))
	}
	share := func(axis string) float64 { // of the spare room, that lies before the box
		switch {
		case strings.Contains(aspect, axis+"Min"):
			return 0
		case strings.Contains(aspect, axis+"Max"):
			return 1
		}
		return 0.5
	}
	spare := into.Size().Sub(geom.Pt(box.Size().X*scale.X, box.Size().Y*scale.Y))
	return geom.Translate(into.Min.X+spare.X*share("x"), into.Min.Y+spare.Y*share("Y")).
		Mul(geom.Scale(scale.X, scale.Y)).Mul(geom.Translate(-box.Min.X, -box.Min.Y))
}
