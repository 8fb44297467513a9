// Package tiff reads TIFF and BigTIFF, row by row. Libraries undo most kinds of compression. Section numbers are
// those of TIFF 6.0.
//
// A file is a chain of directories, each a list of tags (directory.go). The tags say how an image is cut into strips
// or tiles (layout.go), which are compressed one by one (compression.go), so several cores can decompress them
// (ahead.go). A row of a tile holds packed samples (samples.go), of which a page takes some (bands.go) and turns them
// into pixels (pixels.go).
package tiff

import (
	"context"
	"slices"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

const maxPages = 1 << 16

// Bits of the subfileType tag (section 8).
const reducedResolution, transparencyMask = 1, 4

// entry says where a page is.
type entry struct {
	directory
	skipped uint64 // bytes of a stack's earlier pictures, to add to the directory's offsets
	band    int    // which one, if each band is a page
}

// Open reads the structure of a TIFF file. Thumbnails and masks are no pages.
func Open(data []byte) (*document.Document, error) {
	all, err := directories(data)
	if err != nil {
		return nil, err
	}
	caveats := caveat.If(all[0].broken, caveat.PagesMissing)
	images := slices.DeleteFunc(slices.Clone(all), func(d directory) bool {
		return d.value(subfileType, 0)&(reducedResolution|transparencyMask) != 0
	})
	if len(images) == 0 { // as in a camera's raw file
		images = all[:1]
		caveats.Add(caveat.Preview)
	}
	var stride uint64
	if s, ok := images[0].stack(); ok && len(all) == 1 {
		images = slices.Repeat(images, s.pages)
		stride = s.stride
		caveats.AddIf(s.pages < s.stated, caveat.PagesMissing)
	}
	var entries []entry
	for i, d := range images {
		pages := d.bands().pages()
		if len(entries)+pages > maxPages {
			caveats.Add(caveat.PagesMissing)
			break
		}
		for band := range pages {
			entries = append(entries, entry{d, uint64(i) * stride, band})
		}
	}
	page := func(_ context.Context, index int) (*document.Page, error) { return entries[index].page(caveats) }
	return &document.Document{Pages: len(entries), Page: page, Caveats: caveats}, nil
}

// page adds its own caveats to those of the file.
func (e entry) page(caveats caveat.Set) (*document.Page, error) {
	l, err := newLayout(e)
	if err != nil {
		return nil, err
	}
	caveats.AddIf(l.format == floating, caveat.Floats)
	caveats.AddIf(e.squashed(), caveat.Squashed)
	caveats.Add(e.bands().caveats()...)
	page := &document.Page{
		Size:        l.size,
		Orientation: raster.Orientation(e.value(orientation, 1)),
		Caveats:     caveats,
		Deep:        l.depth > 8,
		Photo:       l.compression == jpegCompression,
		Memory:      l.plan().memory,
		Decode:      l.decode,
		Samples:     l.fullSamples(),
	}
	switch profile := e.values(iccProfile).bytes; {
	case l.photometric == inks && l.hasAlpha: // five channels fit no model, so they become RGBA at once
		page.Caveats.AddIf(len(profile) > 0, caveat.ProfileIgnored)
	case l.photometric != lab && !caveats.Has(caveat.BandsAsColours):
		page.Colour.ICC = profile
	}
	return page, nil
}
