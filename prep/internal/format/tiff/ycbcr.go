package tiff

import (
	"image"
	"io"

	"viewimage/env/fault"
)

// blocks turns YCbCr that is not inside JPEG into RGB, a whole row to each Read.
// Each block has its luma samples, and then one of each chroma (section 21).
type blocks struct {
	plain io.Reader
	block image.Point // the pixels that share their chroma
	band  []byte      // one row of blocks
	y     int

	weights []float64 // of red, green and blue in luma
	ranges  []float64 // the codes of zero and of full scale, for Y, Cb and Cr
}

func (l *layout) newBlocks(plain io.Reader) (io.Reader, error) {
	b := &blocks{
		plain:   plain,
		block:   image.Pt(2, 2), // these three are the defaults
		weights: l.fractions(lumaCoefficients, 0.299, 0.587, 0.114),
		ranges:  l.fractions(referenceRange, 0, 255, 128, 255, 128, 255),
	}
	if b.weights[1] == 0 || b.ranges[0] >= b.ranges[1] || b.ranges[2] >= b.ranges[3] || b.ranges[4] >= b.ranges[5] {
		return nil, fault.Damaged.Errorf("its YCbCr coefficients or ranges are impossible")
	}
	if v := l.values(chromaSubsampling); v.count() == 2 {
		b.block = image.Pt(int(min(v.at(0), 5)), int(min(v.at(1), 5)))
	}
	// A side of a block has 1 to 4 pixels.
	if !b.block.In(image.Rect(1, 1, 5, 5)) || l.value(predictor, 1) != 1 || l.depth != 8 || l.samples != 3 {
		return nil, fault.Unsupported.Errorf("this kind of YCbCr")
	}
	across := (l.tile.X + b.block.X - 1) / b.block.X
	b.band = make([]byte, across*(b.block.X*b.block.Y+2))
	return b, nil
}

func (b *blocks) Read(row []byte) (int, error) {
	if b.y%b.block.Y == 0 {
		if _, err := io.ReadFull(b.plain, b.band); err != nil {
			return 0, err
		}
	}
	lumas := b.block.X * b.block.Y
	for x := range len(row) / 3 {
		samples := b.band[x/b.block.X*(lumas+2):]
		luma := samples[b.y%b.block.Y*b.block.X+x%b.block.X]
		row[3*x], row[3*x+1], row[3*x+2] = b.rgb(luma, samples[lumas], samples[lumas+1])
	}
	b.y++
	return len(row), nil
}

// rgb expands the codes to their full range (section 20), and inverts the equations of section 21.
func (b *blocks) rgb(y, cb, cr byte) (byte, byte, byte) {
	share := func(code byte, channel int) float64 {
		return (float64(code) - b.ranges[2*channel]) / (b.ranges[2*channel+1] - b.ranges[2*channel])
	}
	luma := 255 * share(y, 0)
	red := luma + 127*share(cr, 2)*(2-2*b.weights[0])
	blue := luma + 127*share(cb, 1)*(2-2*b.weights[2])
	green := (luma - b.weights[0]*red - b.weights[2]*blue) / b.weights[1]
	level := func(v float64) byte { return byte(min(max(v, 0), 255) + 0.5) }
	return level(red), level(green), level(blue)
}
