// Package simple opens the formats that are little more than a header and
// pixels: BMP, ICO, netpbm, QOI and TGA.
package simple

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"image"
	"io"

	"github.com/jsummers/gobmp"
	"github.com/xfmoulet/qoi"

	"viewimage/env/fault"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

// library is a decoder that holds the whole picture.
type library struct {
	config func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
}

var bmp = library{gobmp.DecodeConfig, gobmp.Decode}

func (l library) page(data []byte) (*document.Page, error) {
	config, err := l.config(bytes.NewReader(data))
	if err != nil {
		return nil, quiet(err)
	}
	size := image.Pt(config.Width, config.Height)
	decode := func(ctx context.Context, _ raster.Want, sink raster.Sink) error {
		m, err := l.whole(ctx, data)
		if err != nil {
			return err
		}
		return raster.Emit(ctx, m, sink)
	}
	return &document.Page{Size: size, Memory: raster.Bytes(size, 4), Decode: decode}, nil
}

// whole never shows the library a plain end of file, which some take as done.
func (l library) whole(ctx context.Context, data []byte) (image.Image, error) {
	m, err := l.decode(io.MultiReader(raster.Reader(ctx, data), cutShort{}))
	return m, quiet(err)
}

type cutShort struct{}

var errEnd = errors.New("end of the file")

func (cutShort) Read([]byte) (int, error) { return 0, errEnd }

// quiet drops a library's words, which may quote the file.
func quiet(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, errEnd), errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return io.ErrUnexpectedEOF
	case errors.As(err, new(gobmp.UnsupportedError)):
		return fault.Unsupported.Errorf("its kind of header or compression")
	}
	return fault.Damaged.Errorf("its header or its pixels are invalid")
}

func still(s *document.Page, err error) (*document.Document, error) {
	if err != nil {
		return nil, err
	}
	return document.Single(s), nil
}

var le = binary.LittleEndian

// bmpHeaderSize is that of the file header. An info header follows, which starts with its own size.
const bmpHeaderSize = 14

// The sizes of the oldest and the newest info header.
const coreInfoSize, v5InfoSize = 12, 124

// IsBMP checks the info header's size too, since text can start with "BM".
func IsBMP(data []byte) bool {
	if len(data) < bmpHeaderSize+4 || string(data[:2]) != "BM" {
		return false
	}
	infoSize := le.Uint32(data[bmpHeaderSize:])
	return infoSize >= coreInfoSize && infoSize <= v5InfoSize
}

// OpenBMP reads the header of a BMP file.
func OpenBMP(data []byte) (*document.Document, error) {
	page, err := bmp.page(data)
	if err == nil {
		page.Colour.ICC = bmpProfile(data[bmpHeaderSize:])
	}
	return still(page, err)
}

// bmpProfile finds the ICC profile that a BITMAPV5HEADER points to, or nil.
func bmpProfile(info []byte) []byte {
	const embedded = "DEBM" // the colour space PROFILE_EMBEDDED, which is "MBED" as a little-endian number
	if len(info) <= v5InfoSize || le.Uint32(info) != v5InfoSize || string(info[56:60]) != embedded {
		return nil
	}
	start, size := int64(le.Uint32(info[112:])), int64(le.Uint32(info[116:]))
	if start+size > int64(len(info)) {
		return nil
	}
	return info[start:][:size]
}

// OpenQOI reads the header of a QOI file.
func OpenQOI(data []byte) (*document.Document, error) {
	// The end mark would decode as pixels, if some were missing.
	const endMark = "\x00\x00\x00\x00\x00\x00\x00\x01"
	return still(library{qoi.DecodeConfig, qoi.Decode}.page(bytes.TrimSuffix(data, []byte(endMark))))
}
