package prep

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/compose"
	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/ocr"
	"viewimage/prep/internal/render"
)

// maxSearchedFrames bounds the frames of a recording that are read.
const maxSearchedFrames = 120

// recognisedKey names the words of a page by the content of its file.
type recognisedKey struct {
	version, languages string
	page               int
}

// recogniser reads the pages of one document from their pixels.
type recogniser struct {
	reading
	doc  *document.Document
	turn sync.Mutex // a document serves one goroutine at a time
}

// textOf is a document's own text, with OCR for the pages that lack theirs. In a picture, that is all of them.
func (in reading) textOf(ctx context.Context, doc *document.Document) (*document.Text, error) {
	r := &recogniser{reading: in, doc: doc}
	if doc.Text != nil {
		text := *doc.Text
		if !text.Guessed {
			text.Recognise = r.recognise
		}
		return &text, nil
	}
	text := &document.Text{Count: doc.Pages, Recognise: r.recognise}
	var frames []int
	if doc.Timeline != nil && doc.Pages > 1 && in.Find != "" && ocr.Installed() {
		var err error
		if frames, text.Caveats, err = changingFrames(ctx, doc); err != nil {
			return nil, err
		}
		text.Caveats.AddIf(len(frames) < doc.Pages, caveat.ChangingFramesOnly)
	}
	text.Pages = func(_ context.Context, first, count int) ([]block.Page, error) {
		pages := make([]block.Page, count)
		for i := range pages {
			if frames == nil || slices.Contains(frames, first+i) {
				pages[i].Unread = block.Scan
			}
		}
		return pages, nil
	}
	return text, nil
}

func changingFrames(ctx context.Context, doc *document.Document) (frames []int, caveats caveat.Set, err error) {
	switch timeline := doc.Timeline; {
	case timeline.Moments != nil:
		return timeline.Moments(ctx, 0, timeline.Duration, maxSearchedFrames)
	case doc.Pages > compose.MaxCells:
		frames, err = compose.Moments(ctx, doc, 0, doc.Pages-1)
		return frames, nil, err
	}
	for frame := range doc.Pages {
		frames = append(frames, frame)
	}
	return frames, nil, nil
}

// recognise implements [document.Text.Recognise]. Where OCR fails on a page that has other words, it stays unread.
func (r *recogniser) recognise(ctx context.Context, index int, own block.Page) (block.Page, error) {
	if slices.Contains([]block.Unread{block.Damaged, block.Placeholder, block.Vertical, block.TooLong}, own.Unread) {
		return own, nil
	}
	read, err := r.cachedRead(ctx, index)
	switch {
	case errors.Is(err, fault.NoProgram):
		own.Unread += block.Unread("; to read it, install " + err.Error())
		return own, nil
	case err != nil && r.doc.Text != nil:
		return own, ctx.Err()
	case err != nil:
		return own, err
	}
	own.Unread, own.Recognised, own.Blocks = "", true, ocr.WithStored(read, own)
	return own, nil
}

func (r *recogniser) cachedRead(ctx context.Context, index int) (block.Page, error) {
	key := recognisedKey{languages: strings.Join(r.Languages, " "), page: index}
	if r.doc.Version != nil && !r.doc.ByPolicy && !r.preparer.recognised.Off() {
		key.version = r.doc.Version()
	}
	if read, ok := r.preparer.recognised.Get(key); ok {
		return read, nil
	}
	reader, err := r.ocrReader()
	if err != nil {
		return block.Page{}, err
	}
	page, err := r.open(ctx, index)
	if err != nil {
		return block.Page{}, err
	}
	read, err := reader.Read(ctx, page)
	if err == nil && key.version != "" {
		const bytesToAWord = 100
		words := 1
		for _, b := range read.Blocks {
			for run := range b.Runs {
				words += len(run)
			}
		}
		r.preparer.recognised.Add(key, read, int64(words)*bytesToAWord)
	}
	return read, err
}

// open gives a page that can be drawn while others are. Frames and the like share a decoder, so they are drawn here.
func (r *recogniser) open(ctx context.Context, index int) (*document.Page, error) {
	r.turn.Lock()
	defer r.turn.Unlock()
	page, err := r.doc.Page(ctx, index)
	if err != nil || page.Vector || r.doc.Pages == 1 {
		return page, err
	}
	picture, err := render.Render(ctx, page, render.Exact(page))
	if err != nil {
		return nil, err
	}
	drawn := document.FromBitmap(picture.Pixels)
	drawn.Format, drawn.Photo = page.Format, page.Photo
	return drawn, nil
}

// OCRLanguages lists those that Tesseract has.
func OCRLanguages(ctx context.Context) ([]string, error) {
	converters := convert.NewRunner()
	defer converters.Close()
	return ocr.Languages(ctx, converters)
}
