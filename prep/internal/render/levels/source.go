package levels

import (
	"context"
	"image"
	"strconv"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render/resample"
)

// source is where a page's values come from: its samples, or else its decoded pixels.
type source struct {
	*document.Samples
	page  *document.Page
	size  image.Point
	found caveat.Set // by the decoder
}

// drawingSide bounds the size at which a drawing's values are surveyed.
const drawingSide = 2048

// newSource gives a palette's colours in place of its indices, unless those are wanted.
func newSource(ctx context.Context, page *document.Page, wantIndices bool) (source, error) {
	if s := page.Samples; s != nil && (wantIndices || !s.Indexed) {
		return source{Samples: s, page: page, size: page.Size}, nil
	}
	size := page.Size
	if longest := max(size.X, size.Y); page.Vector && longest > drawingSide {
		size = image.Pt(max(size.X*drawingSide/longest, 1), max(size.Y*drawingSide/longest, 1))
	}
	if raster.Bytes(size, 4) > raster.MaxMemory {
		return source{}, fault.TooLarge.Errorf("it is %dx%d, and `levels` takes at most %d pixels of this kind of file",
			size.X, size.Y, raster.MaxMemory/4)
	}
	return decoded(ctx, page, raster.Want{Region: image.Rectangle{Max: page.Size}, Size: size})
}

func decoded(ctx context.Context, page *document.Page, want raster.Want) (source, error) {
	want.FullChroma = true
	m, found, err := resample.Decode(ctx, page, want, 1)
	if err != nil {
		return source{}, err
	}
	return source{Samples: SamplesOf(m), page: page, size: want.Size, found: found}, nil
}

// SamplesOf gives a bitmap's values as grey, RGB or RGBA.
func SamplesOf(m *raster.Image) *document.Samples {
	channels, width := 3, m.Size().X
	switch {
	case m.Model == raster.Gray:
		channels = 1
	case m.Transparent():
		channels = 4
	}
	rows := func(ctx context.Context, top, bottom int, row func(int, []float64)) error {
		rgba, values := make([]byte, 4*width), make([]float64, channels*width)
		for y := top; y < bottom && ctx.Err() == nil; y++ {
			m.RGBARow(rgba, y)
			for x := range width {
				for c := range channels {
					values[x*channels+c] = float64(rgba[4*x+c])
				}
			}
			row(y, values)
		}
		return ctx.Err()
	}
	return &document.Samples{Channels: channels, White: 255, Rows: rows}
}

// colours is the number of channels that are not alpha.
func (s source) colours() int { return s.Channels - 1 + s.Channels%2 }

func (s source) hasAlpha() bool { return s.Channels%2 == 0 || s.Alpha != nil }

func (s source) alpha(pixel []float64, opaque float64) byte {
	switch {
	case s.Alpha != nil:
		return s.Alpha(pixel)
	case s.Channels%2 == 1:
		return 255
	case pixel[s.Channels-1] > 0: // and so not NaN
		return byte(255*min(pixel[s.Channels-1]/opaque, 1) + 0.5)
	}
	return 0
}

// isHidden reports whether a pixel is wholly transparent, so that its values mean nothing.
func (s source) isHidden(pixel []float64) bool {
	if s.Alpha != nil {
		return s.Alpha(pixel) == 0
	}
	return s.Channels%2 == 0 && pixel[s.Channels-1] <= 0
}

func (s source) short(v float64) float64 { return Shortest(s.Samples, v) }

// Shortest turns a sample that was stored as a float32 into the float64 that prints as it would: 0.1, and not
// 0.10000000149011612.
func Shortest(s *document.Samples, v float64) float64 {
	if s.Float32 {
		v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', -1, 32), 64) // it reads all that FormatFloat writes
	}
	return v
}
