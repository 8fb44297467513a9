package render

import (
	"context"
	"image"
	"image/color"
	"slices"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render/levels"
	"viewimage/prep/internal/render/resample"
)

// Colours reads upright source pixels as a picture with these levels shows them, before any background.
func Colours(
	ctx context.Context, page *document.Page, request levels.Request, points []image.Point,
) ([]color.NRGBA, error) {
	page, _, err := levels.Apply(ctx, page, request)
	if err != nil {
		return nil, err
	}
	row := rowOf(page, points)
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

// Values reads the raw samples of upright source pixels, or the decoded channels of a page that has no samples.
func Values(ctx context.Context, page *document.Page, points []image.Point) ([][]float64, error) {
	samples, stored := page.Samples, make([]image.Point, len(points))
	for i, p := range points {
		stored[i] = storedPixel(page, p).Min
	}
	if samples == nil {
		row, err := resample.Whole(ctx, rowOf(page, points))
		if err != nil {
			return nil, err
		}
		samples = levels.SamplesOf(row)
		for i := range stored {
			stored[i] = image.Pt(i, 0)
		}
	}
	byRow := func(a, b image.Point) int { return a.Y - b.Y }
	top, bottom := slices.MinFunc(stored, byRow).Y, slices.MaxFunc(stored, byRow).Y+1
	values := make([][]float64, len(points))
	err := samples.Rows(ctx, top, bottom, func(y int, row []float64) {
		for i, p := range stored {
			if p.Y != y {
				continue
			}
			for _, v := range row[p.X*samples.Channels:][:samples.Channels] {
				values[i] = append(values[i], levels.Shortest(samples, v))
			}
		}
	})
	return values, err
}

func storedPixel(page *document.Page, upright image.Point) image.Rectangle {
	return page.Orientation.Stored(image.Rectangle{Min: upright, Max: upright.Add(image.Pt(1, 1))}, page.Size)
}

// rowOf is a page that is a row of just these pixels.
func rowOf(page *document.Page, points []image.Point) *document.Page {
	row := &document.Page{Size: image.Pt(len(points), 1), Colour: page.Colour}
	row.Decode = func(ctx context.Context, _ raster.Want, sink raster.Sink) error {
		return pick(ctx, page, points, sink)
	}
	return row
}

// pick decodes all the points in one pass over the file, and hands them to sink as one row.
func pick(ctx context.Context, page *document.Page, points []image.Point, sink raster.Sink) error {
	var pickers fanOut
	var around image.Rectangle
	for _, p := range points {
		stored := storedPixel(page, p)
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
func (fanOut) Warn(caveat.Set) {}
