package render

import (
	"context"
	"image"
	"image/color"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render/resample"
)

// Colours reads upright source pixels in sRGB, before any background. It renders a page that is a row of just those.
func Colours(ctx context.Context, page *document.Page, points []image.Point) ([]color.NRGBA, error) {
	if len(points) == 0 {
		return nil, nil
	}
	row := &document.Page{Size: image.Pt(len(points), 1), Colour: page.Colour}
	row.Decode = func(ctx context.Context, _ raster.Want, sink raster.Sink) error {
		return pick(ctx, page, points, sink)
	}
	picture, err := Render(ctx, row, Exact(row))
	if err != nil {
		return nil, err
	}
	m, colours := picture.Pixels.NRGBA(), make([]color.NRGBA, len(points))
	for i := range colours {
		colours[i] = m.NRGBAAt(i, 0)
	}
	return colours, nil
}

// pick decodes all the points in one pass over the file, and hands them to sink as one row.
func pick(ctx context.Context, page *document.Page, points []image.Point, sink raster.Sink) error {
	var pickers fanOut
	var around image.Rectangle
	for _, p := range points {
		stored := page.Orientation.Stored(image.Rectangle{Min: p, Max: p.Add(image.Pt(1, 1))}, page.Size)
		pickers = append(pickers, resample.New(raster.Want{Region: stored, Size: stored.Size(), FullChroma: true}, 1))
		around = around.Union(stored)
	}
	want := raster.Want{Region: around, Size: around.Size(), FullChroma: true}
	if err := page.Decode(ctx, want, pickers); err != nil {
		return err
	}
	var rows [3][]byte // one for each plane
	var pixel *raster.Image
	for _, picker := range pickers {
		var err error
		if pixel, err = picker.Image(); err != nil {
			return err
		}
		for i, plane := range pixel.Planes {
			rows[i] = append(rows[i], plane.Pix...)
		}
	}
	grid := raster.Pixels(image.Pt(len(points), 1))
	sink.Start(pixel.Model, []raster.Grid{grid, grid, grid}[:len(pixel.Planes)]...)
	for i := range pixel.Planes {
		sink.Row(i, rows[i])
	}
	return nil
}

// fanOut is a sink that feeds several.
type fanOut []*resample.Scaler

func (f fanOut) Start(model raster.Model, grids ...raster.Grid) {
	for _, s := range f {
		s.Start(model, grids...)
	}
}

func (f fanOut) Row(plane int, pix []byte) {
	for _, s := range f {
		s.Row(plane, pix)
	}
}

// Warn drops what the picture that goes with the points says too.
func (fanOut) Warn(raster.Caveats) {}
