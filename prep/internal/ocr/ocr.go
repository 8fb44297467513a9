// Package ocr reads the words in a picture with the installed Tesseract. Screens and scans are each prepared in their
// own way, since Tesseract misses much of both as they are.
package ocr

import (
	"context"
	"image"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/layout"
)

// Installed reports whether Tesseract is.
func Installed() bool { return convert.Installed(convert.OCR) }

// Reader reads pages in languages that Tesseract has. Several goroutines may use it at once.
type Reader struct{ program tesseract }

// NewReader starts Tesseract to learn its languages. With none named it takes English and the locale's, where
// installed. If the program or a language is missing, the error says how to install it.
func NewReader(ctx context.Context, converters *convert.Runner, languages []string) (Reader, error) {
	installed, err := Languages(ctx, converters)
	if err != nil {
		return Reader{}, err
	}
	languages, err = chooseLanguages(languages, installed)
	return Reader{tesseract{converters, languages}}, err
}

// Read recognises the words of a page, with boxes in its upright source pixels.
func (r Reader) Read(ctx context.Context, page *document.Page) (block.Page, error) {
	read := readScreen
	if scanned, err := isScan(ctx, page); err != nil {
		return block.Page{}, err
	} else if scanned {
		read = readScan
	}
	blocks, err := read(ctx, r.program, page)
	return block.Page{Blocks: blocks}, err
}

// arrange makes blocks of the words of a level bitmap. toSource moves a box from there to the page.
func arrange(words []word, size image.Point, toSource func(image.Rectangle) image.Rectangle) []block.Block {
	if len(words) == 0 {
		return nil
	}
	// Layout expects points, in which ordinary text has a size of about 10.
	var sum float32
	for _, w := range words {
		sum += w.size
	}
	unit := 10 * float32(len(words)) / sum
	at := func(x, y int) layout.Point { return layout.Point{X: unit * float32(x), Y: unit * float32(y)} }
	placed := make([]layout.Word, len(words))
	for i, w := range words {
		from, to := at(w.box.Min.X, w.box.Min.Y), at(w.box.Max.X, w.box.Max.Y)
		placed[i] = layout.Word{
			Word:   block.Word{Text: w.text, Box: toSource(w.box)},
			Bounds: layout.Rect{Left: from.X, Top: from.Y, Right: to.X, Bottom: to.Y},
			Origin: at(w.box.Min.X, w.baseline), Size: unit * w.size,
		}
	}
	return layout.Blocks(placed, nil, at(size.X, size.Y))
}
