// Package render draws a view of a page, and encodes the result. Every picture that is sent comes from Render: an
// overview, a region, a tile, a cell of a sheet and a panel of a comparison differ only in their View.
package render

import (
	"context"
	"image"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render/levels"
)

// View says what to show of a page. view.go plans the usual ones.
type View struct {
	Region     image.Rectangle // in upright source pixels
	Size       image.Point     // that Region is resampled to
	Zoom       int             // above 1, each of those pixels then becomes a square of this side
	Photo      bool            // the result is bound for JPEG, so its chroma may be halved
	Background Background
	Turn       raster.Orientation // of the upright picture; Region and Size are those before it
	Levels     levels.Request
	Rulers     bool
	Glance     bool // no note will give the values of a blank picture, so they are not looked up
}

// Picture is a view that has been drawn: upright, in sRGB, and not yet encoded.
type Picture struct {
	Pixels  *raster.Image
	Photo   bool // JPEG suits it
	Changes Changes
	Caveats caveat.Set
	Levels  *levels.Report // nil if there is nothing to say of the values

	colour raster.Colour // of the decoded pixels
}

// Changes is prep.Changes: what was done to a picture, besides scaling.
type Changes struct {
	Turned     bool
	Converted  bool
	Background string
	Quality    int
	Enlarged   bool
	Shrunk     bool
}

// A step changes the picture, and nothing else. One that the page and the view do not call for does nothing.
type step func(ctx context.Context, page *document.Page, view View, p *Picture) error

// steps is the one list. Resampling comes first, as the rows are decoded, so that all the rest work on few pixels.
var steps = []step{decode, toSRGB, orient, flatten, noteBlankness, magnify, addRulers}

// Render draws a view of a page.
func Render(ctx context.Context, page *document.Page, view View) (*Picture, error) {
	p := &Picture{Photo: view.Photo}
	for _, step := range steps {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := step(ctx, page, view, p); err != nil {
			return nil, err
		}
	}
	return p, nil
}
