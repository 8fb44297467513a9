package prep

import (
	"context"
	"image"
	"strconv"

	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render/overlay"
)

const (
	maxSheetPages = 36
	leastCellSide = 160
	greatestCell  = 800
)

// sheet shows the pages from first on, each under its number.
func (d *opened) sheet(ctx context.Context, first *page, options Options) (*Image, error) {
	count := min(d.file.Pages-first.facts.Page+1, maxSheetPages)
	pages := make([]*page, count)
	var shape image.Point // that holds each page
	for i := range pages {
		p, err := d.page(ctx, first.facts.Page+i)
		if err != nil {
			return nil, err
		}
		pages[i] = p
		shape = image.Pt(max(shape.X, p.facts.Size.X), max(shape.Y, p.facts.Size.Y))
	}
	side := max(shape.X, shape.Y)
	if first.Vector {
		side = greatestCell
	}
	cell := scaled(shape, float64(min(max(side, leastCellSide), greatestCell))/float64(max(shape.X, shape.Y)))
	board := overlay.NewBoard(count, cell, options.Budget.holds)
	whole := newJob(first, options, first.bounds(), board.Canvas.Rect.Size())
	whole.out.SheetPages = count
	for i, p := range pages {
		pages[i] = nil // a decoded page may keep its pixels
		size := p.facts.Size
		j := newJob(p, options, p.bounds(), scaled(size, min(float64(board.Cell.X)/float64(size.X), float64(board.Cell.Y)/float64(size.Y))))
		if err := j.run(ctx, decode, toSRGB, orient, flatten); err != nil {
			return nil, err
		}
		whole.out.Caveats = raster.JoinCaveats(whole.out.Caveats, j.out.Caveats)
		board.Place(i, strconv.Itoa(p.facts.Page), j.pixels.NRGBA())
	}
	whole.pixels = raster.FromNRGBA(board.Canvas)
	return whole.result(ctx, meetMinimum, encode)
}
