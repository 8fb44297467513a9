package kernel

import "encoding/binary"

// WeightBits is the precision of weights: they add up to 1<<WeightBits.
const WeightBits = 14

// Convolve sets dst to the weighted sum of rows of src, which are stride bytes
// apart. The number of weights is even.
func Convolve(dst, src []byte, stride int, weights []int16) {
	const step = 32
	if !useAVX2 && !useNEON || len(dst) < step {
		convolve(dst, src, stride, weights)
		return
	}
	// Check the bounds, and that the weights come in pairs. The last vector overlaps the one before it.
	_, _ = src[(len(weights)-1)*stride+len(dst)-1], weights[(len(weights)-1)|1]
	convolveSIMD(dst[:len(dst)&^(step-1)], src, stride, weights)
	if last := len(dst) - step; last%step != 0 {
		convolveSIMD(dst[last:], src[last:], stride, weights)
	}
}

// convolve works on eight bytes at once, two to a 64-bit sum. The bias keeps a
// negative lower half from borrowing from the upper.
func convolve(dst, src []byte, stride int, weights []int16) {
	const (
		half  = 1 << (WeightBits - 1) // for rounding
		bias  = 1 << 30
		start = (bias+half)<<32 | (bias + half)
		pair  = 0x000000ff_000000ff // bytes 0 and 4 of a word
	)
	x := 0
	for ; x+8 <= len(dst); x += 8 {
		var a, b, c, d uint64 = start, start, start, start
		at := x
		for _, weight := range weights {
			v, w := binary.LittleEndian.Uint64(src[at:at+8]), uint64(weight)
			a += (v & pair) * w
			b += (v >> 8 & pair) * w
			c += (v >> 16 & pair) * w
			d += (v >> 24 & pair) * w
			at += stride
		}
		out := (*[8]byte)(dst[x:])
		for i, sums := range [4]uint64{a, b, c, d} {
			out[i], out[i+4] = clamp((int32(sums)-bias)>>WeightBits), clamp((int32(sums>>32)-bias)>>WeightBits)
		}
	}
	for ; x < len(dst); x++ {
		sum := int32(half)
		for k, weight := range weights {
			sum += int32(weight) * int32(src[k*stride+x])
		}
		dst[x] = clamp(sum >> WeightBits)
	}
}

func clamp(v int32) byte { return byte(min(max(v, 0), 255)) }

// Transpose turns height rows of width bytes in src into width rows of dst.
func Transpose(dst []byte, dstStride int, src []byte, srcStride, width, height int) {
	const tile = 16
	if !useAVX2 && !useNEON || width < tile || height < tile {
		transpose(dst, dstStride, src, srcStride, width, height)
		return
	}
	_, _ = dst[(width-1)*dstStride+height-1], src[(height-1)*srcStride+width-1]
	// Strips keep both sides in the cache. The last tiles overlap those before.
	const strip = 16 * tile
	for left := 0; left < width; left += strip {
		for top := 0; top < height; top += tile {
			y := min(top, height-tile)
			if tiles := min(width-left, strip) / tile; tiles > 0 {
				transposeSIMD(dst[left*dstStride+y:], dstStride, src[y*srcStride+left:], srcStride, tiles)
			}
			if x := width - tile; left+strip > width && x%tile != 0 {
				transposeSIMD(dst[x*dstStride+y:], dstStride, src[y*srcStride+x:], srcStride, 1)
			}
		}
	}
}

// transpose moves four rows at a time, so that each store is a word.
func transpose(dst []byte, dstStride int, src []byte, srcStride, width, height int) {
	row := func(y int) []byte { return src[y*srcStride:][:width] }
	y := 0
	for ; y+4 <= height; y += 4 {
		a, b, c, d := row(y), row(y+1), row(y+2), row(y+3)
		for x := range width {
			at := x*dstStride + y
			column := uint32(a[x]) | uint32(b[x])<<8 | uint32(c[x])<<16 | uint32(d[x])<<24
			binary.LittleEndian.PutUint32(dst[at:at+4], column)
		}
	}
	for ; y < height; y++ {
		for x, v := range row(y) {
			dst[x*dstStride+y] = v
		}
	}
}
