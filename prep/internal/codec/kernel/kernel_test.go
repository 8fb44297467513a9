package kernel

import (
	"bytes"
	"hash/adler32"
	"math"
	"math/rand/v2"
	"testing"
)

// repeat runs a seeded check. Its random bytes have the slack that filters need.
func repeat(t *testing.T, check func(r *rand.Rand, random func(n int) []byte) bool) {
	t.Logf("kernels: %s", Name())
	for seed := range uint64(2000) {
		r := rand.New(rand.NewPCG(seed, 0))
		levels := []int{2, 4, 256}[seed%3] // few levels give extremes and ties
		random := func(n int) []byte {
			data := make([]byte, n, n+Slack)
			for i := range data {
				data[i] = byte(r.IntN(levels) * 255 / (levels - 1))
			}
			return data
		}
		if !check(r, random) {
			t.Fatalf("seed %d", seed)
		}
	}
}

// agree runs two kernels on copies of dst, and compares all of it.
func agree(dst []byte, a, b func(dst []byte)) bool {
	other := append(make([]byte, 0, cap(dst)), dst...)
	a(dst)
	b(other)
	return bytes.Equal(dst, other)
}

func TestConvolve(t *testing.T) {
	repeat(t, func(r *rand.Rand, random func(int) []byte) bool {
		width, weights := 1+r.IntN(100), make([]int16, 2+2*r.IntN(8))
		for i := range weights {
			weights[i] = int16(r.IntN(14000) - 5000)
		}
		stride := width + r.IntN(9)
		src := random(stride * len(weights))
		byDefinition := func(dst []byte) {
			for x := range width {
				convolve(dst[x:x+1], src[x:], stride, weights)
			}
		}
		return agree(random(width+32), byDefinition,
			func(dst []byte) { Convolve(dst[:width], src, stride, weights) }) &&
			agree(random(width+32), byDefinition, func(dst []byte) { convolve(dst[:width], src, stride, weights) })
	})
}

func TestTranspose(t *testing.T) {
	repeat(t, func(r *rand.Rand, random func(int) []byte) bool {
		width, height := 1+r.IntN(290), 1+r.IntN(36)
		src := random((width + 3) * height)
		byDefinition := func(dst []byte) {
			for i := range width * height {
				dst[i%width*(height+1)+i/width] = src[i/width*(width+3)+i%width]
			}
		}
		return agree(make([]byte, width*(height+1)), byDefinition,
			func(dst []byte) { Transpose(dst, height+1, src, width+3, width, height) })
	})
}

func TestInverse(t *testing.T) {
	repeat(t, func(r *rand.Rand, random func(int) []byte) bool {
		var b Block
		for limit, i := 2<<r.IntN(16), 0; i < 64; i += 1 + r.IntN(9) {
			b[i] = int16(r.IntN(limit) - limit/2)
		}
		return agree(random(80),
			func(dst []byte) { Inverse(dst, 9, &b, 8) },
			func(dst []byte) { inverse8(dst, 9, &b) }) &&
			agree(random(80), func(dst []byte) { Inverse(dst, 9, &b, 4) }, func(dst []byte) { inverse4(dst, 9, &b) })
	})
}

func TestInverseMatchesTheDefinition(t *testing.T) {
	repeat(t, func(r *rand.Rand, _ func(int) []byte) bool {
		var b Block
		for i := range b {
			b[i] = int16(r.IntN(200) - 100)
		}
		size, got := 1<<r.IntN(4), make([]byte, 64)
		Inverse(got, size, &b, size)
		cosine := func(x, u int) float64 {
			return math.Cos(float64((2*x+1)*u)*math.Pi/float64(2*size)) / math.Sqrt(float64(8-4*min(u, 1)))
		}
		for i := range size * size {
			want := 128.0
			for k := range size * size {
				want += float64(b[k/size*8+k%size]) * cosine(i%size, k%size) * cosine(i/size, k/size)
			}
			if math.Abs(float64(got[i])-min(max(want, 0), 255)) > 0.65 {
				return false
			}
		}
		return true
	})
}

func TestForward(t *testing.T) {
	repeat(t, func(r *rand.Rand, random func(int) []byte) bool {
		var table [64]byte
		for limit, i := 1+r.IntN(255), 0; i < 64; i++ {
			table[i] = byte(1 + r.IntN(limit))
		}
		var got, want Block
		src, d := random(80), NewDivisors(&table)
		return Forward(&got, src, 9, d) == forward(&want, src, 9, d) && got == want
	})
}

func TestFilters(t *testing.T) {
	repeat(t, func(r *rand.Rand, random func(int) []byte) bool {
		pixel := 1 + r.IntN(8)
		n := pixel * (1 + r.IntN(40))
		src, above := random(n), random(n)
		return agree(random(n), func(dst []byte) { Add(dst, src, above) }, func(dst []byte) { add(dst, src, above) }) &&
			agree(random(n),
				func(dst []byte) { Subtract(dst, src, above) },
				func(dst []byte) { subtract(dst, src, above) }) &&
			agree(random(n), func(dst []byte) { Left(dst, src, pixel) }, func(dst []byte) { left(dst, src, pixel) }) &&
			agree(random(n),
				func(dst []byte) { Average(dst, src, above, pixel) },
				func(dst []byte) { average(dst, src, above, pixel) }) &&
			agree(random(n),
				func(dst []byte) { Paeth(dst, src, above, pixel) },
				func(dst []byte) { paeth(dst, src, above, pixel, 0, 0) })
	})
}

func TestPaethCopiesOnlyStretchesThatRepeat(t *testing.T) {
	repeat(t, func(r *rand.Rand, random func(int) []byte) bool {
		pixel := 1 + r.IntN(8)
		n := pixel * (1 + r.IntN(6*stretchPixels))
		src, above := random(n), random(n)
		clear(src)
		for range r.IntN(4) { // half of them at the end of a stretch, where they reach into the next
			at := r.IntN(n)
			if r.IntN(2) == 0 {
				at = max(at-at%(pixel*stretchPixels)-1-r.IntN(pixel), 0)
			}
			src[at] = byte(1 + r.IntN(255))
		}
		return agree(random(n),
			func(dst []byte) { Paeth(dst, src, above, pixel) },
			func(dst []byte) { paeth(dst, src, above, pixel, 0, 0) })
	})
}

func TestAverageUndoesSubtractAverage(t *testing.T) {
	repeat(t, func(r *rand.Rand, random func(int) []byte) bool {
		pixel := 1 + r.IntN(4)
		n := pixel * (1 + r.IntN(40))
		row, above, filtered, restored := random(n), random(n), random(n), random(n)
		SubtractAverage(filtered, row, above, pixel)
		average(restored, filtered, above, pixel)
		return bytes.Equal(restored, row)
	})
}

func TestAdler32(t *testing.T) {
	repeat(t, func(r *rand.Rand, random func(int) []byte) bool {
		data := append(random(r.IntN(100)), bytes.Repeat([]byte{255}, r.IntN(20000))...)
		cut := r.IntN(len(data) + 1)
		return JoinAdler32(Adler32(data[:cut]), Adler32(data[cut:]), len(data)-cut) == adler32.Checksum(data)
	})
}
