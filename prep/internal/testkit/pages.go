package testkit

import (
	"context"
	"image"
	"time"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

// planeSink collects a picture of one plane. It keeps only the first of a picture that has more.
type planeSink struct{ picture raster.Image }

func (s *planeSink) Start(model raster.Model, grids ...raster.Grid) {
	if model == raster.YCbCr {
		model = raster.Gray
	}
	plane := raster.Plane{Width: grids[0].Size.X, Height: grids[0].Size.Y, Channels: model.Channels()}
	s.picture = raster.Image{Model: model, Planes: []raster.Plane{plane}}
}

func (s *planeSink) Row(plane int, pix []byte) {
	if plane == 0 {
		s.picture.Planes[0].Pix = append(s.picture.Planes[0].Pix, pix...)
	}
}

func (*planeSink) Warn(caveat.Set) {}

// PagePixels decodes the whole of a page, as stored. Of a YCbCr page it gives the luma. It panics if the decoder
// hands on more or fewer bytes than it has announced.
func PagePixels(ctx context.Context, page *document.Page) (*raster.Image, error) {
	var sink planeSink
	want := raster.Want{Region: image.Rectangle{Max: page.Size}, Size: page.Size, FullChroma: true}
	if err := page.Decode(ctx, want, &sink); err != nil {
		return nil, err
	}
	if plane := sink.picture.Planes[0]; len(plane.Pix) != plane.Stride()*plane.Height {
		panic("the rows do not fill the picture")
	}
	return &sink.picture, nil
}

// PageValues lists a page's samples, from row top down.
func PageValues(ctx context.Context, page *document.Page, top int) (all []float64, err error) {
	err = page.Samples.Rows(ctx, top, page.Size.Y, func(_ int, values []float64) { all = append(all, values...) })
	return all, err
}

// ReadSmallPages is the body of a format's fuzzer. It decodes the first and last pages if they are small, and panics
// if one comes out in another size than its header gives.
func ReadSmallPages(ctx context.Context, file *document.Document) {
	for _, index := range []int{0, file.Pages - 1} {
		page, err := file.Page(ctx, index)
		if err != nil {
			continue
		}
		if min(page.Size.X, page.Size.Y) < 1 || page.Memory > 1<<22 || raster.Bytes(page.Size, 1) > 1<<16 {
			continue
		}
		if m, err := PagePixels(ctx, page); err == nil && m.Size() != page.Size {
			panic("the picture is not of the page's size")
		}
		if page.Samples == nil {
			continue
		}
		values, err := PageValues(ctx, page, 0)
		if err == nil && len(values) != page.Size.X*page.Size.Y*page.Samples.Channels {
			panic("the samples do not fill the page")
		}
	}
}

// Times are the start of each frame of a document, and then its end.
func Times(doc *document.Document) (times []time.Duration) {
	for i := range doc.Pages {
		times = append(times, Must(doc.Timeline.Start(context.Background(), i)))
	}
	return append(times, doc.Timeline.Duration)
}
