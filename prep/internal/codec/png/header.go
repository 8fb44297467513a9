package png

import (
	"encoding/binary"
	"image"
	"slices"

	"viewimage/env/fault"
)

// Colour types (6.1).
const (
	gray      = 0
	rgb       = 2
	indexed   = 3
	grayAlpha = 4
	rgbAlpha  = 6
)

// depths are the bits to a sample that each colour type allows (11.2.1).
var depths = map[byte][]int{
	gray:      {1, 2, 4, 8, 16},
	rgb:       {8, 16},
	indexed:   {1, 2, 4, 8},
	grayAlpha: {8, 16},
	rgbAlpha:  {8, 16},
}

var samplesPerPixel = [...]int{gray: 1, rgb: 3, indexed: 1, grayAlpha: 2, rgbAlpha: 4}

var errHeader = fault.Damaged.Errorf("its header is invalid")

// header is all that says how to read the pixel data.
type header struct {
	size                  image.Point
	depth                 int
	colourType            byte
	interlaced            bool
	apple                 bool // Xcode's CgBI: bare deflate, and premultiplied BGRA
	palette, transparency []byte
}

// parseHeader reads the body of IHDR (11.2.1).
func parseHeader(b []byte) (header, error) {
	if len(b) != 13 {
		return header{}, errHeader
	}
	depth, colourType, compression, filtering, interlacing := int(b[8]), b[9], b[10], b[11], b[12]
	if !slices.Contains(depths[colourType], depth) || compression != 0 || filtering != 0 || interlacing > 1 {
		return header{}, errHeader
	}
	return header{size: point(b), depth: depth, colourType: colourType, interlaced: interlacing == 1}, nil
}

// channels is the number of samples that the file has for a pixel.
func (h *header) channels() int { return samplesPerPixel[h.colourType] }

func (h *header) hasAlpha() bool { return h.colourType == grayAlpha || h.colourType == rgbAlpha }

// rowBytes is the size of so many stored pixels. A row is padded to a whole byte (7.2).
func (h *header) rowBytes(width int) int { return (width*h.channels()*h.depth + 7) / 8 }

// point reads two 32-bit numbers.
func point(b []byte) image.Point {
	return image.Pt(int(binary.BigEndian.Uint32(b)), int(binary.BigEndian.Uint32(b[4:])))
}
