package webp

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"image"

	"golang.org/x/image/webp"

	"viewimage/prep/internal/raster"
)

// picture is a still, or one frame.
type picture struct {
	size          image.Point
	pixels, alpha chunk
}

// newPicture finds the pixels, which are lossy (VP8) or lossless (VP8L). Lossy ones have any alpha in a chunk before.
func newPicture(chunks []chunk) (*picture, error) {
	p := &picture{}
	for _, c := range chunks {
		switch c.name {
		case "ALPH":
			p.alpha = c
		case "VP8 ", "VP8L":
			// The size in the bitstream counts: it is what gets allocated.
			start := chunk{c.name, c.body[:min(len(c.body), 32)]}
			config, err := webp.DecodeConfig(bytes.NewReader(riff(start)))
			p.pixels, p.size = c, image.Pt(config.Width, config.Height)
			return p, err
		}
	}
	return nil, errors.New("it has no pixel data")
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

func (p *picture) decode(ctx context.Context) (image.Image, error) {
	m, err := webp.Decode(raster.Reader(ctx, p.file()))
	switch m := m.(type) {
	case *image.YCbCr:
		expandRange(m)
	case *image.NYCbCrA:
		expandRange(&m.YCbCr)
	}
	return m, err
}

// expandRange turns VP8's video range, where white is 235, into the full range
// that image.YCbCr stands for.
func expandRange(m *image.YCbCr) {
	var luma, chroma [256]byte
	// Luma spans the 219 steps from 16, and chroma the 224 around 128. Half of the divisor is added, to round.
	for v := range int32(256) {
		luma[v] = raster.Clamp(((v-16)*255 + 109) / 219)
		chroma[v] = raster.Clamp(((v-128)*255 + 128*224 + 112) / 224)
	}
	for i, v := range m.Y {
		m.Y[i] = luma[v]
	}
	for i := range m.Cb {
		m.Cb[i], m.Cr[i] = chroma[m.Cb[i]], chroma[m.Cr[i]]
	}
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
