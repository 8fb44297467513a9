package paper

import (
	"image"
	"slices"
)

// The filters here take and return pictures at the origin whose rows have no padding.

// across returns, for each pixel, the greatest value within reach of it in its row. The time does not grow with
// reach: a window is the end of one block and the start of the next (van Herk's method).
func across(m *image.Gray, reach int) *image.Gray {
	out, width, window := image.NewGray(m.Rect), m.Stride, 2*reach+1
	padded := make([]byte, (width/window+2)*window)
	fromStart, toEnd := slices.Clone(padded), slices.Clone(padded)
	for row := 0; row < len(m.Pix); row += width {
		copy(padded[reach:], m.Pix[row:row+width])
		for block := 0; block < len(padded); block += window {
			var forward, backward byte
			for i, j := block, block+window-1; j >= block; i, j = i+1, j-1 {
				forward, backward = max(forward, padded[i]), max(backward, padded[j])
				fromStart[i], toEnd[j] = forward, backward
			}
		}
		for x := range width {
			out.Pix[row+x] = max(toEnd[x], fromStart[x+window-1])
		}
	}
	return out
}

// down is [across] for columns.
func down(m *image.Gray, reach int) *image.Gray { return transposed(across(transposed(m), reach)) }

// around is [across] for a square.
func around(m *image.Gray, reach int) *image.Gray { return down(across(m, reach), reach) }

// closed fills in whatever is dark and too small to survive the spreading of the light.
func closed(m *image.Gray, spread func(*image.Gray, int) *image.Gray, reach int) *image.Gray {
	return invert(spread(invert(spread(m, reach)), reach))
}

// invert changes m and returns it.
func invert(m *image.Gray) *image.Gray {
	for i, v := range m.Pix {
		m.Pix[i] = ^v
	}
	return m
}

func transposed(m *image.Gray) *image.Gray {
	const band = 32 // rows, few enough to stay in the cache
	width, height := m.Rect.Dx(), m.Rect.Dy()
	out := image.NewGray(image.Rect(0, 0, height, width))
	for top := 0; top < height; top += band {
		for x := range width {
			for y := top; y < min(top+band, height); y++ {
				out.Pix[x*height+y] = m.Pix[y*width+x]
			}
		}
	}
	return out
}

// smoothed blurs by about 0.7 pixels.
func smoothed(m *image.Gray) *image.Gray {
	for range 2 {
		m = transposed(m)
		for row := range slices.Chunk(m.Pix, m.Stride) {
			before := int(row[0])
			for x, v := range row {
				row[x] = byte((before + 2*int(v) + int(row[min(x+1, len(row)-1)]) + 2) / 4)
				before = int(v)
			}
		}
	}
	return m
}
