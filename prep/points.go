package prep

import (
	"context"
	"image"
	"image/color"

	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render/resample"
)

// Sample is the colour of an upright source pixel, in sRGB, before any background.
type Sample struct {
	At     image.Point
	Colour color.NRGBA
}

// maxDrawn bounds the pixels of a drawing that are made to read a few of them.
const maxDrawn = 1 << 24

// sample reads all points in one pass over the file.
func sample(points []image.Point) step {
	return func(ctx context.Context, j *job) error {
		var wants []raster.Want
		var all image.Rectangle
		for _, p := range points {
			stored := j.page.Orientation.Stored(image.Rectangle{Min: p, Max: p.Add(image.Pt(1, 1))}, j.page.Size)
			wants, all = append(wants, raster.Want{Region: stored, Size: stored.Size(), FullChroma: true}), all.Union(stored)
		}
		if all.Empty() {
			return nil
		}
		if j.page.Vector && raster.Bytes(all.Size(), 1) > maxDrawn {
			return outOfRange("the points are too far apart for one call on a drawing: the box around them may have %d pixels", maxDrawn)
		}
		var scalers fanOut
		for _, want := range wants {
			scalers = append(scalers, resample.New(want, 1))
		}
		err := j.holding(ctx, func() error {
			return j.page.Decode(ctx, raster.Want{Region: all, Size: all.Size(), FullChroma: true}, scalers)
		})
		for i := 0; i < len(points) && err == nil; i++ {
			one := &job{page: j.page, out: &Image{}}
			if one.pixels, err = scalers[i].Image(); err == nil {
				err = toSRGB(ctx, one)
				j.out.Samples = append(j.out.Samples, Sample{points[i], one.pixels.NRGBA().NRGBAAt(0, 0)})
			}
		}
		return err
	}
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

func (fanOut) Warn(raster.Caveats) {}
