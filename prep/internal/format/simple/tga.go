package simple

import (
	"context"
	"errors"
	"image"
	"slices"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

// TGA image types. Adding runLength gives the compressed form of each.
const mapped, trueColour, grey, runLength = 1, 2, 3, 8

type tga struct {
	kind, depth, mapDepth, descriptor byte
	size                              image.Point
	firstColour                       int
	colours, pixels                   []byte
}

// IsTGA checks that the header makes sense, as the format has no signature.
func IsTGA(data []byte) bool {
	if len(data) <= 18 || data[1] > 1 || le.Uint16(data[12:]) == 0 || le.Uint16(data[14:]) == 0 || data[17]&0xc0 != 0 {
		return false
	}
	colourDepths := []byte{15, 16, 24, 32}
	depths := map[byte][]byte{mapped: {8, 16}, trueColour: colourDepths, grey: {8, 16}}[data[2]&^runLength]
	return slices.Contains(depths, data[16]) && (data[1] == 0 && data[2]&^runLength != mapped || slices.Contains(colourDepths, data[7]))
}

// OpenTGA reads the header of a TGA file.
func OpenTGA(data []byte) (*document.Document, error) {
	t := tga{
		kind: data[2], depth: data[16], mapDepth: data[7], descriptor: data[17], firstColour: int(le.Uint16(data[3:])),
		size: image.Pt(int(le.Uint16(data[12:])), int(le.Uint16(data[14:]))),
	}
	mapStart := 18 + int(data[0])
	mapEnd := mapStart + int(data[1])*int(le.Uint16(data[5:]))*bytesOf(t.mapDepth)
	if mapEnd > len(data) {
		return nil, raster.ErrCutShort
	}
	t.colours, t.pixels = data[mapStart:mapEnd], data[mapEnd:]
	return document.Single(&document.Page{Size: t.size, Memory: raster.Bytes(t.size, 4), Decode: t.decode}), nil
}

func bytesOf(depth byte) int { return (int(depth) + 7) / 8 }

func (t *tga) decode(ctx context.Context, _ raster.Want, sink raster.Sink) error {
	m, data, n := image.NewNRGBA(image.Rectangle{Max: t.size}), t.pixels, bytesOf(t.depth)
	var visible byte
	left, repeats := 0, false
	for y := range t.size.Y {
		if t.descriptor&0x20 == 0 {
			y = t.size.Y - 1 - y
		}
		for x := range t.size.X {
			if t.descriptor&0x10 != 0 {
				x = t.size.X - 1 - x
			}
			if t.kind&runLength != 0 && left == 0 && len(data) > 0 {
				left, repeats, data = int(data[0]&0x7f)+1, data[0] > 0x7f, data[1:]
			}
			if len(data) < n {
				return raster.ErrCutShort
			}
			p, ok := t.pixel(data[:n])
			if !ok {
				return errors.New("a pixel is outside its palette")
			}
			if left--; !repeats || left == 0 {
				data = data[n:]
			}
			*(*[4]byte)(m.Pix[m.PixOffset(x, y):]), visible = p, visible|p[3]
		}
	}
	// Many writers leave an unused alpha channel at zero.
	for i := 3; visible == 0 && i < len(m.Pix); i += 4 {
		m.Pix[i] = 255
	}
	return raster.Emit(ctx, m, sink)
}

func (t *tga) pixel(b []byte) ([4]byte, bool) {
	switch t.kind &^ runLength {
	case grey:
		return [4]byte{b[0], b[0], b[0], b[len(b)-1] | byte(255*(2-len(b)))}, true
	case mapped:
		index, n := int(b[0]), bytesOf(t.mapDepth)
		if len(b) == 2 {
			index = int(le.Uint16(b))
		}
		if index -= t.firstColour; index < 0 || (index+1)*n > len(t.colours) {
			return [4]byte{}, false
		}
		b = t.colours[index*n:][:n]
	}
	switch len(b) {
	case 2:
		five := func(shift int) byte { return byte(le.Uint16(b) >> shift & 31 * 255 / 31) }
		return [4]byte{five(10), five(5), five(0), 255}, true
	case 3:
		return [4]byte{b[2], b[1], b[0], 255}, true
	}
	return [4]byte{b[2], b[1], b[0], b[3]}, true
}
