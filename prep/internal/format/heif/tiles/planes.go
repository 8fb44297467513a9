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

// A word holds red, green and blue in three lanes, so that one addition serves all.
const (
	laneBits     = 21
	fractionBits = 10
	laneRange    = 1 << (laneBits - fractionBits)
	raised       = laneRange / 2 // what each lane holds for 0, so that none is negative
)

// shares gives, for each plane and each value of a sample, what that adds to the lanes.
func (p *planes) shares(s heif.Signal) (tables [3][]int64) {
	zero, scale := [3]float64{0, 128, 128}, [3]float64{1, 1, 1}
	if !s.FullRange {
		zero[0], scale = 16, [3]float64{255.0 / 219, 255.0 / 224, 255.0 / 224}
	}
	if s.Matrix == identityMatrix {
		zero[1], zero[2], scale[1], scale[2] = zero[0], zero[0], scale[0], scale[0]
	}
	weights := matrix(s)
	for plane := range tables {
		tables[plane] = make([]int64, 256<<p.shift)
		for sample := range tables[plane] {
			value := (math.Ldexp(float64(sample), -p.shift) - zero[plane]) * scale[plane]
			for lane := range 3 {
				share := weights[lane][plane] * value
				if plane == 0 {
					share += raised + 0.5
				}
				tables[plane][sample] += int64(math.Round(share*(1<<fractionBits))) << (laneBits * lane)
			}
		}
	}
	return tables
}

func (p *planes) rgba(s heif.Signal) []byte {
	var clamped [laneRange]uint32
	for v := range clamped {
		clamped[v] = uint32(min(max(v-raised, 0), 255))
	}
	tables, out, sums := p.shares(s), raster.NewPlane(p.size, 4), make([]int64, p.size.X)
	for y := range p.size.Y {
		clear(sums)
		for plane, table := range tables {
			p.addShares(sums, p.samples[(plane*p.size.Y+y)*p.stride:], table)
		}
		row := out.Row(y)
		for x, sum := range sums {
			lane := func(i int) uint32 { return clamped[sum>>(laneBits*i+fractionBits)&(laneRange-1)] << (8 * i) }
			binary.LittleEndian.PutUint32(row[4*x:4*x+4], lane(0)|lane(1)|lane(2)|255<<24)
		}
	}
	return out.Pix
}

func (p *planes) addShares(sums []int64, samples []byte, table []int64) {
	if p.shift == 0 {
		table := (*[256]int64)(table)
		for x, sample := range samples[:len(sums)] {
			sums[x] += table[sample]
		}
		return
	}
	for x := range sums {
		sums[x] += table[int(binary.LittleEndian.Uint16(samples[2*x:]))&(len(table)-1)]
	}
}
