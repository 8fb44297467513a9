package kernel

import (
	"bytes"
	"encoding/binary"
	"hash/adler32"
)

// Slack is the capacity that rows need past their length for Left, Average and
// Paeth, which may overwrite it in dst.
const Slack = 8

// highBits is the top bit of each byte in a word. Eight bytes are added or subtracted at once without those bits, so
// that no carry crosses into the next byte, and an exclusive or then puts them right.
const highBits = 0x8080808080808080

// Add sets dst to a plus b, byte by byte.
func Add(dst, a, b []byte) {
	a, b = a[:len(dst)], b[:len(dst)]
	n := 0
	if useAVX2 && len(dst) >= 32 {
		n = len(dst) &^ 31
		addAVX2(dst[:n], a, b)
	}
	add(dst[n:], a[n:], b[n:])
}

func add(dst, a, b []byte) {
	i := 0
	for ; i+8 <= len(dst); i += 8 {
		x, y := binary.LittleEndian.Uint64(a[i:]), binary.LittleEndian.Uint64(b[i:])
		low := x&^highBits + y&^highBits
		binary.LittleEndian.PutUint64(dst[i:], low^(x^y)&highBits)
	}
	for ; i < len(dst); i++ {
		dst[i] = a[i] + b[i]
	}
}

// Subtract sets dst to a minus b, byte by byte.
func Subtract(dst, a, b []byte) {
	a, b = a[:len(dst)], b[:len(dst)]
	n := 0
	if useAVX2 && len(dst) >= 32 {
		n = len(dst) &^ 31
		subtractAVX2(dst[:n], a, b)
	}
	subtract(dst[n:], a[n:], b[n:])
}

func subtract(dst, a, b []byte) {
	i := 0
	for ; i+8 <= len(dst); i += 8 {
		x, y := binary.LittleEndian.Uint64(a[i:]), binary.LittleEndian.Uint64(b[i:])
		low := (x | highBits) - y&^highBits // each byte borrows from its own top bit
		binary.LittleEndian.PutUint64(dst[i:], low^(x^^y)&highBits)
	}
	for ; i < len(dst); i++ {
		dst[i] = a[i] - b[i]
	}
}

// SubtractAverage applies PNG's Average filter (PNG, 9.3).
func SubtractAverage(dst, row, above []byte, pixel int) {
	const lowBits = highBits >> 7
	row, above = row[:len(dst)], above[:len(dst)]
	for i := range pixel {
		dst[i] = above[i] / 2
	}
	i := pixel
	for ; i+8 <= len(dst); i += 8 {
		a, b := binary.LittleEndian.Uint64(row[i-pixel:i-pixel+8]), binary.LittleEndian.Uint64(above[i:i+8])
		binary.LittleEndian.PutUint64(dst[i:i+8], a&b+(a^b)&^lowBits>>1) // the shared bits, and half of the others
	}
	for ; i < len(dst); i++ {
		dst[i] = byte((int(row[i-pixel]) + int(above[i])) / 2)
	}
	Subtract(dst, row, dst)
}

// padded checks that a row has n bytes and the slack.
func padded(row []byte, n int) []byte { return row[:n+Slack][:n] }

// Left undoes PNG's Sub filter (PNG, 9.2), on pixels of 1 to 8 bytes.
func Left(dst, src []byte, pixel int) {
	if useAVX2 && pixel > 2 {
		leftAVX2(padded(dst, len(dst)), padded(src, len(dst)), pixel)
	} else {
		left(dst, src, pixel)
	}
}

func left(dst, src []byte, pixel int) {
	src = src[:len(dst)]
	for channel := range pixel {
		var a byte
		for i := channel; i < len(dst); i += pixel {
			a += src[i]
			dst[i] = a
		}
	}
}

// Average undoes PNG's Average filter (PNG, 9.3).
func Average(dst, src, above []byte, pixel int) {
	if useAVX2 && pixel > 2 {
		averageAVX2(padded(dst, len(dst)), padded(src, len(dst)), padded(above, len(dst)), pixel)
	} else {
		average(dst, src, above, pixel)
	}
}

func average(dst, src, above []byte, pixel int) {
	src, above = src[:len(dst)], above[:len(dst)]
	for channel := range pixel {
		var a byte
		for i := channel; i < len(dst); i += pixel {
			a = src[i] + byte((int(a)+int(above[i]))>>1)
			dst[i] = a
		}
	}
}

// Paeth undoes PNG's Paeth filter (PNG, 9.4).
func Paeth(dst, src, above []byte, pixel int) {
	dst, src, above = padded(dst, len(dst)), padded(src, len(dst)), padded(above, len(dst))
	var left, corner uint64 // the pixel before a stretch, and the one above that
	for from := 0; from < len(dst); from += stretchPixels * pixel {
		to := min(from+stretchPixels*pixel, len(dst))
		switch {
		// Once a pixel equals the one above it, the guess for the next is the one above too.
		case (left^corner)<<(64-8*pixel) == 0 && bytes.Equal(src[from:to], zeros[:to-from]):
			copy(dst[from:to], above[from:to])
		case useAVX2 && pixel > 2:
			paethAVX2(dst[from:to], src[from:to], above[from:to], pixel, left, corner)
		default:
			paeth(dst[from:to], src[from:to], above[from:to], pixel, left, corner)
		}
		last := max(to-pixel, 0)
		left, corner = binary.LittleEndian.Uint64(dst[last:][:8]), binary.LittleEndian.Uint64(above[last:][:8])
	}
}

// stretchPixels are looked at together, since most stretches of a screenshot repeat the row above.
const stretchPixels = 64

var zeros [8 * stretchPixels]byte

// In paeth, a is the byte to the left, b the one above, and c above a. The guess is whichever is nearest to a+b-c, and
// the earlier of them in a tie.
func paeth(dst, src, above []byte, pixel int, left, corner uint64) {
	src, above = src[:len(dst)], above[:len(dst)]
	for channel := range pixel {
		a, c := int(byte(left>>(8*channel))), int(byte(corner>>(8*channel)))
		for i := channel; i < len(dst); i += pixel {
			b := int(above[i])
			if b != c { // in flat areas, the guess is a
				toA, toB, toC := max(b-c, c-b), max(a-c, c-a), max(a+b-2*c, 2*c-a-b)
				if toB < toA {
					a, toA = b, toB
				}
				if toC < toA {
					a = c
				}
			}
			a, c = int(byte(a)+src[i]), b
			dst[i] = byte(a)
		}
	}
}

// An Adler-32 is two sums modulo this prime (RFC 1950, 8.2). The low half is 1 plus all bytes. The high half adds up
// the low half after each byte, so it counts each byte as often as its distance from the end.
const adlerModulus = 65521

// adlerWeights are those distances within one vector.
var adlerWeights = func() (w [32]int8) {
	for i := range w {
		w[i] = int8(32 - i)
	}
	return w
}()

// Adler32 is the checksum of a zlib stream.
func Adler32(data []byte) uint32 {
	const run = 4096 // short enough for 32-bit sums
	sum := uint32(1)
	for useAVX2 && len(data) >= 32 {
		n := min(len(data)&^31, run)
		plain, weighted := adlerAVX2(data[:n], &adlerWeights)
		low, high := (plain+1)%adlerModulus, (weighted+uint32(n))%adlerModulus
		sum = JoinAdler32(sum, high<<16|low, n)
		data = data[n:]
	}
	return JoinAdler32(sum, adler32.Checksum(data), len(data))
}

// JoinAdler32 is the checksum of two pieces in a row, the second of n bytes.
func JoinAdler32(first, second uint32, n int) uint32 {
	// The bytes of the first piece, without its starting 1, count n more times in the high half.
	bytesOfFirst := uint64(first&0xffff) + adlerModulus - 1
	low := (bytesOfFirst + uint64(second&0xffff)) % adlerModulus
	high := (uint64(first>>16) + uint64(second>>16) + bytesOfFirst*uint64(n)) % adlerModulus
	return uint32(high<<16 | low)
}
