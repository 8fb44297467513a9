// Package pdf opens PDF files. The parsing and drawing happen in a worker, which reads only what a page needs.
package pdf

import (
	"context"
	"slices"
	"strings"

	"viewimage/env/fault"
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/worker"
)

// Open makes a page of each of a PDF's. A source pixel is a point.
func Open(ctx context.Context, blob document.Blob, workers *worker.Pool) (*document.Document, error) {
	file := newFile(blob, workers)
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
	text := &document.Text{Count: pages, Pages: read, Outline: file.outline}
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
	texts := r.Texts
	pages := make([]block.Page, len(texts))
	for i, text := range texts {
		if text.Damaged {
			pages[i].Unread = block.Damaged
		}
		if strings.TrimSpace(text.Text) == "" {
			continue
		}
		words := block.Split(text.Text, nil)
		ranges, start := make([]Range, len(words)), 0
		for j, word := range words {
			ranges[j] = Range{Start: start, End: start + len(word.Text)}
			start += len(word.Text)
		}
		r, err := file.ask(ctx, request{Boxes: &boxesRequest{first + i, ranges}}, worker.Exchange{})
		if err != nil {
			return nil, err
		}
		for j, box := range r.Boxes {
			words[j].Box = box
		}
		pages[i].Blocks = []block.Block{{Words: words}}
	}
	return pages, err
}
