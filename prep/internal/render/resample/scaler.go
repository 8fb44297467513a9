// Package resample crops and scales a picture that comes row by row, with a
// separable Lanczos3 filter. It holds a few rows and the result, never the source.
package resample

import (
	"context"
	"image"
	"io"
	"slices"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

// maxRing bounds the rows that the vertical pass holds at the source's width.
const maxRing = 16 << 20

// Scaler is a raster.Sink.
type Scaler struct {
	want        raster.Want
	orientation raster.Orientation
	result      raster.Image
	planes      []*plane

	premultiplied bool
	caveats       caveat.Set
}

// plane is the work on one plane of the picture.
type plane struct {
	x, y  *axis
	first stage
	given int // rows so far, wanted or not
}

// New returns a Scaler that makes what want asks for, ready for its orientation to be applied.
func New(want raster.Want, orientation raster.Orientation) *Scaler {
	return &Scaler{want: want, orientation: orientation}
}

// Start implements raster.Sink.
func (s *Scaler) Start(model raster.Model, grids ...raster.Grid) {
	s.result, s.planes = raster.Image{Model: model}, nil // a second decoder starts afresh
	channels := model.Channels()
	flipX, flipY, _ := s.orientation.Moves()
	for i, g := range grids {
		span := 1 // output pixels to a sample
		if i > 0 && model == raster.YCbCr && g.Subsampled && !s.want.FullChroma {
			span = 2
		}
		// The region, measured in this plane's samples.
		region := s.want.Region
		left, width := (float64(region.Min.X)-g.Left)/g.StepX, float64(region.Dx())/g.StepX
		top, height := (float64(region.Min.Y)-g.Top)/g.StepY, float64(region.Dy())/g.StepY
		p := &plane{
			x: fit(g.Size.X, left, width, s.want.Size.X, span, flipX),
			y: fit(g.Size.Y, top, height, s.want.Size.Y, span, flipY),
		}
		out := raster.NewPlane(image.Pt(p.x.count, p.y.count), channels)
		last := &collector{out.Pix, out.Stride()}
		// The vertical pass is the cheaper, so it takes the full-size rows.
		if stride := (p.x.to - p.x.from) * channels; stride*p.y.taps <= maxRing {
			p.first = newVertical(p.y, stride, newHorizontal(p.x, channels, p.y.count, last))
		} else {
			p.first = newHorizontal(p.x, channels, p.y.to-p.y.from, newVertical(p.y, out.Stride(), last))
		}
		s.planes, s.result.Planes = append(s.planes, p), append(s.result.Planes, out)
	}
}

// fit makes the axis for a length of input that becomes a number of pixels. An
// odd number leaves half a chroma sample over, which must lie at the far end
// once the picture is upright.
func fit(n int, start, length float64, pixels, span int, flipped bool) *axis {
	step, count := length/float64(pixels), (pixels+span-1)/span
	if flipped {
		start -= float64(count*span-pixels) * step
	}
	return newAxis(n, start, step*float64(span), count)
}

// Row implements raster.Sink.
func (s *Scaler) Row(index int, pix []byte) {
	p := s.planes[index]
	p.given++
	if p.given <= p.y.from || p.given > p.y.to {
		return
	}
	row := p.first.next()
	copy(row, pix[p.x.from*s.result.Model.Channels():])
	// Otherwise the colour of invisible pixels would bleed into visible ones.
	if s.result.Model == raster.RGBA && p.x.taps+p.y.taps > 0 && !raster.Opaque(row) {
		raster.Premultiply(row)
		s.premultiplied = true
	}
	p.first.done()
}

// Warn implements raster.Sink.
func (s *Scaler) Warn(found caveat.Set) { s.caveats.Add(found...) }

// Image returns the result, once all rows have come.
func (s *Scaler) Image() (*raster.Image, error) {
	if len(s.planes) == 0 {
		return nil, io.ErrUnexpectedEOF
	}
	for _, p := range s.planes {
		if p.given < p.y.to {
			return nil, io.ErrUnexpectedEOF
		}
	}
	if s.premultiplied {
		raster.Unpremultiply(s.result.Planes[0].Pix)
	}
	return &s.result, nil
}

// Scale scales a picture that is in memory, and has full chroma.
func Scale(m *raster.Image, want raster.Want) *raster.Image {
	s := New(want, 1)
	s.Start(m.Model, slices.Repeat([]raster.Grid{raster.Pixels(m.Size())}, len(m.Planes))...)
	for i, p := range m.Planes {
		for y := range p.Height {
			s.Row(i, p.Row(y))
		}
	}
	scaled, _ := s.Image() // all rows have come
	return scaled
}

// Decode makes what want asks for of a page, ready for an orientation to be applied. It also gives all that the decoder
// has warned of.
func Decode(
	ctx context.Context, page *document.Page, want raster.Want, orientation raster.Orientation,
) (*raster.Image, caveat.Set, error) {
	s := New(want, orientation)
	if err := page.Decode(ctx, want, s); err != nil {
		return nil, nil, err
	}
	m, err := s.Image()
	return m, s.caveats, err
}

// Whole decodes a source at full size, as it is stored.
func Whole(ctx context.Context, source *document.Page) (*raster.Image, error) {
	want := raster.Want{Region: image.Rectangle{Max: source.Size}, Size: source.Size, FullChroma: true}
	m, caveats, err := Decode(ctx, source, want, 1)
	if caveats.Has(caveat.RowsMissing) {
		return nil, io.ErrUnexpectedEOF // the caller could not tell the grey rows from real ones
	}
	return m, err
}
