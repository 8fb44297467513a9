package moments

import (
	"bytes"
	"image"
)

const (
	width, height = 160, 96
	blockSide     = 8
	blockCount    = (width / blockSide) * (height / blockSide)
	blockRowBytes = 3 * blockSide

	noise      = 14   // the most that compression moves a sample of a thumbnail
	fullChange = 1000 // the distance at which a block has plainly changed
)

// Size is that of every thumbnail, whatever the shape of the frames.
var Size = image.Pt(width, height)

func blockRow(pixels []byte, block, y int) []byte {
	const across = width / blockSide
	start := (block/across*blockSide+y)*3*width + block%across*blockRowBytes
	return pixels[start : start+blockRowBytes]
}

func copyBlock(to, from []byte, block int) {
	for y := range blockSide {
		copy(blockRow(to, block, y), blockRow(from, block, y))
	}
}

func differs(a, b []byte, block int) bool {
	for y := range blockSide {
		if beyondNoise(blockRow(a, block, y), blockRow(b, block, y)) {
			return true
		}
	}
	return false
}

// alike reports whether two whole thumbnails show the same.
func alike(a, b []byte) bool {
	for y := range height {
		if beyondNoise(a[y*3*width:][:3*width], b[y*3*width:][:3*width]) {
			return false
		}
	}
	return true
}

func beyondNoise(a, b []byte) bool {
	if bytes.Equal(a, b) {
		return false
	}
	for i, v := range a {
		if d := int(v) - int(b[i]); d > noise || d < -noise {
			return true
		}
	}
	return false
}

func distance(a, b []byte, block int) (sum int) {
	for y := range blockSide {
		other := blockRow(b, block, y)
		for i, v := range blockRow(a, block, y) {
			d := int(v) - int(other[i])
			sum += max(d, -d)
		}
	}
	return sum
}
