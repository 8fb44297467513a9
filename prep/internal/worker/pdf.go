package worker

import (
	"context"
	"crypto/rand"
	"image"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

// PDF asks the workers about one file. They read only the parts of it that they need. If such a read fails, the
// method returns that very error.
type PDF struct {
	pool *Pool
	blob document.Blob
	key  string
}

// PDF reads nothing yet.
func (p *Pool) PDF(blob document.Blob) *PDF {
	key := blob.Version()
	if key == "" {
		// No later call can name this key, yet the pages of this call share one parse of the file.
		key = rand.Text()
	}
	return &PDF{p, blob, key}
}

func (f *PDF) ask(ctx context.Context, q pdfRequest) (response, error) {
	q.Key, q.FileSize = f.key, f.blob.Size()
	return f.pool.ask(ctx, request{PDF: &q}, &exchange{file: f.blob})
}

// Pages counts the pages.
func (f *PDF) Pages(ctx context.Context) (int, error) {
	r, err := f.ask(ctx, pdfRequest{})
	return r.Pages, err
}

// Measure gives the size of a page in whole points.
func (f *PDF) Measure(ctx context.Context, page int) (image.Point, error) {
	r, err := f.ask(ctx, pdfRequest{Measure: &measureRequest{page}})
	return r.Size, err
}

// Draw gives a region of a page on white, in RGB and at the size wanted, and says what is missing from the page.
func (f *PDF) Draw(ctx context.Context, page int, want raster.Want) (*raster.Image, caveat.Set, error) {
	r, err := f.ask(ctx, pdfRequest{Draw: &drawRequest{page, want}})
	if err != nil {
		return nil, nil, err
	}
	return r.images[0], r.Caveats, nil
}

// Texts is a document.Text's Pages.
func (f *PDF) Texts(ctx context.Context, first, count int) ([]PageText, error) {
	r, err := f.ask(ctx, pdfRequest{Text: &textRequest{first, count}})
	return r.Texts, err
}

// Boxes is a document.Text's Boxes.
func (f *PDF) Boxes(ctx context.Context, page int, ranges []Range) ([]image.Rectangle, error) {
	r, err := f.ask(ctx, pdfRequest{Boxes: &boxesRequest{page, ranges}})
	return r.Boxes, err
}

// Outline is a document.Text's Outline.
func (f *PDF) Outline(ctx context.Context) ([]document.Heading, error) {
	r, err := f.ask(ctx, pdfRequest{Outline: true})
	return r.Outline, err
}

// PageText is the text of one page.
type PageText struct {
	Text    string // in reading order, with "\n" between lines
	Damaged bool   // the page cannot be read
}

// Range is the bytes Text[Start:End] of a page.
type Range struct {
	Start, End int
}
