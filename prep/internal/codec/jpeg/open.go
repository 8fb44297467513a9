package jpeg

import (
	"viewimage/prep/caveat"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

// Open reads the headers of a JPEG file.
func Open(data []byte) (*document.Document, error) {
	f, err := parse(data)
	if err != nil {
		return nil, err
	}
	page := &document.Page{
		Size: f.size, Orientation: f.orientation, Colour: raster.Colour{ICC: f.icc}, Photo: true, Decode: f.decode,
	}
	if !f.singleScan() {
		page.Memory = f.gatherBytes()
	}
	if f.grayOrYCbCr() && f.commonlyRead() {
		page.Stripped = f.strip
		page.Verify = f.verify
	}
	doc := document.Single(page)
	doc.Caveats = caveat.If(f.hasNextFrame(), caveat.OtherFrames)
	return doc, nil
}

// singleScan reports whether one scan gives whole rows.
func (f *file) singleScan() bool {
	return f.process != sof2 && int(f.scans[0].body[0]) == len(f.components)
}

// commonlyRead rules out what we decode but a provider might not: sampling factors that do not divide the largest, and
// Huffman tables that are left out.
func (f *file) commonlyRead() bool {
	for _, c := range f.components {
		if f.maxH%c.h != 0 || f.maxV%c.v != 0 {
			return false
		}
	}
	return f.hasTables && f.unsupported == nil
}
