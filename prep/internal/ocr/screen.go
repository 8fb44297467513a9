package ocr

import (
	"context"
	"image"
	"math"
	"slices"
	"unicode"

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
		found, err := readLifted(ctx, t, lift(newShot(picture.Pixels)))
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

// readLifted gives the words in the pixels of l.
func readLifted(ctx context.Context, t tesseract, l lifted) ([]word, error) {
	size := l.Rect.Size()
	scale := min(l.enlargement(), math.Sqrt(mostEnlarged/float64(size.X*size.Y)))
	enlarged := render.Scaled(size, scale)
	plane := raster.Plane{Pix: l.Pix, Width: size.X, Height: size.Y, Channels: 1}
	page := document.FromBitmap(&raster.Image{Model: raster.Gray, Planes: []raster.Plane{plane}})
	picture, err := render.Render(ctx, page, render.View{Region: l.Rect, Size: enlarged, Glance: true})
	if err != nil {
		return nil, err
	}
	grey := &image.Gray{Pix: picture.Pixels.Planes[0].Pix, Stride: enlarged.X, Rect: image.Rectangle{Max: enlarged}}
	words, err := t.recognise(ctx, grey, sparseText, "tessedit_do_invert=0")
	for i := range words {
		w := &words[i]
		w.box = render.Rescale(w.box, enlarged, size)
		w.baseline, w.size = int(float64(w.baseline)/scale), w.size/float32(scale)
	}
	return slices.DeleteFunc(words, func(w word) bool { return isImagined(w, l.isBusy(w.box)) }), err
}

// isImagined reports whether a word is more likely an icon, or the texture of a photo.
func isImagined(w word, inPhoto bool) bool {
	letters := 0
	for _, r := range w.text {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			letters++
		}
	}
	if inPhoto {
		return letters < 3 || w.confidence < 80
	}
	return letters < 3 && w.confidence < 40
}
