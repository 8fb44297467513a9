package png

import (
	"encoding/binary"

	"viewimage/env/fault"
	"viewimage/prep/internal/raster"
)

// checkColours drops a palette or transparency that does not apply, as viewers do. For a palette, tRNS has an alpha for
// each of its first entries. Otherwise it names one colour that is clear, in two bytes to a sample (11.3.1.1).
func (h *header) checkColours() error {
	if h.colourType != indexed {
		h.palette = nil
		if h.hasAlpha() || len(h.transparency) != 2*h.channels() {
			h.transparency = nil
		}
		return nil
	}
	if len(h.palette) == 0 || len(h.palette)%3 != 0 {
		return fault.Damaged.Errorf("its palette is missing or invalid")
	}
	entries := min(len(h.palette)/3, 1<<h.depth)
	h.palette = h.palette[:3*entries]
	h.transparency = h.transparency[:min(len(h.transparency), entries)]
	if len(h.transparency) == 0 {
		h.transparency = nil
	}
	return nil
}

// model is what the decoded rows hold.
func (h *header) model() raster.Model {
	switch {
	case h.transparency != nil || h.hasAlpha():
		return raster.RGBA
	case h.colourType == gray:
		return raster.Gray
	}
	return raster.RGB
}

// rowConverter rewrites an unfiltered row of so many pixels. Its result lasts until the next call.
type rowConverter func(row []byte, width int) []byte

func unchanged(row []byte, _ int) []byte { return row }

// storesModel reports whether a stored pixel has just the bytes of a decoded one.
func (h *header) storesModel() bool {
	return h.depth == 8 && h.colourType != indexed && h.channels() == h.model().Channels()
}

func (h *header) isAppleColour() bool { return h.apple && h.storesModel() && h.channels() >= 3 }

// converter returns what turns an unfiltered row into the picture's model.
func (h *header) converter() rowConverter {
	n := h.model().Channels()
	// Four bytes are stored for every pixel, which is one instruction. The next pixel overwrites any surplus.
	out := make([]byte, h.size.X*n+4)
	switch {
	case h.isAppleColour():
		return func(row []byte, width int) []byte {
			copy(out, row)
			for at := 0; at < len(row); at += n {
				out[at], out[at+2] = out[at+2], out[at]
			}
			if n == 4 {
				raster.Unpremultiply(out[:len(row)])
			}
			return out[:width*n]
		}
	case h.storesModel():
		return unchanged
	case h.depth <= 8 && h.channels() == 1:
		table, depth := h.colourTable(), uint(h.depth)
		return func(row []byte, width int) []byte {
			for x := range uint(width) {
				*(*[4]byte)(out[x*uint(n):]) = table[packedSample(row, x, depth)]
			}
			return out[:width*n]
		}
	}
	size := h.rowBytes(1)
	return func(row []byte, width int) []byte {
		for x := range width {
			*(*[4]byte)(out[x*n:]) = h.colour(row[x*size:][:size])
		}
		return out[:width*n]
	}
}

// packedSample reads sample x of up to 8 bits. The leftmost sample has the highest bits of its byte (7.2), so one shift
// drops the samples before x, and another those after it.
func packedSample(row []byte, x, depth uint) byte {
	bit := x * depth
	return row[bit/8] << (bit % 8) >> (8 - depth)
}

// colourTable is the palette, or the shades of grey, as RGBA. An index past the palette is black, as in browsers.
func (h *header) colourTable() *[256][4]byte {
	var table [256][4]byte
	for i := range 1 << h.depth {
		table[i][3] = 255
		if h.colourType == gray {
			shade := byte(i * 255 / (1<<h.depth - 1))
			table[i] = [4]byte{shade, shade, shade, 255}
			if h.transparency != nil && int(h.transparency[1]) == i {
				table[i][3] = 0
			}
			continue
		}
		copy(table[i][:3], h.palette[min(3*i, len(h.palette)):])
		if i < len(h.transparency) {
			table[i][3] = h.transparency[i]
		}
	}
	return &table
}

// colour reads one pixel of 8-bit or 16-bit samples. It keeps the high byte of each, but compares all bits with the
// clear colour.
func (h *header) colour(pixel []byte) [4]byte {
	var s [4]byte
	isClear, size := h.transparency != nil, h.depth/8
	for i := range len(pixel) / size {
		s[i] = pixel[i*size]
		full := uint16(s[i])
		if size == 2 {
			full = binary.BigEndian.Uint16(pixel[2*i:])
		}
		isClear = isClear && full == binary.BigEndian.Uint16(h.transparency[2*i:])
	}
	alpha := byte(255)
	if isClear {
		alpha = 0
	}
	switch h.colourType {
	case gray:
		return [4]byte{s[0], s[0], s[0], alpha}
	case grayAlpha:
		return [4]byte{s[0], s[0], s[0], s[1]}
	case rgb:
		s[3] = alpha
	}
	return s
}
