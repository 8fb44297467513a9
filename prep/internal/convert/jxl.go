package convert

import (
	"bytes"
	"encoding/binary"
	"image"
)

const jxlSignature = "\xff\x0a"

// jxlRatios are the shapes that a header can name in place of a width. The first means that a width follows.
var jxlRatios = [8]image.Point{{}, {1, 1}, {12, 10}, {4, 3}, {3, 2}, {16, 9}, {5, 4}, {2, 1}}

// JXLSize reads the size from the header of a JPEG XL file (SizeHeader in ISO/IEC 18181-1), so that limits can be
// checked before a converter runs. It is zero if the header is not found.
func JXLSize(data []byte) image.Point {
	stream := jxlCodestream(data)
	if stream == nil {
		return image.Point{}
	}
	at := 8 * len(jxlSignature)
	bits := func(n int) (v int) { // The lowest bit comes first, and zeros follow the end.
		for i := range n {
			if at/8 < len(stream) {
				v |= int(stream[at/8]>>(at%8)&1) << i
			}
			at++
		}
		return v
	}
	inEighths := bits(1) == 1
	side := func() int {
		if inEighths {
			return 8 * (bits(5) + 1)
		}
		length := [4]int{9, 13, 18, 30}[bits(2)]
		return bits(length) + 1
	}
	height := side()
	if ratio := jxlRatios[bits(3)]; ratio.X > 0 {
		return image.Pt(height*ratio.X/ratio.Y, height)
	}
	return image.Pt(side(), height)
}

// jxlCodestream skips the boxes that may come before the coded picture. It returns nil if there is no picture.
func jxlCodestream(data []byte) []byte {
	for !bytes.HasPrefix(data, []byte(jxlSignature)) {
		if len(data) < 20 {
			return nil
		}
		skip, header := uint64(binary.BigEndian.Uint32(data)), uint64(8)
		if skip == 1 { // The true length follows, in 64 bits.
			skip, header = binary.BigEndian.Uint64(data[8:]), 16
		}
		switch string(data[4:8]) {
		case "jxlc":
			skip = header
		case "jxlp": // A part of the codestream starts with its number.
			skip = header + 4
		}
		if skip < 8 || skip > uint64(len(data)) {
			return nil
		}
		data = data[skip:]
	}
	return data
}
