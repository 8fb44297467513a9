package png

import (
	"encoding/binary"
	"errors"

	"viewimage/prep/internal/raster"
)

var samplesPerPixel = [...]int{gray: 1, rgb: 3, indexed: 1, grayAlpha: 2, rgbAlpha: 4}

func (h *header) rowBytes(width int) int {
	return (width*samplesPerPixel[h.colourType]*h.depth + 7) / 8
}

// checkColours drops a palette or transparency that does not apply, as viewers do.
func (h *header) checkColours() error {
	if h.colourType != indexed {
		if h.palette = nil; h.colourType > indexed || len(h.transparency) != 2*samplesPerPixel[h.colourType] {
			h.transparency = nil
		}
		return nil
	}
	if len(h.palette) == 0 || len(h.palette)%3 != 0 {
		return errors.New("its palette is missing or invalid")
	}
	h.palette = h.palette[:min(len(h.palette), 3<<h.depth)]
	if h.transparency = h.transparency[:min(len(h.transparency), len(h.palette)/3)]; len(h.transparency) == 0 {
		h.transparency = nil
	}
	return nil
}

func (h *header) model() raster.Model {
	switch {
	case h.transparency != nil || h.colourType > indexed:
		return raster.RGBA
	case h.colourType == gray:
		return raster.Gray
	}
	return raster.RGB
}

// converter returns what turns an unfiltered row into the picture's model.
func (h *header) converter() func(row []byte, width int) []byte {
	n := h.model().Channels()
	out := make([]byte, h.size.X*n+4)
	switch {
	case h.apple && h.depth == 8 && n >= 3 && n == samplesPerPixel[h.colourType]:
		return func(row []byte, width int) []byte {
			for i := range len(row) / n {
				copy(out[i*n:], row[i*n:][:n])
				out[i*n], out[i*n+2] = out[i*n+2], out[i*n]
			}
			if n == 4 {
				raster.Unpremultiply(out)
			}
			return out[:width*n]
		}
	case h.depth == 8 && h.colourType != indexed && n == samplesPerPixel[h.colourType]:
		return func(row []byte, _ int) []byte { return row }
	case h.depth <= 8 && samplesPerPixel[h.colourType] == 1:
		table, depth := h.colourTable(), uint(h.depth)
		return func(row []byte, width int) []byte {
			for x := range uint(width) {
				index := row[x*depth/8] << (x * depth % 8) >> (8 - depth)
				*(*[4]byte)(out[x*uint(n):]) = table[index]
			}
			return out[:width*n]
		}
	}
	return func(row []byte, width int) []byte {
		for x, size := 0, h.rowBytes(1); x < width; x++ {
			*(*[4]byte)(out[x*n:]) = h.colour(row[x*size:][:size])
		}
		return out[:width*n]
	}
}

// colourTable is the palette, or the shades of grey.
func (h *header) colourTable() *[256][4]byte {
	var table [256][4]byte
	for i := range 1 << h.depth {
		table[i][3] = 255
		if h.colourType == gray {
			shade := byte(i * 255 / (1<<h.depth - 1))
			if table[i] = [4]byte{shade, shade, shade, 255}; h.transparency != nil && int(h.transparency[1]) == i {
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

// colour reads one pixel of 8-bit or 16-bit samples.
func (h *header) colour(pixel []byte) [4]byte {
	var s [4]byte
	keyed, size := h.transparency != nil, h.depth/8
	for i := range len(pixel) / size {
		s[i] = pixel[i*size]
		full := uint16(s[i])
		if size == 2 {
			full = binary.BigEndian.Uint16(pixel[2*i:])
		}
		keyed = keyed && full == binary.BigEndian.Uint16(h.transparency[2*i:])
	}
	alpha := byte(255)
	if keyed {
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
