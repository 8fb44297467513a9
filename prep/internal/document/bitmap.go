package document

import (
	"context"

	"viewimage/prep/internal/raster"
)

// FromBitmap is the page of upright sRGB pixels that are in memory, with full chroma.
func FromBitmap(m *raster.Image) *Page {
	decode := func(ctx context.Context, _ raster.Want, sink raster.Sink) error {
		grids := make([]raster.Grid, len(m.Planes))
		for i := range grids {
			grids[i] = raster.Pixels(m.Size())
		}
		sink.Start(m.Model, grids...)
		for i, plane := range m.Planes {
			for y := range plane.Height {
				sink.Row(i, plane.Row(y))
			}
		}
		return ctx.Err()
	}
	return &Page{Size: m.Size(), Decode: decode}
}
