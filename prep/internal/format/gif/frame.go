package gif

import (
	"context"
	"image"
	"image/color"
	"time"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/anim"
	"viewimage/prep/internal/raster"
)

const noIndex = -1

// frame is one image, with what the blocks before it say of it.
type frame struct {
	bounds      image.Rectangle
	screenWidth int
	interlaced  bool
	disposal    anim.Disposal
	delay       time.Duration // as stated

	palette     []byte // red, green and blue in turn
	transparent int    // an index, or noIndex

	codeSize  int    // the bits of an LZW literal
	subBlocks []byte // the LZW stream, in pieces
}

func (f *frame) opaque() bool { return f.transparent == noIndex }

// colours gives the RGBA of every index. Those past the palette are opaque black, as in browsers.
func (f *frame) colours() *[256][4]byte {
	var table [256][4]byte
	for i := range table {
		if i == f.transparent {
			continue
		}
		if 3*i < len(f.palette) {
			copy(table[i][:3], f.palette[3*i:])
		}
		table[i][3] = 255
	}
	return &table
}

// decode returns the frame for an animation's canvas.
func (f *frame) decode(ctx context.Context) (image.Image, error) {
	palette := make(color.Palette, 256)
	for i, c := range f.colours() {
		palette[i] = color.NRGBA{c[0], c[1], c[2], c[3]}
	}
	m := image.NewPaletted(image.Rectangle{Max: f.bounds.Size()}, palette)
	return m, f.readInto(ctx, m.Pix)
}

// readInto fills a plane of the frame's size with its indices.
func (f *frame) readInto(ctx context.Context, plane []byte) error {
	return f.readRows(ctx, func(y int, indices []byte) { copy(plane[y*len(indices):], indices) })
}

// readInOrder gives the rows of indices from top to bottom. Only an interlaced frame has to be held for that.
func (f *frame) readInOrder(ctx context.Context, row func(y int, indices []byte)) error {
	if !f.interlaced {
		return f.readRows(ctx, row)
	}
	size := f.bounds.Size()
	plane := make([]byte, size.X*size.Y)
	if err := f.readInto(ctx, plane); err != nil {
		return err
	}
	for y := 0; y < size.Y && ctx.Err() == nil; y++ {
		row(y, plane[y*size.X:][:size.X])
	}
	return ctx.Err()
}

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
	channels, colours := model.Channels(), f.colours()
	// Each pixel is stored as four bytes, which is fastest. In RGB, the next pixel overwrites the fourth.
	buffer := make([]byte, channels*canvas.X+1)
	row, inFrame := buffer[:channels*canvas.X], buffer[channels*f.bounds.Min.X:]
	margin := func(rows int) {
		clear(row)
		for ; rows > 0 && ctx.Err() == nil; rows-- {
			sink.Row(0, row)
		}
	}
	margin(f.bounds.Min.Y)
	err := f.readInOrder(ctx, func(_ int, indices []byte) {
		for x, index := range indices {
			*(*[4]byte)(inFrame[channels*x:]) = colours[index]
		}
		sink.Row(0, row)
	})
	if err != nil {
		return err
	}
	margin(canvas.Y - f.bounds.Max.Y)
	return ctx.Err()
}
