package prep

import (
	"context"
	"fmt"
	"image"

	"github.com/disintegration/imaging"

	"viewimage/prep/internal/codec/jpeg"
	"viewimage/prep/internal/codec/png"
	"viewimage/prep/internal/raster"
)

const (
	photoQuality = 85
	shrinkStep   = 0.85
)

// The qualities tried to meet the byte cap, before pixels are given up.
var (
	photoLadder   = []int{photoQuality, 75, 65, 50}
	graphicLadder = []int{92, 85, 75, 65, 50}
)

// encode writes the picture within the byte cap, giving up the least first:
// time, then JPEG quality, then pixels.
func encode(ctx context.Context, j *job) error {
	j.pad()
	ladder := photoLadder
	if !j.photo || j.pixels.Transparent() {
		if j.encodePNG() {
			return nil
		}
		j.layOn("auto") // JPEG has no alpha, even under "keep"
		ladder = graphicLadder
	}
	for _, quality := range ladder {
		if err := ctx.Err(); err != nil {
			return err
		}
		if !j.photo || quality != photoQuality {
			j.out.Changes.Quality = quality
		}
		if j.encodeJPEG(quality) {
			return nil
		}
	}
	return j.shrinkToFit(ctx)
}

func (j *job) encodePNG() bool {
	if j.offer("image/png", png.Encode(j.pixels, png.Fast)) {
		return true
	}
	// Harder compression is slow, and seldom halves a file.
	return len(j.out.Data) < 2*j.options.MaxBytes && j.offer("image/png", png.Encode(j.pixels, png.Small))
}

// encodeJPEG keeps full chroma for graphics, where coloured text needs it.
func (j *job) encodeJPEG(quality int) bool {
	return j.offer("image/jpeg", jpeg.Encode(j.pixels, quality, !j.photo))
}

// offer makes data the result, and reports whether it fits.
func (j *job) offer(mime string, data []byte) bool {
	j.out.Data, j.out.MIME, j.out.Size = data, mime, j.pixels.Size()
	return len(data) <= j.options.MaxBytes
}

// shrinkToFit goes down in fixed steps, so that the size does not depend on
// the last few bytes of the cap.
func (j *job) shrinkToFit(ctx context.Context) error {
	j.out.Changes.Shrunk = true
	full := imaging.Crop(j.pixels.NRGBA(), image.Rectangle{Max: j.out.Shown})
	for scale := shrinkStep; max(j.out.Shown.X, j.out.Shown.Y) > 1; scale *= shrinkStep {
		if err := ctx.Err(); err != nil {
			return err
		}
		size := scaled(full.Rect.Size(), scale)
		expected := float64(len(j.out.Data)) * float64(size.X*size.Y) / float64(j.out.Size.X*j.out.Size.Y)
		if expected > 3*float64(j.options.MaxBytes) && max(size.X, size.Y) > 1 {
			continue
		}
		j.pixels = raster.FromNRGBA(imaging.Resize(full, size.X, size.Y, imaging.Lanczos))
		if j.pad(); j.encodeJPEG(j.out.Changes.Quality) {
			return nil
		}
	}
	return &Error{Fault: TooLarge, Detail: fmt.Sprintf("no picture fits in the %d bytes that the reply has room for (--max-reply-bytes)", max(j.options.MaxBytes, 0))}
}
