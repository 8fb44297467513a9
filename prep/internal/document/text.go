package document

import (
	"context"
	"image"
)

// Text is the words on a document's pages, which are counted from 0. Several goroutines may use it at once.
type Text struct {
	// Pages returns the text of the pages from first on: at least one, and at most count.
	Pages func(ctx context.Context, first, count int) ([]PageText, error)

	// Boxes returns the rectangle around each range of a page's text, in upright source pixels. It is empty for text
	// that lies off the page.
	Boxes func(ctx context.Context, page int, ranges []Range) ([]image.Rectangle, error)

	// Outline, if set, returns the table of contents, each heading before those under it.
	Outline func(ctx context.Context) ([]Heading, error)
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

// Heading is an entry of an outline.
type Heading struct {
	Title string
	Depth int // 0 at the top
	Page  int // -1 if it leads to none
}
