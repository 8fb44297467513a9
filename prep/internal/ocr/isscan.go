package ocr

import (
	"context"
	"image"
	"math"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/ocr/paper"
)

// isScan reports whether a page shows paper, and not a screen. Paper is pale and has a grain; a screen has flat fills.
func isScan(ctx context.Context, page *document.Page) (bool, error) {
	if page.Vector {
		return true, nil
	}
	const mostPixels = 4e6
	size := page.Upright()
	pixels, err := drawScaled(ctx, page, min(1, math.Sqrt(mostPixels/float64(size.X)/float64(size.Y))))
	if err != nil {
		return false, err
	}
	var share [surfaces]float64
	const side = 8
	for y := 0; y+side <= pixels.Rect.Dy(); y += side {
		for x := 0; x+side <= pixels.Rect.Dx(); x += side {
			share[surfaceOf(pixels, image.Rect(x, y, x+side, y+side))] += side * side * 4 / float64(len(pixels.Pix))
		}
	}
	switch {
	case share[grainy] > 0.2 && share[grainy] > share[paleFill]+share[strongFill]:
		return true, nil
	case share[strongFill] > 0.003:
		return false, nil
	case size.Y > size.X && (page.Photo || page.Format == "tiff"):
		return true, nil // scanners bleach the grain away
	case share[paleFill] > 0.02 && share[paleFill] > share[grainy]:
		return false, nil
	}
	sheet, ok := paper.Measure(greyOnWhite(pixels))
	return ok && sheet.Crooked(), nil
}

// surface is what a small tile of a picture looks like.
type surface int

const (
	other      surface = iota // pure white, or detail
	grainy                    // pale and slightly uneven
	paleFill                  // pale and flat
	strongFill                // dark or vivid, and flat
	surfaces
)

func surfaceOf(m *image.NRGBA, tile image.Rectangle) surface {
	darkest, lightest := byte(255), byte(0)
	for y := tile.Min.Y; y < tile.Max.Y; y++ {
		row := m.Pix[m.PixOffset(tile.Min.X, y):m.PixOffset(tile.Max.X, y)]
		for green := 1; green < len(row); green += 4 {
			darkest, lightest = min(darkest, row[green]), max(lightest, row[green])
		}
	}
	c := m.NRGBAAt(tile.Min.X, tile.Min.Y)
	pale := lightest > 110 && max(c.R, c.G, c.B)-min(c.R, c.G, c.B) < 70
	switch spread := lightest - darkest; {
	case spread <= 1 && !pale:
		return strongFill
	case spread <= 1 && lightest < 254:
		return paleFill
	case spread > 1 && spread < 100 && pale:
		return grainy
	default:
		return other
	}
}
