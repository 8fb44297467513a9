package render

import (
	"image"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/render/levels"
)

// A drawing is enlarged, so that its small print can be read.
const (
	vectorScale     = 3
	leastVectorSide = 1024
)

// Fitted is the view of a region at its natural size, or as large as the budget allows.
func Fitted(page *document.Page, region image.Rectangle, budget Budget) View {
	size := region.Size()
	if page.Enlarges() {
		size = Scaled(size, max(vectorScale, leastVectorSide/float64(max(size.X, size.Y))))
	}
	return View{Region: region, Size: budget.Fit(size), Photo: page.Photo}
}

// MaxZoom is the largest square that a pixel is magnified to.
const MaxZoom = 32

const (
	comfortableSide = 1000 // that a small region is magnified to
	crispZoom       = 4    // from here on, even a photo's pixels are shown as squares
)

// CloseUp is the view of a region that is magnified by a whole factor if it is small.
func CloseUp(page *document.Page, region image.Rectangle, budget Budget) View {
	view := Fitted(page, region, budget)
	zoom := min(ceilDiv(comfortableSide, max(view.Size.X, view.Size.Y)), MaxZoom)
	for zoom > 1 && !budget.Holds(view.Size.Mul(zoom)) {
		zoom--
	}
	switch {
	case page.Enlarges() || zoom == 1:
	case page.Vector || page.Photo && zoom < crispZoom:
		view.Size = view.Size.Mul(zoom)
	default:
		view.Zoom, view.Photo = zoom, false
	}
	return view
}

// Exact is the view of every pixel as it is, with its transparency.
func Exact(page *document.Page) View {
	return View{
		Region: page.Bounds(), Size: page.Upright(), Background: Keep,
		Levels: levels.Request{Mode: levels.None}, Glance: true,
	}
}
