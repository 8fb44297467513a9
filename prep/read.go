package prep

import (
	"cmp"
	"context"
	"errors"
	"image"
	"unicode/utf8"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/block"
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

// Text is what was read.
type Text struct {
	Pages   int // in the document
	Caveats caveat.Set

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

// Read reads or searches the text of a document.
func (p *Preparer) Read(ctx context.Context, file File, options Options, in Reading) (*Text, error) {
	return guarded(ctx, func() (*Text, error) {
		if file.Inside == "" {
			if err := checkHasText(ctx, p.opener(options), file.Blob); err != nil {
				return nil, err
			}
		}
		l, err := p.locate(ctx, file)
		if err == nil && file.Inside != "" {
			err = checkHasText(ctx, p.opener(options), l.blob)
		}
		if err != nil {
			return nil, err
		}
		doc, release, err := p.open(ctx, l, options)
		if err != nil {
			return nil, err
		}
		defer release()
		if doc.Text == nil {
			return nil, fault.NoText.Errorf("%s", cmp.Or(doc.WhyNoText, errNoText.Error()))
		}
		t := Text{Pages: doc.Text.Count, Caveats: doc.Text.Caveats}
		switch {
		case in.Page < 1 || in.Page > t.Pages:
			err = noSuchPage(in.Page, t.Pages)
		case in.Find != "":
			err = t.search(ctx, doc, in)
		default:
			err = t.read(ctx, doc, in)
		}
		return &t, fault.Subject{Format: doc.Format}.Wrap(err)
	})
}

var errNoText = fault.NoText.Errorf("it is not a PDF or an Office file")

// checkHasText refuses a file by its first bytes, before any work is spent on it.
func checkHasText(ctx context.Context, opener format.Opener, blob Blob) error {
	if blob == nil {
		return errNoText
	}
	hasText, err := opener.MayHaveText(ctx, blob)
	if errors.Is(err, fault.NotImage) || err == nil && !hasText {
		return errNoText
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
			written := text.Markdown(page, true)
			t.Read = append(t.Read, PageText{written, page.Unread == block.Damaged})
			characters += max(utf8.RuneCountInString(written), leastPage)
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
		t.Outline = append(t.Outline, Heading{text.Printable(h.Title), h.Depth, h.Page + 1})
	}
	return err
}

func (t *Text) search(ctx context.Context, doc *document.Document, in Reading) error {
	query := text.NewQuery(in.Find)
	if query.Empty() {
		return fault.OutOfRange.Errorf("`find` has only spaces or invisible characters")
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
