package raster

import (
	"bytes"
	"context"
	"image"
	"io"

	"github.com/disintegration/imaging"
)

// Emit hands the rows of a library's image to a sink.
func Emit(ctx context.Context, m image.Image, sink Sink) error {
	size := m.Bounds().Size()
	rows := func(plane int, pix []byte, stride int, size image.Point, channels int) {
		for y := 0; y < size.Y && ctx.Err() == nil; y++ {
			sink.Row(plane, pix[y*stride:][:size.X*channels])
		}
	}
	interleaved := func(model Model, pix []byte, stride int) {
		sink.Start(model, Pixels(size))
		rows(0, pix, stride, size, model.Channels())
	}
	switch m := m.(type) {
	case *image.Gray:
		interleaved(Gray, m.Pix, m.Stride)
	case *image.NRGBA:
		interleaved(RGBA, m.Pix, m.Stride)
	case *image.CMYK:
		interleaved(CMYK, m.Pix, m.Stride)
	case *image.YCbCr:
		step := ChromaStep(m.SubsampleRatio)
		chroma := Subsampled(size, step.X, step.Y)
		sink.Start(YCbCr, Pixels(size), chroma, chroma)
		rows(0, m.Y, m.YStride, size, 1)
		rows(1, m.Cb, m.CStride, chroma.Size, 1)
		rows(2, m.Cr, m.CStride, chroma.Size, 1)
	default:
		// A band at a time, so that no second bitmap is made.
		const height = 32
		sink.Start(RGBA, Pixels(size))
		for b := m.Bounds(); !b.Empty() && ctx.Err() == nil; b.Min.Y += height {
			band := Crop(m, image.Rect(b.Min.X, b.Min.Y, b.Max.X, b.Min.Y+height))
			rows(0, band.Pix, band.Stride, band.Rect.Size(), 4)
		}
	}
	return ctx.Err()
}

// Crop copies a part of a library's image. Left to itself, imaging takes YCbCr with alpha a pixel at a time, through an
// interface.
func Crop(m image.Image, part image.Rectangle) *image.NRGBA {
	withAlpha, ok := m.(*image.NYCbCrA)
	if !ok {
		return imaging.Crop(m, part)
	}
	part = part.Intersect(m.Bounds())
	out := imaging.Crop(&withAlpha.YCbCr, part)
	for y := range part.Dy() {
		row := out.Pix[y*out.Stride:]
		for x, alpha := range withAlpha.A[withAlpha.AOffset(part.Min.X, part.Min.Y+y):][:part.Dx()] {
			row[4*x+3] = alpha
		}
	}
	return out
}

// ChromaStep is the pixels that share a chroma sample.
func ChromaStep(ratio image.YCbCrSubsampleRatio) image.Point { return chromaSteps[ratio] }

var chromaSteps = map[image.YCbCrSubsampleRatio]image.Point{
	image.YCbCrSubsampleRatio444: {1, 1},
	image.YCbCrSubsampleRatio422: {2, 1},
	image.YCbCrSubsampleRatio420: {2, 2},
	image.YCbCrSubsampleRatio440: {1, 2},
	image.YCbCrSubsampleRatio411: {4, 1},
	image.YCbCrSubsampleRatio410: {4, 2},
}

// Reader reads data until ctx ends, which is how a library's decoder is stopped.
func Reader(ctx context.Context, data []byte) io.Reader {
	return stoppable{ctx, bytes.NewReader(data)}
}

type stoppable struct {
	ctx context.Context
	r   io.Reader
}

func (s stoppable) Read(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.r.Read(p)
}
