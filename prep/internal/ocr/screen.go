package ocr

import (
	"bytes"
	"context"
	"image"
	"math"
	"slices"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render"
)

const (
	widestScreen = 5120     // a wider picture is shrunk to this
	stripPixels  = 6 << 20  // the most that are prepared at once
	tallestStrip = 4000     // in pixels
	seamHeight   = 240      // how far strips overlap
	mostEnlarged = 24 << 20 // the most pixels that Tesseract gets
)

// readScreen reads a picture that a program drew, where words have any colour and stand anywhere.
func readScreen(ctx context.Context, t tesseract, page *document.Page) ([]block.Block, error) {
	source, scale := page.Upright(), 1.0
	if page.Vector {
		scale = 2
	}
	size := render.Scaled(source, min(scale, widestScreen/float64(source.X)))
	toSource := func(r image.Rectangle) image.Rectangle {
		return render.Rescale(r, size, source).Intersect(page.Bounds())
	}
	var words []word
	for _, strip := range strips(size) {
		view := render.View{Region: toSource(strip), Size: strip.Size(), Glance: true}
		picture, err := render.Render(ctx, page, view)
		if err != nil {
			return nil, err
		}
		found, err := readShot(ctx, t, newShot(picture.Pixels))
		if err != nil {
			return nil, err
		}
		words = addStrip(words, found, strip, size)
	}
	return arrange(words, size, toSource), nil
}

// strips cover a picture from top to bottom.
func strips(size image.Point) (all []image.Rectangle) {
	height := min(stripPixels/size.X, tallestStrip)
	for top := 0; ; top += height - seamHeight {
		all = append(all, image.Rect(0, top, size.X, min(top+height, size.Y)))
		if top+height >= size.Y {
			return all
		}
	}
}

// addStrip leaves out the words that a seam may have cut, and those that the strip above has given.
func addStrip(words, found []word, strip image.Rectangle, size image.Point) []word {
	const margin = seamHeight / 8
	above := words
	for _, w := range found {
		w.box, w.baseline = w.box.Add(strip.Min), w.baseline+strip.Min.Y
		isCut := strip.Min.Y > 0 && w.box.Min.Y < strip.Min.Y+margin ||
			strip.Max.Y < size.Y && w.box.Max.Y > strip.Max.Y-margin
		centre := w.box.Min.Add(w.box.Max).Div(2)
		if !isCut && !slices.ContainsFunc(above, func(o word) bool { return centre.In(o.box) }) {
			words = append(words, w)
		}
	}
	return words
}

// readShot gives the words in the pixels of s.
func readShot(ctx context.Context, t tesseract, s shot) ([]word, error) {
	l := lift(s)
	size := l.Rect.Size()
	scale := min(l.enlargement(), math.Sqrt(mostEnlarged/float64(size.X*size.Y)))
	if s.isPhoto(l.Rect) { // whose grain passes for small letters
		scale = min(scale, 1.5)
	}
	enlarged := render.Scaled(size, scale)
	plane := raster.Plane{Pix: l.Pix, Width: size.X, Height: size.Y, Channels: 1}
	page := document.FromBitmap(&raster.Image{Model: raster.Gray, Planes: []raster.Plane{plane}})
	picture, err := render.Render(ctx, page, render.View{Region: l.Rect, Size: enlarged, Glance: true})
	if err != nil {
		return nil, err
	}
	grey := &image.Gray{Pix: picture.Pixels.Planes[0].Pix, Stride: enlarged.X, Rect: image.Rectangle{Max: enlarged}}
	// No word is light on dark any more, and what it takes for noise on a screen is colons and full stops.
	words, err := t.recognise(ctx, framed(grey), sparseText, "tessedit_do_invert=0", "enable_noise_removal=0")
	for i := range words {
		w := &words[i]
		w.box = render.Rescale(w.box.Sub(image.Pt(frameWidth, frameWidth)), enlarged, size)
		w.baseline, w.size = int(float64(w.baseline-frameWidth)/scale), w.size/float32(scale)
	}
	return s.believable(words), err
}

const frameWidth = 12

// framed adds a white margin, since Tesseract misreads letters at an edge.
func framed(m *image.Gray) *image.Gray {
	size := m.Rect.Inset(-frameWidth).Size()
	wider := &image.Gray{
		Pix:    bytes.Repeat([]byte{255}, size.X*size.Y),
		Stride: size.X,
		Rect:   image.Rectangle{Max: size},
	}
	for y := range m.Rect.Dy() {
		copy(wider.Pix[wider.PixOffset(frameWidth, frameWidth+y):], m.Pix[y*m.Stride:][:m.Rect.Dx()])
	}
	return wider
}
