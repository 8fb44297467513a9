package heif

import (
	"bytes"
	"context"
	"image"
	"io"

	"viewimage/env/fault"
	"viewimage/prep/internal/document"
)

// Open reads the structure of a HEIC or AVIF file.
func Open(data []byte, codec Codec) (*document.Document, error) {
	top := split(data)
	if HasBrand(data, "avis") && top.find("moov") != nil {
		return openSequence(data, top, codec)
	}
	if top.find("meta") == nil && top.find("moov") != nil {
		return nil, fault.Unsupported.Errorf("a sequence with no still image")
	}
	c, err := parseMeta(data, top.find("meta"))
	if err != nil {
		return nil, err
	}
	pictures := c.pictures()
	page := func(_ context.Context, index int) (*document.Page, error) { return newPage(pictures[index], codec) }
	return &document.Document{Pages: len(pictures), Page: page}, nil
}

// openSequence leaves the track to the codec. A still image beside it, if there
// is one, tells the colours and the turn.
func openSequence(data []byte, top boxes, codec Codec) (*document.Document, error) {
	sampleTable := split(top.find("moov", "trak", "mdia", "minf", "stbl"))
	sizes, _, _ := versioned(sampleTable.find("stsz")) // ISO/IEC 14496-12, 8.7.3
	sizes.take(4)                                      // the size of every sample, if they are equal
	frames := sizes.integer(4)
	// The size follows the box's version and count (8.5.2), and 32 bytes of its first VisualSampleEntry (12.1.3).
	description := fields{data: sampleTable.find("stsd")}
	description.take(8 + 32)
	size := image.Pt(description.integer(2), description.integer(2))
	if frames == 0 || description.short {
		return nil, io.ErrUnexpectedEOF
	}
	still := &item{}
	if c, err := parseMeta(data, top.find("meta")); err == nil {
		still = c.primary
	}
	_, configuration, _ := bytes.Cut(sampleTable.find("stsd"), []byte("av1C"))
	page := func(_ context.Context, index int) (*document.Page, error) {
		frame := Tile{AV1: true, Configuration: configuration, Data: data, Size: size, Sequence: true, Frame: index}
		p := picture{colours: singleLayer(frame), codec: codec}
		return p.page(still), nil
	}
	return &document.Document{Pages: frames, Animated: true, Page: page}, nil
}
