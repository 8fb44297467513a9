package document

import (
	"context"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/block"
)

// Text is what a document's pages say. They are counted from 0. Several goroutines may use it at once.
type Text struct {
	Count   int        // of the pages
	Caveats caveat.Set // those that hold for all the text

	// Guessed says that the pages are parts of our own making, and not those that [Document.Page] shows.
	Guessed bool

	// Batch, if set, is the most pages that are worth reading ahead.
	Batch int

	// Pages returns the pages from first on: at least one, and at most count. They must not be changed.
	Pages func(ctx context.Context, first, count int) ([]block.Page, error)

	// Recognise, if set, reads a page that is unread from its pixels, which takes about a second.
	Recognise func(ctx context.Context, index int, page block.Page) (block.Page, error)

	// Outline, if set, returns the table of contents, each heading before those under it.
	Outline func(ctx context.Context) ([]Heading, error)
}

// TextOf is the text of pages that have all been read.
func TextOf(pages ...block.Page) *Text {
	some := func(_ context.Context, first, count int) ([]block.Page, error) {
		return pages[first:min(first+count, len(pages))], nil
	}
	return &Text{Count: len(pages), Pages: some}
}

// Heading is an entry of an outline.
type Heading struct {
	Title string
	Depth int // 0 at the top
	Page  int // -1 if it leads to none
}
