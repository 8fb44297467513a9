package tiff

import (
	"bytes"
	stdlzw "compress/lzw"
	"context"
	"errors"
	"image"
	"io"
	"math/bits"
	"slices"
	"sync"

	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/image/tiff/lzw"

	"viewimage/prep/internal/codec/jpeg"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render/resample"
)

// Compressions.
const (
	uncompressed    = 1
	modifiedHuffman = 2
	group3          = 3
	group4          = 4
	lzwCompression  = 5
	jpegCompression = 7
	deflate         = 8
	packBits        = 32773
	oldDeflate      = 32946
	zstdCompression = 50000
)

var zstdDecoder = sync.OnceValues(func() (*zstd.Decoder, error) { return zstd.NewReader(nil, zstd.WithDecodeAllCapLimit(true)) })

// openTile returns the rows of the tile that starts at row top.
func (l *layout) openTile(ctx context.Context, index, top int) (io.Reader, error) {
	plain, err := l.decompress(ctx, index, top)
	if err == nil && l.photometric == yCbCr && l.compression != jpegCompression {
		return l.newBlocks(plain)
	}
	return plain, err
}

func (l *layout) decompress(ctx context.Context, index, top int) (io.Reader, error) {
	size, offset, count := l.tile, l.offsets.at(index)+l.skipped, l.counts.at(index)
	if !l.tiled {
		size.Y = min(size.Y, l.size.Y-top)
	}
	if l.counts.count() == 0 {
		count = uint64(len(l.data)) - offset
	}
	data, ok := l.slice(offset, count)
	if !ok {
		return nil, raster.ErrCutShort
	}
	if l.value(fillOrder, 1) == 2 && l.compression != jpegCompression {
		data = slices.Clone(data)
		for i, b := range data {
			data[i] = bits.Reverse8(b)
		}
	}
	r := bytes.NewReader(data)
	switch {
	case l.compression == uncompressed:
		return r, nil
	case l.compression >= modifiedHuffman && l.compression <= group4 && l.depth*l.samples == 1:
		return &fax{data: data, width: size.X, compression: l.compression, mixed: l.value(t4Options, 0)&1 != 0}, nil
	case l.compression == lzwCompression && len(data) > 1 && data[0] == 0: // from before TIFF 6.0
		return stdlzw.NewReader(r, stdlzw.LSB, 8), nil
	case l.compression == lzwCompression:
		return lzw.NewReader(r, lzw.MSB, 8), nil
	case l.compression == deflate || l.compression == oldDeflate:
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
	return nil, raster.Unsupported("compression %d", l.compression)
}

// openJPEG gives RGB for YCbCr, and other samples as they are.
func (l *layout) openJPEG(ctx context.Context, data []byte, size image.Point) (io.Reader, error) {
	noTransform := "\xff\xee\x00\x0eAdobe\x00\x64\x00\x00\x00\x00\x00"
	if l.photometric == yCbCr {
		noTransform = ""
	}
	tables := bytes.TrimSuffix(bytes.TrimPrefix(l.values(jpegTables).bytes, []byte("\xff\xd8")), []byte("\xff\xd9"))
	file, err := jpeg.Open(slices.Concat([]byte("\xff\xd8"+noTransform), tables, bytes.TrimPrefix(data, []byte("\xff\xd8"))))
	if err != nil {
		return nil, err
	}
	source, _ := file.Page(ctx, 0) // a still always has it
	if source.Size.X != size.X || source.Size.Y < size.Y || source.Size.Y > l.tile.Y+16 {
		return nil, errors.New("a JPEG inside it has the wrong size")
	}
	m, err := resample.Whole(ctx, source)
	if err != nil {
		return nil, err
	}
	pix := m.Planes[0].Pix
	switch m.Model {
	case raster.YCbCr:
		pix = nil
		for y, buffer := 0, make([]byte, 4*size.X); y < size.Y; y++ {
			pix = append(pix, m.RGBRow(buffer, y)...)
		}
	case raster.CMYK: // undoes the inversion that a lone JPEG has
		for i := range pix {
			pix[i] = ^pix[i]
		}
	}
	if len(pix)%l.rowBytes() != 0 {
		return nil, errors.New("a JPEG inside it has the wrong channels")
	}
	return bytes.NewReader(pix), nil
}

// runs reads PackBits (section 9).
type runs struct {
	data, ready []byte
	repeated    [128]byte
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
