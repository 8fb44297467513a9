package webp

import (
	"context"
	"image"

	"golang.org/x/image/webp"

	"viewimage/env/fault"
	"viewimage/prep/internal/raster"
)

func (p *picture) decodeLossy(ctx context.Context) (image.Image, error) {
	m, err := webp.Decode(raster.Reader(ctx, p.file()))
	err = fault.Damaged.Wrap(err)
	switch m := m.(type) {
	case *image.YCbCr:
		expandRange(m)
	case *image.NYCbCrA:
		expandRange(&m.YCbCr)
	}
	return m, err
}

func (p *picture) emitLossy(ctx context.Context, want raster.Want, sink raster.Sink) error {
	shown := *p
	if halved := 2*want.Size.X <= want.Region.Dx() && 2*want.Size.Y <= want.Region.Dy(); halved {
		shown.pixels.body = withoutMildDeblocking(p.pixels.body)
	}
	m, err := shown.decodeLossy(ctx)
	if err != nil {
		return err
	}
	return raster.Emit(ctx, m, sink)
}

// expandRange turns VP8's video range, where white is 235, into the full range that image.YCbCr stands for.
func expandRange(m *image.YCbCr) {
	var luma, chroma [256]byte
	// Luma spans the 219 steps from 16, and chroma the 224 around 128. Half of the divisor is added, to round.
	for v := range int32(256) {
		luma[v] = raster.Clamp(((v-16)*255 + 109) / 219)
		chroma[v] = raster.Clamp(((v-128)*255 + 128*224 + 112) / 224)
	}
	const run = 256 << 10
	raster.Bands(len(m.Y), run, func(from, to int) { translate(m.Y[from:to], &luma) })
	raster.Bands(len(m.Cb), run, func(from, to int) {
		translate(m.Cb[from:to], &chroma)
		translate(m.Cr[from:to], &chroma)
	})
}

func translate(samples []byte, table *[256]byte) {
	for ; len(samples) >= 4; samples = samples[4:] {
		s := (*[4]byte)(samples)
		s[0], s[1], s[2], s[3] = table[s[0]], table[s[1]], table[s[2]], table[s[3]]
	}
	for i, v := range samples {
		samples[i] = table[v]
	}
}
