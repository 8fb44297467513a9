package compare

import (
	"context"
	"image"
	"math"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render"
)

// The viewports that a screenshot or a mock-up may have been made in.
const (
	leastViewport, mostViewport = 300, 4096
	tallestWindow               = 1600
	testWindow                  = 720 // the height that Playwright takes by default
)

// fitted lays a web page out as the picture beside it is.
func (c *comparison) fitted(ctx context.Context, p pair, pages [2]*document.Page) ([2]*document.Page, error) {
	for side, page := range pages {
		picture := pages[1-side]
		if page == nil || picture == nil || page.InViewport == nil || picture.InViewport != nil {
			continue
		}
		if c.fittedPages[p] == nil {
			best, err := bestFit(ctx, page, picture)
			if err != nil {
				return pages, OnSide(side, err)
			}
			if c.fittedPages == nil {
				c.fittedPages = map[pair]*document.Page{}
			}
			c.fittedPages[p] = best
		}
		pages[side] = c.fittedPages[p]
	}
	return pages, nil
}

// fit is the search for the viewport in which a page is most like a picture.
type fit struct {
	page      *document.Page
	size      image.Point // the picture's
	thumbnail *raster.Image

	best     *document.Page
	viewport document.Viewport
	misfit   float64
}

// bestFit tries the picture's width, its half and its third. Where the heights then differ, the page may fill its
// window, so it tries other windows too.
func bestFit(ctx context.Context, page, picture *document.Page) (_ *document.Page, err error) {
	f := fit{page: page, size: picture.Upright(), best: page, misfit: math.Inf(1)}
	if f.thumbnail, err = thumbnailOf(ctx, picture, f.size.X); err != nil {
		return page, nil //nolint:nilerr // the comparison meets this error too, and blames the right side
	}
	const same = 1 // level
	for density := 1; density <= 3 && f.misfit > same; density++ {
		if width := f.size.X / density; f.size.X%density == 0 && width >= leastViewport && width <= mostViewport {
			if err := f.try(ctx, image.Pt(width, document.UsualViewport.Size.Y), density); err != nil {
				return nil, err
			}
		}
	}
	if f.best == page {
		return page, nil
	}
	width, density := f.viewport.Size.X, f.viewport.Density
	for _, height := range []int{f.size.Y / density, testWindow} {
		if height >= leastViewport && height <= tallestWindow && f.best.Size.Y != f.size.Y/density {
			if err := f.try(ctx, image.Pt(width, height), density); err != nil {
				return nil, err
			}
		}
	}
	return f.best, nil
}

func (f *fit) try(ctx context.Context, size image.Point, density int) error {
	viewport := document.Viewport{Size: size, Density: density}
	page, err := f.page.InViewport(ctx, viewport)
	if err != nil {
		return err
	}
	thumbnail, err := thumbnailOf(ctx, page, size.X)
	if err != nil {
		return err
	}
	height := float64(page.Size.Y * density)
	const heightWeight = 4 // levels; a mock-up often shows only the top of a page
	otherHeight := math.Abs(height-float64(f.size.Y)) / max(height, float64(f.size.Y))
	if misfit := meanDifference(thumbnail, f.thumbnail) + heightWeight*otherHeight; misfit < f.misfit {
		f.best, f.viewport, f.misfit = page, viewport, misfit
	}
	return nil
}

// thumbnailOf shows the top of a page, as far across as is given.
func thumbnailOf(ctx context.Context, page *document.Page, width int) (*raster.Image, error) {
	const across, mostScreens = 160, 2
	region := image.Rect(0, 0, width, mostScreens*width).Intersect(page.Bounds())
	view := render.View{Region: region, Size: render.Scaled(region.Size(), across/float64(width)), Glance: true}
	picture, err := render.Render(ctx, page, view)
	if err != nil {
		return nil, err
	}
	return picture.Pixels, nil
}

// meanDifference is that of the part that both pictures have, in levels.
func meanDifference(a, b *raster.Image) float64 {
	both := whole(a).Intersect(whole(b))
	rowA, rowB := make([]byte, 4*a.Size().X), make([]byte, 4*b.Size().X)
	sum := 0
	for y := range both.Dy() {
		a.RGBARow(rowA, y)
		b.RGBARow(rowB, y)
		for i := range 4 * both.Dx() {
			sum += apart(rowA[i], rowB[i])
		}
	}
	return float64(sum) / float64(3*both.Dx()*both.Dy())
}
