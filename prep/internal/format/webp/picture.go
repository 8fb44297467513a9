package webp

import (
	"bytes"
	"context"
	"encoding/binary"
	"image"

	"golang.org/x/image/webp"

	"viewimage/env/fault"
	"viewimage/prep/internal/codec/vp8l"
	"viewimage/prep/internal/raster"
)

// picture is a still, or one frame.
type picture struct {
	size          image.Point
	pixels, alpha chunk
}

// newPicture finds the pixels, which are lossy (VP8) or lossless (VP8L). Lossy ones have any alpha in a chunk before.
// The size in the bitstream counts: it is what gets allocated.
func newPicture(chunks []chunk) (*picture, error) {
	p := &picture{}
	for _, c := range chunks {
		switch c.name {
		case "ALPH":
			p.alpha = c
		case "VP8L":
			size, err := vp8l.Size(c.body)
			p.pixels, p.size = c, size
			return p, err
		case "VP8 ":
			start := chunk{c.name, c.body[:min(len(c.body), 32)]}
			config, err := webp.DecodeConfig(bytes.NewReader(riff(start)))
			p.pixels, p.size = c, image.Pt(config.Width, config.Height)
			return p, fault.Damaged.Wrap(err)
		}
	}
	return nil, fault.Damaged.Errorf("it has no pixel data")
}

func (p *picture) lossy() bool { return p.pixels.name == "VP8 " }

// opaque reports whether the picture cannot have alpha. A lossless one has a bit for that, but it is only a hint.
func (p *picture) opaque() bool { return p.lossy() && p.alpha.body == nil }

// file makes a WebP file of this picture alone.
func (p *picture) file() []byte {
	if !p.lossy() || p.alpha.body == nil {
		return riff(p.pixels)
	}
	// Only the extended format, which starts with a VP8X chunk, can have an alpha chunk.
	const hasAlpha = 0x10
	w, h := p.size.X-1, p.size.Y-1
	header := []byte{hasAlpha, 0, 0, 0, byte(w), byte(w >> 8), 0, byte(h), byte(h >> 8), 0}
	return riff(chunk{"VP8X", header}, p.alpha, p.pixels)
}

// decode returns a frame for an animation's canvas.
func (p *picture) decode(ctx context.Context) (image.Image, error) {
	if p.lossy() {
		return p.decodeLossy(ctx)
	}
	m := image.NewNRGBA(image.Rectangle{Max: p.size})
	rest := m.Pix
	return m, vp8l.Decode(ctx, p.pixels.body, func(rgba []byte) { rest = rest[copy(rest, rgba):] })
}

func (p *picture) streamLossless(ctx context.Context, _ raster.Want, sink raster.Sink) error {
	sink.Start(raster.RGBA, raster.Pixels(p.size))
	return vp8l.Decode(ctx, p.pixels.body, func(rgba []byte) { sink.Row(0, rgba) })
}

// riff makes a WebP file of chunks.
func riff(chunks ...chunk) []byte {
	out := []byte("RIFF....WEBP")
	for _, c := range chunks {
		out = binary.LittleEndian.AppendUint32(append(out, c.name...), uint32(len(c.body)))
		out = append(out, c.body...)
		if len(c.body)%2 == 1 {
			out = append(out, 0)
		}
	}
	binary.LittleEndian.PutUint32(out[4:], uint32(len(out)-8))
	return out
}
