package gif

import (
	"context"
	"image"
	"image/color"
	"time"

	"viewimage/prep/internal/format/anim"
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
