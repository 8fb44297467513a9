package build

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"viewimage/prep/internal/format/svg/css"
	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
	"viewimage/prep/internal/format/svg/style"
)

// paint reads a value of fill or stroke. It is nil for none.
func (b *builder) paint(p place, value string, box func() geom.Rect) scene.Paint {
	if value == "" || value == "none" {
		return nil
	}
	if strings.HasPrefix(value, "context-") {
		return b.contextPaint(p, value)
	}
	if link, fallback, isLink := css.CutURL(value); isLink {
		if paint, usable := b.paintServer(p, link, box); usable {
			return paint
		}
		value = fallback
	}
	if colour, ok := p.Colour(value); ok {
		return colour
	}
	return nil
}

// contextPaints are what context-fill and context-stroke stand for.
type contextPaints struct{ fill, stroke lentPaint }

// lentPaint is a value of fill or stroke, with the style that has its currentColor. The zero value is none.
type lentPaint struct {
	value string
	style *style.Style
}

// lend gives the paints of a use or a marked shape to its content. They may be lent to it in turn.
func (p place) lend() *contextPaints {
	return &contextPaints{p.lent(cmp.Or(p.Get("fill"), "black")), p.lent(p.Get("stroke"))}
}

func (p place) lent(value string) lentPaint {
	switch {
	case !strings.HasPrefix(value, "context-"):
		return lentPaint{value, p.Style}
	case p.context == nil:
		return lentPaint{}
	case value == "context-fill":
		return p.context.fill
	}
	return p.context.stroke
}

func (l lentPaint) colour() (colour scene.Colour, ok bool) {
	if isNeutral(l.value) {
		return colour, false
	}
	return l.style.Colour(l.value)
}

// key is equal for shapes that give their markers the same paints.
func (c *contextPaints) key() string {
	fill, _ := c.fill.colour()
	stroke, _ := c.stroke.colour()
	return fmt.Sprint(c.fill.value, ";", c.stroke.value, ";", fill, stroke)
}

// contextPaint is the fill or the stroke of the use or the marked shape, if that is a colour.
func (b *builder) contextPaint(p place, keyword string) scene.Paint {
	lent := p.lent(keyword)
	if colour, ok := lent.colour(); ok {
		return colour
	}
	if !isNeutral(lent.value) {
		b.findings.Miss(keyword)
	}
	return nil
}

// paintServer reads a gradient or a pattern. If it is not usable, the fallback colour applies.
func (b *builder) paintServer(p place, link string, box func() geom.Rect) (paint scene.Paint, usable bool) {
	if e := b.tree.Find(link); isGradient(e) {
		return b.gradient(p, e, box)
	}
	if e := b.referred(link, "pattern"); e != nil {
		return b.pattern(p, e, box)
	}
	return nil, false
}

// template is a gradient or a pattern, followed by those that its href leads to. They fill in what it leaves out.
type template []*dom.Element

func (b *builder) template(e *dom.Element, mayFollow func(*dom.Element) bool) (chain template) {
	const longest = 64
	for ; mayFollow(e) && !slices.Contains(chain, e); e = b.tree.Target(e) {
		if len(chain) == longest {
			b.findings.Miss(e.Name)
			break
		}
		if dom.LeavesFile(e.Href) {
			b.lose(e.Name)
		}
		chain = append(chain, e)
	}
	return chain
}

func (t template) attr(name string) string {
	for _, e := range t {
		if value := e.Attr(name); value != "" {
			return value
		}
	}
	return ""
}

func (b *builder) pattern(p place, e *dom.Element, box func() geom.Rect) (paint scene.Paint, usable bool) {
	t := b.template(e, func(e *dom.Element) bool { return e.Is("pattern") })
	outer, hasOuter := frameOf(t.attr("patternUnits") != userUnits, box, p.Viewport)
	inner, hasInner := frameOf(t.attr("patternContentUnits") == boxUnits, box, p.Viewport)
	if !hasOuter || !hasInner {
		return nil, false
	}
	key := repeatKey{definition: e, viewport: p.Viewport}
	if outer.toUser != geom.Identity() || inner.toUser != geom.Identity() {
		key.box = box()
	}
	if known := b.patterns[key]; known != nil { // the painter then draws its tile only once
		return known, true
	}
	def := b.definition(e)
	length := func(name string, whole float64) float64 { return def.lengthOr(t.attr(name), "0", whole) }
	tile := geom.XYWH(length("x", outer.whole.X), length("y", outer.whole.Y),
		length("width", outer.whole.X), length("height", outer.whole.Y))
	holder := slices.IndexFunc(t, func(e *dom.Element) bool { return len(e.Children) > 0 })
	if !tile.HasArea() || holder < 0 {
		return nil, false
	}
	tile = outer.toUser.Bounds(tile)
	toTile := geom.Scale(inner.toUser.A, inner.toUser.D)
	if view, ok := viewBox(t.attr("viewBox")); ok && view.HasArea() {
		toTile = fit(view, geom.Rect{Max: tile.Size()}, t.attr("preserveAspectRatio"))
	}
	content := b.once(key, func() *scene.Group {
		parent := b.definition(t[holder])
		parent.Style = parent.Within(p.Viewport)
		return scene.NewGroup(toTile, b.children(parent)...)
	})
	transform := b.transform(def, t.attr("patternTransform"), box).Mul(geom.Translate(tile.Min.X, tile.Min.Y))
	b.patterns[key] = &scene.Pattern{Transform: transform, Tile: tile.Size(), Content: content}
	return b.patterns[key], true
}
