package render

import (
	"context"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render/colour"
)

// EncodeOrPass is Render and then Encode, except that a file which the steps would not change keeps its own pixel
// data, once that has been proved to decode.
func EncodeOrPass(ctx context.Context, page *document.Page, view View, limits Limits) (*Encoded, error) {
	untouched := stripped(page, view, limits)
	// Where the header shows that no step applies, and the page is not blank, checking is cheaper than drawing.
	checkable := untouched != nil && page.Verify != nil && page.Memory == 0
	if checkable && isSoundAndNotBlank(ctx, page) {
		return untouched, nil
	}
	picture, err := Render(ctx, page, view)
	if err != nil {
		return nil, err
	}
	if untouched != nil && picture.Changes == (Changes{}) && !picture.Caveats.Has(caveat.RowsMissing) {
		untouched.Caveats, untouched.Levels = picture.Caveats, picture.Levels
		return untouched, nil
	}
	return Encode(ctx, picture, limits)
}

// isSoundAndNotBlank makes both checks at once, since each keeps only one core busy.
func isSoundAndNotBlank(ctx context.Context, page *document.Page) bool {
	var sound, notBlank bool
	raster.Together(func() { sound = page.Verify(ctx) == nil }, func() { notBlank = showsFeature(ctx, page) })
	return sound && notBlank
}

// stripped is the file without its metadata, or nil if the header gives a reason to touch its pixels.
func stripped(page *document.Page, view View, limits Limits) *Encoded {
	size := page.Size
	asStored := view == View{Region: page.Bounds(), Size: size, Photo: page.Photo, Background: view.Background}
	if page.Stripped == nil || !asStored || page.Orientation.Turns() {
		return nil
	}
	if transform, err := colour.For(page.Colour); transform != nil || err != nil {
		return nil
	}
	if min(size.X, size.Y) < limits.MinSide || limits.NoWebP && page.Format == "webp" {
		return nil
	}
	data := page.Stripped()
	if len(data) > limits.MaxBytes {
		return nil
	}
	return &Encoded{Data: data, MIME: "image/" + page.Format, Size: size, Shown: size, Caveats: page.Caveats}
}
