package build

import (
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

// root draws the outermost svg element into a size.
func (b *builder) root(size geom.Point) *scene.Group {
	p, window := b.definition(b.tree.Root), geom.Rect{Max: size}
	whole := scene.NewGroup(geom.Identity())
	if !b.shown(p.Element, p.Style) || p.isZero("width") || p.isZero("height") {
		return whole
	}
	aspect := p.Attr("preserveAspectRatio")
	if !b.extent.HasViewBox || b.extent.fills(size) {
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
	clipped.Clip, clipped.Viewport = scene.ClipTo(geom.RectPath(viewport)), true
	return clipped
}
