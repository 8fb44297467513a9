// Package document defines three of the four nouns: a Blob is a file's bytes, a Document is the pages of a blob,
// and a Page is one picture. The fourth, a View of a page, is in package render.
package document

import (
	"context"
	"errors"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
)

// ErrCursor is for a place to go on from that the documents do not have.
var ErrCursor = fault.OutOfRange.Errorf("the `cursor` is not one for these files; leave it out to start again")

// Document is a file whose structure has been read, but none of its pixels. One goroutine at a time uses it.
type Document struct {
	Format   string // set by package format, from its table, unless the opener knows a closer name
	Pages    int
	Animated bool       // the pages are frames
	Caveats  caveat.Set // those that hold for every page

	// These are those of its blob, and set by package format, unless it is made of more files. A folder has neither.
	Version func() string
	Bytes   int64

	// Members are the files in a container. Its own page N is the first page of member N.
	Members []Member

	// Inline says that the members are written into its text, so that no path leads to one, but only its page.
	Inline bool

	// ByPolicy says that the read policy chose its pages, so the same bytes may give others to the next call.
	ByPolicy bool

	// Page reads the header of a page, counted from 0.
	Page func(ctx context.Context, index int) (*Page, error)

	// Label, if set, names a page without opening it.
	Label func(index int) string

	// Collection says that no page stands for the whole, so that the overview of several is their sheet.
	Collection bool

	// Independent says that the pages share nothing. They can be decoded at once, and a bad one spoils no other.
	Independent bool

	Timeline *Timeline // if the pages are frames in time
	Text     *Text     // if the pages have text

	// Printed, if set, gives the document again as a program lays it out, which takes seconds. Its words then have
	// boxes, and its pages are not guessed. What it returns has no Printed.
	Printed func(ctx context.Context) (*Document, error)

	// WorthKeeping is above 0 if the document remembers work that the next call on the same file would repeat, such
	// as an animation's place. It is the most bytes that the document then holds, besides those of its file.
	WorthKeeping int64

	// Shared says that several calls may use a kept document at once.
	Shared bool

	// Reopened must be set by a document that is worth keeping and reads its blob again. It gives that document the
	// blob of the call that takes it over, which has the same content.
	Reopened func(Blob)
}

// IsContainer reports whether it only holds other files. An Office file may have members too, but has its own text.
func (d *Document) IsContainer() bool { return d.Members != nil && d.Text == nil }

// Member is one file in a container.
type Member struct {
	Label string
	Open  func(ctx context.Context) (*Document, error)
}

// Single is a document of one page.
func Single(page *Page) *Document {
	return &Document{Pages: 1, Page: func(context.Context, int) (*Page, error) { return page, nil }}
}

// SpoilsOnlyItsPage reports whether an error is the fault of one member, so that work on the others can go on.
func (d *Document) SpoilsOnlyItsPage(ctx context.Context, err error) bool {
	return d.Independent && ctx.Err() == nil && !errors.Is(err, fault.Machine)
}
