package pdf

import (
	"context"
	"crypto/rand"
	"image"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/worker"
)

// Module runs PDFium in a worker.
var Module = worker.Module[request, response]{Name: "pdf", Load: kept.load, Answer: kept.answer, Kept: kept.keys}

// request names a document, and has at most one of its other fields set. With none, it only counts the pages.
type request struct {
	Key      string // the worker keeps the document open under this name
	FileSize int64
	Password string

	Measure *measureRequest
	Draw    *drawRequest
	Text    *textRequest
	Outline bool
}

type measureRequest struct {
	Page int
}

// drawRequest is answered with a picture in RGB.
type drawRequest struct {
	Page int
	Want raster.Want
}

type textRequest struct {
	First, Count int
}

type response struct {
	Pages   int
	Size    image.Point
	Caveats caveat.Set
	Texts   []packedPage
	Outline []document.Heading
}

// file asks the workers about one PDF.
type file struct {
	workers  *worker.Pool
	blob     document.Blob
	key      string
	password string
}

func newFile(blob document.Blob, password string, workers *worker.Pool) *file {
	key := blob.Version()
	if key == "" {
		// No later call can name this key, yet the pages of this call share one parse of the file.
		key = rand.Text()
	}
	return &file{workers, blob, key, password}
}

func (f *file) ask(ctx context.Context, q request, e worker.Exchange) (response, error) {
	q.Key, q.FileSize, q.Password = f.key, f.blob.Size(), f.password
	e.Key, e.File = f.key, f.blob
	return Module.Ask(ctx, f.workers, q, e)
}

// draw takes in the whole picture, so that a slow sink does not hold the worker.
func (f *file) draw(ctx context.Context, page int, want raster.Want) (pix []byte, caveats caveat.Set, err error) {
	pix = make([]byte, 0, raster.Bytes(want.Size, 3))
	r, err := f.ask(ctx, request{Draw: &drawRequest{page, want}}, worker.Exchange{
		Pictures: []worker.Picture{{Rows: want.Size.Y, RowBytes: 3 * want.Size.X}},
		Row:      func(row []byte) { pix = append(pix, row...) },
	})
	return pix, r.Caveats, err
}

func (f *file) outline(ctx context.Context) ([]document.Heading, error) {
	r, err := f.ask(ctx, request{Outline: true}, worker.Exchange{})
	return r.Outline, err
}
