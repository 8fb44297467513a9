package raster

import (
	"image"

	"viewimage/prep/caveat"
)

// Colour is a colour space: a profile, or else the numbers of ITU-T H.273. The
// zero value is sRGB.
type Colour struct {
	ICC                 []byte
	Primaries, Transfer uint8
	Calibration         Calibration // if it has neither
}

// Want says what the rows are for. A decoder may use it to do less work, or
// ignore it and hand on everything.
type Want struct {
	Region     image.Rectangle // in stored pixels
	Size       image.Point     // that Region will be scaled to
	FullChroma bool
}

// Sink takes a picture row by row, from one goroutine at a time.
type Sink interface {
	// Start comes once, with one grid for each plane.
	Start(model Model, grids ...Grid)
	// Row takes the next row of a plane, top first. It neither changes nor
	// keeps pix.
	Row(plane int, pix []byte)
	// Warn adds what the decoder has found out to the header's caveats. It may come at any time.
	Warn(found caveat.Set)
}

// Drawn is sink, for a picture of just the region and size that are wanted.
func Drawn(want Want, sink Sink) Sink { return drawn{sink, want} }

type drawn struct {
	Sink
	want Want
}

func (d drawn) Start(model Model, grids ...Grid) {
	r, size := d.want.Region, d.want.Size
	d.Sink.Start(model, Grid{
		Size: grids[0].Size, Left: float64(r.Min.X), Top: float64(r.Min.Y),
		StepX: float64(r.Dx()) / float64(size.X), StepY: float64(r.Dy()) / float64(size.Y),
	})
}

// Grid places the samples of a plane on the stored picture.
type Grid struct {
	Size         image.Point // in samples
	Left, Top    float64     // the first sample's corner, in pixels
	StepX, StepY float64     // pixels to a sample
	Subsampled   bool        // the file has less of this plane than of the first
}

// Pixels is the grid with one sample for each pixel.
func Pixels(size image.Point) Grid { return Grid{Size: size, StepX: 1, StepY: 1} }

// Subsampled is the grid with one sample for each x by y pixels.
func Subsampled(size image.Point, x, y int) Grid {
	samples := image.Pt((size.X+x-1)/x, (size.Y+y-1)/y)
	return Grid{Size: samples, StepX: float64(x), StepY: float64(y), Subsampled: x*y > 1}
}

// Bytes is the memory that a bitmap of this size takes. It saturates, since
// the size may come from a header that lies.
func Bytes(size image.Point, perPixel int) int64 {
	return int64(min(float64(size.X)*float64(size.Y)*float64(perPixel), 1<<60))
}
