package tiff

import (
	"encoding/binary"

	"viewimage/prep/internal/codec/kernel"
)

// Predictors, which store differences from the pixel to the left because those compress better.
const (
	noPredictor      = 1
	differences      = 2 // section 14
	floatDifferences = 3 // Adobe's TIFF Technical Note 3
)

// predictorUndoer returns a function that turns a tile's row into plain samples. Both rows have readAhead, which it
// may overwrite.
func (l *layout) predictorUndoer() func(plain, stored []byte) {
	size, step := l.depth/8, l.interleaved()
	littleEndian := l.order == binary.LittleEndian
	switch {
	case l.predictor == differences && size == 1:
		return func(plain, stored []byte) { sumBytes(plain, stored, step) }
	case l.predictor == differences && size == 2:
		return func(plain, stored []byte) { sumShorts(plain, stored, step, littleEndian) }
	case l.predictor == differences:
		return func(plain, stored []byte) {
			copy(plain, stored)
			sumNumbers(plain, size, step, littleEndian)
		}
	case l.predictor == floatDifferences:
		sorted := make([]byte, l.rowBytes(), l.rowBytes()+readAhead)
		return func(plain, stored []byte) {
			sumBytes(sorted, stored, step)
			gatherBytes(plain, sorted, size, littleEndian)
		}
	}
	return func(plain, stored []byte) { copy(plain, stored) }
}

// sumBytes adds to each byte the sum that is step before it, as PNG's Sub filter does.
func sumBytes(sums, row []byte, step int) {
	const widestPixel = 8 // that the kernel takes
	if step <= widestPixel {
		kernel.Left(sums, row, step)
		return
	}
	for i := copy(sums, row[:step]); i < len(row); i++ {
		sums[i] = row[i] + sums[i-step]
	}
}

// sumShorts is sumBytes for numbers of two bytes.
func sumShorts(sums, row []byte, step int, littleEndian bool) {
	for channel := range step {
		var sum uint16
		for i := 2 * channel; i < len(row); i += 2 * step {
			if littleEndian {
				sum += binary.LittleEndian.Uint16(row[i : i+2])
				binary.LittleEndian.PutUint16(sums[i:i+2], sum)
			} else {
				sum += binary.BigEndian.Uint16(row[i : i+2])
				binary.BigEndian.PutUint16(sums[i:i+2], sum)
			}
		}
	}
}

// sumNumbers is sumBytes for numbers of size bytes, in place. It adds them by hand, from the lowest byte up.
func sumNumbers(row []byte, size, step int, littleEndian bool) {
	lowest, upwards := size-1, -1
	if littleEndian {
		lowest, upwards = 0, 1
	}
	back := step * size
	for start := back; start < len(row); start += size {
		at, carry := start+lowest, uint(0)
		for range size {
			sum := uint(row[at]) + uint(row[at-back]) + carry
			row[at] = byte(sum)
			carry = sum >> 8
			at += upwards
		}
	}
}

// gatherBytes puts numbers together again. sorted has the highest bytes of all of them, then the next, and so on.
func gatherBytes(row, sorted []byte, size int, littleEndian bool) {
	count := len(row) / size
	for rank := range size {
		at := rank
		if littleEndian {
			at = size - 1 - rank
		}
		for i, b := range sorted[rank*count:][:count] {
			row[i*size+at] = b
		}
	}
}
