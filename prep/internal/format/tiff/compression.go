package tiff

import (
	"bytes"
	"context"
	"errors"
	"image"
	"io"
	"math/bits"
	"slices"
	"sync"

	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"

	"viewimage/env/fault"
	"viewimage/prep/internal/codec/jpeg"
	"viewimage/prep/internal/codec/lzw"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render/resample"
)

// Compressions. The numbers that TIFF 6.0 lacks are those of libtiff.
const (
	uncompressed    = 1
	modifiedHuffman = 2 // section 10
	group3          = 3 // section 11, and ITU-T T.4
	group4          = 4 // section 11, and ITU-T T.6
	lzwCompression  = 5 // section 13
	jpegCompression = 7 // TIFF Technical Note 2
	deflate         = 8
	packBits        = 32773 // section 9
	oldDeflate      = 32946
	zstdCompression = 50000
)

// zstdDecoder writes no more than its buffer has room for, whatever a tile says of itself.
var zstdDecoder = sync.OnceValues(func() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecodeAllCapLimit(true))
})

// openTile returns the rows of the tile that starts at row top. It may reuse spent, the reader of an earlier tile.
func (l *layout) openTile(ctx context.Context, index, top int, spent io.Reader) (io.Reader, error) {
	plain, err := l.decompress(ctx, index, top, spent)
	if err == nil && l.photometric == yCbCr && l.compression != jpegCompression {
		return l.newBlocks(plain)
	}
	return plain, err
}

func (l *layout) decompress(ctx context.Context, index, top int, spent io.Reader) (io.Reader, error) {
	size, offset, count := l.tile, l.offsets.at(index)+l.skipped, l.counts.at(index)
	if !l.tiled { // the last strip may be short, but a tile is always whole
		size.Y = min(size.Y, l.size.Y-top)
	}
	if l.counts.count() == 0 { // some writers leave them out
		count = uint64(len(l.data)) - offset
	}
	data, ok := l.slice(offset, count)
	if !ok {
		return nil, io.ErrUnexpectedEOF
	}
	const lowestBitFirst = 2
	if l.value(fillOrder, 1) == lowestBitFirst && l.compression != jpegCompression {
		data = slices.Clone(data)
		for i, b := range data {
			data[i] = bits.Reverse8(b)
		}
	}
	r := bytes.NewReader(data)
	switch {
	case l.compression == uncompressed:
		return r, nil
	case l.compression >= modifiedHuffman && l.compression <= group4 && l.depth*l.interleaved() == 1:
		mixed := l.value(t4Options, 0)&1 != 0
		return &fax{data: data, width: size.X, compression: l.compression, mixed: mixed}, nil
	case l.compression == lzwCompression:
		return openLZW(data, spent), nil
	case l.compression == deflate || l.compression == oldDeflate:
		if inflater, ok := spent.(zlib.Resetter); ok {
			return spent, inflater.Reset(r, nil)
		}
		return zlib.NewReader(r)
	case l.compression == packBits:
		return &runs{data: data}, nil
	case l.compression == jpegCompression && l.depth == 8:
		return l.openJPEG(ctx, data, size)
	case l.compression == zstdCompression:
		decoder, err := zstdDecoder()
		if err == nil {
			data, err = decoder.DecodeAll(data, make([]byte, 0, l.rowBytes()*l.tile.Y))
		}
		return bytes.NewReader(data), err
	}
	return nil, fault.Unsupported.Errorf("compression %d", l.compression)
}

func openLZW(data []byte, spent io.Reader) io.Reader {
	r, ok := spent.(*lzw.Reader)
	if !ok {
		r = new(lzw.Reader)
	}
	dialect := lzw.TIFF
	// Before TIFF 6.0, codes were packed lowest bit first. The clear code, 256, then starts with a zero byte.
	if len(data) > 1 && data[0] == 0 {
		dialect = lzw.GIF
	}
	r.Reset(bytes.NewReader(data), dialect, 8)
	return r
}

// openJPEG gives RGB for YCbCr, and other samples as they are.
func (l *layout) openJPEG(ctx context.Context, data []byte, size image.Point) (io.Reader, error) {
	const start, end = "\xff\xd8", "\xff\xd9"
	// An Adobe segment with a transform of 0 tells the decoder to leave the samples alone.
	noTransform := "\xff\xee\x00\x0eAdobe\x00\x64\x00\x00\x00\x00\x00"
	if l.photometric == yCbCr {
		noTransform = ""
	}
	// The tables that all tiles share are a JPEG file with no picture. Splicing them in makes a whole one.
	tables := bytes.TrimSuffix(bytes.TrimPrefix(l.values(jpegTables).bytes, []byte(start)), []byte(end))
	file, err := jpeg.Open(slices.Concat([]byte(start+noTransform), tables, bytes.TrimPrefix(data, []byte(start))))
	if err != nil {
		return nil, err
	}
	source, _ := file.Page(ctx, 0) // a still always has it
	if source.Size.X != size.X || source.Size.Y < size.Y || source.Size.Y > l.tile.Y+16 {
		return nil, fault.Damaged.Errorf("a JPEG inside it has the wrong size")
	}
	m, err := resample.Whole(ctx, source)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errLength
	}
	if err != nil {
		return nil, err
	}
	pix := m.Planes[0].Pix
	switch m.Model {
	case raster.YCbCr:
		pix = make([]byte, 0, 3*size.X*size.Y)
		for y, buffer := 0, make([]byte, 4*size.X); y < size.Y; y++ {
			pix = append(pix, m.RGBRow(buffer, y)...)
		}
	case raster.CMYK: // undoes the inversion that a lone JPEG has
		invert(pix)
	}
	if len(pix)%l.rowBytes() != 0 {
		return nil, fault.Damaged.Errorf("a JPEG inside it has the wrong channels")
	}
	return bytes.NewReader(pix), nil
}

// runs reads PackBits (section 9). Each run starts with a signed byte n. From 0 up, n+1 bytes follow as they are.
// Below 0, one byte follows that stands for 1-n of itself. -128 means nothing.
type runs struct {
	data     []byte
	ready    []byte // the rest of the current run
	repeated [128]byte
}

func (r *runs) Read(p []byte) (int, error) {
	for len(r.ready) == 0 {
		if len(r.data) < 2 {
			return 0, io.EOF
		}
		switch n := int(int8(r.data[0])); {
		case n == -128:
			r.data = r.data[1:]
		case n >= 0:
			end := min(n+2, len(r.data))
			r.ready, r.data = r.data[1:end], r.data[end:]
		default:
			r.ready = r.repeated[:1-n]
			for i := range r.ready {
				r.ready[i] = r.data[1]
			}
			r.data = r.data[2:]
		}
	}
	n := copy(p, r.ready)
	r.ready = r.ready[n:]
	return n, nil
}
