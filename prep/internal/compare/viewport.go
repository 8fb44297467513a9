package compare

import (
	"context"
	"image"
	"math"
	"slices"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render"
	"viewimage/prep/internal/render/resample"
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

	tried    []document.Viewport
	best     *document.Page
	viewport document.Viewport
	misfit   float64
}

// bestFit tries the picture's width, its half and its third, and then other heights of the window, which place what is
// fixed in it or fills it.
func bestFit(ctx context.Context, page, picture *document.Page) (_ *document.Page, err error) {
	f := fit{page: page, size: picture.Upright(), best: page, misfit: math.Inf(1)}
	if f.thumbnail, err = thumbnailOf(ctx, picture, f.size.X); err != nil {
		return page, nil //nolint:nilerr // the comparison meets this error too, and blames the right side
	}
	const alike, same = 1, 0.001 // levels
	for _, viewport := range f.widths() {
		if err := f.try(ctx, viewport, alike); err != nil {
			return nil, err
		}
	}
	if f.best == page {
		return page, nil
	}
	for _, height := range []int{testWindow, f.size.Y / f.viewport.Density} {
		viewport := f.viewport
		if viewport.Size.Y = height; height >= leastViewport && height <= tallestWindow {
			if err := f.try(ctx, viewport, same); err != nil {
				return nil, err
			}
		}
	}
	return f.best, nil
}

// widths start with the usual one if the page is then as wide as the picture, which it may be by sticking out.
func (f *fit) widths() (viewports []document.Viewport) {
	for density := 1; density <= 3; density++ {
		viewport := document.Viewport{Size: document.UsualViewport.Size, Density: density}
		if f.page.Size.X*density == f.size.X {
			viewports = slices.Insert(viewports, 0, viewport)
		}
		if viewport.Size.X = f.size.X / density; f.size.X%density == 0 && !slices.Contains(viewports, viewport) &&
			viewport.Size.X >= leastViewport && viewport.Size.X <= mostViewport {
			viewports = append(viewports, viewport)
		}
	}
	return viewports
}

// try does nothing if the best so far is good enough, or if it has tried that viewport.
func (f *fit) try(ctx context.Context, viewport document.Viewport, enough float64) error {
	if f.misfit <= enough || slices.Contains(f.tried, viewport) {
		return nil
	}
	f.tried = append(f.tried, viewport)
	page, err := f.page.InViewport(ctx, viewport)
	if err != nil {
		return err
	}
	thumbnail, err := thumbnailOf(ctx, page, f.size.X/viewport.Density)
	if err != nil {
		return err
	}
	height := float64(page.Size.Y * viewport.Density)
	const heightWeight = 4 // levels; a mock-up often shows only the top of a page
	otherHeight := math.Abs(height-float64(f.size.Y)) / max(height, float64(f.size.Y))
	if misfit := meanDifference(thumbnail, f.thumbnail) + heightWeight*otherHeight; misfit < f.misfit {
		f.best, f.viewport, f.misfit = page, viewport, misfit
	}
	return nil
}

// thumbnailOf shows the top of a page, as far across as is given. A web page is drawn at full size first, so that it is
// shrunk just as a screenshot of it is.
func thumbnailOf(ctx context.Context, page *document.Page, width int) (*raster.Image, error) {
	const across, mostScreens = 160, 2
	region := image.Rect(0, 0, width, mostScreens*width).Intersect(page.Bounds())
	view := render.View{Region: region, Size: region.Size().Mul(max(page.Density, 1)), Glance: true}
	picture, err := render.Render(ctx, page, view)
	if err != nil {
		return nil, err
	}
	size := render.Scaled(region.Size(), across/float64(width))
	return resample.Scale(picture.Pixels, raster.Want{Region: whole(picture.Pixels), Size: size, FullChroma: true}), nil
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
