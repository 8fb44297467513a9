package prep

import (
	"context"
	"errors"
	"image"
	"unicode/utf8"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format"
	"viewimage/prep/internal/text"
)

// Reading asks for a document's text.
type Reading struct {
	Page int    // the first one, from 1
	Find string // if set, search for this

	// Limit is the most matches to locate. Without Find, reading stops soon after this many characters.
	Limit int
}

// Text is what was read. Its strings are the file's own, and may hold any character.
type Text struct {
	Pages        int  // in the document
	LinksRemoved bool // an Office file was laid out without what it links to

	// These are set without Find.
	Outline []Heading  // only when reading starts at page 1
	Read    []PageText // from Reading.Page on

	// These are set with Find.
	Matches       []Match
	Total         int         // of the matches, located or not
	Scans         int         // pages with no text
	Damaged       int         // pages that could not be read
	FirstPageSize image.Point // of the page of the first match
}

// PageText is the text of one page, in reading order.
type PageText struct {
	Text    string
	Damaged bool // the page cannot be read
}

// Heading is an entry of an outline.
type Heading struct {
	Title string
	Depth int // 0 at the top
	Page  int // from 1, or 0 if it leads to none
}

// Match is one place where Reading.Find stands.
type Match struct {
	Page    int             // from 1
	Box     image.Rectangle // in upright source pixels; empty if the text lies off the page
	Context string
}

// ReadBlob reads or searches the text of a document. Its error is an *Error, or that of ctx.
func (p *Preparer) ReadBlob(ctx context.Context, blob Blob, options Options, in Reading) (*Text, error) {
	return guarded(ctx, func() (*Text, error) {
		if err := checkHasText(ctx, p.opener(options), blob); err != nil {
			return nil, err
		}
		loaded, err := format.Load(blob)
		if err != nil {
			return nil, err
		}
		var t Text
		err = p.withDocument(ctx, loaded, options, func(doc *document.Document) error {
			t.Pages, t.LinksRemoved = doc.Pages, doc.Caveats.LinksRemoved
			var err error
			switch {
			case doc.Text == nil:
				return &Error{Fault: NoText, Format: doc.Format, Detail: doc.WhyNoText}
			case in.Page < 1 || in.Page > doc.Pages:
				return noSuchPage(in.Page, doc.Pages)
			case in.Find != "":
				err = t.search(ctx, doc, in)
			default:
				err = t.read(ctx, doc, in)
			}
			if err != nil {
				return &format.Error{Format: doc.Format, Err: err}
			}
			return nil
		})
		return &t, err
	})
}

// checkHasText refuses a file by its first bytes, before any work is spent on it.
func checkHasText(ctx context.Context, opener format.Opener, blob Blob) error {
	hasText, err := opener.MayHaveText(ctx, blob)
	if errors.As(err, new(format.UnknownError)) || err == nil && !hasText {
		return &Error{Fault: NoText}
	}
	return err
}

func (t *Text) read(ctx context.Context, doc *document.Document, in Reading) error {
	const (
		batchPages = 8
		leastPage  = 50 // characters that even a page with no text counts for
	)
	for characters := 0; characters <= in.Limit; {
		next := in.Page - 1 + len(t.Read)
		if next == doc.Pages {
			break
		}
		pages, err := doc.Text.Pages(ctx, next, min(batchPages, doc.Pages-next))
		if err != nil {
			return err
		}
		for _, page := range pages {
			t.Read = append(t.Read, PageText(page))
			characters += max(utf8.RuneCountInString(page.Text), leastPage)
		}
	}
	if in.Page > 1 || doc.Text.Outline == nil {
		return nil
	}
	outline, err := doc.Text.Outline(ctx)
	for _, h := range outline {
		if h.Page < 0 || h.Page >= doc.Pages {
			h.Page = -1
		}
		t.Outline = append(t.Outline, Heading{h.Title, h.Depth, h.Page + 1})
	}
	return err
}

func (t *Text) search(ctx context.Context, doc *document.Document, in Reading) error {
	query := text.NewQuery(in.Find)
	if query.Empty() {
		return outOfRange("`find` has only spaces or invisible characters")
	}
	found, err := text.Search(ctx, doc, query, in.Page-1, in.Limit)
	if err != nil {
		return err
	}
	t.Total, t.Scans, t.Damaged = found.Total, found.Scans, found.Damaged
	for _, m := range found.Matches {
		t.Matches = append(t.Matches, Match{m.Page + 1, m.Box, m.Context})
	}
	if len(found.Matches) == 0 {
		return nil
	}
	page, err := doc.Page(ctx, found.Matches[0].Page)
	if err == nil {
		t.FirstPageSize = page.Upright()
	}
	return err
}
