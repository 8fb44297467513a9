package gif

import (
	"context"
	"encoding/binary"
	"image"
	"slices"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

const (
	batchBytes = 256 << 10 // small enough to stay in the cache between the two cores
	maxBatches = 4
	overrun    = 1 // the bytes that paintRow may write past its pixels
)

// still is the page of a file that has only this frame.
func (f *frame) still(canvas image.Point) *document.Page {
	page := &document.Page{Size: canvas}
	if f.interlaced {
		page.Memory = raster.Bytes(f.bounds.Size(), 1)
	}
	page.Decode = func(ctx context.Context, _ raster.Want, sink raster.Sink) error {
		return f.stream(ctx, canvas, sink)
	}
	return page
}

// stream hands the frame's rows to a sink as they are decoded. Any canvas around the frame is transparent.
func (f *frame) stream(ctx context.Context, canvas image.Point, sink raster.Sink) error {
	model := raster.RGBA
	if f.opaque() && f.bounds.Size() == canvas {
		model = raster.RGB
	}
	sink.Start(model, raster.Pixels(canvas))
	blank := make([]byte, model.Channels()*canvas.X)
	margin := func(rows int) {
		for ; rows > 0 && ctx.Err() == nil; rows-- {
			sink.Row(0, blank)
		}
	}
	margin(f.bounds.Min.Y)
	err := f.readInOrder(ctx, func(next rowReader) error { return f.relay(next, canvas.X, model.Channels(), sink) })
	if err != nil {
		return err
	}
	margin(canvas.Y - f.bounds.Max.Y)
	return ctx.Err()
}

// relay decodes and colours rows of the canvas's width on one core, while the sink takes them on another.
func (f *frame) relay(next rowReader, width, channels int, sink raster.Sink) error {
	type batch struct{ rows []byte }
	stride, rowsLeft, colours := channels*width, f.bounds.Dy(), f.colours()
	height := min(max(batchBytes/stride, 1), rowsLeft)
	batches := make([]*batch, min(maxBatches, (rowsLeft+height-1)/height))
	for i := range batches {
		batches[i] = &batch{make([]byte, height*stride+overrun)}
	}
	fill := func(b *batch) (last bool, err error) {
		count := min(height, rowsLeft)
		b.rows, rowsLeft = b.rows[:count*stride], rowsLeft-count
		for y := range count {
			indices, err := next()
			if err != nil {
				return false, err
			}
			paintRow(b.rows[y*stride+channels*f.bounds.Min.X:cap(b.rows)], indices, colours, channels)
		}
		return rowsLeft == 0, nil
	}
	return raster.Relay(batches, fill, func(b *batch) error {
		for row := range slices.Chunk(b.rows, stride) {
			sink.Row(0, row)
		}
		return nil
	})
}

// paintRow stores each pixel as four bytes, which is fastest. In RGB, the next pixel overwrites the fourth.
func paintRow(dst, indices []byte, colours *[256][4]byte, channels int) {
	put := func(dst []byte, index byte) {
		binary.LittleEndian.PutUint32(dst, binary.LittleEndian.Uint32(colours[index][:]))
	}
	// Four at a time share their checks of bounds.
	for ; channels == 3 && len(indices) >= 4 && len(dst) >= 13; dst, indices = dst[12:], indices[4:] {
		put(dst, indices[0])
		put(dst[3:], indices[1])
		put(dst[6:], indices[2])
		put(dst[9:], indices[3])
	}
	for x, index := range indices {
		put(dst[channels*x:channels*x+4], index)
	}
}
