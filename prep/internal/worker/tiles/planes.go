package tiles

import (
	"encoding/binary"
	"image"
	"math"

	"viewimage/prep/internal/format/heif"
	"viewimage/prep/internal/raster"
)

// planes are the coded luma, blue chroma and red chroma, one after another and all of one size.
type planes struct {
	samples []byte
	size    image.Point
	stride  int
	shift   int // bits past 8; such samples take two bytes
}

// row reads samples, scaled to 12 bits, less zero.
func (p *planes) row(dst []int32, plane, y int, zero int32) {
	src := p.samples[(plane*p.size.Y+y)*p.stride:]
	if p.shift == 0 {
		for x, v := range src[:len(dst)] {
			dst[x] = int32(v)<<4 - zero
		}
		return
	}
	for x := range dst {
		dst[x] = int32(binary.LittleEndian.Uint16(src[2*x:]))<<4>>p.shift - zero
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
func (p *planes) rgba(s heif.Signal) []byte {
	zero, scale := [3]int32{0, 128 << 4, 128 << 4}, [3]float64{1, 1, 1}
	if !s.FullRange {
		zero[0], scale = 16<<4, [3]float64{255.0 / 219, 255.0 / 224, 255.0 / 224}
	}
	if s.Matrix == identityMatrix {
		zero[1], zero[2], scale[1], scale[2] = zero[0], zero[0], scale[0], scale[0]
	}
	var k [3][3]int32
	for c, weights := range matrix(s) {
		for i, w := range weights {
			k[c][i] = int32(math.Round(w * scale[i] * (1 << 12)))
		}
	}
	out, width := raster.NewPlane(p.size, 4), p.size.X
	rows := [3][]int32{make([]int32, width), make([]int32, width), make([]int32, width)}
	for y := range p.size.Y {
		for plane, row := range rows {
			p.row(row, plane, y, zero[plane])
		}
		mixRow(out.Row(y), rows[0], rows[1], rows[2], &k)
	}
	return out.Pix
}

func mixRow(dst []byte, luma, blue, red []int32, k *[3][3]int32) {
	blue, red = blue[:len(luma)], red[:len(luma)]
	for x, l := range luma {
		b, r := blue[x], red[x]
		mix := func(k *[3]int32) uint32 { return uint32(min(max((k[0]*l+k[1]*b+k[2]*r+1<<15)>>16, 0), 255)) }
		binary.LittleEndian.PutUint32(dst[4*x:], mix(&k[0])|mix(&k[1])<<8|mix(&k[2])<<16|255<<24)
	}
}
