package png

import (
	"context"
	"encoding/binary"

	"viewimage/prep/internal/document"
)

func (p *picture) samples() *document.Samples {
	return &document.Samples{
		Channels: p.channels(),
		White:    float64(int(1)<<p.depth - 1),
		Indexed:  p.colourType == indexed,
		Alpha:    p.sampleAlpha(),
		Rows:     p.sampleRows,
	}
}

// sampleAlpha is nil unless the picture has a tRNS chunk.
func (h *header) sampleAlpha() func(pixel []float64) uint8 {
	if h.transparency == nil {
		return nil
	}
	return func(pixel []float64) uint8 {
		if h.colourType == indexed {
			if index := int(pixel[0]); index < len(h.transparency) {
				return h.transparency[index]
			}
			return 255
		}
		for c, v := range pixel {
			if v != float64(binary.BigEndian.Uint16(h.transparency[2*c:])) {
				return 255
			}
		}
		return 0
	}
}

// sampleRows always inflates to the end of the file, since only the checksum there proves the values.
func (p *picture) sampleRows(ctx context.Context, top, bottom int, visit func(y int, values []float64)) error {
	top, bottom = max(top, 0), min(bottom, p.size.Y)
	widen, values := p.widener(), make([]float64, p.size.X*p.channels())
	emit := func(y int, row []byte) {
		for i := range values {
			if p.depth == 16 {
				values[i] = float64(binary.BigEndian.Uint16(row[2*i:]))
			} else {
				values[i] = float64(row[i])
			}
		}
		visit(y, values)
	}
	if !p.interlaced {
		return p.unfilter(ctx, bottom, func(_ pass, y int, row []byte) {
			if y >= top {
				emit(y, widen(row, p.size.X))
			}
		})
	}

	// A row is whole only after the last pass. To hold no more than Decode does, 16-bit samples take two bands.
	pixelBytes := p.rowBytes(1)
	stride := p.size.X * pixelBytes
	height := min(bottom-top, (p.size.Y*p.model().Channels()+pixelBytes-1)/pixelBytes)
	band := make([]byte, max(height, 0)*stride)
	for ; top < bottom; top += height {
		end := min(top+height, bottom)
		err := p.unfilter(ctx, end, func(pass pass, y int, row []byte) {
			if y >= top {
				pass.spread(band[(y-top)*stride:], widen(row, pass.size.X), pixelBytes)
			}
		})
		if err != nil {
			return err
		}
		for y := top; y < end && ctx.Err() == nil; y++ {
			emit(y, band[(y-top)*stride:])
		}
	}
	return ctx.Err()
}

// widener returns what gives each sample of an unfiltered row whole bytes, in the usual order of channels.
func (h *header) widener() rowConverter {
	if h.isAppleColour() {
		return h.converter()
	}
	if h.depth >= 8 {
		return unchanged
	}
	out := make([]byte, h.size.X)
	return func(row []byte, width int) []byte {
		for x := range uint(width) {
			out[x] = packedSample(row, x, uint(h.depth))
		}
		return out[:width]
	}
}
