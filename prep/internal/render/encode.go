package render

import (
	"context"
	"image"
	"image/color"

	"github.com/disintegration/imaging"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/codec/jpeg"
	"viewimage/prep/internal/codec/png"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render/levels"
)

// Limits say what the receiver of a picture takes.
type Limits struct {
	Budget   Budget
	MaxBytes int
	MinSide  int
	NoWebP   bool
}

// Encoded is a picture as it is sent.
type Encoded struct {
	Data    []byte
	MIME    string
	Size    image.Point
	Shown   image.Point // the top left part of Size that is not padding
	Changes Changes
	Caveats caveat.Set
	Levels  *levels.Report
}

const (
	photoQuality = 85
	shrinkStep   = 0.85
)

// The qualities that are tried to meet the byte cap, before pixels are given up.
var (
	photoQualities   = []int{photoQuality, 75, 65, 50}
	graphicQualities = []int{92, 85, 75, 65, 50}
)

// encoder holds the picture as it stands, and its latest encoding.
type encoder struct {
	Picture
	limits Limits
	latest Encoded
}

// Encode writes a picture within the limits, and uses it up. To meet the byte cap it gives up the least first: time,
// then JPEG quality, then pixels.
func Encode(ctx context.Context, p *Picture, limits Limits) (*Encoded, error) {
	e := &encoder{Picture: *p, limits: limits}
	e.enlarge()
	e.pad()
	if err := e.meetCap(ctx); err != nil {
		return nil, err
	}
	out := e.latest
	out.Changes, out.Caveats, out.Levels = e.Changes, e.Caveats, e.Levels
	return &out, nil
}

// enlarge lengthens too short a side, if the budget allows.
func (e *encoder) enlarge() {
	size := e.Pixels.Size()
	zoom := ceilDiv(e.limits.MinSide, min(size.X, size.Y))
	if zoom > 1 && e.limits.Budget.Holds(size.Mul(zoom)) {
		e.Pixels, e.Changes.Enlarged = repeatPixels(e.Pixels, zoom), true
	}
}

// pad adds white on the right or below a side that is still too short, which moves no coordinate.
func (e *encoder) pad() {
	size, least := e.Pixels.Size(), e.limits.MinSide
	e.latest.Shown = size
	if min(size.X, size.Y) < least {
		paper := imaging.New(max(size.X, least), max(size.Y, least), color.White)
		e.Pixels = raster.FromNRGBA(imaging.Paste(paper, e.Pixels.NRGBA(), image.Point{}))
	}
}

func (e *encoder) meetCap(ctx context.Context) error {
	qualities := photoQualities
	if !e.Photo || e.Pixels.Transparent() {
		if e.tryPNG() {
			return nil
		}
		e.layOn(Auto) // JPEG has no alpha, even under Keep
		qualities = graphicQualities
	}
	for _, quality := range qualities {
		if err := ctx.Err(); err != nil {
			return err
		}
		if !e.Photo || quality != photoQuality || e.Changes.Quality > 0 {
			e.Changes.Quality = quality
		}
		if e.tryJPEG(quality) {
			return nil
		}
	}
	return e.shrinkToFit(ctx)
}

func (e *encoder) tryPNG() bool {
	if e.try("image/png", png.Encode(e.Pixels, png.Fast)) {
		return true
	}
	// Harder compression is slow, and seldom halves a file.
	return len(e.latest.Data) < 2*e.limits.MaxBytes && e.try("image/png", png.Encode(e.Pixels, png.Small))
}

// tryJPEG keeps full chroma for graphics, where coloured text needs it.
func (e *encoder) tryJPEG(quality int) bool {
	return e.try("image/jpeg", jpeg.Encode(e.Pixels, quality, !e.Photo))
}

// try makes data the latest encoding, and reports whether it fits.
func (e *encoder) try(mime string, data []byte) bool {
	e.latest.Data, e.latest.MIME, e.latest.Size = data, mime, e.Pixels.Size()
	return len(data) <= e.limits.MaxBytes
}

// shrinkToFit goes down in fixed steps, so that the size does not depend on the last few bytes of the cap.
func (e *encoder) shrinkToFit(ctx context.Context) error {
	e.Changes.Shrunk = true
	full := imaging.Crop(e.Pixels.NRGBA(), image.Rectangle{Max: e.latest.Shown})
	for scale := shrinkStep; max(e.latest.Shown.X, e.latest.Shown.Y) > 1; scale *= shrinkStep {
		if err := ctx.Err(); err != nil {
			return err
		}
		size := Scaled(full.Rect.Size(), scale)
		bytesPerPixel := float64(len(e.latest.Data)) / float64(e.latest.Size.X*e.latest.Size.Y)
		hopeless := bytesPerPixel*float64(size.X*size.Y) > 3*float64(e.limits.MaxBytes)
		if hopeless && max(size.X, size.Y) > 1 {
			continue
		}
		e.Pixels = raster.FromNRGBA(imaging.Resize(full, size.X, size.Y, imaging.Lanczos))
		e.pad()
		if e.tryJPEG(e.Changes.Quality) {
			return nil
		}
	}
	return fault.TooLarge.Errorf("no picture fits in the %d bytes that the reply has room for (--max-reply-bytes)",
		max(e.limits.MaxBytes, 0))
}
