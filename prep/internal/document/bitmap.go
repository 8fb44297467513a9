package document

import (
	"context"
	"image"
	"slices"

	"viewimage/prep/internal/codec/kernel"
	"viewimage/prep/internal/raster"
)

// FromBitmap is the page of upright sRGB pixels that are in memory, with full chroma.
func FromBitmap(m *raster.Image) *Page {
	decode := func(ctx context.Context, want raster.Want, sink raster.Sink) error {
		group := rowsToAverage(want)
		height := (m.Size().Y + group - 1) / group
		grid := raster.Grid{Size: image.Pt(m.Size().X, height), StepX: 1, StepY: float64(group)}
		sink.Start(m.Model, slices.Repeat([]raster.Grid{grid}, len(m.Planes))...)
		weights := slices.Repeat([]int16{int16(1 << kernel.WeightBits / group)}, group)
		for i, plane := range m.Planes {
			mean := make([]byte, plane.Stride())
			for y := 0; y < plane.Height; y += group {
				row := plane.Row(y)
				needed := y+group > want.Region.Min.Y && y < want.Region.Max.Y
				if group > 1 && needed && y+group <= plane.Height {
					kernel.Convolve(mean, plane.Pix[y*plane.Stride():], plane.Stride(), weights)
					row = mean
				}
				sink.Row(i, row)
			}
		}
		return ctx.Err()
	}
	return &Page{Size: m.Size(), Decode: decode}
}

// rowsToAverage is the largest power of two by which the rows that are wanted shrink. Their mean costs a sixth of what
// the resampler's filter does, just as a JPEG is cheaper to decode small.
func rowsToAverage(want raster.Want) int {
	const most = 64
	group := 1
	for group < most && 2*group*want.Size.Y <= want.Region.Dy() {
		group *= 2
	}
	return group
}
