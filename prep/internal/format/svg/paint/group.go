package paint

import (
	"image"

	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/paint/blend"
	"viewimage/prep/internal/format/svg/paint/scan"
	"viewimage/prep/internal/format/svg/scene"
)

func (p *painter) nodes(nodes []scene.Node, v view) {
	for _, node := range nodes {
		if !p.spend(workPerNode) {
			return
		}
		switch n := node.(type) {
		case *scene.Group:
			p.group(n, v)
		case *scene.Shape:
			p.shape(n, &v)
		case *scene.Picture:
			p.picture(n, &v)
		}
	}
}

func (p *painter) group(g *scene.Group, v view) {
	v.toPixels = v.toPixels.Mul(g.Transform)
	if !isolates(g) {
		p.children(g, v)
		return
	}
	clip := g.Clip
	if r, ok := p.clipRectangle(clip, v.toPixels); ok {
		v.clip, clip = v.clip.Intersect(r), nil
	}
	if v.opacity *= g.Opacity; !v.clip.HasArea() || level(v.opacity) == 0 {
		return
	}
	if clip == nil && g.Mask == nil && len(g.Filters) == 0 && g.Blend == "" {
		inside := p.childrenInk(g)
		if (!inside.blends || g.Viewport) && (v.opacity >= 1 || inside.coats < 2) {
			p.children(g, v)
			return
		}
	}
	p.layered(g, clip, v)
}

// layered draws a group by way of a layer. clip is what v does not apply already.
func (p *painter) layered(g, clip *scene.Group, v view) {
	area := p.effectsInk(g).pixels(v)
	if !area.Overlaps(v.canvas.Rect) { // which may be one band
		return
	}
	layer := p.newLayer(area)
	if layer == nil {
		return
	}
	defer p.release(layer)
	if len(g.Filters) > 0 {
		p.filtered(g, v.on(layer))
	} else {
		p.children(g, v.on(layer))
	}
	if clip != nil {
		p.mask(layer, scene.Mask{Content: clip}, v)
	}
	if g.Mask != nil {
		p.mask(layer, *g.Mask, v)
	}
	mode, box := blend.Named(g.Blend), area.Intersect(v.canvas.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		source, backdrop := row(layer, y, box.Min.X, box.Max.X), row(v.canvas, y, box.Min.X, box.Max.X)
		if mode != nil && p.spend(4*workPerShade*box.Dx()) {
			mode.Mix(source, backdrop)
		}
		blend.Over(backdrop, source, level(v.opacity))
	}
}

func (p *painter) mask(layer *image.RGBA, mask scene.Mask, v view) {
	cover := p.newLayer(layer.Rect)
	if cover == nil {
		return
	}
	defer p.release(cover)
	v.clip = rectOf(cover.Rect) // the layer has the soft edges of the view's clip already
	p.group(mask.Content, v.on(cover))
	blend.Mask(layer.Pix, cover.Pix, mask.Luminance)
}

// clipRectangle gives the pixels of a clip that is one upright rectangle.
func (p *painter) clipRectangle(clip *scene.Group, toPixels geom.Matrix) (r geom.Rect, ok bool) {
	if clip == nil || len(clip.Children) != 1 || !p.spend(workPerNode) {
		return r, false
	}
	toPixels = toPixels.Mul(clip.Transform)
	switch only := clip.Children[0].(type) {
	case *scene.Group:
		r, ok = p.clipRectangle(only, toPixels)
	case *scene.Shape:
		if r, ok = rectangle(only.Path, toPixels); only.Crisp {
			r = snapped(r)
		}
		ok = ok && only.Fill != nil
	}
	if ok && clip.Clip != nil {
		outer, ok := p.clipRectangle(clip.Clip, toPixels)
		return r.Intersect(outer), ok
	}
	return r, ok
}

// rectangle gives the pixels of a path whose inside is an upright rectangle.
func rectangle(path geom.Path, toPixels geom.Matrix) (r geom.Rect, ok bool) {
	if len(path) < 4 || len(path) > 6 {
		return r, false
	}
	for i := 1; i < len(path); i++ {
		if s := &path[i]; s.Verb == geom.Move || s.Verb == geom.Cubic || i > 3 && s.To != path[0].To {
			return r, false
		}
	}
	corner := func(i int) geom.Point { return toPixels.Apply(path[i].To) }
	a, c := corner(0), corner(2)
	return geom.Rect{Min: a, Max: a}.Including(c), scan.AreCorners(a, corner(1), c, corner(3))
}
