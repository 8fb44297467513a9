// Package document defines three of the four nouns: a Blob is a file's bytes, a Document is the pages of a blob,
// and a Page is one picture. The fourth, a View of a page, is in package render.
package document

import (
	"context"
	"time"
)

// Document is a file whose structure has been read, but none of its pixels. One goroutine at a time uses it.
type Document struct {
	Pages    int
	Animated bool // the pages are frames

	// Times, if set, has the time at which each frame starts, and then that at which the last one ends.
	Times []time.Duration

	// Page reads the header of a page, counted from 0.
	Page func(ctx context.Context, index int) (*Page, error)

	// WorthKeeping is above 0 if the document remembers work that the next call on the same file would repeat, such
	// as an animation's place. It is the most bytes that the document then holds, besides those of its file. Such a
	// document must not read its blob again.
	WorthKeeping int64
}

// Single is a document of one page.
func Single(page *Page) *Document {
	return &Document{Pages: 1, Page: func(context.Context, int) (*Page, error) { return page, nil }}
}
