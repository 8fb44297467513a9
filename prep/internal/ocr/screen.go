package ocr

import (
	"context"
	"image"
	"image/draw"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/render"
)

func readScreen(ctx context.Context, t tesseract, page *document.Page) ([]block.Block, error) {
	source := page.Upright()
	size := render.Scaled(source, min(2, 4000/float64(max(source.X, source.Y))))
	picture, err := render.Render(ctx, page, render.View{Region: page.Bounds(), Size: size, Glance: true})
	if err != nil {
		return nil, err
	}
	grey := image.NewGray(image.Rectangle{Max: picture.Pixels.Size()})
	draw.Draw(grey, grey.Rect, picture.Pixels.NRGBA(), image.Point{}, draw.Src)
	words, err := t.recognise(ctx, grey, sparseText)
	toSource := func(r image.Rectangle) image.Rectangle { return render.Rescale(r, grey.Rect.Size(), source) }
	return arrange(words, size, toSource), err
}
