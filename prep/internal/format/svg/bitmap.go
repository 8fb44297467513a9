package svg

import (
	"context"
	"fmt"
	"image"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/svg/scene"
	"viewimage/prep/internal/render"
)

// OpenBitmap gives the first page of a file that a drawing holds.
type OpenBitmap func(ctx context.Context, data []byte) (*document.Page, error)

// picture has the usual steps draw the bitmap, so that its orientation and its profile apply.
func (open OpenBitmap) picture(ctx context.Context, data []byte) (*scene.Picture, error) {
	page, err := open(ctx, data)
	if err != nil {
		return nil, err
	}
	decode := func(ctx context.Context, region image.Rectangle, size image.Point) (*image.NRGBA, error) {
		view := render.Exact(page)
		view.Region, view.Size = region, size
		drawn, err := render.Render(ctx, page, view)
		if err != nil {
			return nil, fmt.Errorf("a picture within it: %w", err)
		}
		return drawn.Pixels.NRGBA(), nil
	}
	return &scene.Picture{Size: page.Upright(), Decode: decode}, nil
}
