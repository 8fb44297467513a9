// Package pdf opens PDF files. The parsing and drawing happen in a worker, which reads only what a page needs.
package pdf

import (
	"context"
	"strings"

	"viewimage/env/fault"
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/worker"
)

// Open makes a page of each of a PDF's. A source pixel is a point.
func Open(ctx context.Context, blob document.Blob, workers *worker.Pool) (*document.Document, error) {
	file := workers.PDF(blob)
	pages, err := file.Pages(ctx)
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
	text := &document.Text{Count: pages, Pages: read, Outline: file.Outline}
	return &document.Document{Pages: pages, Page: page, Text: text}, nil
}

func openPage(ctx context.Context, file *worker.PDF, index int) (*document.Page, error) {
	size, err := file.Measure(ctx, index)
	if err != nil {
		return nil, err
	}
	decode := func(ctx context.Context, want raster.Want, sink raster.Sink) error {
		picture, caveats, err := file.Draw(ctx, index, want)
		if err != nil {
			return err
		}
		sink.Warn(caveats)
		raster.Drawn(want, sink).Start(picture.Model, raster.Pixels(picture.Size()))
		for y := range picture.Size().Y {
			sink.Row(0, picture.Planes[0].Row(y))
		}
		return ctx.Err()
	}
	return &document.Page{Size: size, Vector: true, Decode: decode}, nil
}

func readPages(ctx context.Context, file *worker.PDF, first, count int) ([]block.Page, error) {
	texts, err := file.Texts(ctx, first, count)
	pages := make([]block.Page, len(texts))
	for i, text := range texts {
		if text.Damaged {
			pages[i].Unread = block.Damaged
		}
		if strings.TrimSpace(text.Text) == "" {
			continue
		}
		words := block.Split(text.Text, nil)
		ranges, start := make([]worker.Range, len(words)), 0
		for j, word := range words {
			ranges[j] = worker.Range{Start: start, End: start + len(word.Text)}
			start += len(word.Text)
		}
		boxes, err := file.Boxes(ctx, first+i, ranges)
		if err != nil {
			return nil, err
		}
		for j, box := range boxes {
			words[j].Box = box
		}
		pages[i].Blocks = []block.Block{{Words: words}}
	}
	return pages, err
}
