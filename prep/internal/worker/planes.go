package worker

import (
	"image"
	"math"
	"slices"

	"viewimage/prep/internal/format/heif"
	"viewimage/prep/internal/raster"
)

type plane struct {
	pix    []byte
	stride int
}

// planes are coded samples. Grey has no chroma, and a step of zero.
type planes struct {
	luma, blue, red plane
	size, step      image.Point
	shift           int // bits past 8; such samples take two bytes
}

// locate lays the planes out as libheif does: each at least 64 samples
// wide, in rows of whole 16 bytes, one after another.
func (p *planes) locate() {
	all := slices.Concat(p.luma.pix, p.blue.pix, p.red.pix)
	stride := (max(p.size.X+p.size.X%2, 64)<<min(p.shift, 1) + 15) &^ 15
	length := stride * p.size.Y
	p.luma, p.blue, p.red = plane{all, stride}, plane{all[length:], stride}, plane{all[2*length:], stride}
	// The library frees its buffer before returning it, so the allocator's links
	// overwrite the first samples. Those below them stand in.
	const overwritten = 24
	copy(p.luma.pix[:overwritten], p.luma.pix[p.luma.stride:])
}

// row reads samples, scaled to 12 bits.
func (p *planes) row(dst []int32, from plane, y int) {
	src := from.pix[y*from.stride:]
	for x := range dst {
		if p.shift == 0 {
			dst[x] = int32(src[x]) << 4
		} else {
			dst[x] = (int32(src[2*x]) | int32(src[2*x+1])<<8) << 4 >> p.shift
		}
	}
}

// lumaShares are those of red and blue, by H.273's matrix number.
var lumaShares = map[uint8][2]float64{
	1:  {0.2126, 0.0722}, // BT.709
	4:  {0.30, 0.11},     // FCC
	7:  {0.212, 0.087},   // SMPTE 240M
	9:  {0.2627, 0.0593}, // BT.2020
	10: {0.2627, 0.0593},
}

const identityMatrix, yCgCoMatrix = 0, 8

// matrix gives red, green and blue from luma, blue chroma and red chroma.
func matrix(s heif.Signal) [3][3]float64 {
	shares, ok := lumaShares[s.Matrix]
	if !ok {
		shares = [2]float64{0.299, 0.114} // BT.601
	}
	r, b := shares[0], shares[1]
	switch s.Matrix {
	case identityMatrix:
		return [3][3]float64{{0, 0, 1}, {1, 0, 0}, {0, 1, 0}}
	case yCgCoMatrix:
		return [3][3]float64{{1, -1, 1}, {1, 1, 0}, {1, -1, -1}}
	}
	g := 1 - r - b
	return [3][3]float64{{1, 0, 2 - 2*r}, {1, -2 * b * (1 - b) / g, -2 * r * (1 - r) / g}, {1, 2 - 2*b, 0}}
}

// rgba converts in fixed point. Samples have 4 bits of fraction and weights have 12, so a product has 16.
func (p *planes) rgba(s heif.Signal) *raster.Image {
	zero, scale := [3]int32{0, 128 << 4, 128 << 4}, [3]float64{1, 1, 1}
	if !s.FullRange {
		zero[0], scale = 16<<4, [3]float64{255.0 / 219, 255.0 / 224, 255.0 / 224}
	}
	if p.step.X == 0 {
		s.Matrix = 1 // any that gives grey
	} else if s.Matrix == identityMatrix {
		zero[1], zero[2], scale[1], scale[2] = zero[0], zero[0], scale[0], scale[0]
	}
	var k [3][3]int32
	for c, weights := range matrix(s) {
		for i, w := range weights {
			k[c][i] = int32(math.Round(w * scale[i] * (1 << 12)))
		}
	}
	m, halve := raster.New(raster.RGBA, p.size), max(p.step.X-1, 0)
	luma := make([]int32, p.size.X)
	chromaWidth := (p.size.X + halve) >> halve
	blue, red := slices.Repeat(zero[1:2], chromaWidth), slices.Repeat(zero[2:], chromaWidth)
	for y := range p.size.Y {
		p.row(luma, p.luma, y)
		if p.step.X > 0 {
			p.row(blue, p.blue, y/p.step.Y)
			p.row(red, p.red, y/p.step.Y)
		}
		out := m.Planes[0].Row(y)
		for x := range luma {
			l, b, r := luma[x]-zero[0], blue[x>>halve]-zero[1], red[x>>halve]-zero[2]
			mix := func(k *[3]int32) byte { return raster.Clamp((k[0]*l + k[1]*b + k[2]*r + 1<<15) >> 16) }
			*(*[4]byte)(out[4*x:]) = [4]byte{mix(&k[0]), mix(&k[1]), mix(&k[2]), 255}
		}
	}
	return m
}
