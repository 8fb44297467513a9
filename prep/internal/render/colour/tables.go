package colour

import (
	"math"
	"sync"

	"viewimage/prep/internal/raster"
)

// Linear light is in a fixed point that has room for colours beyond sRGB's. Each channel's share of a colour
// lies between -1 and 3, and is raised by 1, so the sum of three is positive and fits 16 bits.
const (
	one  = 5400
	zero = 3 * one
)

// encoding gives the sRGB sample for such a sum, clipped.
var encoding = sync.OnceValue(func() *[1 << 16]byte {
	var table [1 << 16]byte
	for i := zero; i < len(table); i++ {
		table[i] = 255
		if i < zero+one {
			table[i] = byte(255*encodeSRGB(float64(i-zero)/one) + 0.5)
		}
	}
	return &table
})

// fromMatrix is for spaces whose channels add up in linear light, so that three
// look-ups give a pixel. It returns nil for one that cannot be told from sRGB.
func fromMatrix(toLinear func(vector) vector) *Transform {
	var shares [3][256]uint64 // 16 bits each for red, green and blue
	black := toLinear(vector{})
	for c := range shares {
		for level := range shares[c] {
			var v vector
			v[c] = float64(level) / 255
			for i, light := range toLinear(v) {
				// Each share holds all of black, which their sum must hold only once.
				share := min(max(light-black[i]*2/3, -1), 3)
				shares[c][level] += uint64(int64(math.Round(share*one))+zero/3) << (16 * i)
			}
		}
	}
	encoded := encoding()
	t := &Transform{convert: func(pixels []byte) {
		for i := 0; i+4 <= len(pixels); i += 4 {
			p := pixels[i : i+4]
			light := shares[0][p[0]] + shares[1][p[1]] + shares[2][p[2]]
			p[0], p[1], p[2] = encoded[uint16(light)], encoded[uint16(light>>16)], encoded[uint16(light>>32)]
		}
	}}
	if t.changesNothing() {
		return nil
	}
	return t
}

// changesNothing allows for the rounding in the many sRGB profiles in use.
func (t *Transform) changesNothing() bool {
	levels := []byte{30, 60, 128, 200, 255}
	for i := range 5 * 5 * 5 {
		before := [4]byte{levels[i%5], levels[i/5%5], levels[i/25]}
		after := before
		t.convert(after[:])
		for c := range 3 {
			if max(before[c], after[c])-min(before[c], after[c]) > 1 {
				return false
			}
		}
	}
	return true
}

// fromGrid samples any space on a grid, and interpolates within its simplexes. From the lowest corner of a pixel's
// cell, it steps along each axis in the order of falling fractions, and adds that fraction of each step's change.
func fromGrid(channels int, toSRGB func([4]float64) vector) *Transform {
	points := map[int]int{3: 33, 4: 17}[channels]
	strides := [5]int{1, points, points * points, points * points * points, points * points * points * points}
	grid := make([][3]int32, strides[channels])
	raster.Bands(len(grid), 4096, func(from, to int) {
		for i := from; i < to; i++ {
			var in [4]float64
			for c := range channels {
				in[c] = float64(i/strides[c]%points) / float64(points-1)
			}
			for c, v := range toSRGB(in) {
				grid[i][c] = int32(min(max(v, 0), 1)*255*256 + 0.5)
			}
		}
	})
	t := &Transform{inks: channels == 4, convert: func(pixels []byte) {
		for ; len(pixels) >= 4; pixels = pixels[4:] {
			// Each key is a channel's fraction above its stride, so that sorting keeps them together.
			var keys [4]int
			at := 0
			for c := range channels {
				position := int(pixels[c]) * (points - 1)
				cell := min(position/255, points-2)
				at += cell * strides[c]
				keys[c] = (position-255*cell)<<16 | strides[c]
			}
			// Five exchanges sort four keys.
			for _, pair := range [...][2]int{{0, 1}, {2, 3}, {0, 2}, {1, 3}, {1, 2}} {
				keys[pair[0]], keys[pair[1]] = max(keys[pair[0]], keys[pair[1]]), min(keys[pair[0]], keys[pair[1]])
			}
			r, g, b := 255*grid[at][0], 255*grid[at][1], 255*grid[at][2]
			for _, key := range keys {
				fraction, stride := int32(key>>16), key&0xffff
				from, to := &grid[at], &grid[at+stride]
				r += fraction * (to[0] - from[0])
				g += fraction * (to[1] - from[1])
				b += fraction * (to[2] - from[2])
				at += stride
			}
			const unit = 255 * 256
			pixels[0], pixels[1], pixels[2] = byte((r+unit/2)/unit), byte((g+unit/2)/unit), byte((b+unit/2)/unit)
			if channels == 4 {
				pixels[3] = 255
			}
		}
	}}
	if channels == 3 && t.changesNothing() {
		return nil
	}
	return t
}
