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

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

// library is a decoder that holds the whole picture.
type library struct {
	config func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
}

var bmp = library{gobmp.DecodeConfig, gobmp.Decode}

func (l library) source(data []byte, bytesPerPixel int) (*document.Page, error) {
	config, err := l.config(bytes.NewReader(data))
	if err != nil {
		return nil, quiet(err)
	}
	size := image.Pt(config.Width, config.Height)
	return &document.Page{Size: size, Memory: raster.Bytes(size, bytesPerPixel), Decode: func(ctx context.Context, _ raster.Want, sink raster.Sink) error {
		m, err := l.whole(ctx, data)
		if err != nil {
			return err
		}
		return raster.Emit(ctx, m, sink)
	}}, nil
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
		return raster.ErrCutShort
	case errors.As(err, new(gobmp.UnsupportedError)):
		return raster.Unsupported("its kind of header or compression")
	}
	return errors.New("its header or its pixels are invalid")
}

func still(s *document.Page, err error) (*document.Document, error) {
	if err != nil {
		return nil, err
	}
	return document.Single(s), nil
}

var le = binary.LittleEndian

// IsBMP checks the header's length too, since text can start with "BM".
func IsBMP(data []byte) bool {
	return len(data) >= 18 && string(data[:2]) == "BM" && le.Uint32(data[14:]) >= 12 && le.Uint32(data[14:]) <= 124
}

// OpenBMP reads the header of a BMP file.
func OpenBMP(data []byte) (*document.Document, error) {
	s, err := bmp.source(data, 4)
	if header := data[14:]; err == nil && len(header) > 124 && le.Uint32(header) == 124 && string(header[56:60]) == "DEBM" {
		if start, size := int64(le.Uint32(header[112:])), int64(le.Uint32(header[116:])); start+size <= int64(len(header)) {
			s.Colour.ICC = header[start:][:size]
		}
	}
	return still(s, err)
}

// OpenQOI reads the header of a QOI file.
func OpenQOI(data []byte) (*document.Document, error) {
	// The end mark would decode as pixels, if some were missing.
	return still(library{qoi.DecodeConfig, qoi.Decode}.source(bytes.TrimSuffix(data, []byte("\x00\x00\x00\x00\x00\x00\x00\x01")), 4))
}
