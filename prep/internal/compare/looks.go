package compare

import (
	"context"
	"image"
	"slices"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/revision"
)

// Where words have been compared, the pixels tell only what those do not: a figure, a colour or a font. Pages that
// still correspond are compared as pictures, with the edited lines painted out. On the others, each word is set beside
// its partner, and each figure is sought wherever it has flowed to.

func (c *comparison) compareLooks(ctx context.Context, r *revised, p pair) error {
	_, pages, err := c.open(ctx, p)
	if err != nil {
		return err
	}
	if p[Before] == absent || p[After] == absent {
		side := slices.IndexFunc(p[:], func(page int) bool { return page != absent })
		if len(r.onPage[side][p[side]]) == 0 && !slices.ContainsFunc(r.Edits, isWholePage) {
			return c.addLonePage(ctx, p, pages)
		}
		if c.Differs = true; r.isNew(side, p[side]) || len(r.onPage[side][p[side]]) == 0 {
			return nil
		}
		pages[1-side] = pages[side]
	}
	return c.withBoth(ctx, pages, c.sizes(pages), func(ctx context.Context, sides [2]drawn) error {
		if r.isTurned(p) {
			return c.explain(ctx, p, sides, sides)
		}
		// In a drawing or on a web page, the place of a word is part of the design.
		canFlow := c.Documents[After].Format != "svg" && pages[After].Density == 0
		if canFlow {
			r.findRestyled(p, sides)
		}
		hasMoved := (r.hasFlowed(p) || r.isPushed(p) || r.hasGrown(p, pages)) && !r.keepsItsGrid(p, pages)
		flowed := hasMoved && canFlow
		renumbered := p[Before] != p[After] || c.Documents[Before].Pages != c.Documents[After].Pages
		var explained []image.Rectangle
		if !flowed {
			if explained = r.explained(p, renumbered); len(explained) == 0 {
				return c.explain(ctx, p, sides, sides)
			}
		}
		c.Differs, c.Flowed = true, c.Flowed || flowed
		bare := sides
		for side, page := range p {
			if page == absent {
				continue
			}
			switch {
			case flowed:
				bare[side].pixels = r.withoutText(side, page, sides[side])
				r.figures[side] = append(r.figures[side], r.findFigures(side, page, bare[side])...)
			case hasMoved:
				explained = r.explainedOn(side, p, renumbered) // the side after comes last, and stays
				fallthrough
			default:
				bare[side].pixels = r.without(explained, side, page, sides[side], hasMoved)
			}
		}
		if flowed {
			return nil
		}
		c.Pushed = r.compareShapes(p, sides, explained) || c.Pushed
		return c.explain(ctx, p, sides, bare)
	})
}

// withoutText paints out all the words of a page that has flowed, and measures their ink.
func (r *revised) withoutText(side, page int, shown drawn) *raster.Image {
	pixels := cloned(shown.pixels)
	var gone []image.Rectangle
	isGone := map[image.Rectangle]bool{}
	cover := func(box image.Rectangle, inTable bool) {
		if !isGone[box] && !box.Empty() {
			gone, isGone[box] = append(gone, betweenRules(pixels, shown.toPixels(box.Inset(-1)), inTable)), true
		}
	}
	for _, i := range r.onPage[side][page] {
		if w := r.Words[side][i]; !w.Mark.Has(block.Picture) && !r.isBroken(side, i) {
			r.measure(side, i, pixels, shown)
			cover(w.Box, r.isInTable(side, w))
		}
	}
	for _, box := range r.printed[side][page] {
		cover(box, false)
	}
	return paintedOut(pixels, gone, paper)
}

// without paints out some boxes of a page, and measures the ink of their words. Where words have moved, each side loses
// other boxes, which must then spare a table's rules.
func (r *revised) without(boxes []image.Rectangle, side, page int, shown drawn, moved bool) *raster.Image {
	pixels, inTable := cloned(shown.pixels), map[image.Rectangle]bool{}
	for _, i := range r.onPage[side][page] {
		if w := r.Words[side][i]; slices.Contains(boxes, w.Box) {
			r.measure(side, i, pixels, shown)
			inTable[w.Box] = r.isInTable(side, w)
		}
	}
	var gone []image.Rectangle
	for _, box := range slices.SortedFunc(slices.Values(boxes), byTop) { // in one order on both sides, as they overlap
		switch {
		case box.Empty():
		case moved:
			gone = append(gone, betweenRules(pixels, shown.toPixels(box.Inset(-1)), inTable[box]))
		default:
			gone = append(gone, shown.toPixels(box.Inset(-2))) // a letter's tail may pass its box
		}
	}
	if moved {
		return paintedOut(pixels, gone, paper)
	}
	return paintedOut(pixels, gone, rim) // what is inside may differ between the sides, as a ticked box does
}

func isWholePage(e revision.Edit) bool { return e.WholePage }

func cloned(m *raster.Image) *image.NRGBA {
	copied := image.NewNRGBA(whole(m))
	for y := range copied.Rect.Dy() {
		m.RGBARow(copied.Pix[y*copied.Stride:][:copied.Stride], y)
	}
	return copied
}

func paintedOut(
	m *image.NRGBA, boxes []image.Rectangle, ground func(*image.NRGBA, image.Rectangle) [4]byte,
) *raster.Image {
	for _, box := range boxes {
		box = box.Intersect(m.Rect)
		colour := ground(m, box)
		row := slices.Repeat(colour[:], box.Dx())
		for y := box.Min.Y; y < box.Max.Y; y++ {
			copy(m.Pix[m.PixOffset(box.Min.X, y):], row)
		}
	}
	return raster.FromNRGBA(m)
}
