package simple

import (
	"context"
	"image"
	"io"
	"slices"

	"viewimage/env/fault"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

// TGA image types. Adding runLength gives the compressed form of each.
const mapped, trueColour, grey, runLength = 1, 2, 3, 8

// Bits of the image descriptor. The interleaving of rows is obsolete.
const rightToLeft, topToBottom, interleaving = 0x10, 0x20, 0xc0

const tgaHeaderSize = 18

// tga is the header of Truevision's TGA File Format Specification 2.0. An id, a colour map and the pixels follow it.
type tga struct {
	idLength                         int
	mapType, kind, descriptor        byte
	firstColour, mapLength, mapDepth int
	size                             image.Point
	depth                            int

	colours, pixels []byte
}

func readTGAHeader(data []byte) *tga {
	number := func(at int) int { return int(le.Uint16(data[at:])) }
	return &tga{
		idLength: int(data[0]), mapType: data[1], kind: data[2],
		firstColour: number(3), mapLength: number(5), mapDepth: int(data[7]),
		size: image.Pt(number(12), number(14)), depth: int(data[16]), descriptor: data[17],
	}
}

// IsTGA checks that the header makes sense, as the format has no signature.
func IsTGA(data []byte) bool {
	if len(data) <= tgaHeaderSize {
		return false
	}
	t := readTGAHeader(data)
	if t.mapType > 1 || t.size.X == 0 || t.size.Y == 0 || t.descriptor&interleaving != 0 {
		return false
	}
	kind, colourDepths := t.kind&^runLength, []int{15, 16, 24, 32}
	depths := map[byte][]int{mapped: {8, 16}, trueColour: colourDepths, grey: {8, 16}}[kind]
	hasMap := t.mapType == 1 || kind == mapped
	return slices.Contains(depths, t.depth) && (!hasMap || slices.Contains(colourDepths, t.mapDepth))
}

// OpenTGA reads the header of a TGA file.
func OpenTGA(data []byte) (*document.Document, error) {
	t := readTGAHeader(data)
	mapStart := tgaHeaderSize + t.idLength
	mapEnd := mapStart + int(t.mapType)*t.mapLength*bytesOf(t.mapDepth)
	if mapEnd > len(data) {
		return nil, io.ErrUnexpectedEOF
	}
	t.colours, t.pixels = data[mapStart:mapEnd], data[mapEnd:]
	return document.Single(&document.Page{Size: t.size, Memory: raster.Bytes(t.size, 4), Decode: t.decode}), nil
}

func bytesOf(depth int) int { return (depth + 7) / 8 }

// tgaPixels gives the stored bytes of one pixel after another.
type tgaPixels struct {
	data       []byte
	size       int // of a pixel
	compressed bool
	left       int  // pixels of the current packet, which may span rows
	repeats    bool // the packet stores one pixel for all of them
}

// next returns nil if the file is cut short.
func (p *tgaPixels) next() []byte {
	if p.compressed && p.left == 0 && len(p.data) > 0 {
		// A packet's first byte has a bit for repetition, and then its length less one.
		p.repeats, p.left = p.data[0]&0x80 != 0, int(p.data[0]&0x7f)+1
		p.data = p.data[1:]
	}
	if len(p.data) < p.size {
		return nil
	}
	pixel := p.data[:p.size]
	p.left--
	if !p.repeats || p.left == 0 {
		p.data = p.data[p.size:]
	}
	return pixel
}

func (t *tga) decode(ctx context.Context, _ raster.Want, sink raster.Sink) error {
	m := image.NewNRGBA(image.Rectangle{Max: t.size})
	pixels := tgaPixels{data: t.pixels, size: bytesOf(t.depth), compressed: t.kind&runLength != 0}
	visible := false
	for y := range t.size.Y {
		if t.descriptor&topToBottom == 0 {
			y = t.size.Y - 1 - y
		}
		for x := range t.size.X {
			if t.descriptor&rightToLeft != 0 {
				x = t.size.X - 1 - x
			}
			stored := pixels.next()
			if stored == nil {
				return io.ErrUnexpectedEOF
			}
			colour, ok := t.colourOf(stored)
			if !ok {
				return fault.Damaged.Errorf("a pixel is outside its palette")
			}
			*(*[4]byte)(m.Pix[m.PixOffset(x, y):]) = colour
			visible = visible || colour[3] != 0
		}
	}
	// Many writers leave an unused alpha channel at zero.
	for i := 3; !visible && i < len(m.Pix); i += 4 {
		m.Pix[i] = 255
	}
	return raster.Emit(ctx, m, sink)
}

// colourOf gives the RGBA of a stored pixel, or false if it is not in the colour map.
func (t *tga) colourOf(b []byte) ([4]byte, bool) {
	switch t.kind &^ runLength {
	case grey:
		if len(b) == 2 {
			return [4]byte{b[0], b[0], b[0], b[1]}, true
		}
		return [4]byte{b[0], b[0], b[0], 255}, true
	case mapped:
		index, size := int(b[0]), bytesOf(t.mapDepth)
		if len(b) == 2 {
			index = int(le.Uint16(b))
		}
		index -= t.firstColour
		if index < 0 || (index+1)*size > len(t.colours) {
			return [4]byte{}, false
		}
		b = t.colours[index*size:][:size]
	}
	// Blue comes first, or in the lowest bits.
	switch len(b) {
	case 2:
		fiveBits := func(shift int) byte { return byte(le.Uint16(b) >> shift & 31 * 255 / 31) }
		return [4]byte{fiveBits(10), fiveBits(5), fiveBits(0), 255}, true
	case 3:
		return [4]byte{b[2], b[1], b[0], 255}, true
	}
	return [4]byte{b[2], b[1], b[0], b[3]}, true
}
