package simple

import (
	"bytes"
	"context"
	"errors"
	"image"
	"slices"

	"github.com/disintegration/imaging"

	"viewimage/prep/internal/codec/png"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

// IsICO knows icons and cursors.
func IsICO(data []byte) bool {
	if len(data) < 22 || le.Uint16(data) != 0 || le.Uint16(data[2:]) != 1 && le.Uint16(data[2:]) != 2 {
		return false
	}
	entries, first := uint32(le.Uint16(data[4:])), le.Uint32(data[18:])
	return entries > 0 && entries < 256 && first >= 6+16*entries && first < 1<<26
}

// OpenICO shows the largest entry, and of those the deepest.
func OpenICO(data []byte) (*document.Document, error) {
	end := 6 + 16*int(le.Uint16(data[4:]))
	if end > len(data) {
		return nil, raster.ErrCutShort
	}
	rank := func(e []byte) int { return (int(e[0]-1)+1)*(int(e[1]-1)+1)<<16 | int(le.Uint16(e[6:])) } // a side of 0 is 256
	best := slices.MaxFunc(slices.Collect(slices.Chunk(data[6:end], 16)), func(a, b []byte) int { return rank(a) - rank(b) })
	entry := data[min(int64(le.Uint32(best[12:])), int64(len(data))):]
	if bytes.HasPrefix(entry, []byte(png.Signature)) {
		file, err := png.Open(entry)
		if err != nil {
			return nil, err
		}
		s, err := file.Page(context.Background(), 0)
		if err == nil {
			s.Stripped = nil // it would go out labelled as an icon
		}
		return still(s, err)
	}
	return still(iconBitmap(entry))
}

// iconBitmap reads a BMP that has no file header, and a mask below its pixels.
func iconBitmap(entry []byte) (*document.Page, error) {
	if len(entry) < 40 {
		return nil, raster.ErrCutShort
	}
	size, depth := image.Pt(int(le.Uint32(entry[4:])), int(le.Uint32(entry[8:]))/2), int(le.Uint16(entry[14:]))
	if le.Uint32(entry) != 40 || le.Uint32(entry[16:]) != 0 || max(size.X, size.Y) > 4096 || depth > 32 {
		return nil, errors.New("an entry's header is invalid")
	}
	colours := int(le.Uint32(entry[32:]))
	if colours == 0 && depth <= 8 {
		colours = 1 << depth
	}
	start, stride, maskStride := 40+4*colours, (size.X*depth+31)/32*4, (size.X+31)/32*4
	maskStart := start + stride*size.Y
	if len(entry) < maskStart || depth < 32 && len(entry) < maskStart+maskStride*size.Y {
		return nil, raster.ErrCutShort
	}
	file := slices.Concat([]byte("BM\x00\x00\x00\x00\x00\x00\x00\x00"), le.AppendUint32(nil, uint32(14+start)), entry[:maskStart])
	le.PutUint32(file[14+8:], uint32(size.Y))
	return &document.Page{Size: size, Memory: raster.Bytes(size, 8), Decode: func(ctx context.Context, _ raster.Want, sink raster.Sink) error {
		decoded, err := bmp.whole(ctx, file)
		if err != nil {
			return err
		}
		m, hasAlpha := imaging.Clone(decoded), false
		for i := start + 3; depth == 32 && i < maskStart; i += 4 {
			hasAlpha = hasAlpha || entry[i] != 0
		}
		for i := range size.X * size.Y {
			x, y := i%size.X, size.Y-1-i/size.X
			if hasAlpha {
				m.Pix[4*i+3] = entry[start+y*stride+4*x+3]
			} else if at := maskStart + y*maskStride + x/8; at < len(entry) && entry[at]<<(x%8)&0x80 != 0 {
				m.Pix[4*i+3] = 0
			}
		}
		return raster.Emit(ctx, m, sink)
	}}, nil
}
