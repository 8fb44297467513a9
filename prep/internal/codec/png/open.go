package png

import (
	"bytes"
	"compress/zlib"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/anim"
	"viewimage/prep/internal/format/exif"
	"viewimage/prep/internal/raster"
)

// Open reads the structure of a PNG file.
func Open(data []byte) (*document.Document, error) {
	chunks, caveats, err := readChunks(data)
	if err != nil {
		return nil, err
	}
	apple := len(chunks) > 0 && chunks[0].name() == "CgBI"
	if apple && caveats.BadChecksum {
		return nil, errChecksum // its pixels have no checksum of their own
	}
	if apple {
		chunks = chunks[1:]
	}
	if len(chunks) == 0 || chunks[0].name() != "IHDR" {
		return nil, errors.New("it has no header")
	}
	p := &picture{}
	if p.header, err = parseHeader(chunks[0].body()); err != nil {
		return nil, err
	}
	p.apple = apple
	source, animated := document.Page{Size: p.size, Decode: p.decode, Deep: p.depth > 8, Caveats: caveats}, false
	for _, c := range chunks {
		switch c.name() {
		case "PLTE":
			p.palette = c.body()
		case "tRNS":
			p.transparency = c.body()
		case "IDAT":
			p.data = append(p.data, c.body())
		case "eXIf":
			source.Orientation = exif.Orientation(c.body())
		case "iCCP":
			source.Colour.ICC = profile(c.body())
		case "gAMA":
			const low, high = 38_000, 57_000 // around the 1/2.2 of sRGB, and an old Mac's 1/1.8
			if b := c.body(); len(b) == 4 {
				gamma := binary.BigEndian.Uint32(b)
				source.Caveats.GammaIgnored = gamma < low || gamma > high
			}
		case "cICP":
			if b := c.body(); len(b) == 4 {
				source.Colour.Primaries, source.Colour.Transfer = b[0], b[1]
			}
		case "fcTL":
			animated = slices.ContainsFunc(chunks[:min(len(chunks), 64)], func(c chunk) bool { return c.name() == "acTL" })
		}
	}
	if source.Colour.ICC != nil || source.Colour.Primaries != 0 {
		source.Caveats.GammaIgnored = false
	}
	if source.Colour.Primaries != 0 {
		source.Colour.ICC = nil // cICP wins (4.3)
	}
	if err := p.checkColours(); err != nil {
		return nil, err
	}
	if animated {
		all, err := frames(p.header, chunks)
		if err != nil {
			return nil, err
		}
		return anim.File(source, all)
	}
	if p.interlaced {
		source.Memory = raster.Bytes(p.size, p.model().Channels())
	}
	if p.depth <= 8 && !apple {
		source.Stripped = func() []byte { return p.strip(chunks[0]) }
	}
	if p.model() != raster.RGBA {
		source.Verify = func(ctx context.Context) error { return p.inflate(ctx, func(pass, int, []byte) {}) }
	}
	return document.Single(&source), nil
}

const maxProfile = 16 << 20

// profile unpacks an iCCP chunk. A damaged one gives a profile that is invalid.
func profile(body []byte) []byte {
	_, packed, _ := bytes.Cut(body, []byte{0, 0})
	r, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return []byte{}
	}
	data, _ := io.ReadAll(io.LimitReader(r, maxProfile))
	return data
}

// strip joins the chunks that make the picture, and no others.
func (p *picture) strip(head chunk) []byte {
	out := append([]byte(Signature), head...)
	if p.palette != nil {
		out = appendChunk(out, "PLTE", p.palette)
	}
	if p.transparency != nil {
		out = appendChunk(out, "tRNS", p.transparency)
	}
	n := 0
	for _, piece := range p.data {
		n += len(piece)
	}
	return appendChunk(appendChunk(slices.Grow(out, n+24), "IDAT", p.data...), "IEND")
}
