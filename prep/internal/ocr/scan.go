package ocr

import (
	"context"
	"image"
	"math"
	"unicode/utf8"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/ocr/paper"
	"viewimage/prep/internal/render"
)

// oneBlock takes every line across the page, and so drops no lone price or cell. Columns are found afterwards.
const oneBlock pageMode = 6

// readScan reads paper. It tries other ways up only while the words are doubtful, so an upright page is read once.
func readScan(ctx context.Context, t tesseract, page *document.Page) ([]block.Block, error) {
	grey, err := drawPaper(ctx, page)
	if err != nil {
		return nil, err
	}
	sheet, ok := paper.Measure(grey)
	if !ok {
		return readScreen(ctx, t, page)
	}
	// Print that is the wrong way up is read with a confidence of 30 to 50.
	const sound, legible = 65, 50
	var (
		view  paper.View
		words []word
	)
	for _, quarters := range []int{0, 2, 1, 3} {
		turned := sheet.Level(quarters)
		read, err := t.recognise(ctx, turned.Gray, oneBlock, "tessedit_do_invert=0")
		if err != nil {
			return nil, err
		}
		if quarters == 0 || confidence(read) > confidence(words)+5 {
			view, words = turned, read
		}
		if confidence(words) >= sound || quarters != 0 && confidence(words) >= legible {
			break
		}
	}
	if confidence(words) < legible {
		return readScreen(ctx, t, page) // perhaps it is not dark print on a light ground
	}
	toSource := func(box image.Rectangle) image.Rectangle {
		return render.Rescale(view.OnPage(box).Intersect(grey.Rect), grey.Rect.Size(), page.Upright())
	}
	return arrange(words, view.Rect.Size(), toSource), nil
}

// confidence is the mean over all characters.
func confidence(words []word) int {
	var sum, characters int
	for _, w := range words {
		n := utf8.RuneCountInString(w.text)
		sum, characters = sum+n*w.confidence, characters+n
	}
	return sum / max(characters, 1)
}

// drawPaper keeps a scan's own pixels, up to a limit, and draws a vector page as if it were A4 at 250 dpi.
func drawPaper(ctx context.Context, page *document.Page) (*image.Gray, error) {
	const vectorPixels, mostPixels = 6e6, 16e6
	source := page.Upright()
	area := float64(source.X) * float64(source.Y)
	scale := min(1, math.Sqrt(mostPixels/area))
	if page.Vector {
		scale = math.Sqrt(vectorPixels / area)
	}
	pixels, err := drawScaled(ctx, page, scale)
	if err != nil {
		return nil, err
	}
	return greyOnWhite(pixels), nil
}

func drawScaled(ctx context.Context, page *document.Page, scale float64) (*image.NRGBA, error) {
	view := render.View{Region: page.Bounds(), Size: render.Scaled(page.Upright(), scale), Glance: true}
	picture, err := render.Render(ctx, page, view)
	if err != nil {
		return nil, err
	}
	return picture.Pixels.NRGBA(), nil
}

func greyOnWhite(m *image.NRGBA) *image.Gray {
	grey := image.NewGray(image.Rectangle{Max: m.Rect.Size()})
	for i := range grey.Pix {
		p := m.Pix[i/grey.Stride*m.Stride+i%grey.Stride*4:]
		light := (77*int(p[0]) + 150*int(p[1]) + 29*int(p[2])) >> 8
		grey.Pix[i] = byte(255 - (255-light)*int(p[3])/255)
	}
	return grey
}
