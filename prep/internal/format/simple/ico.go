package simple

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"io"
	"slices"

	"github.com/disintegration/imaging"

	"viewimage/env/fault"
	"viewimage/prep/internal/codec/png"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

// An icon file starts with three numbers of 16 bits: 0, its kind and a count. Then each picture has an entry, with
// its width and height at bytes 0 and 1, its depth at 6, and its offset at 12. A picture is a PNG or a bitmap.
const (
	icoHeaderSize, icoEntrySize = 6, 16
	iconKind, cursorKind        = 1, 2
)

// IsICO knows icons and cursors. They have no signature, so the first entry must make sense too.
func IsICO(data []byte) bool {
	if len(data) < icoHeaderSize+icoEntrySize || le.Uint16(data) != 0 {
		return false
	}
	kind, entries := le.Uint16(data[2:]), uint32(le.Uint16(data[4:]))
	offset := le.Uint32(data[icoHeaderSize+12:])
	afterEntries := offset >= icoHeaderSize+icoEntrySize*entries && offset < 1<<26
	return (kind == iconKind || kind == cursorKind) && entries > 0 && entries < 256 && afterEntries
}

// OpenICO shows the largest picture, and of those the deepest.
func OpenICO(data []byte) (*document.Document, error) {
	end := icoHeaderSize + icoEntrySize*int(le.Uint16(data[4:]))
	if end > len(data) {
		return nil, io.ErrUnexpectedEOF
	}
	entries := slices.Collect(slices.Chunk(data[icoHeaderSize:end], icoEntrySize))
	best := slices.MaxFunc(entries, func(a, b []byte) int { return rank(a) - rank(b) })
	picture := data[min(int64(le.Uint32(best[12:])), int64(len(data))):]
	if !bytes.HasPrefix(picture, []byte(png.Signature)) {
		return still(openIconBitmap(picture))
	}
	file, err := png.Open(picture)
	if err != nil {
		return nil, err
	}
	page, err := file.Page(context.Background(), 0)
	if err == nil {
		page.Stripped = nil // it would go out labelled as an icon
	}
	return still(page, err)
}

// rank orders entries by their area, and then by their depth.
func rank(entry []byte) int {
	width, height := cmp.Or(int(entry[0]), 256), cmp.Or(int(entry[1]), 256)
	return width*height<<16 | int(le.Uint16(entry[6:]))
}

// iconBitmap is a BMP that has no file header. After its pixels comes a mask with one bit for each, of which 1 is
// transparent. Both run from the bottom up, in rows that are padded to four bytes.
type iconBitmap struct {
	data                  []byte
	size                  image.Point
	depth                 int
	start, stride         int
	maskStart, maskStride int
}

func openIconBitmap(data []byte) (*document.Page, error) {
	const infoSize = 40 // of a BITMAPINFOHEADER
	if len(data) < infoSize {
		return nil, io.ErrUnexpectedEOF
	}
	width, height := int(le.Uint32(data[4:])), int(le.Uint32(data[8:]))/2 // the stated height counts the mask
	b := iconBitmap{data: data, size: image.Pt(width, height), depth: int(le.Uint16(data[14:]))}
	compressed := le.Uint32(data[16:]) != 0
	if le.Uint32(data) != infoSize || compressed || max(width, height) > 4096 || b.depth > 32 {
		return nil, fault.Damaged.Errorf("an entry's header is invalid")
	}
	colours := int(le.Uint32(data[32:]))
	if colours == 0 && b.depth <= 8 {
		colours = 1 << b.depth
	}
	b.start, b.stride = infoSize+4*colours, (width*b.depth+31)/32*4
	b.maskStart, b.maskStride = b.start+b.stride*height, (width+31)/32*4
	needsMask := b.depth < 32
	if len(data) < b.maskStart || needsMask && len(data) < b.maskStart+b.maskStride*height {
		return nil, io.ErrUnexpectedEOF
	}
	return &document.Page{Size: b.size, Memory: raster.Bytes(b.size, 8), Decode: b.decode}, nil
}

// file makes a BMP file of the pixels alone.
func (b *iconBitmap) file() []byte {
	header := make([]byte, bmpHeaderSize)
	copy(header, "BM")
	le.PutUint32(header[10:], uint32(bmpHeaderSize+b.start))
	file := slices.Concat(header, b.data[:b.maskStart])
	le.PutUint32(file[bmpHeaderSize+8:], uint32(b.size.Y))
	return file
}

// hasAlpha is false for 32-bit pixels whose fourth bytes are all zero, as in icons from before alpha.
func (b *iconBitmap) hasAlpha() bool {
	for i := b.start + 3; b.depth == 32 && i < b.maskStart; i += 4 {
		if b.data[i] != 0 {
			return true
		}
	}
	return false
}

func (b *iconBitmap) decode(ctx context.Context, _ raster.Want, sink raster.Sink) error {
	decoded, err := bmp.whole(ctx, b.file())
	if err != nil {
		return err
	}
	m, hasAlpha := imaging.Clone(decoded), b.hasAlpha()
	for i := range b.size.X * b.size.Y {
		x, storedY := i%b.size.X, b.size.Y-1-i/b.size.X
		inMask := b.maskStart + storedY*b.maskStride + x/8
		if hasAlpha {
			m.Pix[4*i+3] = b.data[b.start+storedY*b.stride+4*x+3]
		} else if inMask < len(b.data) && b.data[inMask]&(0x80>>(x%8)) != 0 {
			m.Pix[4*i+3] = 0
		}
	}
	return raster.Emit(ctx, m, sink)
}
