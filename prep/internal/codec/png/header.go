package png

import (
	"encoding/binary"
	"errors"
	"image"
	"slices"
)

// Colour types (6.1).
const (
	gray      = 0
	rgb       = 2
	indexed   = 3
	grayAlpha = 4
	rgbAlpha  = 6
)

var depths = map[byte][]int{gray: {1, 2, 4, 8, 16}, rgb: {8, 16}, indexed: {1, 2, 4, 8}, grayAlpha: {8, 16}, rgbAlpha: {8, 16}}

// header is all that says how to read the pixel data.
type header struct {
	size                  image.Point
	depth                 int
	colourType            byte
	interlaced            bool
	apple                 bool // Xcode's CgBI: bare deflate, and premultiplied BGRA
	palette, transparency []byte
}

func parseHeader(b []byte) (header, error) {
	if len(b) != 13 || !slices.Contains(depths[b[9]], int(b[8])) || b[10] != 0 || b[11] != 0 || b[12] > 1 {
		return header{}, errors.New("its header is invalid")
	}
	return header{size: point(b), depth: int(b[8]), colourType: b[9], interlaced: b[12] == 1}, nil
}

func point(b []byte) image.Point {
	return image.Pt(int(binary.BigEndian.Uint32(b)), int(binary.BigEndian.Uint32(b[4:])))
}
