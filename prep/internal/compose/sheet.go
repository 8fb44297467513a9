package compose

import (
	"cmp"
	"context"
	"image"
	"strconv"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render"
)

// MaxCells is the most pages on a sheet.
const MaxCells = 36

// The longest side of a cell, before the budget shrinks it.
const (
	leastCellSide    = 160
	greatestCellSide = 800
)

// Style is what all the views on a board share.
type Style struct {
	Budget     render.Budget
	Background render.Background
}

// Sheet shows count pages from the one at index first on, each under its number.
func Sheet(ctx context.Context, doc *document.Document, first, count int, style Style) (*render.Picture, error) {
	pages := make([]*document.Page, count)
	for i := range pages {
		var err error
		if pages[i], err = doc.Page(ctx, first+i); err != nil {
			return nil, err
		}
	}
	b := newBoard(count, idealCell(pages), style.Budget)
	sheet := &render.Picture{Pixels: raster.FromNRGBA(b.canvas), Photo: pages[0].Photo}
	for i, page := range pages {
		pages[i] = nil // a decoded page may keep its pixels
		size := page.Upright()
		scale := min(float64(b.cell.X)/float64(size.X), float64(b.cell.Y)/float64(size.Y))
		view := render.View{
			Region: page.Bounds(), Size: render.Scaled(size, scale), Photo: page.Photo, Background: style.Background,
		}
		cell, err := render.Render(ctx, page, view)
		if err != nil {
			return nil, err
		}
		sheet.Caveats = raster.JoinCaveats(sheet.Caveats, cell.Caveats)
		sheet.Changes.Background = joinBackgrounds(sheet.Changes.Background, cell.Changes.Background)
		b.put(i, strconv.Itoa(first+i+1), cell.Pixels.NRGBA())
	}
	return sheet, nil
}

// joinBackgrounds is what the transparency of two cells was laid on, where "" means that a cell has none.
func joinBackgrounds(a, b string) string {
	if a == "" || b == "" || a == b {
		return cmp.Or(a, b)
	}
	return "white or grey"
}

// idealCell has the shape that holds each page.
func idealCell(pages []*document.Page) image.Point {
	var shape image.Point
	for _, page := range pages {
		shape = image.Pt(max(shape.X, page.Upright().X), max(shape.Y, page.Upright().Y))
	}
	longest := max(shape.X, shape.Y)
	side := min(max(longest, leastCellSide), greatestCellSide)
	if pages[0].Vector {
		side = greatestCellSide
	}
	return render.Scaled(shape, float64(side)/float64(longest))
}
