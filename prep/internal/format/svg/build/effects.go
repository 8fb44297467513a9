package build

import (
	"sync"

	"viewimage/prep/internal/format/svg/css"
	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/filter"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

// withEffects applies an element's transform, filter, clip, mask, opacity and blending. instances is how many elements
// the content is made of.
func (b *builder) withEffects(p place, content []scene.Node, instances int) []scene.Node {
	hasFilter := !isNeutral(p.Get("filter")) && !p.clipping
	if len(content) == 0 && !hasFilter || b.err != nil { // a filter can make something of nothing
		return nil
	}
	g := scene.NewGroup(geom.Identity(), content...)
	box := sync.OnceValue(func() geom.Rect {
		const boxesPerInstance = 16 // measuring costs less than building, but nested groups repeat it
		b.spend(instances / boxesPerInstance)
		return g.InnerBox()
	})
	if p.Parent != nil {
		g.Transform = b.transform(p, p.Attr("transform"), box)
	}
	if p.Is("use") {
		offset := p.point(p.geometry("x"), p.geometry("y"))
		g.Transform = g.Transform.Mul(geom.Translate(offset.X, offset.Y))
	}
	_, visible := g.Transform.Inverse()
	g.Clip = b.clip(p, box)
	if !p.clipping {
		g.Mask, g.Opacity, g.Isolate = b.mask(p, box), p.Opacity("opacity"), p.Get("isolation") == "isolate"
		g.Blend = b.blendMode(p)
	}
	if hasFilter && visible {
		g.Filters, visible = filter.Parse(b.tree, b.styles, p.Style, box(), &b.findings)
		g.Spread = filter.SpreadOf(b.tree, b.styles, p.Style, box())
	}
	switch {
	case !visible:
		return nil
	case g.Transform == geom.Identity() && g.Clip == nil && g.Mask == nil && len(g.Filters) == 0 &&
		g.Spread == nil && g.Opacity == 1 && g.Blend == "" && !g.Isolate:
		return content
	}
	return []scene.Node{g}
}

func (b *builder) blendMode(p place) string {
	switch mode := p.Get("mix-blend-mode"); mode {
	case "plus-lighter":
		b.findings.Miss("mix-blend-mode")
	case "normal":
	default:
		return mode
	}
	return ""
}

// clip is nil if the element has none, or a link that leads to none.
func (b *builder) clip(p place, box func() geom.Rect) *scene.Group {
	e := b.linkedBy(p, "clip-path", "clipPath")
	if e == nil {
		return nil
	}
	def, key := b.definition(e), repeatKey{definition: e, viewport: p.Viewport}
	def.Style, def.clipping = def.Within(p.Viewport), true
	ofBox := e.Attr("clipPathUnits") == boxUnits
	if ofBox || def.Get("clip-path") != "" {
		key.box = box()
	}
	return b.once(key, func() *scene.Group {
		f, ok := frameOf(ofBox, box, p.Viewport)
		if !ok {
			return scene.NewGroup(geom.Identity())
		}
		shapes := scene.NewGroup(b.transform(def, e.Attr("transform"), box).Mul(f.toUser), b.children(def)...)
		outer := b.clip(def, box)
		if outer == nil {
			return shapes
		}
		clipped := scene.NewGroup(geom.Identity(), shapes)
		clipped.Clip = outer
		return clipped
	})
}

// mask is nil if the element has none, or a link that leads to none.
func (b *builder) mask(p place, box func() geom.Rect) *scene.Mask {
	e := b.linkedBy(p, "mask", "mask")
	if e == nil {
		return nil
	}
	def := b.definition(e)
	def.Style = def.Within(p.Viewport)
	b.checkInterpolation(def)
	content := b.once(repeatKey{definition: e, box: box(), viewport: p.Viewport}, func() *scene.Group {
		content := scene.NewGroup(geom.Identity())
		outer, hasOuter := frameOf(e.Attr("maskUnits") != userUnits, box, p.Viewport)
		inner, hasInner := frameOf(e.Attr("maskContentUnits") == boxUnits, box, p.Viewport)
		region := geom.XYWH(
			def.lengthOr(e.Attr("x"), "-10%", outer.whole.X), def.lengthOr(e.Attr("y"), "-10%", outer.whole.Y),
			def.lengthOr(e.Attr("width"), "120%", outer.whole.X), def.lengthOr(e.Attr("height"), "120%", outer.whole.Y))
		if hasOuter && hasInner && region.HasArea() {
			content.Children = []scene.Node{scene.NewGroup(inner.toUser, b.children(def)...)}
			content.Clip, content.Mask = scene.ClipTo(geom.RectPath(outer.toUser.Bounds(region))), b.mask(def, box)
		}
		return content
	})
	return &scene.Mask{Content: content, Luminance: def.Get("mask-type") != "alpha"}
}

func (b *builder) checkInterpolation(def place) {
	if def.Get("color-interpolation") == "linearRGB" {
		b.findings.Miss("color-interpolation")
	}
}

// linkedBy is the element of a name that a property's url() leads to. The other forms of such properties, such as
// circle(), are recorded as missing.
func (b *builder) linkedBy(p place, property, name string) *dom.Element {
	value := p.Get(property)
	if value == "" || value == "none" {
		return nil
	}
	link, rest, isLink := css.CutURL(value)
	if !isLink || rest != "" {
		b.findings.Miss(property)
		return nil
	}
	return b.referred(link, name)
}
