package build

import (
	"context"

	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

// Symbols are those that another file could use, in their order.
func (d *Drawing) Symbols() (symbols []*dom.Element) {
	for e := range d.Tree.Root.All() {
		if e.Is("symbol") && e.Attr("id") != "" {
			symbols = append(symbols, e)
		}
	}
	return symbols
}

// Symbol builds a symbol alone. It is as large as its view box, or else as its content.
func (d *Drawing) Symbol(ctx context.Context, e *dom.Element) (*Scene, error) {
	b := d.newBuilder(newJob(ctx, d.findings))
	p := b.definition(e)
	box, _ := viewBox(e.Attr("viewBox"))
	if box.HasArea() {
		p.Style = p.Within(box.Size())
	}
	b.shown(e, p.Style)
	root := scene.NewGroup(geom.Identity(), b.withEffects(p, b.children(p), 0)...)
	if !box.HasArea() {
		const margin = 0.1 // for strokes
		box = root.InnerBox()
		box = box.Grow(margin * max(box.Size().X, box.Size().Y))
	}
	if !box.HasArea() {
		box = geom.XYWH(0, 0, 1, 1)
	}
	size := Extent{Natural: box.Size()}.Size()
	root.Transform = fit(box, geom.XYWH(0, 0, float64(size.X), float64(size.Y)), "")
	return &Scene{scene.NewGroup(geom.Identity(), root), size, b.findings}, b.err
}
