package png

import (
	"context"
	"slices"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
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
	p, err := newPicture(chunks)
	if err != nil {
		return nil, err
	}
	if p.apple && caveats.Has(caveat.BadChecksum) {
		return nil, errChecksum // its pixels have no checksum of their own
	}
	page := document.Page{
		Size: p.size, Colour: colourSpace(chunks), Caveats: caveats, Deep: p.depth > 8, Decode: p.decode,
	}
	if page.Colour.Calibration == (raster.Calibration{Gamma: 1}) {
		// Viewers disagree on a linear gamma with no primaries: browsers lighten the picture, and image libraries show
		// it as it is stored. We do the latter, and say so.
		page.Colour = raster.Colour{}
		page.Caveats.Add(caveat.GammaIgnored)
	}
	if body, found := find(chunks, "eXIf"); found {
		page.Orientation = exif.Orientation(body)
	}
	if isAnimated(chunks) {
		all, err := frames(p.header, chunks)
		if err != nil {
			return nil, err
		}
		return anim.File(page, all)
	}
	page.Samples = p.samples()
	if p.interlaced {
		page.Memory = raster.Bytes(p.size, p.model().Channels())
	}
	if p.depth <= 8 && !p.apple {
		page.Stripped = func() []byte { return p.strip(chunks[0]) }
	}
	if p.model() != raster.RGBA {
		// Filters cannot fail, so the rows need only be inflated.
		page.Verify = func(ctx context.Context) error { return p.inflate(ctx, func(pass, int, []byte) {}) }
	}
	return document.Single(&page), nil
}

// newPicture gathers the chunks of the still image. IHDR comes first (5.6), except in Apple's variant.
func newPicture(chunks []chunk) (*picture, error) {
	apple := len(chunks) > 0 && chunks[0].name() == "CgBI"
	if apple {
		chunks = chunks[1:]
	}
	if len(chunks) == 0 || chunks[0].name() != "IHDR" {
		return nil, fault.Damaged.Errorf("it has no header")
	}
	h, err := parseHeader(chunks[0].body())
	if err != nil {
		return nil, err
	}
	p := &picture{header: h}
	p.apple = apple
	for _, c := range chunks {
		switch c.name() {
		case "PLTE":
			p.palette = c.body()
		case "tRNS":
			p.transparency = c.body()
		case "IDAT":
			p.data = append(p.data, c.body())
		}
	}
	return p, p.checkColours()
}

// strip joins the chunks that make the picture, and no others. It works out their CRCs afresh.
func (p *picture) strip(head chunk) []byte {
	out := append([]byte(Signature), head...)
	if p.palette != nil {
		out = appendChunk(out, "PLTE", p.palette)
	}
	if p.transparency != nil {
		out = appendChunk(out, "tRNS", p.transparency)
	}
	rest := 2 * framing
	for _, piece := range p.data {
		rest += len(piece)
	}
	out = appendChunk(slices.Grow(out, rest), "IDAT", p.data...)
	return appendChunk(out, "IEND")
}
