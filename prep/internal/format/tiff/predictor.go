package tiff

import "encoding/binary"

// Predictors, which store differences from the pixel to the left because those compress better.
const (
	noPredictor      = 1
	differences      = 2 // section 14
	floatDifferences = 3 // Adobe's TIFF Technical Note 3
)

// predictorUndoer returns a function that turns a tile's row into plain samples, in place.
func (l *layout) predictorUndoer() func(packed []byte) {
	size, step := l.depth/8, l.interleaved()
	littleEndian := l.order == binary.LittleEndian
	switch {
	case l.predictor == differences && size == 1:
		return func(packed []byte) { sumBytes(packed, step) }
	case l.predictor == differences:
		return func(packed []byte) { sumNumbers(packed, size, step, littleEndian) }
	case l.predictor == floatDifferences:
		sorted := make([]byte, l.rowBytes())
		return func(packed []byte) {
			copy(sorted, packed)
			sumBytes(sorted, step)
			gatherBytes(packed, sorted, size, littleEndian)
		}
	}
	return func([]byte) {}
}

// sumBytes adds to each byte the one that is step before it.
func sumBytes(row []byte, step int) {
	for i := step; i < len(row); i++ {
		row[i] += row[i-step]
	}
}

// sumNumbers is sumBytes for numbers of size bytes. It adds them by hand, from the lowest byte up.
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
