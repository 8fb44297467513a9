// Package pdf opens PDF files. The parsing and drawing happen in a worker, which reads only what a page needs.
//
// The server's side is pdf.go and requests.go. The other files run in the worker, starting from documents.go.
package pdf

import (
	"context"
	"slices"

	"viewimage/env/fault"
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/worker"
)

// Open makes a page of each of a PDF's. A source pixel is a point. The password may be empty.
func Open(ctx context.Context, blob document.Blob, password string, workers *worker.Pool) (*document.Document, error) {
	file := newFile(blob, password, workers)
	r, err := file.ask(ctx, request{}, worker.Exchange{})
	pages := r.Pages
	if err != nil {
		return nil, err
	}
	if pages < 1 {
		return nil, fault.Damaged.Errorf("it has no pages")
	}
	page := func(ctx context.Context, index int) (*document.Page, error) { return openPage(ctx, file, index) }
	read := func(ctx context.Context, first, count int) ([]block.Page, error) {
		return readPages(ctx, file, first, count)
	}
	text := &document.Text{Count: pages, Pages: read, Outline: file.outline, Caveats: r.Caveats}
	return &document.Document{Pages: pages, Page: page, Text: text}, nil
}

func openPage(ctx context.Context, file *file, index int) (*document.Page, error) {
	measured, err := file.ask(ctx, request{Measure: &measureRequest{index}}, worker.Exchange{})
	if err != nil {
		return nil, err
	}
	decode := func(ctx context.Context, want raster.Want, sink raster.Sink) error {
		pix, caveats, err := file.draw(ctx, index, want)
		if err != nil {
			return err
		}
		sink.Warn(caveats)
		raster.Drawn(want, sink).Start(raster.RGB, raster.Pixels(want.Size))
		for row := range slices.Chunk(pix, 3*want.Size.X) {
			sink.Row(0, row)
		}
		return ctx.Err()
	}
	return &document.Page{Size: measured.Size, Vector: true, Decode: decode}, nil
}

func readPages(ctx context.Context, file *file, first, count int) ([]block.Page, error) {
	r, err := file.ask(ctx, request{Text: &textRequest{first, count}}, worker.Exchange{})
	pages := make([]block.Page, len(r.Texts))
	for i, packed := range r.Texts {
		pages[i] = packed.unpack()
	}
	return pages, err
}
